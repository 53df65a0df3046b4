#pragma once

#include <array>

#include "params/gradient.hpp"

namespace thaw::toon {

/// The ramps that come with Thaw. Shade is on the left, the shadow's edge in the middle, and full light on the right.
inline constexpr std::array<params::NamedGradient, 7> kRamps{{
    {"two-tone", "#9a96b8 0.495, #ffffff 0.505"},
    {"three-tone", "#7c7aa6 0.3, #b9b4cf 0.31, #b9b4cf 0.495, #ffffff 0.505"},
    {"warm", "#a68fb0 0.42, #f2a68c 0.44, #f2a68c 0.5, #fff8ee 0.52"},
    {"cold", "#a3b4dc 0.3, #c3d3f2 0.48, #f6f9ff 0.54, #ffffff 1"},
    {"sunset", "#55478c 0.2, #a85c96 0.38, #f2836b 0.5, #ffc88a 0.62, #fff3d6 0.9"},
    {"ink", "#23202e 0.495, #ffffff 0.505"},
    {"smooth", "#6f7096 0.25, #ffffff 0.9"},
}};

}  // namespace thaw::toon
