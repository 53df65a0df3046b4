#include "effects/snow/melt/runoff.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace thaw::snow {
namespace {

bool isOnEdge(const Runoff::Grid& grid, int index) {
  const ivec2 cell(index % grid.size.x, index / grid.size.x);
  return cell.x == 0 || cell.y == 0 || cell.x == grid.size.x - 1 || cell.y == grid.size.y - 1;
}

void forEachCellBeside(const Runoff::Grid& grid, int index, auto visit) {
  const ivec2 cell(index % grid.size.x, index / grid.size.x);
  for (int z = std::max(cell.y - 1, 0); z <= std::min(cell.y + 1, grid.size.y - 1); ++z) {
    for (int x = std::max(cell.x - 1, 0); x <= std::min(cell.x + 1, grid.size.x - 1); ++x) {
      if (x != cell.x || z != cell.y) visit(z * grid.size.x + x);
    }
  }
}

}  // namespace

std::optional<int> Runoff::Grid::indexAt(vec2 point) const {
  const vec2 at = glm::floor((point - field.min) / cell());
  if (at != glm::clamp(at, vec2(0), vec2(size - 1))) return {};
  return static_cast<int>(at.y) * size.x + static_cast<int>(at.x);
}

Runoff::Runoff(const Grid& grid, std::span<const float> heights, const std::vector<bool>& drains, vec2 centre,
               std::size_t mostHollows)
    : grid_(grid) {
  findHollows(heights, drains, centre, mostHollows);
  flood(heights, drains);
}

// The water rises everywhere at once. Where two pools meet, the one with the higher floor has overflowed.
void Runoff::findHollows(std::span<const float> heights, const std::vector<bool>& drains, vec2 centre,
                         std::size_t most) {
  constexpr float kShallowest = 0.01F;
  constexpr float kNearby = 10;  // Metres.
  const int outside = grid_.count();
  std::vector<int> cells(heights.size());
  std::iota(cells.begin(), cells.end(), 0);
  std::ranges::stable_sort(cells, {}, [&](int cell) { return heights[cell]; });
  constexpr int kDry = -1;
  std::vector<int> pools(heights.size() + 1, kDry);  // Each cell leads on towards its pool's lowest.
  pools[outside] = outside;
  const auto poolOf = [&](int cell) {
    while (pools[cell] != cell) cell = pools[cell] = pools[pools[cell]];
    return cell;
  };
  std::vector<std::pair<float, int>> ranked;
  for (const int cell : cells) {
    pools[cell] = cell;
    const auto join = [&](int other) {
      int lower = poolOf(other);
      int higher = poolOf(cell);
      if (lower == higher) return;
      if (lower != outside && (higher == outside || heights[higher] < heights[lower])) std::swap(lower, higher);
      pools[higher] = lower;
      const float depth = heights[cell] - heights[higher];
      const float away = kNearby + glm::distance(grid_.pointOf(higher), centre);
      if (depth >= kShallowest) ranked.emplace_back(-depth / (away * away), higher);
    };
    forEachCellBeside(grid_, cell, [&](int other) {
      if (pools[other] != kDry) join(other);
    });
    if (drains[cell] || isOnEdge(grid_, cell)) join(outside);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most));
  for (const auto& entry : ranked) hollows_.push_back(entry.second);
}

void Runoff::flood(std::span<const float> heights, const std::vector<bool>& drains) {
  constexpr int kUnreached = -1;
  // The edge takes only what cannot go inwards, so a level rim drains into its basin.
  constexpr float kLip = 1e-4F;
  struct Waiting {
    float level;
    int turn;  ///< Equals take turns, so that the paths over a flat are straight.
    int cell;
    bool isExit;
    bool operator<(const Waiting& other) const {
      return level != other.level ? level > other.level : turn > other.turn;
    }
  };
  std::priority_queue<Waiting> waiting;
  int turns = 0;
  receivers_.assign(heights.size(), kUnreached);
  const auto reach = [&](int cell, int receiver, float level) {
    receivers_[cell] = receiver;
    order_.push_back(cell);
    waiting.push({std::max(level, heights[cell]), turns++, cell, false});
  };
  for (const int cell : hollows_) reach(cell, cell, heights[cell]);
  for (int cell = 0; cell < grid_.count(); ++cell) {
    if (drains[cell]) reach(cell, cell, heights[cell]);
    if (isOnEdge(grid_, cell)) waiting.push({heights[cell] + kLip, turns++, cell, true});
  }
  while (!waiting.empty()) {
    const Waiting next = waiting.top();
    waiting.pop();
    if (next.isExit) {
      if (receivers_[next.cell] == kUnreached) reach(next.cell, next.cell, next.level);
      continue;
    }
    forEachCellBeside(grid_, next.cell, [&](int other) {
      if (receivers_[other] == kUnreached) reach(other, next.cell, next.level);
    });
  }
}

std::vector<Runoff::Route> Runoff::routes(std::span<const std::uint32_t> inlets, float creep) const {
  const float kept = std::exp(-(grid_.cell().x + grid_.cell().y) / (2 * creep));
  constexpr float kNothing = 1e-6F;
  std::vector<Route> routes(receivers_.size());
  for (const int cell : order_) {
    const Route below = routes[receivers_[cell]];
    if (inlets[cell] != kNoInlet) {
      routes[cell] = {inlets[cell], 1};
    } else if (below.share > kNothing) {
      routes[cell] = {below.inlet, below.share * kept};
    }
  }
  return routes;
}

}  // namespace thaw::snow
