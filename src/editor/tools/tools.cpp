#include "editor/tools/tools.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "effects/snow/params.hpp"
#include "world/level/level_snow.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::editor {
namespace {

constexpr float kDropHeight = 2.5F;
constexpr float kShortestStride = 0.1F;
/// Metres a second, over the whole brush at full strength. A click is worth the time that follows.
constexpr float kHeapingSpeed = 1.5F;
constexpr float kDiggingSpeed = 0.7F;
constexpr float kClickSeconds = 0.1F;
/// These distances are in radii of the brush.
constexpr float kStride = 3.2F;
constexpr float kStance = 0.7F;
constexpr float kStampSpacing = 2.2F;
constexpr float kDabSpacing = 0.4F;
constexpr float kShortestMove = 0.3F;

/// Rounds a point to the millimetre, which keeps saved files short.
template <class Vector>
Vector tidy(Vector point) {
  return rounded(point, 1000);
}

}  // namespace

Tools::Tools() { std::ranges::transform(kTools, brushes_.begin(), &ToolInfo::brush); }

DragTool* Tools::current() {
  switch (tool) {
    case Tool::Select: return &select;
    case Tool::Path: return &path;
    case Tool::Scatter: return &scatter;
    case Tool::Water: return &water;
    case Tool::Pour: return &pour;
    case Tool::Spring: return &spring;
    default: return nullptr;
  }
}

std::optional<scene::Hit> Tools::aim(const scene::Scene& scene, const scene::Ray& ray) const {
  std::optional<scene::Hit> hit = pickInReach(scene, ray, dabs());
  // Snow can be heaped or shovelled onto ice, or into a stream to dam it.
  const bool takesSnow = hit && hit->kind == scene::Hit::Kind::Water &&
                         (scene.bodyAt(xz(hit->point)) == nullptr || scene.snowpack().onIce().topAt(xz(hit->point)));
  if (takesSnow && (heaps() || tool == Tool::Shovel)) hit->kind = scene::Hit::Kind::Ground;
  // Under a level's roof there is no snow, and a mark made there would show on the roof.
  const bool marksSnow = hit && hit->kind == scene::Hit::Kind::Ground && tool != Tool::Ball;
  constexpr float kLowestRoof = 0.3F;
  return marksSnow && scene.levelSnow().topAt(xz(hit->point)) > hit->point.y + kLowestRoof ? std::nullopt : hit;
}

void Tools::press(Document& document, const Pointer& pointer) {
  pressed_ = current();
  if (pressed_ != nullptr) return pressed_->press(document, pointer);
  const std::optional<scene::Hit> hit = aim(document.scene(), pointer.ray);
  const vec2 right = xz(document.camera().axes()[0]);
  drag_ = {.last = hit, .direction = {right.y, -right.x}};
  if (hit) begin(document, *hit);
}

void Tools::begin(Document& document, const scene::Hit& hit) {
  const vec2 at = tidy(xz(hit.point));
  if (hit.kind == scene::Hit::Kind::Ground) lastPress = at;
  if (tool == Tool::Ball) {
    document.put({.shape = "sphere",
                  .size = 2 * brush().radius,
                  .position = tidy(hit.point + vec3(0, kDropHeight, 0)),
                  .color = vec3(0.86F, 0.25F, 0.2F),
                  .falls = true});
  } else if (hit.kind == scene::Hit::Kind::Water) {
    document.apply(scene::Splash{at, std::max(brush().radius, 0.2F), brush().strength});
  } else if (dabs()) {
    dab(document, hit.point);
    drag_.untilNext = brush().radius * kDabSpacing;
  } else if (heaps()) {
    heap(document, at, kClickSeconds);
  } else if (!prints()) {
    plough(document, at, at);
  }
}

void Tools::move(Document& document, const Pointer& pointer) {
  if (pressed_ != nullptr) return pressed_->move(document, pointer);
  if (tool == Tool::Ball || current() != nullptr) return;
  const std::optional<scene::Hit> hit = aim(document.scene(), pointer.ray);
  if (hit && drag_.last) {
    // A tiny move is skipped, so that a trembling hand does not turn the prints.
    if (glm::distance(hit->point, drag_.last->point) < brush().radius * kShortestMove) return;
    extend(document, *drag_.last, *hit);
  }
  drag_.last = hit;
}

