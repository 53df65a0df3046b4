#pragma once

#include <array>
#include <cstdint>

namespace thaw::render {

enum class Quality : std::uint8_t { Auto, Low, Medium, High };

/// As the parameter `quality` spells it.
inline const char* nameOf(Quality quality) {
  return std::array{"auto", "low", "medium", "high"}.at(static_cast<std::size_t>(quality));
}

/// What quality `auto` stands for in one of the window's frames.
struct Detail {
  Quality quality = Quality::High;  ///< Never Auto.
  float scale = 1;                  ///< The share of the pixels that is drawn, each way.

  bool operator==(const Detail&) const = default;
};

}  // namespace thaw::render
