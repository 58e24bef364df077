#pragma once

#include <QComboBox>
#include <QSplitter>

#include "views/outliers/cloud_scene.h"
#include "views/outliers/flat_views.h"
#include "views/review/workspace_view.h"

namespace sonde::outliers {

// The plan beside the 3D view, or beside another method's plan, over the profile.
class OutliersView : public WorkspaceView {
    Q_OBJECT

public:
    explicit OutliersView(Document& document);
    ~OutliersView() override { delete_views(); }

    [[nodiscard]] CloudState& state() { return state_; }

    [[nodiscard]] QWidget* make_inspector() override;
    [[nodiscard]] QImage thumbnail(const Finding& finding, QSize size, double pixel_ratio) const override;
    [[nodiscard]] QString title(const Finding& finding) const override;
    [[nodiscard]] QString summary(const Finding& finding) const override;
    [[nodiscard]] QString scale() const override;
    [[nodiscard]] QString value_in_use(const Setting& setting) const override;

    void show_overlays(bool is_shown) override { state_.show_overlays(is_shown); }
    void fit() override;
    void set_truth(std::map<SourceId, std::vector<Finding>> truth) override;
    void save_picture(const Path& path, bool is_whole) override;

private:
    [[nodiscard]] QList<QAction*> make_tools();
    [[nodiscard]] QWidget* make_bar();
    void link_plans();
    void compare();
    void show_status();

    CloudState state_;
    QSplitter* rows_;
    PlanCanvas* plan_;
    PlanCanvas* other_plan_;
    CloudScene* scene_;
    QComboBox* method_ = nullptr;
    bool awaits_comparison_ = false;
};

}  // namespace sonde::outliers
