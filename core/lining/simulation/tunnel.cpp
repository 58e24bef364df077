#include "core/lining/simulation/tunnel.h"

#include <limits>
#include <numbers>

#include "core/gpr/simulation/noise.h"
#include "core/lining/labels.h"

namespace sonde::lining {
namespace {

constexpr int air_rows = 11;
constexpr float metal = std::numeric_limits<float>::infinity();

class Builder {
public:
    Builder(const TunnelPlan& plan, Random& random)
        : plan_(plan), random_(random), surface_row_(air_rows - random.uniform(0.5, 1.5)) {
        tunnel_.ground = {plan.cell_m, Eigen::ArrayXXf::Ones(plan.columns, air_rows + plan.rows), air_rows,
                          random.log_uniform(0.02, 0.25) * 0.01 / plan.cell_m};
    }

    Tunnel build() {
        shape_back_face();
        shape_voids();
        pour_layers();
        for (int count = occurrences(22.0); count > 0; --count) loosen();
        if (random_.chance(0.55)) set_arches();
        if (random_.chance(0.62)) lay_rebar();
        return std::move(tunnel_);
    }

private:
    [[nodiscard]] double columns_in(double length_m) const { return length_m / plan_.cell_m; }
    [[nodiscard]] double row_at(double depth_m) const { return surface_row_ + depth_m / plan_.cell_m; }
    [[nodiscard]] int inside(double column) const { return std::clamp(nearest_int(column), 0, plan_.columns - 1); }

    int occurrences(double every_m) { return floor_int(plan_.columns / columns_in(every_m) + random_.uniform()); }

    // Of about unit variance.
    std::vector<float> undulation(double scale_m) {
        return smoothed(series_noise(plan_.columns, columns_in(scale_m), random_), columns_in(scale_m) / 5.0);
    }

    // Calls `visit` with each column of a randomly placed stretch, and how far through it that is.
    Interval over_stretch(double length_m, const auto& visit) {
        const int length = ceil_int(columns_in(length_m));
        const int first = random_.integer(-length / 2, plan_.columns - length / 2);
        const Interval stretch{std::max(first, 0), std::min(first + length, plan_.columns)};
        for (int column = stretch.first; column < stretch.end; ++column) visit(column, (column - first + 0.5) / length);
        return stretch;
    }

    // A cell that a layer only partly fills gets the mean, which keeps boundaries exact between rows.
    void fill(int column, double top_m, double bottom_m, double permittivity) {
        Eigen::ArrayXXf& cells = tunnel_.ground.permittivity;
        const double top = row_at(top_m) + 0.5;
        const double bottom = std::min<double>(row_at(bottom_m) + 0.5, cells.cols());
        for (int row = floor_int(top); row < bottom; ++row) {
            const double share = std::min(bottom, row + 1.0) - std::max<double>(top, row);
            cells(column, row) += static_cast<float>(share * (permittivity - cells(column, row)));
        }
    }

    void place_steel(double column, double depth_m, int columns, int rows) {
        Eigen::ArrayXXf& cells = tunnel_.ground.permittivity;
        const int first = nearest_int(column - 0.5 * (columns - 1));
        const int top = std::max(air_rows + 1, nearest_int(row_at(depth_m)));
        if (first >= 0 && first + columns <= cells.rows() && top + rows <= cells.cols())
            cells.block(first, top, columns, rows) = metal;
    }

    void shape_back_face() {
        const double mean_m = plan_.design_m * random_.uniform(1.0, 1.18);
        const double swell_m = random_.log_uniform(0.012, 0.16 * plan_.design_m + 0.012);
        const double ripple_m = random_.uniform(0.0, 0.012);
        const std::vector<float> swell = undulation(random_.log_uniform(0.6, 4.0));
        const std::vector<float> ripple = undulation(random_.uniform(0.15, 0.5));
        for (int column = 0; column < plan_.columns; ++column)
            face_m_.push_back(mean_m + swell_m * swell[column] + ripple_m * ripple[column]);
        for (int count = occurrences(7.0); count > 0; --count) {
            const double bulge_m = plan_.design_m * random_.uniform(0.1, 0.38) * (random_.chance(0.8) ? -1.0 : 1.0);
            over_stretch(random_.uniform(1.2, 4.0), [&](int column, double share) {
                face_m_[column] += bulge_m * squared(std::sin(std::numbers::pi * share));
            });
        }
        for (double& depth_m : face_m_) depth_m = std::max(depth_m, 0.5 * plan_.design_m);
        tunnel_.thickness_m.assign(face_m_.begin(), face_m_.end());
    }

