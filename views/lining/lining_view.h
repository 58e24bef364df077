#pragma once

#include <QSplitter>

#include "views/lining/line_canvas.h"
#include "views/lining/overviews.h"
#include "views/lining/tunnel_scene.h"
#include "views/review/workspace_view.h"

namespace sonde::lining {

// The current line's overview, radargram and thickness, over the plan and the 3D view of the whole tunnel.
class LiningView : public WorkspaceView {
    Q_OBJECT

public:
    explicit LiningView(Document& document);
    ~LiningView() override { delete_views(); }

    [[nodiscard]] TunnelState& state() { return state_; }
    [[nodiscard]] LineEditor& editor() { return editor_; }

    [[nodiscard]] QWidget* make_inspector() override;
    [[nodiscard]] QImage thumbnail(const Finding& finding, QSize size, double pixel_ratio) const override;
    [[nodiscard]] QString title(const Finding& finding) const override { return state_.standing(finding).title; }
    [[nodiscard]] QString summary(const Finding& finding) const override { return state_.standing(finding).summary; }
    [[nodiscard]] QString scale() const override;
    [[nodiscard]] QString value_in_use(const Setting& setting) const override;

    void show_overlays(bool is_shown) override;
    void fit() override;
    void set_truth(std::map<SourceId, std::vector<Finding>> truth) override { state_.set_truth(std::move(truth)); }
    void save_picture(const Path& path, bool is_whole) override;

private:
    [[nodiscard]] QList<QAction*> make_tools();
    [[nodiscard]] QWidget* make_bar();
    void complete_row(const Setting* setting, const QString& row);
    void arrange();
    void show_notice();

    TunnelState state_;
    LineEditor editor_;
    QSplitter* rows_;
    QSplitter* tunnel_row_;
    RadargramView* radargram_;
    PlanView* plan_;
    TunnelScene* scene_ = nullptr;
    bool wants_tunnel_ = true;
};

}  // namespace sonde::lining
