#include "tests/support/driver.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QTest>

#include "views/review/wording.h"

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

Driver::Driver() {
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

void Driver::click(const char* view, const Point3& place, Qt::KeyboardModifiers keys) {
    auto& section = find<SectionView>(view);
    QTest::mouseClick(&section, Qt::LeftButton, keys, section.screen_of(place).toPoint());
    wait_for_jobs();
}

void Driver::drag(const char* view, const Point3& from, const Point3& to, Qt::KeyboardModifiers keys) {
    auto& section = find<SectionView>(view);
    const QPointF start = section.screen_of(from);
    const QPointF end = section.screen_of(to);
    QTest::mousePress(&section, Qt::LeftButton, keys, start.toPoint());
    for (const QPointF place : {(start + end) / 2.0, end}) {
        QMouseEvent move(QEvent::MouseMove, place, section.mapToGlobal(place), Qt::NoButton, Qt::LeftButton, keys);
        QApplication::sendEvent(&section, &move);
    }
    QTest::mouseRelease(&section, Qt::LeftButton, keys, end.toPoint());
    wait_for_jobs();
}

void Driver::choose_file(Qt::Key key, Qt::KeyboardModifiers keys, const Path& path) {
    press(key, keys);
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
