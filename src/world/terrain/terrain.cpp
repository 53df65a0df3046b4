#include "world/terrain/terrain.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/terrain/landform.hpp"

namespace thaw::scene {
namespace {

const float kWarpedReach = std::asinh(Terrain::kReach / Terrain::kCore);

}  // namespace

void Terrain::Extremes::add(const Extremes& other) {
  *this = {std::min(lowest, other.lowest), std::max(highest, other.highest), std::max(steepest, other.steepest)};
}

Terrain::Terrain(Landscape landscape, const std::vector<WaterBody>& water, const std::vector<vec3>& drifts)
    : exists_(landscape != Landscape::None), water_(water) {
  const Landform land{landscape, water};
  side_ = land.isLevel() ? 2 : 768;
  std::vector<float> places;
  places.reserve(side_);
  grid_.resize(static_cast<std::size_t>(side_) * side_);
  for (int i = 0; i < side_; ++i) {
    places.push_back(kCore * std::sinh((2 * static_cast<float>(i) / static_cast<float>(side_ - 1) - 1) * kWarpedReach));
  }
  const auto node = [&](int x, int z) -> vec4& { return grid_[z * side_ + x]; };
  inParallel(places.size(), [&](std::size_t z) {
    for (int x = 0; x < side_; ++x) {
      const vec2 ground = land.heightAndCover({places[x], places[z]});
      node(x, static_cast<int>(z)) = {ground.x, 0, 0, ground.y};
    }
  });
  for (const vec3 drift : land.isLevel() ? std::vector<vec3>() : drifts) {
    const ivec2 first(cellOf(vec2(drift) - Landform::driftReach(drift.z)));
    const ivec2 last(cellOf(vec2(drift) + Landform::driftReach(drift.z)) + 1.0F);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        node(x, z).x += Landform::driftHeight({places[x], places[z]}, drift) * std::max(node(x, z).w, 0.0F);
      }
    }
  }
  for (int z = 0; z < side_; ++z) {
    for (int x = 0; x < side_; ++x) {
      const ivec2 low = glm::max(ivec2(x, z) - 1, 0);
      const ivec2 high = glm::min(ivec2(x, z) + 1, side_ - 1);
      node(x, z).y = (node(high.x, z).x - node(low.x, z).x) / (places[high.x] - places[low.x]);
      node(x, z).z = (node(x, high.y).x - node(x, low.y).x) / (places[high.y] - places[low.y]);
    }
  }
  buildRanges();
}

void Terrain::buildRanges() {
  ranges_.emplace_back();
  for (const vec4& node : grid_) ranges_[0].push_back({node.x, node.x, glm::length(vec2(node.y, node.z))});
  for (int side = side_; side > 1; side = (side + 1) / 2) {
    const int half = (side + 1) / 2;
    std::vector<Extremes> coarser(static_cast<std::size_t>(half) * half);
    for (int z = 0; z < side; ++z) {
      for (int x = 0; x < side; ++x) coarser[z / 2 * half + x / 2].add(ranges_.back()[z * side + x]);
    }
    ranges_.push_back(std::move(coarser));
  }
}

vec2 Terrain::cellOf(vec2 point) const {
  const auto last = static_cast<float>(side_ - 1);
  return glm::clamp((glm::asinh(point / kCore) / kWarpedReach + 1.0F) * (last / 2), 0.0F, last - 1e-3F);
}

Terrain::Sample Terrain::at(vec2 point) const {
  vec4 value = grid_[0];
  if (side_ > 2) {
    const vec2 cell = cellOf(point);
    const vec4* corner = &grid_[static_cast<int>(cell.y) * side_ + static_cast<int>(cell.x)];
    const vec2 part = glm::fract(cell);
    value =
        glm::mix(glm::mix(corner[0], corner[1], part.x), glm::mix(corner[side_], corner[side_ + 1], part.x), part.y);
  }
  return {value.x, {value.y, value.z}, std::max(value.w, 0.0F), value.w};
}

Terrain::Extremes Terrain::extremes(vec2 min, vec2 max) const {
  if (side_ == 2) return ranges_.back()[0];
  ivec2 first(cellOf(min));
  ivec2 last = ivec2(cellOf(max)) + 1;
  std::size_t level = 0;
  int side = side_;
  for (; std::max(last.x - first.x, last.y - first.y) > 4; ++level, side = (side + 1) / 2) {
    first /= 2;
    last /= 2;
  }
  Extremes range;
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) range.add(ranges_[level][z * side + x]);
  }
  return range;
}

float Terrain::deepestPondAcross(vec2 corner, float size) const {
  float deepest = 0;
  for (const WaterBody& pond : water_) {
    const vec2 gap = glm::abs(corner + size / 2 - pond.centre) - size / 2 - pond.reach();
    if (pond.open || gap.x > 0 || gap.y > 0) continue;
    const Extremes range = extremes(corner, corner + size);
    if (range.lowest < pond.level && range.highest > pond.level) deepest = std::max(deepest, pond.depth);
  }
  return deepest;
}

std::optional<vec3> Terrain::hit(const Ray& ray) const {
  if (!exists_) return {};
  const auto clearance = [&](float distance) {
    const vec3 point = ray.origin + ray.direction * distance;
    return point.y - height(xz(point));
  };
  float above = 0;
  float below = 0;
  while (clearance(below) > 0) {
    if (below > 2 * kReach) return {};
    above = below;
    below += std::max(0.5F * clearance(below), 0.02F + 0.01F * below);
  }
  for (int i = 0; i < 20; ++i) {
    const float middle = (above + below) / 2;
    (clearance(middle) > 0 ? above : below) = middle;
  }
  return ray.origin + ray.direction * below;
}

}  // namespace thaw::scene
