#pragma once

#include <QWidget>
#include <functional>

#include "app/operations/workspace.h"

namespace sonde {

// None of these blocks. Each calls back once the user has answered, and not at all if they cancel.

void ask_for_files(QWidget* parent, const QString& title, const QStringList& filters,
                   const std::function<void(const std::vector<Path>&)>& use);
void ask_for_folder(QWidget* parent, const QString& title, const std::function<void(const Path&)>& use);
// A name typed without an ending gets the chosen format's.
void ask_for_output(QWidget* parent, const QString& title, const QString& suggestion,
                    std::span<const OutputFormat> formats, const std::function<void(const Path&)>& use);

// For data that more than one workspace could be meant for.
void ask_for_workspace(QWidget* parent, std::span<const Workspace* const> choices,
                       const std::function<void(const Workspace&)>& use);

// Asks for the setting that makes several files one source. The user may keep them apart instead.
void ask_for_grouping(QWidget* parent, const Setting& setting, const std::function<void(const Settings&)>& use);

}  // namespace sonde
