#pragma once

#include <array>
#include <string_view>

namespace sonde::lining {

inline constexpr const char* lining_label = "lining";
inline constexpr const char* thin_label = "under-thickness";
inline constexpr const char* void_label = "void";
inline constexpr const char* loose_label = "loose";
inline constexpr const char* arch_label = "arch";

// What is marked with a box, in the order of the network's segmentation planes.
inline constexpr std::array<std::string_view, 3> box_labels{void_label, loose_label, arch_label};

}  // namespace sonde::lining
