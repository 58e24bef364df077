#include "views/paint/offscreen.h"

#include <array>
#include <string>

namespace sonde {

std::unique_ptr<QGuiApplication> offscreen_application() {
    static int count = 1;
    static std::string name = "sonde";
    static std::array<char*, 2> words{name.data(), nullptr};
    if (QCoreApplication::instance() != nullptr) return nullptr;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return std::make_unique<QGuiApplication>(count, words.data());
}

}  // namespace sonde
