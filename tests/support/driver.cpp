#include "tests/support/driver.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QTest>

#include <QDialogButtonBox>
#include <QPushButton>
#include "views/paint/wording.h"
#include "views/panels/list_dialog.h"

namespace sonde::testing {
namespace {

void wait_until(const std::function<bool()>& is_done, const char* what) {
    if (!QTest::qWaitFor(is_done, std::chrono::seconds(90))) throw Error("Waited in vain for {}.", what);
}

}  // namespace

void Driver::prepare(const Path& home) {
    qputenv("HOME", home.c_str());
    qputenv("XDG_CONFIG_HOME", (home / "config").c_str());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    prepare_application();
}

Driver::Driver(const std::string& workspace) : choice_(to_qt("choose_" + workspace)) {
    window.show();
    activate();
}

// The first 3D view gives the window a new surface, and without a window manager nothing focuses that.
void Driver::activate() {
    wait_until(
        [&] {
            if (!window.isActiveWindow()) window.activateWindow();
            return window.isActiveWindow();
        },
        "the window");
}

void Driver::wait_for_jobs() {
    if (auto* choice = window.findChild<QPushButton*>(choice_); choice != nullptr && choice->isVisible())
        QTest::mouseClick(choice, Qt::LeftButton);
    wait_until(
        [&] { return !window.jobs().is_busy() && (window.workbench() == nullptr || !document().jobs().is_busy()); },
        "the jobs");
    QCoreApplication::processEvents();
    if (QApplication::activeModalWidget() == nullptr) activate();
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers keys) {
    QTest::keyClick(window.windowHandle(), key, keys);
    wait_for_jobs();
}

void Driver::type_into(const char* field, const QString& text) {
    auto& edit = find<QLineEdit>(field);
    QTest::mouseClick(&edit, Qt::LeftButton);
    QTest::keyClick(&edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&edit, text);
    press(Qt::Key_Return);
}

void Driver::click(const char* view, QPointF place, Qt::KeyboardModifiers keys) {
    auto& canvas = find<PlotCanvas>(view);
    QTest::mouseClick(&canvas, Qt::LeftButton, keys, canvas.plot().to_screen(place).toPoint());
    wait_for_jobs();
}

void Driver::drag(const char* view, const std::vector<QPointF>& places, Qt::KeyboardModifiers keys) {
    auto& canvas = find<PlotCanvas>(view);
    const Plot plot = canvas.plot();
    QTest::mousePress(&canvas, Qt::LeftButton, keys, plot.to_screen(places.front()).toPoint());
    for (const QPointF place : std::span(places).subspan(1)) {
        const QPointF screen = plot.to_screen(place);
        QMouseEvent move(QEvent::MouseMove, screen, canvas.mapToGlobal(screen), Qt::NoButton, Qt::LeftButton, keys);
        QApplication::sendEvent(&canvas, &move);
    }
    QTest::mouseRelease(&canvas, Qt::LeftButton, keys, plot.to_screen(places.back()).toPoint());
    wait_for_jobs();
}

void Driver::click(const char* view, const Point3& place, Qt::KeyboardModifiers keys) {
    click(view, find<SectionView>(view).project(place), keys);
}

void Driver::drag(const char* view, const Point3& from, const Point3& to, Qt::KeyboardModifiers keys) {
    const auto& section = find<SectionView>(view);
    drag(view, {section.project(from), section.project((from + to) / 2.0), section.project(to)}, keys);
}

void Driver::complete_list(const QString& text) {
    auto& dialog = find<ListDialog>();
    for (const QChar letter : text) {
        QTest::keyClick(dialog.focusWidget(), letter.toLatin1());
        QCoreApplication::processEvents();
    }
    QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok), Qt::LeftButton);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    wait_for_jobs();
}

void Driver::choose_file(Qt::Key key, Qt::KeyboardModifiers keys, const Path& path) {
    press(key, keys);
    answer_file_dialog(path);
}

void Driver::answer_file_dialog(const Path& path) {
    auto* name = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
    name->setText(to_qt(path.string()));
    QTest::keyClick(name, Qt::Key_Return);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    wait_for_jobs();
}

void Driver::drop(const std::vector<Path>& paths) {
    QMimeData content;
    QList<QUrl> urls;
    for (const Path& path : paths) urls.append(QUrl::fromLocalFile(to_qt(path.string())));
    content.setUrls(urls);
    QDragEnterEvent enter(QPointF(), Qt::CopyAction, &content, Qt::LeftButton, {});
    QDropEvent release({}, Qt::CopyAction, &content, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
    wait_for_jobs();
}

}  // namespace sonde::testing
