#pragma once

#include "views/paint/outliers/cloud_picture.h"
#include "views/paint/outliers/markers.h"
#include "views/review/source_follower.h"

namespace sonde::outliers {

enum class Tool : std::uint8_t { look, lasso, box, above, below, cut };

// The line of a profile in plan, and how far to either side it takes points from.
struct Cut {
    Place from;
    Place to;
    float reach_m = 1.0F;
};

// What the views of a cloud share: the cloud, its colours and markers, the profile's line and the chosen points.
class CloudState : public QObject {
    Q_OBJECT

public:
    explicit CloudState(Document& document);

    [[nodiscard]] Document& document() const { return document_; }
    // Null while there is nothing to show. So is the colouring.
    [[nodiscard]] const OpenCloud* open() const {
        return follower_.shown() ? follower_.shown()->loaded.get() : nullptr;
    }
    [[nodiscard]] const Colouring* colouring() const { return colouring_.get(); }
    [[nodiscard]] const Markers& markers() const { return markers_; }
    [[nodiscard]] const std::optional<Cut>& cut() const { return cut_; }
    [[nodiscard]] Projection projection_along(const Cut& cut) const;
    [[nodiscard]] const std::vector<int>& chosen_slots() const { return chosen_; }
    [[nodiscard]] Tool tool() const { return tool_; }
    [[nodiscard]] bool shows_overlays() const { return shows_overlays_; }

    // A finding with enough of the ground and its surroundings to judge it by.
    [[nodiscard]] Extent surroundings(const Finding& finding) const;
    [[nodiscard]] Cut cut_through(const Finding& finding) const;

    void colour_by(ColourBy by);
    void set_tool(Tool tool);
    void set_cut(std::optional<Cut> cut);
    void show_overlays(bool is_shown);
    void set_truth(std::map<SourceId, std::vector<Finding>> truth);
    void choose(std::vector<int> chosen, bool adds);
    // Accepted marks the chosen points as outliers, and rejected clears them.
    void decide_chosen(Status status);

signals:
    void cloud_changed();
    void colours_changed();
    void markers_changed();
    void cut_changed();
    void tool_changed();
    void flown_to(const Extent& surroundings);

private:
    struct Shown {
        Source source;
        std::shared_ptr<const OpenCloud> loaded;
    };

    static std::shared_ptr<const Shown> prepare(Dossier& dossier, std::shared_ptr<const OpenCloud> loaded,
                                                const Progress& progress);
    void take_cloud();
    void follow_project();
    void recolour();
    void place_markers();
    void fly();

    Document& document_;
    SourceFollower<Shown> follower_;
    ColourBy colour_by_ = ColourBy::height;
    std::unique_ptr<Colouring> colouring_;
    Markers markers_;
    std::map<SourceId, std::vector<Finding>> truth_;
    std::optional<Cut> cut_;
    std::vector<int> chosen_;
    Tool tool_ = Tool::look;
    bool shows_overlays_ = true;
};

}  // namespace sonde::outliers
