#include "views/pipes/survey_state.h"

#include "core/gpr/radar_settings.h"
#include "views/review/wording.h"
#include "views/scene/volume_scene.h"

namespace sonde {
namespace {

bool has_same_data(const Source& one, const Source& other) { return one.id == other.id && one.files == other.files; }

bool looks_alike(const Source& one, const Source& other) {
    const auto is_same = [&](const Setting* which) { return one.settings.text(*which) == other.settings.text(*which); };
    return has_same_data(one, other) && std::ranges::all_of(setting::radar, is_same);
}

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

SurveyState::SurveyState(Document& document) : document_(document) {
    connect(&document, &Document::changed, this, &SurveyState::follow_source);
    connect(&document, &Document::selection_changed, this, [this](bool brings_into_view) {
        const Finding* finding = document_.selected();
        if (brings_into_view && finding != nullptr && survey_)
            set_cursor(focus_of(pipes::placed(*finding, survey_->calibration()), survey_->calibration()));
    });
    follow_source();
}

void SurveyState::follow_source() {
    const Source* source = document_.source();
    if (source != nullptr && wanted_ && looks_alike(*wanted_, *source) && !loading_.stop_requested()) return;
    loading_.request_stop();
    wanted_ = source != nullptr ? std::optional(*source) : std::nullopt;
    if (survey_ && (source == nullptr || !has_same_data(survey_->source, *source))) adopt(nullptr);
    if (source == nullptr) return;
    document_.jobs().attempt([&] {
        const auto work = [this, given = document_.project().dossier(source->id),
                           loaded = survey_ ? survey_->loaded : nullptr](const Progress& progress) {
            Dossier dossier = given;
            const std::shared_ptr<const ShownSurvey> survey = prepare(dossier, loaded, progress);
            Derived measured;
            std::ranges::set_difference(dossier.derived, given.derived, std::inserter(measured, measured.end()));
            return [this, survey, measured] {
                loading_ = {};
                document_.remember(survey->source.id, measured);
                adopt(survey);
            };
        };
        loading_ = document_.jobs().start(tr("Opening %1").arg(to_qt(source->name)), work);
    });
}

void SurveyState::adopt(std::shared_ptr<const ShownSurvey> survey) {
    const bool is_other = !survey_ || !survey || survey_->calibration().is_metric != survey->calibration().is_metric;
    survey_ = std::move(survey);
    if (survey_ && is_other) {
        const Calibration& calibration = survey_->calibration();
        const Grid& grid = survey_->processed.cleaned.grid;
        cursor_ = grid.at(grid.line.count / 2.0 - 0.5, grid.trace.count / 2.0, grid.sample.count / 4.0);
        const Finding* finding = document_.selected();
        if (finding != nullptr)
            cursor_ = calibration.to_data(focus_of(pipes::placed(*finding, calibration), calibration));
    }
    emit survey_changed(is_other);
}

Point3 SurveyState::cursor() const {
    const Grid& grid = survey_->processed.cleaned.grid;
    return survey_->calibration().to_world({grid.trace.clamp(cursor_.trace), grid.line.clamp(std::round(cursor_.line)),
                                            grid.sample.clamp(cursor_.sample)});
}

Slice SurveyState::slice(Plane plane) const {
    // Sections average signed echoes, so they thicken only once the slider is past its usual place.
    const double wavelengths =
        plane == Plane::plan ? look_.thickness_wavelengths : std::max(0.0, look_.thickness_wavelengths - 1.0);
    return {plane, cursor(),
            survey_->calibration().is_volume() ? wavelengths * survey_->calibration().wavelength_m() : 0.0};
}

Tone SurveyState::tone(Plane plane) const {
    const Signal signal = signal_in(plane);
    const Tone& natural = survey_->tones.at(std::to_underlying(signal));
    const auto factor = static_cast<float>(1.0 / look_.contrast);
    if (signal == Signal::envelope) return {0.0F, natural.high * factor, natural.scheme};
    const float middle = std::midpoint(natural.low, natural.high);
    return {middle + (natural.low - middle) * factor, middle + (natural.high - middle) * factor, look_.scheme};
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
    const auto found = survey_ ? truth_.find(survey_->source.id) : truth_.end();
    if (found == truth_.end()) return std::nullopt;
    return pipes::placed(found->second, survey_->calibration());
}

void SurveyState::set_look(const Look& look) {
    look_ = look;
    emit look_changed();
}

void SurveyState::set_cursor(const Point3& point) {
    cursor_ = survey_->calibration().to_data(point);
    emit cursor_moved();
}

void SurveyState::set_truth(std::map<SourceId, std::vector<Finding>> truth) {
    truth_ = std::move(truth);
    emit look_changed();
}

}  // namespace sonde
