#include "ui/edit/marks.hpp"

#include <algorithm>

namespace thaw::ui {
namespace {

/// A mark that has faded below this strength is not saved.
constexpr float kFaintest = 0.004F;
/// Fewer than a scene file can hold, and more than the snow's memory can.
constexpr std::size_t kMostMarks = 200'000;
/// A track has one strength and one heading, so a new one starts when either has changed by this much.
constexpr double kTrackHalfLives = 0.1;
/// Each track of a model on legs starts from standing, so those are longer.
constexpr double kStridingHalfLives = 0.6;
constexpr float kTrackDegrees = 3;
constexpr float kTrackSpacing = 0.1F;
constexpr std::size_t kMostTrackPoints = 200;

/// Keeps saved scenes short.
template <class T>
T rounded(T value, float steps) {
  return glm::round(value * steps) / steps;
}

/// The mark as faint as it has become, if anything is left of it.
std::optional<scene::Action> faded(const Marks::Mark& mark, Marks::Age now) {
  scene::Action action = mark.action;
  float* strength = nullptr;
  double share = std::exp2(mark.made.halfLives - now.halfLives);
  if (auto* stamp = std::get_if<scene::Stamp>(&action)) strength = &stamp->strength;
  if (auto* track = std::get_if<scene::Track>(&action)) strength = &track->strength;
  if (auto* line = std::get_if<scene::Line>(&action); line != nullptr && line->strength > 0) strength = &line->strength;
  if (auto* dust = std::get_if<scene::Dust>(&action); dust != nullptr && dust->strength <= 0) {
    strength = &dust->strength;
    share = std::max(1 - (now.growth - mark.made.growth), 0.0);
  }
  if (strength == nullptr) return action;
  *strength = static_cast<float>(std::round(*strength * share * 1e4) / 1e4);
  if (std::abs(*strength) < kFaintest) return {};
  return action;
}

bool clears(const Marks::Mark& mark) { return scene::isOneOf<scene::Clear>(mark.action); }

/// What of an object matters to its track.
scene::ObjectSpec outlineOf(const scene::ObjectSpec& spec) {
  return {.shape = spec.shape,
          .model = spec.model,
          .size = spec.size,
          .scale = spec.scale,
          // Off a path, the turn about Y is only where its heading started.
          .rotation = {spec.rotation.x, spec.path.empty() ? 0 : spec.rotation.y, spec.rotation.z},
          .animation = spec.animation,
          .seed = spec.seed};
}

}  // namespace

bool lasts(const scene::Action& action) {
  return scene::marksSnow(action) || scene::isOneOf<scene::Dust, scene::Cover>(action);
}

scene::ObjectSpec grownSpec(const scene::Object& object) {
  scene::ObjectSpec spec = object.spec;
  if (!object.shape->gathers) return spec;
  vec3 sides = object.mesh().bounds.size();
  for (int axis = 0; axis < 3; ++axis) sides[axis] *= glm::length(vec3(object.transform[axis]));
  spec.size = glm::clamp(rounded(sides / spec.scale, 1000), 0.001F, 1e4F);
  return spec;
}

std::shared_ptr<Marks::Stroke> Marks::beginStroke() {
  tracking_ = false;
  trails_.clear();
  return strokes_.emplace_back(std::make_shared<Stroke>());
}

Marks::Stroke& Marks::tracks() {
  if (!tracking_) beginStroke();
  tracking_ = true;
  return *strokes_.back();
}

bool Marks::addTracks(const scene::Object& object, std::size_t index, const scene::Contacts& contacts, float seconds,
                      Age now) {
  bool any = false;
  for (const scene::Press& press : contacts.presses) {
    if (press.object == index) any |= addPress(object, press, seconds, now);
  }
  if (object.shape->motion != scene::Shape::Motion::Walks) return any;
  const Box box = object.bounds();
  for (scene::Stamp print : contacts.stamps) {
    if (glm::distance(print.at, xz(box.centre())) > 0.6F * box.size().y) continue;
    print.at = rounded(print.at, 1000);
    print.angle = rounded(print.angle, 10);
    tracks().marks.push_back({std::move(print), now});
    any = true;
  }
  return any;
}

bool Marks::addPress(const scene::Object& object, const scene::Press& press, float seconds, Age now) {
  const vec2 at = rounded(press.at, 1000);
  const bool strides = !object.joints.empty();
  const float heading = rounded(glm::degrees(press.heading), 10);
  vec2 start = rounded(press.at - press.travel, 1000);
  std::vector<Mark>& marks = tracks().marks;
  if (const auto open = trails_.find(object.id); open != trails_.end()) {
    Trail& trail = open->second;
    auto& track = std::get<scene::Track>(marks[trail.mark].action);
    scene::ObjectSpec spec = *track.spec;
    std::vector<vec2>& path = spec.path;
    if (at == path.back()) return false;
    const float moved = glm::distance(at, path.back());
    const bool unbroken = moved < glm::length(press.travel) + 2 * kTrackSpacing;
    if (unbroken && path.size() < kMostTrackPoints &&
        now.halfLives - marks[trail.mark].made.halfLives < (strides ? kStridingHalfLives : kTrackHalfLives) &&
        std::abs(track.heading.value_or(heading) - heading) < kTrackDegrees) {
      if (glm::distance(path.back(), path[path.size() - 2]) < kTrackSpacing) path.pop_back();
      path.push_back(at);
      trail.metres += moved;
      trail.seconds += seconds;
      if (strides) spec.speed = std::clamp(rounded(trail.metres / trail.seconds, 100), 0.01F, 100.0F);
      track.spec = scene::SharedSpec(std::move(spec));
      return true;
    }
    if (unbroken) start = path.back();
  }
  scene::ObjectSpec spec = outlineOf(grownSpec(object));
  spec.path = {start, at};
  trails_[object.id] = {marks.size()};
  marks.push_back(
      {scene::Track{scene::SharedSpec(std::move(spec)), 1, strides ? std::nullopt : std::optional(heading)}, now});
  return true;
}

std::vector<scene::Action> Marks::actions(Age now) const {
  std::vector<scene::Action> left;
  for (const auto& stroke : strokes_) {
    if (stroke->undone) continue;
    for (const Mark& mark : stroke->marks) {
      if (clears(mark)) std::erase_if(left, scene::marksSnow);
      if (std::optional<scene::Action> action = faded(mark, now)) left.push_back(std::move(*action));
    }
  }
  return left;
}

void Marks::forget(Age now) {
  tracking_ = false;
  trails_.clear();
  bool cleared = false;
  std::size_t kept = 0;
  for (std::size_t i = strokes_.size(); i-- > 0;) {
    if (strokes_[i].use_count() > 1) continue;
    std::vector<Mark>& marks = strokes_[i]->marks;
    if (strokes_[i]->undone) marks.clear();
    std::erase_if(marks,
                  [&](const Mark& mark) { return (cleared && scene::marksSnow(mark.action)) || !faded(mark, now); });
    marks.erase(marks.begin(), marks.end() - static_cast<std::ptrdiff_t>(std::min(marks.size(), kMostMarks - kept)));
    kept += marks.size();
    cleared |= std::ranges::any_of(marks, clears);
  }
  std::erase_if(strokes_, [](const auto& stroke) { return stroke.use_count() == 1 && stroke->marks.empty(); });
}

std::size_t Marks::size() const {
  std::size_t count = 0;
  for (const auto& stroke : strokes_) count += stroke->marks.size();
  return count;
}

}  // namespace thaw::ui
