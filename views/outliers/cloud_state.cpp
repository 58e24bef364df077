#include "views/outliers/cloud_state.h"

#include "core/outliers/editing.h"
#include "core/outliers/outlier_settings.h"
#include "core/review/regions.h"

namespace sonde::outliers {
namespace {

Extent extent_of(const Finding& finding, const Frame& frame) {
    const Eigen::Map<const Eigen::Matrix<double, 3, 2>> corners(region_of(finding).bounds.data());
    return Extent(frame.to_local(corners.col(0))).extend(frame.to_local(corners.col(1)));
}

}  // namespace

CloudState::CloudState(Document& document)
    : document_(document),
      follower_(document, setting::reading, prepare, [this](const auto& /*before*/) { take_cloud(); }) {
    connect(&document, &Document::changed, this, &CloudState::follow_project);
    connect(&document, &Document::selection_changed, this, [this](bool brings_into_view) {
        place_markers();
        if (brings_into_view) fly();
    });
    // A large cluster matters more than a lone point that is as sure.
    document.rank_by(
        [](const Finding& finding) { return finding.confidence + 0.05 * std::log2(size_of(region_of(finding))); });
}

std::shared_ptr<const CloudState::Shown> CloudState::prepare(Dossier& dossier, std::shared_ptr<const OpenCloud> loaded,
                                                             const Progress& progress) {
    loaded = std::make_shared<const OpenCloud>(dossier.source, progress);
    return std::make_shared<const Shown>(dossier.source, std::move(loaded));
}

void CloudState::take_cloud() {
    chosen_.clear();
    cut_.reset();
    recolour();
    emit cloud_changed();
    place_markers();
}

void CloudState::follow_project() {
    follower_.follow();
    if (colour_by_ >= ColourBy::classes && document_.project().undo_name() == "Detect") recolour();
    place_markers();
}

void CloudState::colour_by(ColourBy by) {
    colour_by_ = by;
    recolour();
}

void CloudState::recolour() {
    colouring_.reset();
    document_.jobs().attempt([&] {
        if (open() == nullptr) return;
        colouring_ = std::make_unique<Colouring>(*open(), ColourBy::height);
        const Derived derived =
            colour_by_ >= ColourBy::classes ? document_.project().derived(follower_.shown()->source.id) : Derived();
        if (colour_by_ != ColourBy::height) colouring_ = std::make_unique<Colouring>(*open(), colour_by_, derived);
    });
    emit colours_changed();
}

void CloudState::place_markers() {
    markers_.clear();
    if (open() != nullptr && shows_overlays_) {
        const Cloud& cloud = open()->cloud;
        const SourceId source = follower_.shown()->source.id;
        markers_.emplace_back(Marker::already_marked, open()->marked | std::views::transform([&](int index) {
                                                          return cloud.places[index];
                                                      }) | std::ranges::to<std::vector>());
        markers_.append_range(markers_of(cloud, document_.project().findings_of(source)));
        if (const auto truth = truth_.find(source); truth != truth_.end())
            markers_.emplace_back(Marker::truth, places_of(cloud, truth->second));
        if (const Finding* finding = document_.selected())
            markers_.emplace_back(Marker::current, places_of(cloud, std::span(finding, 1)));
        markers_.emplace_back(Marker::chosen, chosen_ | std::views::transform([&](int slot) {
                                                  return open()->survey.tree.place(slot);
                                              }) | std::ranges::to<std::vector>());
    }
    emit markers_changed();
}

Extent CloudState::surroundings(const Finding& finding) const {
    constexpr float least_spacings = 70.0F;
    const Survey& survey = open()->survey;
    Extent extent = extent_of(finding, open()->cloud.frame);
    const Place middle = extent.center();
    if (const Floors::Column column = survey.floors.at(middle, level_for(survey.spacing.typical) + 1); column.count > 0)
        extent.extend(Place(middle.x(), middle.y(), column.lowest.z()))
            .extend(Place(middle.x(), middle.y(), column.top));
    extent.extend(middle.cwiseMax(open()->solid.min()).cwiseMin(open()->solid.max()));
    const float width_m = std::max({least_spacings * survey.spacing.typical, 1.3F * extent.sizes().head<2>().maxCoeff(),
                                    1.5F * extent.sizes().z()});
    const Place half(width_m / 2.0F, width_m / 2.0F, 0.6F * extent.sizes().z() + survey.spacing.typical);
    return {Place(extent.center() - half), Place(extent.center() + half)};
}

Cut CloudState::cut_through(const Finding& finding) const {
    const Extent own = extent_of(finding, open()->cloud.frame);
    const Extent around = surroundings(finding);
    const float y = own.center().y();
    const float beyond_m = std::max({0.0F, open()->solid.min().y() - y, y - open()->solid.max().y()});
    return {{around.min().x() - 0.5F * around.sizes().x(), y, 0.0F},
            {around.max().x() + 0.5F * around.sizes().x(), y, 0.0F},
            0.5F * own.sizes().y() + 0.07F * around.sizes().x() + beyond_m};
}

Projection CloudState::projection_along(const Cut& cut) const {
    return Projection::profile(cut.from, cut.to, cut.reach_m, open()->cloud.frame.datum_m());
}

void CloudState::fly() {
    const Finding* finding = document_.selected();
    if (finding == nullptr || open() == nullptr) return;
    set_cut(cut_through(*finding));
    emit flown_to(surroundings(*finding));
}

void CloudState::set_tool(Tool tool) {
    tool_ = tool;
    emit tool_changed();
}

void CloudState::set_cut(std::optional<Cut> cut) {
    cut_ = std::move(cut);
    emit cut_changed();
}

void CloudState::show_overlays(bool is_shown) {
    if (std::exchange(shows_overlays_, is_shown) != is_shown) place_markers();
}

void CloudState::set_truth(std::map<SourceId, std::vector<Finding>> truth) {
    truth_ = std::move(truth);
    place_markers();
}

void CloudState::choose(std::vector<int> chosen, bool adds) {
    const std::vector<int> before = std::exchange(chosen_, {});
    if (adds) {
        std::ranges::set_union(before, chosen, std::back_inserter(chosen_));
    } else {
        chosen_ = std::move(chosen);
    }
    place_markers();
}

void CloudState::decide_chosen(Status status) {
    if (open() == nullptr || chosen_.empty()) return;
    const SourceId source = follower_.shown()->source.id;
    const std::vector<Finding> findings = document_.project().findings_of(source);
    const bool marks = status == Status::accepted;
    Edit edit{.name = (marks ? tr("Mark points") : tr("Clear points")).toStdString()};
    edit.findings = marks ? mark_points(*open(), source, findings, chosen_) : clear_points(*open(), findings, chosen_);
    if (edit.findings.empty())
        emit document_.jobs().noted(marks ? tr("These points are marked already.")
                                          : tr("None of these points is a proposed or accepted outlier."));
    chosen_.clear();
    document_.commit(std::move(edit));
}

}  // namespace sonde::outliers
