#include "world/terrain/shaping.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/terrain/brook.hpp"
#include "world/terrain/cover.hpp"
#include "world/terrain/lake.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::scene {
namespace {

/// A bank looks round if its nodes are at most this many metres apart.
constexpr float kSmoothSpacing = 0.35F;
/// Each step below may give pages this many nodes, which bounds its time and memory.
constexpr std::size_t kMostNodes = 1'200'000;

std::size_t nodesIn(ivec2 cells) { return static_cast<std::size_t>(cells.x + 1) * (cells.y + 1); }

/// Opens pages at the spacing that each wants. If that takes too many nodes, the finest are coarsened.
void openWithinBudget(TerrainPages& pages, const std::map<int, float>& spacings) {
  constexpr float kFinestSpacing = 0.01F;
  for (int doublings = 0;; ++doublings) {
    std::map<int, ivec2> cells;
    std::size_t nodes = 0;
    for (const auto& [index, spacing] : spacings)
      nodes += nodesIn(cells[index] = pages.cellsFor(index, spacing, std::ldexp(kFinestSpacing, doublings)));
    if (nodes <= kMostNodes) return pages.open(cells);
  }
}

/// Calls `work` with each page that is a key of the map, on all cores.
void forEachPage(const auto& byPage, const std::function<void(int)>& work) {
  std::vector<int> indices;
  indices.reserve(byPage.size());
  for (const auto& entry : byPage) indices.push_back(entry.first);
  inParallel(indices.size(), [&](std::size_t i) { work(indices[i]); });
}

/// How a lake's shore runs through a page.
enum class Shore : std::uint8_t {
  None,
  AtLevel,  ///< It follows from the lake's level alone, so the page needs no nodes of its own.
  Other
};

Shore shoreIn(const TerrainPages& pages, int index, const WaterBody& lake) {
  constexpr int kProbeCells = 8;
  constexpr float kUnnoticed = 0.1F;
  if (shoreAtLevel(pages.extremesOf(index).lowest, lake.level) >= 1) return Shore::None;
  const Region region = pages.regionOf(index);
  bool none = true;
  bool atLevel = true;
  for (int z = 0; z <= kProbeCells; ++z) {
    for (int x = 0; x <= kProbeCells; ++x) {
      const vec2 point = glm::mix(region.min, region.max, vec2(x, z) / float{kProbeCells});
      const float height = pages.sample(point).height;
      const float shore = lake.lake->shoreCover(point, height);
      none &= shore == 1;
      atLevel &= std::abs(shore - std::min(shoreAtLevel(height, lake.level), 1.0F)) < kUnnoticed;
    }
  }
  // The probes may all miss a lake that is small beside the page.
  const bool small = glm::any(glm::lessThan(lake.size, region.max - region.min));
  return atLevel ? Shore::AtLevel : none && !small ? Shore::None : Shore::Other;
}

}  // namespace

void digPonds(TerrainPages& pages, const std::vector<WaterBody>& water, bool hasBrook) {
  constexpr float kBrookSpacing = 0.15F;
  constexpr float kSpacingInSizes = 0.005F;  // A large pond has a wide bank.
  constexpr float kFewestNodesAcross = 30;   // A small one would otherwise have corners.
  std::map<int, float> spacings;
  for (const WaterBody& pond : water) {
    const float across = std::min(pond.size.x, pond.size.y);
    const float smooth = std::clamp(across / kFewestNodesAcross, kBrookSpacing, kSmoothSpacing);
    const float spacing = std::max(smooth, kSpacingInSizes * across);
    for (int index = 0; isDug(pond) && index < pages.count(); ++index) {
      if (!pondReaches(pond, pages.regionOf(index))) continue;
      float& wanted = spacings.try_emplace(index, spacing).first->second;
      wanted = std::min(wanted, spacing);
    }
  }
  for (std::size_t i = 0; hasBrook && i < kBrookRegions.size(); ++i) {
    for (const int index : pages.pagesOver(kBrookRegions[i])) spacings[index] = kBrookSpacing;
  }
  const auto shaped = [&](float height, vec2 point) {
    const DugGround dug = withPondsDug(height, water, point);
    return hasBrook ? withBrook(dug, water, point) : dug;
  };
  openWithinBudget(pages, spacings);
  forEachPage(spacings, [&](int index) {
    const auto before = pages.measure(index, [](vec2 /*point*/, float height) { return height; });
    const auto after = pages.measure(index, [&](vec2 point, float height) { return shaped(height, point).height; });
    const std::vector<vec2> points = pages.pointsOf(index);
    for (std::size_t i = 0; TerrainNode & node : pages.nodesOf(index)) {
      const DugGround dug = shaped(node.height, points[i]);
      // The field's slopes are smoother than the gradient of its cells, and stay so where its relief is kept.
      node = {dug.height, after[i].gradient + dug.kept * (node.slope - before[i].gradient),
              std::min(node.surface, dug.shore)};
      ++i;
    }
  });
}

void addShores(TerrainPages& pages, const std::vector<WaterBody>& water) {
  constexpr float kShoreSpacing = 1;
  std::map<int, float> spacings;
  std::map<int, std::vector<const WaterBody*>> lakes;
  for (const WaterBody& body : water) {
    for (int index = 0; body.open && index < pages.count(); ++index) pages.flood(index, body.level);
    if (!body.lake) continue;
    const vec2 reach = body.size / 2.0F + Lake::kShoreReach;
    const std::vector<int> indices = pages.pagesOver({body.centre - reach, body.centre + reach});
    std::vector<Shore> shores(indices.size());
    inParallel(indices.size(), [&](std::size_t i) { shores[i] = shoreIn(pages, indices[i], body); });
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (shores[i] == Shore::AtLevel) pages.flood(indices[i], body.level);
      if (shores[i] != Shore::Other) continue;
      spacings[indices[i]] = kShoreSpacing;
      lakes[indices[i]].push_back(&body);
    }
  }
  openWithinBudget(pages, spacings);
  forEachPage(lakes, [&](int index) {
    const std::vector<vec2> points = pages.pointsOf(index);
    for (const WaterBody* lake : lakes.at(index)) {
      for (std::size_t i = 0; TerrainNode & node : pages.nodesOf(index)) {
        const float shore = lake->lake->shoreCover(points[i++], node.height);
        if (shore < 1) node.surface = std::min(node.surface, shore);
      }
    }
  });
}

}  // namespace thaw::scene
