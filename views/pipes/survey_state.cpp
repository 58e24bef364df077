#include "views/pipes/survey_state.h"

#include "core/gpr/radar_settings.h"
#include "views/paint/wording.h"
#include "views/scene/volume_scene.h"

namespace sonde {
namespace {

std::shared_ptr<const ShownSurvey> prepare(Dossier& dossier, std::shared_ptr<const LoadedSurvey> loaded,
                                           const Progress& progress) {
    if (!loaded) loaded = std::make_shared<LoadedSurvey>(load_survey(dossier, progress.part(0.0, 0.2)));
    auto survey = std::make_shared<ShownSurvey>(dossier.source, loaded);
    SurveyFacts facts = remembered_facts(dossier.derived).value_or(loaded->facts);
    try {
        const Calibration geometry = calibrate_geometry(facts, dossier.source.settings, dossier.source.name);
        if (geometry.is_metric) survey->geometry = geometry;
        survey->processed = process(loaded->raw, facts, dossier.source.settings, Sampling::compact, dossier.source.name,
                                    progress.part(0.2, 1.0));
    } catch (const Error& error) {
        survey->problem = translated(error.text());
        survey->processed = process_unscaled(loaded->raw, facts);
    }
    remember(facts, dossier.derived);
    if (survey->calibration().is_volume()) survey->reduced_envelope = VolumeScene::reduced(survey->processed.envelope);
    for (const Signal signal : {Signal::raw, Signal::filtered, Signal::migrated, Signal::envelope}) {
        survey->tones.at(std::to_underlying(signal)) = natural_tone(survey->volume(signal), signal == Signal::envelope);
    }
    return survey;
}

}  // namespace

const Volume& ShownSurvey::volume(Signal signal) const {
    return *std::array{&loaded->raw, &processed.cleaned, &processed.best(), &processed.envelope}.at(
        std::to_underlying(signal));
}

Point3 focus_of(const pipes::Pipe& pipe, const Calibration& calibration) {
    const pipes::Polyline points = pipes::evenly_spaced(pipe.top, calibration.wavelength_m() / 2.0);
    return points[points.size() / 2];
}

SurveyState::SurveyState(Document& document)
    : document_(document), follower_(document, setting::radar, prepare, std::bind_front(&SurveyState::adopt, this)) {
    connect(&document, &Document::changed, this, [this] { follower_.follow(); });
    connect(&document, &Document::selection_changed, this, [this](bool brings_into_view) {
        const Finding* finding = document_.selected();
        if (brings_into_view && finding != nullptr && survey())
            set_cursor(focus_of(pipes::placed(*finding, survey()->calibration()), survey()->calibration()));
    });
    follower_.follow();
}

void SurveyState::adopt(const std::shared_ptr<const ShownSurvey>& before) {
    const bool is_other = !before || !survey() || before->calibration().is_metric != survey()->calibration().is_metric;
    if (survey() && is_other) {
        const Calibration& calibration = survey()->calibration();
        const Grid& grid = survey()->processed.cleaned.grid;
        cursor_ = grid.at(grid.line.count / 2.0 - 0.5, grid.trace.count / 2.0, grid.sample.count / 4.0);
        const Finding* finding = document_.selected();
        if (finding != nullptr)
            cursor_ = calibration.to_data(focus_of(pipes::placed(*finding, calibration), calibration));
    }
    emit survey_changed(is_other);
}

Point3 SurveyState::cursor() const {
    const Grid& grid = survey()->processed.cleaned.grid;
    return survey()->calibration().to_world({grid.trace.clamp(cursor_.trace), grid.line.clamp(std::round(cursor_.line)),
                                             grid.sample.clamp(cursor_.sample)});
}

Slice SurveyState::slice(Plane plane) const {
    // Sections average signed echoes, so they thicken only once the slider is past its usual place.
    const double wavelengths =
        plane == Plane::plan ? look_.thickness_wavelengths : std::max(0.0, look_.thickness_wavelengths - 1.0);
    return {plane, cursor(),
            survey()->calibration().is_volume() ? wavelengths * survey()->calibration().wavelength_m() : 0.0};
}

Tone SurveyState::tone(Plane plane) const {
    const Signal signal = signal_in(plane);
    const Tone& natural = survey()->tones.at(std::to_underlying(signal));
    if (signal == Signal::envelope) return {0.0F, static_cast<float>(natural.high / look_.contrast), natural.scheme};
    return natural.adjusted(look_.contrast, look_.scheme);
}

std::vector<const Finding*> SurveyState::visible_findings() const {
    std::vector<const Finding*> findings = document_.queue();
    std::erase_if(findings, [&](const Finding* finding) {
        return finding->status == Status::rejected || finding == document_.selected();
    });
    if (document_.selected() != nullptr) findings.push_back(document_.selected());
    return findings;
}

std::optional<std::vector<pipes::Pipe>> SurveyState::truth() const {
    const auto found = survey() ? truth_.find(survey()->source.id) : truth_.end();
    if (found == truth_.end()) return std::nullopt;
    return pipes::placed(found->second, survey()->calibration());
}

void SurveyState::set_look(const Look& look) {
    look_ = look;
    emit look_changed();
}

void SurveyState::set_cursor(const Point3& point) {
    cursor_ = survey()->calibration().to_data(point);
    emit cursor_moved();
}

void SurveyState::set_truth(std::map<SourceId, std::vector<Finding>> truth) {
    truth_ = std::move(truth);
    emit look_changed();
}

}  // namespace sonde
