#pragma once

#include <memory>

#include "core/gpr/radar_source.h"
#include "core/pipes/pipe.h"
#include "views/paint/radar_slice.h"
#include "views/review/source_follower.h"

namespace sonde {

enum class Signal : std::uint8_t { raw, filtered, migrated, envelope };

// The current source, loaded and processed. It never changes once it is made.
struct ShownSurvey {
    Source source;
    std::shared_ptr<const LoadedSurvey> loaded;
    Processed processed;
    Volume reduced_envelope;
    std::array<Tone, 4> tones;            // By signal.
    std::optional<Calibration> geometry;  // The scale but for the velocity, which a hyperbola may then give.
    QString problem;                      // Why it is shown without a scale.

    [[nodiscard]] const Calibration& calibration() const { return processed.calibration; }
    [[nodiscard]] const Volume& volume(Signal signal) const;
};

struct Look {
    Signal signal = Signal::filtered;
    ColourScheme scheme = ColourScheme::grey;
    double contrast = 1.0;
    double thickness_wavelengths = 0.5;
    bool has_overlays = true;
    bool has_voxels = false;
};

// What the views of one survey share. It follows the document's current source, loading it in the background.
class SurveyState : public QObject {
    Q_OBJECT

public:
    explicit SurveyState(Document& document);

    [[nodiscard]] Document& document() const { return document_; }
    // Null while there is none to show.
    [[nodiscard]] const std::shared_ptr<const ShownSurvey>& survey() const { return follower_.shown(); }
    [[nodiscard]] const Look& look() const { return look_; }
    [[nodiscard]] Point3 cursor() const;
    [[nodiscard]] Slice slice(Plane plane) const;
    // The plan always shows the envelope, because signed echoes cancel through a thickness.
    [[nodiscard]] Signal signal_in(Plane plane) const { return plane == Plane::plan ? Signal::envelope : look_.signal; }
    [[nodiscard]] Tone tone(Plane plane) const;
    // The findings to draw: the queue without the rejected ones, and the selected one in any case.
    [[nodiscard]] std::vector<const Finding*> visible_findings() const;
    [[nodiscard]] std::optional<std::vector<pipes::Pipe>> truth() const;

    void set_look(const Look& look);
    void set_cursor(const Point3& point);
    void set_truth(std::map<SourceId, std::vector<Finding>> truth);

signals:
    void survey_changed(bool is_other_source);
    void look_changed();
    void cursor_moved();

private:
    void adopt(const std::shared_ptr<const ShownSurvey>& before);

    Document& document_;
    SourceFollower<ShownSurvey> follower_;
    Look look_;
    DataPoint cursor_;
    std::map<SourceId, std::vector<Finding>> truth_;
};

// The place on a pipe that the views go to.
[[nodiscard]] Point3 focus_of(const pipes::Pipe& pipe, const Calibration& calibration);

}  // namespace sonde
