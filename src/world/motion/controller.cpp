#include "world/motion/controller.hpp"

#include <algorithm>

namespace thaw::scene {
namespace {

/// A move is cut into strides of at most this many radii, so that the figure cannot get past the middle of a wall.
constexpr float kLongestStride = 0.5F;
constexpr float kMostStrides = 64;
constexpr int kMostPushes = 4;
/// Overlaps of less than this many radii are let be.
constexpr float kSkin = 0.004F;
/// A figure that is still this many radii deep after all pushes is wedged.
constexpr float kWedged = 0.05F;
/// A contact whose normal is less level than this is a ceiling, along which nothing slides.
constexpr float kLeastLevelNormal = 0.3F;

}  // namespace

bool Controller::isStoppedBy(const physics::Solid& solid) const {
  return solid.isFirm() || (!figure_.passesScenery && !(figure_.onPath && solid.role == physics::Role::Driven));
}

std::vector<physics::Overlap> Controller::overlapsAt(vec2 at, float base) const {
  std::vector<physics::Overlap> all;
  // A capsule meets what is higher than `clearance`. A wall that leans back touches it below its lower centre.
  const auto gather = [&](float clearance, const physics::Solids::Filter& filter) {
    const float low = clearance + figure_.radius / glm::length(vec2(1, Footing::kSteepestSlope));
    const float length = std::max(figure_.height - figure_.radius - low, 0.0F);
    const int ends = figure_.reach == vec2(0) ? 0 : 1;
    for (int end = -ends; end <= ends; ++end) {
      const vec3 centre = atHeight(at + figure_.reach * static_cast<float>(end), base + low);
      // On a slope, one end of a long figure is higher than its middle.
      const float climb = end == 0 ? 0 : glm::length(figure_.reach) * Footing::kSteepestSlope;
      for (const physics::Overlap& overlap : solids_.overlaps({centre, length, figure_.radius}, filter)) {
        const bool isSlope = std::abs(overlap.normal.y) * glm::length(vec2(1, Footing::kSteepestSlope)) > 1;
        if (overlap.point.y > base + clearance + (isSlope ? climb : 0)) all.push_back(overlap);
      }
    }
  };
  gather(figure_.step, [&](const physics::Solid& solid) {
    return solid.id != figure_.id && isStoppedBy(solid) && !figure_.pushes(solid, base) &&
           solid.bounds().max.y > base + figure_.stepOnto(solid);
  });
  gather(0, [&](const physics::Solid& solid) { return solid.id != figure_.id && figure_.pushes(solid, base); });
  return all;
}

void Controller::noteWall(const Bump& wall, vec2 move, Slide& slide) {
  if (!slide.wall || glm::dot(wall.normal, move) < glm::dot(slide.wall->normal, move)) slide.wall = wall;
}

vec2 Controller::pushOut(vec2 at, Slide& slide) const {
  const vec2 move = at - slide.at;
  const auto depthOf = [&](const physics::Overlap& overlap) { return isStoppedBy(*overlap.solid) ? overlap.depth : 0; };
  for (int pushes = 0;; ++pushes) {
    const std::vector<physics::Overlap> overlaps = overlapsAt(at, slide.base);
    if (overlaps.empty()) return at;
    for (const physics::Overlap& overlap : overlaps) {
      if (overlap.solid->role == physics::Role::Loose && glm::length(xz(overlap.normal)) > kLeastLevelNormal &&
          std::ranges::count(slide.loose, overlap.solid, &Bump::solid) == 0) {
        const physics::Overlap& deepest = *std::ranges::max_element(overlaps, {}, [&](const physics::Overlap& other) {
          return other.solid == overlap.solid ? other.depth : 0;
        });
        slide.loose.push_back({deepest.solid, deepest.point, glm::normalize(xz(deepest.normal) + 1e-6F)});
      }
    }
    const physics::Overlap& deepest = *std::ranges::max_element(overlaps, {}, depthOf);
    if (depthOf(deepest) < kSkin * figure_.radius) return at;
    const float levelness = glm::length(xz(deepest.normal));
    const vec2 away = glm::normalize((levelness > kLeastLevelNormal ? xz(deepest.normal) : slide.at - at) + 1e-6F);
    noteWall({deepest.solid, deepest.point, away}, move, slide);
    if (pushes < kMostPushes && levelness > kLeastLevelNormal) {
      at += away * std::min(deepest.depth / levelness, figure_.radius);
      continue;
    }
    // A figure that was set down inside something may go wherever it is no deeper in.
    float before = 0;
    for (const physics::Overlap& overlap : overlapsAt(slide.at, slide.base))
      before = std::max(before, depthOf(overlap));
    const bool wasInside = before > 2 * kWedged * figure_.radius;
    return deepest.depth < (wasInside ? before : 0) + kWedged * figure_.radius ? at : slide.at;
  }
}

bool Controller::isTooSteep(vec2 at, const Footing& footing, float base) const {
  if (footing.height <= base || !footing.isSteep()) return false;
  if (footing.isObject() ? !isStoppedBy(*footing.solid) : figure_.climbsAnyTerrain) return false;
  // A swimmer can always get to the shore.
  if (!footing.isObject() && scene_.waterAt(at)) return false;
  // The bevelled edge of a step is steep too, but there is a foothold just beyond it.
  const Footing beyond = floors_.under(at + glm::normalize(footing.slope) * figure_.radius, base);
  return beyond.isSteep() || beyond.height < base || beyond.height > base + figure_.step;
}

Controller::Slide Controller::slide(vec2 from, vec2 to, float base, bool airborne) const {
  Slide slide{from, base};
  const float length = glm::distance(from, to);
  const float strides = std::clamp(std::ceil(length / (kLongestStride * figure_.radius)), 1.0F, kMostStrides);
  for (int left = static_cast<int>(strides); left > 0; --left) {
    vec2 next = pushOut(slide.at + (to - from) / strides, slide);
    Footing footing = floors_.across(next, slide.base);
    if (isTooSteep(next, footing, slide.base)) {
      const vec2 uphill = glm::normalize(footing.slope);
      noteWall({footing.solid, atHeight(next, footing.height), -uphill}, to - from, slide);
      // It goes along the slope, and a little down it so that a curve in the slope does not catch it.
      constexpr float kDownhill = 0.05F;
      next -= uphill * (std::max(glm::dot(next - slide.at, uphill), 0.0F) + kDownhill * length / strides);
      next = pushOut(next, slide);
      footing = floors_.across(next, slide.base);
      if (isTooSteep(next, footing, slide.base) || glm::dot(next - slide.at, to - from) <= 0) break;
    }
    slide.at = next;
    if (!airborne && footing.kind != Footing::Kind::Water && footing.height > slide.base - figure_.step)
      slide.base = footing.height;
  }
  if (!slide.wall) slide.at = to;  // With no rounding error.
  return slide;
}

}  // namespace thaw::scene
