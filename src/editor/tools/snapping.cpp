#include "editor/tools/snapping.hpp"

#include <algorithm>

#include "editor/document/objects.hpp"

namespace thaw::editor {
namespace {

constexpr float kFinestStep = 1.0F / 128;
constexpr float kCoarsestStep = 1;
/// A neighbour's side wins over a line of the grid until it is this many times as far away.
constexpr float kPullOfSides = 3;

Box boundsIn(const mat3& frame, const scene::Object& object) {
  return object.mesh().bounds.transformed(mat4(glm::transpose(frame)) * object.transform);
}

/// How far apart two boxes are along each axis. It is negative where they overlap.
vec3 gapBetween(const Box& a, const Box& b) { return glm::max(a.min - b.max, b.min - a.max); }

}  // namespace

Snapper::Snapper(const scene::Scene& scene, const scene::Object& object, vec3 anchor, const mat3& frame)
    : frame_(frame),
      own_{boundsIn(frame, object), anchor * frame},
      step_(std::clamp(std::exp2(std::floor(std::log2(longestSide(object) / 3.9F))), kFinestStep, kCoarsestStep)) {
  for (const scene::Object& other : scene.objects()) {
    if (other.id != object.id && other.spec.origin)
      others_.push_back({boundsIn(frame, other), *other.spec.origin * frame});
  }
}

vec3 Snapper::snapped(vec3 offset, glm::bvec3 free) const {
  const vec3 asked = offset * frame_;
  const Piece moved{{own_.box.min + asked, own_.box.max + asked}, own_.anchor + asked};
  std::vector<Piece> neighbours;
  std::ranges::copy_if(others_, std::back_inserter(neighbours), [&](const Piece& other) {
    return glm::all(glm::lessThan(gapBetween(moved.box, other.box), vec3(step_)));
  });
  const auto nearest = std::ranges::min_element(
      neighbours, {}, [&](const Piece& other) { return glm::distance(other.box.centre(), moved.box.centre()); });

  const vec3 onGrid = moved.anchor - (nearest == neighbours.end() ? vec3(0) : nearest->anchor);
  vec3 nudge = glm::mix(vec3(0), rounded(onGrid, 1 / step_) - onGrid, free);
  for (int axis = 0; axis < 3; ++axis) {
    float least = free[axis] ? std::min(kPullOfSides * std::abs(nudge[axis]), step_) : 0;
    for (const Piece& other : neighbours) {
      for (const float gap : {other.box.min[axis] - moved.box.max[axis], other.box.max[axis] - moved.box.min[axis]}) {
        if (std::abs(gap) >= least) continue;
        least = std::abs(gap);
        nudge[axis] = gap;
      }
    }
  }
  if (!free.y && nearest != neighbours.end()) {
    const vec3 gap = gapBetween({moved.box.min + nudge, moved.box.max + nudge}, nearest->box);
    const float rise = nearest->anchor.y - moved.anchor.y;
    if (std::max(gap.x, gap.z) > -step_ / 2 && std::abs(rise) < step_) nudge.y = rise;
  }
  return frame_ * (asked + nudge);
}

}  // namespace thaw::editor
