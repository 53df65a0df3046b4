#include "editor/tools/controls.hpp"

#include "editor/document/objects.hpp"
#include "editor/tools/camera_rig.hpp"

namespace thaw::editor {
namespace {

/// Metres a second.
constexpr float kWalk = 1.4F;
constexpr float kRun = 3.8F;
constexpr float kFly = 5;
constexpr float kFlyFast = 20;

}  // namespace

Pointer Controls::pointerIn(const Pane& pane, const scene::Camera& camera) const {
  return {camera.rayThrough(pointer_ - pane.origin, pane.size), pointer_, pane, held(Key::Ctrl), held(Key::Shift)};
}

float Controls::axis(char less, char more) const {
  return static_cast<float>(held(keyOf(more))) - static_cast<float>(held(keyOf(less)));
}

void Controls::press(Document& document, Key key, const Pane& pane) {
  held_.set(static_cast<std::size_t>(key));
  if (!isButton(key) || dragging()) return;
  button_ = key;
  pane_ = pane;
  drag_ = key == Key::MouseRight ? Drag::Fly : key == Key::MouseMiddle ? Drag::Pan : Drag::Tool;
  if (drag_ == Drag::Tool && held(Key::Alt)) drag_ = held(Key::Ctrl) ? Drag::Pan : Drag::Orbit;
  if (drag_ == Drag::Fly || drag_ == Drag::Pan) stopFollowing();
  if (drag_ == Drag::Tool) tools_.press(document, pointerIn(pane_, document.camera()));
}

void Controls::release(Document& document, Key key) {
  held_.reset(static_cast<std::size_t>(key));
  if (key != button_ || !dragging()) return;
  button_ = Key::None;
  if (drag_ == Drag::Tool) tools_.release(document);
}

void Controls::move(Document& document, vec2 pointer) {
  if (dragging() && pointer == kNowhere) return;
  const vec2 drag = (pointer - std::exchange(pointer_, pointer)) / pane_.size.y;
  if (!dragging()) return;
  switch (drag_) {
    case Drag::Tool: return tools_.move(document, pointerIn(pane_, document.camera()));
    case Drag::Orbit: orbit(document.camera(), drag); break;
    case Drag::Pan: pan(document.camera(), drag); break;
    case Drag::Fly: lookAround(document.camera(), drag); break;
  }
  confine(document.camera(), document.scene().terrain());
}

void Controls::wheel(Document& document, float notches) {
  scene::Camera& camera = document.camera();
  zoom(camera, notches, farthestOver(document.scene().terrain()));
  confine(camera, document.scene().terrain());
  if (followDistance_) followDistance_ = glm::distance(camera.position, camera.target);
  dodge_ = {};
}

void Controls::update(Document& document, float seconds) {
  scene::Camera& camera = document.camera();
  const scene::Camera before = camera;
  if (flying()) {
    const vec3 direction{axis('A', 'D'), axis('Q', 'E'), axis('S', 'W')};
    fly(camera, direction * (held(Key::Shift) ? kFlyFast : kFly) * seconds);
  }
  walk(document);
  const scene::Object* character = document.scene().character();
  const bool follows = followDistance_ && character != nullptr;
  const Box shown =
      follows ? character->mesh().bounds.transformed(document.engine().shownTransform(*character)) : Box();
  if (follows) {
    dodge_.undo(camera);
    follow(camera, shown.centre(), *followDistance_, seconds);
  }
  if (camera != before) confine(camera, document.scene().terrain());
  if (follows) dodge_.apply(camera, shown, document.scene().solids(), seconds);
}

void Controls::walk(Document& document) {
  const scene::Object* character = document.scene().character();
  if (velocity_ != vec2(0) && (character == nullptr || character->id != steered_)) {
    velocity_ = vec2(0);
    if (document.scene().find(steered_) != nullptr) document.apply(scene::Steer{steered_, velocity_});
  }
  if (character == nullptr) return;
  const vec2 right = xz(document.camera().axes()[0]);
  vec2 velocity = flying() ? vec2(0) : right * axis('A', 'D') + vec2(right.y, -right.x) * axis('S', 'W');
  if (velocity != vec2(0)) {
    velocity = glm::normalize(velocity) * (held(Key::Shift) ? kRun : kWalk);
    if (!followDistance_) followDistance_ = 3 + 2 * longestSide(*character);
  }
  if (glm::distance(velocity, velocity_) < 1e-3F) return;
  velocity_ = velocity;
  steered_ = character->id;
  document.apply(scene::Steer{character->id, velocity});
}

void Controls::letGo(Document& document) {
  release(document, button_);
  for (const char letter : {'W', 'A', 'S', 'D'}) release(document, keyOf(letter));
  walk(document);
  stopFollowing();
}

}  // namespace thaw::editor
