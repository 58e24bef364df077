#pragma once

#include <QSplitter>

#include "views/pipes/pipes_scene.h"
#include "views/pipes/section_view.h"
#include "views/review/workspace_view.h"

namespace sonde {

// Three sections and a 3D view for a volume, or one section for a line.
class PipesView : public WorkspaceView {
    Q_OBJECT

public:
    explicit PipesView(Document& document);
    ~PipesView() override { delete_views(); }

    [[nodiscard]] SurveyState& state() { return state_; }

    [[nodiscard]] QWidget* make_inspector() override;
    [[nodiscard]] QImage thumbnail(const Finding& finding, QSize size, double pixel_ratio) const override;
    [[nodiscard]] QString summary(const Finding& finding) const override;
    [[nodiscard]] QString scale() const override;
    [[nodiscard]] QString value_in_use(const Setting& setting) const override;

    void show_overlays(bool is_shown) override;
    void fit() override;
    void set_truth(std::map<SourceId, std::vector<Finding>> truth) override { state_.set_truth(std::move(truth)); }
    void save_picture(const Path& path, bool is_whole) override;

private:
    void arrange();
    void show_notice();

    SurveyState state_;
    PipeEditor editor_;

    std::array<SectionView*, 3> sections_{};
    PipesScene* scene_ = nullptr;
    QSplitter* rows_;
    QSplitter* lower_row_;
};

}  // namespace sonde
