#pragma once

#include "app/gui/main_window.h"
#include "views/pipes/pipes_view.h"

namespace sonde::testing {

// Works the real window with mouse and key events. A step that cannot be done throws.
class Driver {
public:
    // Keeps the window's projects and settings in `home`. Call it once.
    static void prepare(const Path& home);

    // It answers with this workspace when the window asks what data is for.
    explicit Driver(const std::string& workspace = "pipes");

    template <typename Widget>
    [[nodiscard]] Widget& find(const char* name = nullptr) {
        auto* widget = name != nullptr ? window.findChild<Widget*>(name) : window.findChild<Widget*>();
        if (widget == nullptr)
            throw Error("The window has no {}.", name != nullptr ? name : Widget::staticMetaObject.className());
        return *widget;
    }
    [[nodiscard]] Document& document() { return find<Workbench>().document(); }
    [[nodiscard]] SurveyState& state() { return find<PipesView>().state(); }
    [[nodiscard]] pipes::Pipe pipe(FindingId id) {
        return pipes::placed(document().project().findings().at(id), state().survey()->calibration());
    }
    [[nodiscard]] QString message() { return find<QLabel>("message").text(); }

    void wait_for_jobs();
    void press(Qt::Key key, Qt::KeyboardModifiers keys = {});
    void type_into(const char* field, const QString& text);
    void click(const char* view, const Point3& place, Qt::KeyboardModifiers keys = {});
    void drag(const char* view, const Point3& from, const Point3& to, Qt::KeyboardModifiers keys = {});
    // By the plot's own coordinates.
    void click(const char* view, QPointF place, Qt::KeyboardModifiers keys = {});
    void drag(const char* view, const std::vector<QPointF>& places, Qt::KeyboardModifiers keys = {});
    // Types into the open list dialog, a tab moving on to the next cell, and confirms it.
    void complete_list(const QString& text);
    void answer_file_dialog(const Path& path);
    // Answers the file dialog that the shortcut opens.
    void choose_file(Qt::Key key, Qt::KeyboardModifiers keys, const Path& path);
    void drop(const std::vector<Path>& paths);

    MainWindow window;

private:
    void activate();

    QString choice_;
};

}  // namespace sonde::testing
