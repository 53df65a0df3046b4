#include "world/motion/path_follower.hpp"

#include <algorithm>

namespace thaw::scene {
namespace {

/// How many times its usual speed an object goes while it catches up.
constexpr float kHurry = 1.5F;
/// How many of its radii an object falls behind before the mark waits for it.
constexpr float kLeash = 4;
/// While it goes round scenery, it leans this much towards it, to stay in touch round corners.
constexpr float kHug = 0.3F;
/// It leaves the wall when the way to the mark is clear for this many metres.
constexpr float kLookAhead = 1;
constexpr float kLongestDetour = 25;  ///< Metres.
constexpr float kPatience = 1;        ///< Seconds.
constexpr float kJammed = 0.4F;       ///< Seconds.
constexpr float kVeerSeconds = 0.12F;

}  // namespace

vec2 PathFollower::aim(vec2 at, float seconds, const std::function<bool(vec2)>& isClear) {
  if (!waiting_) distance_ += static_cast<double>(speed_) * seconds;
  if (!behind_) return mark();
  const float stride = kHurry * speed_ * seconds;
  const vec2 way = mark() - at;
  const auto towardsMark = [&](float metres) {
    return glm::length(way) <= metres ? mark() : at + glm::normalize(way) * metres;
  };
  if (wall_ && isClear(towardsMark(kLookAhead))) wall_.reset();
  if (!wall_) return towardsMark(stride);
  if (hand_ == 0) hand_ = glm::dot(way, alongWall()) < 0 ? -1 : 1;
  return at + glm::normalize(alongWall() * hand_ - *wall_ * kHug) * stride;
}

void PathFollower::note(vec2 from, const Controller::Slide& slide, const Figure& figure, float seconds) {
  const vec2 moved = slide.at - from;
  const float stride = speed_ * seconds;
  const bool isStill = glm::length(moved) < 0.2F * stride;
  behind_ = slide.at != mark();
  if (!behind_ || !isStill) {
    const float wanted = behind_ ? headingOf(moved) - route_.heading(distance_, figure.height) : 0;
    veer_ += std::remainder(wanted - veer_, 2 * kPi) * (1 - std::exp(-seconds / kVeerSeconds));
  }

  const physics::Solid* solid = slide.wall ? slide.wall->solid : nullptr;
  const bool isFirm = slide.wall && (solid == nullptr || solid->isFirm());
  waiting_ = isFirm && glm::distance(slide.at, mark()) > kLeash * figure.radius;
  if (isFirm) {
    wall_.reset();
  } else if (slide.wall || wall_) {
    // With no wall at its side, it has passed a corner, and turns round that.
    if (!slide.wall) wall_ = glm::normalize(*wall_ + alongWall() * (hand_ * std::min(stride / figure.radius, 1.0F)));
    // It pushes what it can, unless that is jammed.
    if (slide.wall && (wall_ || stuck_ > kJammed || !figure.pushes(*solid, slide.base))) wall_ = slide.wall->normal;
    detour_ += stride;
    stuck_ = isStill ? stuck_ + seconds : 0;
    passesThrough_ = detour_ > kLongestDetour || stuck_ > kPatience;
  }
  if (passesThrough_ || !behind_) wall_.reset();
  if (behind_) return;
  hand_ = detour_ = stuck_ = 0;
  passesThrough_ = false;
}

}  // namespace thaw::scene
