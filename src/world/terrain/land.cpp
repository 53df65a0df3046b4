#include "world/terrain/land.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/heightmap.hpp"
#include "world/terrain/height_filters.hpp"
#include "world/terrain/horizon.hpp"
#include "world/terrain/landscapes.hpp"

namespace thaw::scene {
namespace {

/// Makes a NaN of each value that stands for "no data" in elevation files, and counts the NaNs.
std::size_t markGaps(FloatImage& heights) {
  constexpr float kUsualNoData = -9999;
  constexpr float kFarthestHeight = 32000;  // The others are the ends of the ranges of 16-bit integers and of floats.
  std::size_t gaps = 0;
  for (float& height : heights.values) {
    if (std::abs(height) < kFarthestHeight && height != kUsualNoData) continue;
    height = NAN;
    ++gaps;
  }
  return gaps;
}

/// A metre for each cell, as Godot and Unreal have it, but large enough to walk about on.
vec2 defaultSize(ivec2 samples) {
  constexpr float kLeastLength = 128;
  const vec2 cells(samples - 1);
  return glm::max(cells * std::max(kLeastLength / std::max(cells.x, cells.y), 1.0F), 1.0F);
}

/// The range of heights that gives the map the mean slope of hill country, in whole metres.
vec2 defaultHeight(const FloatImage& heights, vec2 size) {
  constexpr float kMeanSlope = 0.35F;
  constexpr float kMostHeightInSizes = 0.3F;
  constexpr int kProbesASide = 128;
  const ivec2 stride = glm::max((heights.size - 1) / kProbesASide, 1);
  const vec2 run = size * vec2(stride) / vec2(heights.size - 1);
  float slopes = 0;
  float count = 0;
  for (int y = stride.y; y < heights.size.y; y += stride.y) {
    for (int x = stride.x; x < heights.size.x; x += stride.x) {
      const vec2 rise = heights.at(x, y) - vec2(heights.at(x - stride.x, y), heights.at(x, y - stride.y));
      slopes += glm::length(rise / run);
      if (rise != vec2(0)) ++count;  // A level sea does not make its island steeper.
    }
  }
  const float most = kMostHeightInSizes * std::max(size.x, size.y);
  return {0, std::ceil(slopes > 0 ? std::min(kMeanSlope * count / slopes, most) : most)};
}

/// A small map is enlarged by this much, so that its cells do not show as facets.
ivec2 enlargementFor(ivec2 samples, vec2 size) {
  constexpr float kFinestSpacing = 0.25F;
  constexpr int kMostCells = 1024;
  ivec2 factor;
  for (int axis = 0; axis < 2; ++axis) {
    const int cells = std::min(static_cast<int>(size[axis] / kFinestSpacing), kMostCells);
    factor[axis] = static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(cells / (samples[axis] - 1), 1))));
  }
  return factor;
}

Land readLand(Heightmap spec, bool dropped) {
  io::Heights file = io::readHeightmap(io::pathFromText(spec.heightmap));
  FloatImage& heights = file.samples;
  if (std::min(heights.size.x, heights.size.y) < 2)
    throw BadInput(trFormat("{}: a heightmap needs at least 2 samples a side", spec.heightmap));
  std::vector<std::string> warnings;
  if (const std::size_t gaps = markGaps(heights); gaps > 0) {
    if (gaps == heights.values.size())
      throw BadInput(trFormat("{}: it has no heights: every sample is NaN or a no-data value", spec.heightmap));
    warnings.push_back(trFormat("{}: {} of its samples are NaN or no-data values, and were filled in from the rest",
                                spec.heightmap, gaps));
    fillGaps(heights);
  }
  if (file.step > 0) removeTerraces(heights, file.step);

  const auto isShare = [](float height) { return height > -0.1F && height < 1.1F; };
  const bool inMetres = file.inMetres && !(dropped && std::ranges::all_of(heights.values, isShare));
  const vec2 size = spec.size.emplace(spec.size.value_or(defaultSize(heights.size)));
  if (!spec.height && !inMetres) spec.height = defaultHeight(heights, size);
  if (const std::optional<vec2> range = spec.height) {
    for (float& height : heights.values) height = range->x + (range->y - range->x) * height;
  }
  if (const ivec2 factor = enlargementFor(heights.size, size); factor != ivec2(1)) heights = enlarged(heights, factor);
  return {withHorizon(heights, size), std::move(spec), std::move(warnings)};
}

/// What a land is made from.
struct Recipe {
  TerrainSpec spec;
  std::optional<float> seabed;
  io::FileTime changed;
  bool dropped = false;
  bool operator==(const Recipe&) const = default;
};

std::shared_ptr<const Land> landFrom(const Recipe& recipe) {
  static std::mutex mutex;
  static std::vector<std::pair<Recipe, std::weak_ptr<const Land>>> made;
  {
    const std::scoped_lock lock(mutex);
    std::erase_if(made, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [known, land] : made) {
      if (auto held = land.lock(); held && known == recipe) return held;
    }
  }
  const auto* heightmap = std::get_if<Heightmap>(&recipe.spec);
  auto land = std::make_shared<const Land>(
      heightmap != nullptr ? readLand(*heightmap, recipe.dropped)
                           : Land{fieldOf(std::get<Landscape>(recipe.spec), recipe.seabed), recipe.spec});
  const std::scoped_lock lock(mutex);
  made.emplace_back(recipe, land);
  made.emplace_back(Recipe{land->spec, recipe.seabed, recipe.changed}, land);
  return land;
}

}  // namespace

std::shared_ptr<const Land> landOf(const TerrainSpec& spec, const std::vector<WaterBody>& water) {
  if (const auto* heightmap = std::get_if<Heightmap>(&spec))
    return landFrom({spec, {}, io::changeTime(io::pathFromText(heightmap->heightmap))});
  std::optional<float> seabed;
  for (const WaterBody& body : water) {
    if (body.open) seabed = body.level - body.depth;
  }
  return landFrom({spec, seabed});
}

std::shared_ptr<const Land> landOfDroppedFile(const std::string& path) {
  return landFrom({Heightmap{path}, {}, io::changeTime(io::pathFromText(path)), true});
}

}  // namespace thaw::scene