void Tools::extend(Document& document, const scene::Hit& from, const scene::Hit& to) {
  const vec2 start = xz(from.point);
  const vec2 end = xz(to.point);
  if (to.kind == scene::Hit::Kind::Water) {
    stir_ = {stir_ ? stir_->from : start, end, std::max(brush().radius, 0.25F), brush().strength};
    if (from.kind == scene::Hit::Kind::Water) return;
  }
  if (dabs()) {
    if (to.kind != scene::Hit::Kind::Object) return;
    if (from.kind != scene::Hit::Kind::Object || from.object != to.object) return dab(document, to.point);
    space(from.point, to.point, brush().radius * kDabSpacing, [&](vec3 at) { dab(document, at); });
  } else if (prints()) {
    if (start != end) drag_.direction = glm::normalize(end - start);
    const float interval = snow::FootprintParams{document.values()}.interval;
    const float stride = interval > 0 ? std::max(interval, kShortestStride) : brush().radius * kStride;
    const float spacing = tool == Tool::Stamp ? brush().radius * kStampSpacing : stride;
    space(atHeight(start, 0), atHeight(end, 0), spacing, [&](vec3 at) { print(document, xz(at)); });
  } else if (!heaps()) {
    plough(document, start, end);
  }
}

template <class Lay>
void Tools::space(vec3 from, vec3 to, float spacing, Lay lay) {
  const float length = glm::distance(from, to);
  while (drag_.untilNext < length) {
    lay(glm::mix(from, to, drag_.untilNext / length));
    drag_.untilNext += spacing;
  }
  drag_.untilNext -= length;
}

void Tools::print(Document& document, vec2 at) {
  const int index = drag_.prints++;
  const float heading = glm::degrees(headingOf(drag_.direction));
  scene::Stamp stamp{at, stampBrush, brush().radius, brush().strength, heading + stampAngle};
  if (tool == Tool::Footprints) {
    const float side = index % 2 == 0 ? 1 : -1;
    stamp.brush = side > 0 ? "boot-left" : "boot-right";
    stamp.at += vec2(drag_.direction.y, -drag_.direction.x) * (side * kStance * stamp.radius);
    stamp.angle = heading + side * 6 + Random(index).around(snow::FootprintParams{document.values()}.turn);
  }
  stamp.at = tidy(stamp.at);
  stamp.angle = std::round(stamp.angle);
  if (!document.scene().waterAt(stamp.at)) document.apply(stamp);
}

void Tools::dab(Document& document, vec3 at) {
  document.apply(scene::Dust{tidy(at), brush().radius, tool == Tool::Wipe ? -brush().strength : brush().strength});
}

void Tools::plough(Document& document, vec2 from, vec2 to) {
  if (tool == Tool::Shovel) return document.apply(scene::Shovel{tidy(from), tidy(to), brush().radius});
  const float strength = tool == Tool::Smooth ? -brush().strength : brush().strength;
  document.apply(scene::Line{tidy(from), tidy(to), brush().radius, strength});
}

void Tools::heap(Document& document, vec2 at, float seconds) {
  const float depth = (tool == Tool::Heap ? kHeapingSpeed : -kDiggingSpeed) * brush().strength * seconds;
  document.apply(scene::Heap{tidy(at), brush().radius, kPi * brush().radius * brush().radius * depth});
}

void Tools::release(Document& document) {
  if (pressed_ != nullptr) return std::exchange(pressed_, nullptr)->release(document);
  const Drag drag = drag_;
  // The first print waits for the drag to show its direction. A click has none, so it prints on release.
  if (prints() && drag.prints == 0 && drag.last) print(document, xz(drag.last->point));
  drag_ = {};
}

void Tools::beforeStep(Document& document, int stepsLeft) {
  if (heaps() && drag_.last && drag_.last->kind == scene::Hit::Kind::Ground)
    heap(document, xz(drag_.last->point), static_cast<float>(engine::Engine::kStepSeconds));
  pour.hold(document);
  if (!stir_) return;
  scene::Stir part = *stir_;
  part.to = stir_->from = glm::mix(part.from, part.to, 1 / static_cast<float>(stepsLeft));
  if (stepsLeft == 1) stir_.reset();
  document.apply(part);
}

}  // namespace thaw::editor