    // Mostly the concrete has failed to reach the membrane; sometimes the gap lies behind it.
    void shape_voids() {
        gap_m_.resize(plan_.columns);
        for (int count = occurrences(6.5); count > 0; --count) {
            const double height_m = std::min(random_.log_uniform(0.025, 0.18), 0.4 * plan_.design_m);
            const double crest = random_.chance(0.5) ? 0.0 : 0.5 + random_.sign() * random_.uniform(0.25, 0.48);
            const double fullness = random_.uniform(0.3, 1.1);
            const double eaten = random_.chance(0.75) ? 1.0 : random_.uniform(0.0, 0.6);
            const Interval stretch = over_stretch(random_.log_uniform(0.45, 2.4), [&](int column, double share) {
                const double outline = crest == 0.0 ? std::pow(std::sin(std::numbers::pi * share), fullness)
                                                    : std::min(share / crest, (1.0 - share) / (1.0 - crest));
                gap_m_[column] = std::max(gap_m_[column], height_m * outline);
                tunnel_.thickness_m[column] = static_cast<float>(face_m_[column] - eaten * gap_m_[column]);
            });
            if (stretch.size() <= 0) continue;
            const auto [top_m, bottom_m] =
                std::ranges::minmax(std::span(tunnel_.thickness_m).subspan(stretch.first, stretch.size()));
            tunnel_.flaws.push_back({void_label, 1.0 * stretch.first, stretch.end - 1.0, top_m, bottom_m});
        }
    }

    void pour_layers() {
        const double contrast = random_.chance(0.75) ? random_.log_uniform(0.1, 0.6) : -random_.uniform(0.1, 0.45);
        const double membrane_m = random_.chance(0.55) ? random_.uniform(0.001, 0.006) : 0.0;
        const double shotcrete_m = random_.chance(0.85) ? random_.uniform(0.08, 0.3) : 10.0;
        const double rock = random_.uniform(5.0, 11.0);
        const double overbreak = random_.uniform(0.0, 0.3);
        const double dampness = random_.uniform(0.0, 0.03);
        const std::vector<float> moisture = undulation(random_.uniform(1.0, 5.0));
        const std::vector<float> blasting = undulation(random_.log_uniform(0.3, 2.0));
        std::vector<float> contact = undulation(random_.uniform(0.8, 3.0));
        const double patchiness = random_.uniform(0.0, 0.35);
        for (float& value : contact) value = static_cast<float>(std::clamp(1.0 + patchiness * value, 0.2, 1.6));
        // Good contact between like materials gives no echo at all.
        for (int count = occurrences(20.0); count > 0; --count) {
            over_stretch(random_.uniform(0.8, 3.0), [&](int column, double share) {
                contact[column] *= static_cast<float>(std::clamp(8.0 * std::abs(share - 0.5) - 3.0, 0.0, 1.0));
            });
        }
        for (int column = 0; column < plan_.columns; ++column) {
            const double concrete = plan_.permittivity * (1.0 + dampness * moisture[column]);
            const double face_m = tunnel_.thickness_m[column];
            const double behind_m = face_m + gap_m_[column];
            fill(column, 0.0, 100.0, concrete);
            fill(column, face_m, 100.0, concrete * std::exp(contrast * contact[column]));
            fill(column, face_m_[column] + shotcrete_m * std::max(0.3, 1.0 + overbreak * blasting[column]), 100.0,
                 rock);
            fill(column, face_m, behind_m + membrane_m * contact[column], 2.3);
            fill(column, face_m, behind_m, 1.0);
        }
        roughen();
    }

    // Aggregate scatters a little, and broken rock more.
    void roughen() {
        Eigen::ArrayXXf& cells = tunnel_.ground.permittivity;
        const double grain = random_.uniform(1.0, 4.0);
        const Volume noise =
            smooth_noise({{1}, {plan_.columns}, {plan_.rows}}, 1.0, grain * random_.uniform(1.0, 3.0), grain, random_);
        const double in_concrete = random_.log_uniform(0.004, 0.06);
        const double in_rock = in_concrete * random_.uniform(1.0, 2.5);
        for (int column = 0; column < plan_.columns; ++column) {
            for (int row = 0; row < plan_.rows; ++row) {
                const double spread = row * plan_.cell_m < face_m_[column] ? in_concrete : in_rock;
                float& cell = cells(column, air_rows + row);
                cell = std::max(1.0F, cell * static_cast<float>(1.0 + spread * noise(0, column, row)));
            }
        }
    }

