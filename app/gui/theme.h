#pragma once

#include <QString>

namespace sonde {

// "system", "light" or "dark". It is remembered.
void choose_theme(const QString& name);
[[nodiscard]] QString chosen_theme();

// Applies the remembered theme, and follows the system's from then on.
void install_theme();

}  // namespace sonde
