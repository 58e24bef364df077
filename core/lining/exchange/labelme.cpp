#include "core/lining/exchange/labelme.h"

#include <set>

#include "core/base/error.h"
#include "core/lining/labels.h"

namespace sonde::lining {
namespace {

// Of the two ways round from the leftmost corner to the rightmost, the one that lies lower.
std::vector<Eigen::Vector2d> lower_edge(std::vector<Eigen::Vector2d> corners) {
    const auto x_of = [](const Eigen::Vector2d& point) { return point.x(); };
    std::ranges::rotate(corners, std::ranges::min_element(corners, {}, x_of));
    corners.push_back(corners.front());
    const auto turn = std::ranges::max_element(corners, {}, x_of);
    double area = 0.0;
    for (const auto& [one, next] : corners | std::views::pairwise) area += (next.x() - one.x()) * (next.y() + one.y());
    return area > 0.0 ? std::vector(corners.begin(), turn + 1) : std::vector(turn, corners.end());
}

std::string label_of(const Json& entry) { return lower_case(trimmed(entry.at("label").get<std::string>())); }

bool is_curve(const Json& entry) { return entry.value("shape_type", "").starts_with("line"); }

Json shape(const std::string& label, const char* type, Json points, Json flags, const std::string& note) {
    return {{"label", label},      {"points", std::move(points)}, {"group_id", nullptr},
            {"description", note}, {"shape_type", type},          {"flags", std::move(flags)}};
}

}  // namespace

Drawing read_labelme(const Json& file, const Path& path, const Progress& progress) {
    Drawing drawing;
    if (file.value("imageWidth", Json()).is_number())
        drawing.picture_size = {file.at("imageWidth"), file.at("imageHeight")};
    // A curve of another name is the back face only if it is the one kind of curve there is.
    std::set<std::string> curves;
    for (const Json& entry : file.at("shapes")) {
        if (is_curve(entry) || label_of(entry) == lining_label) curves.insert(label_of(entry));
    }
    std::set<std::string> unread;
    for (const Json& entry : file.at("shapes")) {
        Outline outline{label_of(entry)};
        for (const Json& point : entry.at("points"))
            outline.points.emplace_back(point.at(0).get<double>(), point.at(1).get<double>());
        if (outline.points.size() < 2) continue;
        if (const Json note = entry.value("description", Json()); note.is_string()) outline.note = note;
        const std::string type = entry.value("shape_type", "polygon");
        const bool is_box = std::ranges::contains(box_labels, outline.label);
        if (type == "polygon" && outline.label == lining_label) {
            outline.points = lower_edge(outline.points);
        } else if (!is_box && is_curve(entry) && (outline.label == lining_label || curves.size() == 1)) {
            outline.label = lining_label;
        } else if (!is_box) {
            unread.insert(outline.label);
            continue;
        }
        const Json flags = entry.value("flags", Json());
        drawing.has_unreviewed =
            drawing.has_unreviewed || (flags.contains("unreviewed") && flags["unreviewed"] == true);
        const Box span = outline.box();
        if (flags.contains("inferred") && flags["inferred"] == true)
            outline.inferred.push_back({span.left, span.right});
        if (flags.contains("unreadable") && flags["unreadable"] == true)
            outline.unreadable.push_back({span.left, span.right});
        drawing.outlines.push_back(std::move(outline));
    }
    if (!unread.empty()) progress.note({"{}: these shapes are not read: {}.", path, joined(unread)});
    return drawing;
}

void write_labelme(const Path& path, const Sheet& sheet) {
    Json shapes = Json::array();
    const auto is_alike = [&](int one, int other) {
        return sheet.profile[one].status == sheet.profile[other].status &&
               sheet.profile[one].is_inferred == sheet.profile[other].is_inferred;
    };
    for (const auto run :
         std::views::iota(0, static_cast<int>(sheet.profile.size())) | std::views::chunk_by(is_alike)) {
        const Pick& pick = sheet.profile[run.front()];
        if (!pick.status) continue;
        Json points = Json::array();
        for (const int trace : run) points.push_back({trace, rounded(sheet.profile[trace].sample, 2)});
        if (points.size() == 1) points.push_back(points.front());
        shapes.push_back(shape(lining_label, "linestrip", std::move(points),
                               {{"inferred", pick.is_inferred},
                                {"unreadable", !pick.is_readable()},
                                {"unreviewed", pick.status == Status::proposed}},
                               ""));
    }
    for (const Finding& finding : sheet.findings) {
        if (const Box* box = std::get_if<Box>(&finding.shape)) {
            shapes.push_back(shape(finding.label, "rectangle", {{box->left, box->top}, {box->right, box->bottom}},
                                   {{"unreviewed", finding.status == Status::proposed}}, finding.note));
        }
    }
    const Grid& grid = sheet.scale.radar.grid;
    const Path picture = sheet.source.files.front().path.lexically_proximate(
        std::filesystem::weakly_canonical(std::filesystem::absolute(path)).parent_path());
    write_file(path, to_text({{"version", "5.4.1"},
                              {"flags", Json::object()},
                              {"shapes", shapes},
                              {"imagePath", picture.generic_string()},
                              {"imageData", nullptr},
                              {"imageHeight", grid.sample.count},
                              {"imageWidth", grid.trace.count}}) +
                         '\n');
}

}  // namespace sonde::lining
