#pragma once

#include <QObject>
#include <map>

#include "core/gpr/radar_source.h"
#include "views/paint/lining/charts.h"
#include "views/paint/lining/echogram.h"
#include "views/review/source_follower.h"

namespace sonde::lining {

// The current line, loaded and processed. It never changes once it is made.
struct ShownLine {
    Source source;
    std::shared_ptr<const LoadedSurvey> loaded;
    std::unique_ptr<const Echogram> echogram;  // Null if it has a problem.
    QString problem;
};

// What a queue's card says of a finding, and where it comes in the queue.
struct Standing {
    QString title;
    QString summary;
    double urgency = 0.0;
    double trace = 0.0;  // Where to look.
};

// What the views of a tunnel share. It holds every line's sheet, since cores on one line may scale them all.
class TunnelState : public QObject {
    Q_OBJECT

public:
    struct Look {
        ColourScheme scheme = ColourScheme::grey;
        double contrast = 1.0;
        bool has_overlays = true;
    };

    // All three are there, or none.
    struct Current {
        const Sheet* sheet = nullptr;
        const Gauge* gauge = nullptr;
        const Echogram* echogram = nullptr;

        explicit operator bool() const { return sheet != nullptr; }
    };

    explicit TunnelState(Document& document);

    [[nodiscard]] Document& document() const { return document_; }
    [[nodiscard]] Current current() const;
    [[nodiscard]] const std::shared_ptr<const ShownLine>& shown() const { return follower_.shown(); }
    [[nodiscard]] std::vector<GaugedLine> lines() const;
    [[nodiscard]] Standing standing(const Finding& finding) const;
    [[nodiscard]] const Look& look() const { return look_; }
    [[nodiscard]] const std::vector<Finding>* truth() const;

    // The traces in view. It stays within the line.
    [[nodiscard]] Range window() const { return window_; }
    void set_window(Range traces);
    void centre_on(double trace) { set_window({trace - window_.span() / 2.0, trace + window_.span() / 2.0}); }
    // Goes to another line, once it is loaded.
    void go_to(SourceId source, double trace);

    void set_look(const Look& look);
    void set_truth(std::map<SourceId, std::vector<Finding>> truth);

signals:
    // The line, its findings or its scale.
    void changed();
    void window_moved();
    void look_changed();

private:
    void read_project();
    void adopt(const std::shared_ptr<const ShownLine>& before);
    void reveal_selected();

    Document& document_;
    SourceFollower<ShownLine> follower_;
    std::vector<Sheet> sheets_;
    std::vector<std::shared_ptr<const Gauge>> gauges_;
    std::map<FindingId, double> urgencies_;
    Range window_;
    std::optional<double> destination_;
    Look look_;
    std::map<SourceId, std::vector<Finding>> truth_;
};

}  // namespace sonde::lining
