#pragma once

#include <QCoreApplication>
#include <QString>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/review/finding.h"

namespace sonde {

// Words that core declares, in the user's language.
[[nodiscard]] inline QString translated(const char* words) { return QCoreApplication::translate("core", words); }
[[nodiscard]] inline QString translated(const Text& text) {
    return QString::fromStdString(text.fill(translated(text.pattern()).toStdString()));
}

[[nodiscard]] inline QString to_qt(std::string_view text) { return QString::fromUtf8(text); }
[[nodiscard]] inline Path to_path(const QString& text) { return text.toStdString(); }

[[nodiscard]] inline QString capitalised(const QString& text) { return text.left(1).toUpper() + text.mid(1); }
[[nodiscard]] inline QString title_of(const Finding& finding) {
    return QString("%1 %2").arg(capitalised(to_qt(finding.label))).arg(finding.id);
}

}  // namespace sonde
