#include <QApplication>

#include "app/gui/main_window.h"
#include "views/paint/wording.h"

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    sonde::prepare_application();
    sonde::MainWindow window;
    window.show();
    window.open(QApplication::arguments() | std::views::drop(1) | std::views::transform(sonde::to_path) |
                std::ranges::to<std::vector>());
    return QApplication::exec();
}
