#pragma once

#include <QAction>
#include <QWidget>

#include <QLabel>
#include "views/paint/wording.h"
#include "views/review/document.h"

namespace sonde {

// A workspace's arrangement of views on a document, and its tools.
class WorkspaceView : public QWidget {
    Q_OBJECT

public:
    WorkspaceView();

    // For the Correct menu.
    [[nodiscard]] const QList<QAction*>& tools() const { return tools_; }
    // The caller takes it over.
    [[nodiscard]] virtual QWidget* make_inspector() = 0;

    [[nodiscard]] virtual QImage thumbnail(const Finding& finding, QSize size, double pixel_ratio) const = 0;
    [[nodiscard]] virtual QString title(const Finding& finding) const { return title_of(finding); }
    [[nodiscard]] virtual QString summary(const Finding& finding) const = 0;
    // How the current source is scaled, and the value in use for a setting that is not set.
    [[nodiscard]] virtual QString scale() const = 0;
    [[nodiscard]] virtual QString value_in_use(const Setting& setting) const = 0;

    virtual void show_overlays(bool is_shown) = 0;
    virtual void fit() = 0;
    // Findings to compare with, by source. None ends the comparison.
    virtual void set_truth(std::map<SourceId, std::vector<Finding>> truth) = 0;
    // The view that was last clicked, or all of them.
    virtual void save_picture(const Path& path, bool is_whole) = 0;

signals:
    void data_changed();
    void readout(const QString& text);
    // Asks for another method's findings, which arrive through `set_truth`. An empty name withdraws the request.
    void comparison_wanted(const QString& method);

protected:
    // The tools, a line for problems, the views with a notice floating over them, and a bar.
    void lay_out(const QList<QAction*>& tools, QWidget* views, QWidget* bar);
    // For a destructor, since the views must go before the state that they look at.
    void delete_views();
    // The view that was last clicked, or else the focus proxy.
    [[nodiscard]] QWidget* last_used() const;
    void set_problem(const QString& text);
    void set_notice(const QString& text);

private:
    QList<QAction*> tools_;
    QLabel* problem_;
    QLabel* notice_;
    QWidget* last_used_ = nullptr;
};

}  // namespace sonde
