#include "app/operations/training.h"

namespace sonde {

bool is_from_scratch(const Training& training) {
    const std::string start = training.settings.text(setting::start);
    return start.empty() ? training.reviewed.empty() && training.base_model.empty() : start == "scratch";
}

Json history_entry(const Training& training, int steps, const Json& old_card, std::span<const std::string> sources) {
    return {{"steps", steps},
            {"seed", training.seed},
            {"start", is_from_scratch(training) ? "scratch" : old_card.value("id", "unnamed")},
            {"data", "simulated surveys, and the listed sources"},
            {"sources", sources},
            {"credit", sources.empty() ? "" : training.credit}};
}

Json training_notes(const Json& card, const Json& runs, const Json& scores) {
    Json notes{{"training", card.value("training", Json::array())}, {"scores", card.value("scores", Json::object())}};
    for (const Json& run : runs) notes["training"].push_back(run);
    for (const auto& [name, pair] : scores.items()) notes["scores"][name] = pair["new"];
    return notes;
}

}  // namespace sonde
