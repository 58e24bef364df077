#include "core/outliers/detection/examples.h"

#include "core/base/numbers.h"
#include "core/outliers/simulation/noise.h"
#include "core/outliers/simulation/scanner.h"
#include "core/review/regions.h"

namespace sonde::outliers {
namespace {

constexpr int piece_points = 70'000;
// The share of outliers at which scores are probabilities, between the paper's training and its test.
constexpr double usual_noise_share = 0.00025;
constexpr int cleared_examples = 700;
constexpr int most_doubtful_examples = 1200;
constexpr int most_clustered_examples = 120;

// Turned, mirrored and scaled, with some points and attributes left out.
LabelledCloud varied(const LabelledCloud& whole, std::span<const int> indices, const Place& middle, Dice& dice) {
    // Noise looks the same at any size, but a house does not.
    const bool is_resized = dice.chance(0.2);
    Eigen::Matrix3f turn = Eigen::AngleAxisf(dice.between(0, 6.283), Place::UnitZ()).matrix() *
                           (is_resized ? dice.spread(0.25, 2.5) : dice.spread(0.7, 1.3));
    turn.col(0) *= static_cast<float>(dice.sign());
    const Place shift = dice.scatter() * 100.0F;
    const bool has_echoes = dice.chance(0.8);
    const bool has_colour = dice.chance(0.25);
    const float greening = dice.between(0, 0.12);
    const float speckle = dice.spread(0.02, 0.12);
    const float jitter_m = dice.spread(0.002, 0.04);
    // A scanner on the ground sees less the further it looks, and a tile may end anywhere.
    const float near_m = dice.chance(0.12)
                             ? (whole.cloud.places[indices.front()] - middle).norm() * dice.between(0.1, 0.5) + 1.0F
                             : 1e9F;
    const Plane edge(dice.heading(),
                     whole.cloud.places[indices[dice.integer(0, static_cast<int>(indices.size()) - 1)]]);
    const float beyond_edge = dice.chance(0.2) ? dice.spread(0.0005, 0.1) : 1.0F;
    // Strips may leave a gap between them, and a cut may leave only a sliver.
    const Plane band(dice.heading(), middle);
    const bool is_sliver = dice.chance(0.04);
    const float band_m = is_sliver || dice.chance(0.15) ? dice.spread(0.3, 12) : -1.0F;
    LabelledCloud piece;
    for (const int index : indices) {
        const Place& place = whole.cloud.places[index];
        if ((band.absDistance(place) < band_m) != is_sliver) continue;
        const bool is_beyond = edge.signedDistance(place) * edge.signedDistance(middle) < 0.0F;
        if (!dice.chance(std::min(1.0F, near_m * near_m / ((place - middle).squaredNorm() + 1e-6F)) *
                         (is_beyond ? beyond_edge : 1.0F)))
            continue;
        piece.add(turn * (place - middle + jitter_m * dice.scatter()) + shift,
                  has_echoes ? whole.cloud.echo(index) : Echo::unknown,
                  is_resized && (whole.kinds[index] & any_real_kind) != 0 ? any_real_kind : whole.kinds[index]);
        if (!has_colour) continue;
        // Few clouds have colour, so the others are tinted, lest having any should tell the network where it is.
        const double green =
            1.0 + (whole.kinds[index] == only(Kind::vegetation) ? greening : 0.0F) + speckle * dice.normal();
        piece.cloud.colours.push_back(whole.cloud.colours.empty() || whole.cloud.colours[index] == Colour()
                                          ? Colour{1000, static_cast<std::uint16_t>(1000.0 * green), 1000}
                                          : whole.cloud.colours[index]);
    }
    return piece;
}

float rough_spacing_m(const Cloud& cloud) {
    const auto spread_along = [&](int axis) {
        const auto values = cloud.places | std::views::stride(cloud.size() / 300 + 1) |
                            std::views::transform([&](const Place& place) { return place[axis]; }) |
                            std::ranges::to<std::vector>();
        return (quantile(values, 0.9) - quantile(values, 0.1)) / 0.75F;
    };
    return std::max(0.005F, std::sqrt(spread_along(0) * spread_along(1) / static_cast<float>(cloud.size())));
}

// Old sensors record a first and a last return even where they are nearly the same.
void repeat_returns(LabelledCloud& piece, Dice& dice) {
    const float apart_m = dice.spread(0.01, 0.15);
    const bool is_numbered = dice.chance(0.5);
    for (int index = 0, count = piece.cloud.size(); index < count; ++index) {
        piece.cloud.echoes[index] = is_numbered ? Echo::not_last : Echo::unknown;
        piece.add(piece.cloud.places[index] + dice.scatter().cwiseProduct(Place(0.2F, 0.2F, 1.0F)) * apart_m,
                  is_numbered ? Echo::last : Echo::unknown, piece.kinds[index]);
    }
}

// Nothing tells an outlier that lies among real points from them, so it would only teach the network to doubt those.
bool is_hidden(const LabelledCloud& piece, const Survey& survey, int slot) {
    constexpr float least_spacings_apart = 2.6F;
    std::array<Octree::Near, 20> buffer;
    std::vector<float> spacings;
    float nearest_m = 0.0F;
    for (const Octree::Near& near : survey.tree.nearest(survey.tree.place(slot), buffer, {})) {
        if (piece.kinds[survey.tree.items()[near.slot].index] == only(Kind::outlier)) continue;
        if (spacings.empty()) nearest_m = std::sqrt(near.distance_squared);
        spacings.push_back(0.85F * survey.spacing.own[near.slot]);
    }
    return !spacings.empty() &&
           nearest_m < least_spacings_apart * std::min(median(spacings), 3.0F * survey.spacing.area[slot]);
}

std::vector<Example> examples_in(LabelledCloud piece, Dice& dice) {
    if (piece.cloud.size() < least_points_to_judge) return {};
    const float spacing_m = rough_spacing_m(piece.cloud);
    const double noise_share = dice.log_uniform(2.0 * usual_noise_share, 20.0 * usual_noise_share);
    const int real_points = piece.cloud.size();
    const int lone = ceil_int(noise_share * real_points);
    inject_outliers(piece, lone, dice);
    add_strays(piece, lone / 5, dice);
    Interval clustered{piece.cloud.size()};
    while (dice.chance(0.45)) {
        const auto blunder =
            std::array{Blunder::flock,          Blunder::flock,          Blunder::layer,
                       Blunder::sunken_cluster, Blunder::sunken_cluster, Blunder::column}[dice.integer(0, 5)];
        add_blunder(piece, blunder, real_points / 15, spacing_m, dice);
    }

    clustered.end = piece.cloud.size();
    if (spacing_m > 0.4F && dice.chance(0.25)) repeat_returns(piece, dice);

    const Survey survey(piece.cloud.places);
    const Sampler sampler(piece.cloud, survey);
    const double doubtful_chance = most_doubtful_examples / (survey.doubtful.size() + 1.0);
    const double clustered_chance = most_clustered_examples / (clustered.size() + 1.0);
    auto next_doubtful = survey.doubtful.begin();
    std::vector<Example> examples;
    examples.reserve(most_doubtful_examples + 2 * cleared_examples);
    for (int slot = 0; slot < survey.tree.size(); ++slot) {
        const int index = survey.tree.items()[slot].index;
        const Kinds kinds = piece.kinds[index];
        const bool is_doubtful = next_doubtful != survey.doubtful.end() && *next_doubtful == slot;
        next_doubtful += is_doubtful ? 1 : 0;
        const bool is_rare = kinds == only(Kind::car) || kinds == only(Kind::light) || kinds == only(Kind::fence);
        double chance = is_doubtful || kinds == only(Kind::outlier)
                            ? doubtful_chance
                            : (is_rare ? 2.0 : 1.0) * cleared_examples / real_points;
        if (clustered.contains(index % clustered.end)) chance = clustered_chance;
        if (kinds == 0 || !dice.chance(chance) || (kinds == only(Kind::outlier) && is_hidden(piece, survey, slot)))
            continue;
        Example& example = examples.emplace_back();
        sampler.describe(slot, example.sample);
        example.kinds = kinds;
        example.noise_surplus = static_cast<float>(std::log(noise_share / usual_noise_share));
    }
    return examples;
}

}  // namespace

LabelledCloud labelled(Cloud cloud, const Dossier& dossier) {
    std::vector<Kinds> kinds(cloud.size(), dossier.source.is_checked ? any_real_kind : 0);
    const std::vector<bool> is_marked = already_marked(cloud, dossier.source.settings);
    // Where nearly all is classified, trees included, what is left over is no vegetation.
    const bool is_thorough = cloud.legend == Legend::asprs &&
                             8 * std::ranges::count(cloud.classes, asprs::unassigned) < cloud.size() &&
                             std::ranges::contains(cloud.classes, asprs::low_vegetation);
    for (std::size_t index = 0; index < cloud.classes.size(); ++index) {
        const std::uint8_t code = cloud.classes[index];
        if (is_thorough && code == asprs::unassigned) kinds[index] &= ~only(Kind::vegetation);
        if (const std::optional<Kind> kind = kind_of(code, cloud.legend)) kinds[index] = only(*kind);
        // A producer's noise is often no blunder, and its own codes may mean anything.
        if (cloud.legend == Legend::asprs &&
            (is_marked[index] || kinds[index] == only(Kind::outlier) || code >= asprs::first_producers_code))
            kinds[index] = 0;
    }
    for (const Finding& finding : dossier.findings) {
        for (const int index : indices_of(region_of(finding))) {
            Kinds& own = kinds.at(index);
            if (finding.status == Status::proposed) own = 0;
            if (finding.status == Status::accepted) own = only(Kind::outlier);
            if (finding.status == Status::rejected && (own & any_real_kind) == 0) own = any_real_kind;
        }
    }
    return {std::move(cloud), std::move(kinds)};
}

std::vector<Example> examples_from(const LabelledCloud& whole, std::uint64_t seed) {
    Dice dice(seed);
    const Cloud& cloud = whole.cloud;
    if (cloud.size() < least_points_to_judge) return {};
    // Where few points have a label, the piece goes where they are.
    int centre = 0;
    for (int attempt = 0; attempt < cloud.size() && (attempt == 0 || whole.kinds[centre] == 0); ++attempt)
        centre = dice.integer(0, cloud.size() - 1);
    const Place middle = cloud.places[centre];
    const double kept_share =
        dice.chance(0.55) ? 1.0 : dice.log_uniform(std::min(1.0, std::max(0.03, 8000.0 / cloud.size())), 1.0);
    const auto distance = [&](const Place& place) { return (place - middle).head<2>().cwiseAbs().maxCoeff(); };
    const double covered = piece_points / (kept_share * cloud.size());
    const float reach_m = covered >= 1.0
                              ? 1e30F
                              : quantile(cloud.places | std::views::stride(cloud.size() / 20'000 + 1) |
                                             std::views::transform(distance) | std::ranges::to<std::vector>(),
                                         covered);
    std::vector<int> indices{centre};
    for (int index = 0; index < cloud.size(); ++index) {
        if (index != centre && distance(cloud.places[index]) <= reach_m && dice.chance(kept_share))
            indices.push_back(index);
    }
    std::swap(indices.front(), indices.back());
    return examples_in(varied(whole, indices, middle, dice), dice);
}

std::vector<Example> simulated_examples(std::uint64_t seed) {
    Dice dice(seed);
    const float pulses_per_m2 = dice.chance(0.88) ? dice.spread(0.4, 100) : dice.spread(100, 2000);
    const float width_m = std::max(10.0F, std::sqrt(dice.between(25'000, 60'000) / pulses_per_m2));
    const Site site = make_site(dice, width_m, false);
    const bool is_from_the_air = pulses_per_m2 < 40.0F || site.land.slope.norm() > 0.1F || dice.chance(0.7);
    const LabelledCloud whole = scan(site, pulses_per_m2, is_from_the_air, dice);
    if (whole.cloud.size() < least_points_to_judge) return {};
    return examples_in(varied(whole, std::views::iota(0, whole.cloud.size()) | std::ranges::to<std::vector>(),
                              whole.cloud.places[whole.cloud.size() / 2], dice),
                       dice);
}

}  // namespace sonde::outliers
