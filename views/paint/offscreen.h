#pragma once

#include <QGuiApplication>
#include <memory>

namespace sonde {

// Text cannot be drawn without an application object, which the command line does not have. Null if there is one.
[[nodiscard]] std::unique_ptr<QGuiApplication> offscreen_application();

}  // namespace sonde
