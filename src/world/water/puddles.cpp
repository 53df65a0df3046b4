#include "world/water/puddles.hpp"

#include <queue>
#include <unordered_set>

#include "world/water/waters.hpp"

namespace thaw::scene {

// The level rises over the lowest cell on the puddle's rim, one cell at a time. If that cell is lower than the level,
// the puddle is full, and the rest of the water starts another there.
double layPuddle(Waters& waters, vec2 at, double volume) {
  struct Cell {
    float surface;
    ivec2 place;
    water::FlowPage* page;
    bool operator<(const Cell& other) const { return surface > other.surface; }
  };
  water::Flow& flow = waters.flow();
  int cellsLeft = 6000;
  double metres = volume / water::kFlowCellArea;
  std::optional<ivec2> start = water::flowCellAt(at);
  while (start && metres > 0 && cellsLeft > 0) {
    if (waters.bodyAt(water::middleOfFlowCell(*start)) != nullptr) {
      waters.add(water::middleOfFlowCell(*start), 0, metres * water::kFlowCellArea);
      return 0;
    }
    std::priority_queue<Cell> rim;
    std::unordered_set<std::int64_t> seen;
    const auto consider = [&](ivec2 place) {
      if (!seen.insert(place.y * (std::int64_t{1} << 32U) + place.x).second) return;
      const int index = water::indexInFlowPage(place);
      if (water::FlowPage* page = flow.open(water::flowPageOf(place)))
        rim.push({page->ground.bed[index] + page->water->depth[index], place, page});
    };
    consider(*std::exchange(start, std::nullopt));
    std::vector<Cell> flooded;
    float level = rim.empty() ? 0 : rim.top().surface;
    for (; !rim.empty() && metres > 0 && cellsLeft > 0; --cellsLeft) {
      constexpr float kRipple = 0.002F;  // Water that is there already is never quite level.
      const Cell next = rim.top();
      if (next.surface < level - (flooded.size() > 1 ? kRipple : 0)) {
        start = next.place;
        break;
      }
      const auto count = static_cast<double>(flooded.size());
      const double room = (double{next.surface} - level) * count;
      if (room >= metres) {
        level += static_cast<float>(std::exchange(metres, 0) / count);
        break;
      }
      metres -= room < 0 ? level - next.surface : room;
      level = std::max(level, next.surface);
      rim.pop();
      flooded.push_back(next);
      for (const ivec2 side : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) consider(next.place + side);
    }
    for (const Cell& cell : flooded) {
      cell.page->water->depth[water::indexInFlowPage(cell.place)] += level - cell.surface;
      flow.touch(*cell.page);
    }
  }
  return std::max(metres, 0.0) * water::kFlowCellArea;
}

}  // namespace thaw::scene