    void loosen() {
        const double offset_m = random_.uniform(0.02, 0.1);
        const double height_m = random_.uniform(0.12, 0.35);
        const double porosity = random_.uniform(0.3, 1.0);
        const double lump_cells = std::max(1.5, columns_in(random_.uniform(0.03, 0.07)));
        const Volume lumps = smooth_noise({{1}, {plan_.columns}, {64}}, 1.0, 1.5 * lump_cells, lump_cells, random_);
        const Interval stretch = over_stretch(random_.uniform(0.8, 3.0), [&](int column, double /*share*/) {
            for (int row = 0; row < std::min<double>(lumps.samples(), columns_in(height_m)); ++row) {
                const double top_m = face_m_[column] + offset_m + row * plan_.cell_m;
                if (lumps(0, column, row) > porosity) fill(column, top_m, top_m + plan_.cell_m, 1.5);
            }
        });
        if (stretch.size() <= 0) return;
        const double top_m = face_m_[stretch.middle()] + offset_m;
        tunnel_.flaws.push_back({loose_label, 1.0 * stretch.first, stretch.end - 1.0, top_m, top_m + height_m});
    }

    void set_arches() {
        const double cover_m = random_.uniform(0.02, 0.08);
        const int flange = std::max(2, nearest_int(columns_in(random_.uniform(0.04, 0.14))));
        const double height_m = random_.uniform(0.08, 0.18);
        const bool is_beam = random_.chance(0.75);
        const double spacing = columns_in(plan_.arch_spacing_m);
        for (int index = 0, start = floor_int(random_.uniform() * spacing); start + index * spacing < plan_.columns;
             ++index) {
            if (random_.chance(0.08)) continue;
            const double column = start + (index + 0.04 * random_.normal()) * spacing;
            const double top_m = face_m_[inside(column)] + cover_m;
            place_steel(column, top_m, flange, 1);
            place_steel(column, top_m, is_beam ? 1 : flange, ceil_int(columns_in(is_beam ? height_m : 0.04)));
            if (is_beam) place_steel(column, top_m + height_m, flange, 1);
            tunnel_.flaws.push_back({arch_label, column, column, top_m, top_m});
        }
    }

    // The far layer lies a cover's depth inside the back face, or inside where the design puts it.
    void lay_rebar() {
        const double spacing =
            columns_in(random_.chance(0.7) ? random_.uniform(0.19, 0.28) : random_.uniform(0.14, 0.4));
        const double cover_m = random_.uniform(0.04, 0.1);
        const double far_cover_m = random_.uniform(0.045, 0.1);
        const bool has_far_layer = random_.chance(0.6);
        const bool follows_face = random_.chance(0.5);
        const double stagger = random_.chance(0.4) ? 0.0 : random_.uniform() * spacing;
        const double bar_cells = columns_in(random_.uniform(0.014, 0.03));
        const double jitter = random_.uniform(0.0, 0.06);
        const std::vector<float> sag = undulation(random_.uniform(1.5, 4.0));
        const double sag_m = random_.uniform(0.0, 0.012);
        const double extent = random_.chance(0.7) ? 2.0 : random_.uniform(0.3, 0.8);
        const double first = (random_.chance(0.5) ? 0.0 : 1.0 - extent) * plan_.columns + random_.uniform() * spacing;
        const auto lay = [&](double column, double depth_m) {
            place_steel(column, depth_m, nearest_int(bar_cells + 0.6), std::max(1, nearest_int(bar_cells + 0.2)));
        };
        for (int bar = 0; bar * spacing < extent * plan_.columns; ++bar) {
            const double column = first + (bar + jitter * random_.normal()) * spacing;
            const double shift_m = sag_m * sag[inside(column)];
            lay(column, cover_m + shift_m);
            const double face_m = tunnel_.thickness_m[inside(column + stagger)];
            const double far_m = (follows_face ? face_m : std::min(face_m, plan_.design_m + shift_m)) - far_cover_m;
            if (has_far_layer && far_m > cover_m + 0.06) lay(column + stagger, far_m - 0.01);
        }
    }

    TunnelPlan plan_;
    Random& random_;
    double surface_row_;
    Tunnel tunnel_;
    std::vector<double> face_m_;  // Where the concrete would end without voids.
    std::vector<double> gap_m_;
};

}  // namespace

Tunnel draw_tunnel(const TunnelPlan& plan, Random& random) { return Builder(plan, random).build(); }

}  // namespace sonde::lining
