#include "editor/document/marks.hpp"

#include <algorithm>

namespace thaw::editor {
namespace {

/// A mark that has faded below this strength is not saved.
constexpr float kFaintest = 0.004F;
/// Fewer than a scene file can hold, and more than the snow's memory can.
constexpr std::size_t kMostMarks = 200'000;
/// A track has one strength and one heading, so a new one starts when either has changed by this much.
constexpr double kTrackHalfLives = 0.1;
constexpr float kTrackDegrees = 3;
constexpr float kTrackSpacing = 0.1F;
/// A point is kept once a model has gone this far through its clip, or towards standing.
constexpr vec2 kMomentSpacing{0.08F, 0.3F};
constexpr std::size_t kMostTrackPoints = 200;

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

/// Adds a point, in place of the last if that says little.
void extend(scene::Track& track, vec2 at, vec3 pose) {
  scene::ObjectSpec spec = *track.spec;
  const std::size_t last = spec.path.size() - 1;
  bool keeps = glm::distance(spec.path[last], spec.path[last - 1]) >= kTrackSpacing;
  if (!track.poses.empty()) {
    const vec3 change = track.poses[last] - track.poses[last - 1];
    keeps |= std::abs(std::remainder(change.y, 1.0F)) >= kMomentSpacing.x || std::abs(change.z) >= kMomentSpacing.y;
    if (!keeps) track.poses.pop_back();
    track.poses.push_back(pose);
  }
  if (!keeps) spec.path.pop_back();
  spec.path.push_back(at);
  track.spec = scene::SharedSpec(std::move(spec));
}

}  // namespace

bool lasts(const scene::Action& action) {
  return scene::marksSnow(action) || scene::isOneOf<scene::Dust, scene::Cover>(action);
}

scene::ObjectSpec grownSpec(const scene::Object& object) {
  scene::ObjectSpec spec = object.spec;
  if (!object.shape->gathers) return spec;
  spec.size = glm::clamp(rounded(object.sides() / spec.scale, 1000), 0.001F, 1e4F);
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

bool Marks::addTracks(const scene::Object& object, std::size_t index, const scene::Contacts& contacts, Age now) {
  bool any = false;
  for (const scene::Press& press : contacts.presses) {
    if (press.object == index) any |= addPress(object, press, now);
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

bool Marks::addPress(const scene::Object& object, const scene::Press& press, Age now) {
  const vec2 at = rounded(press.at, 1000);
  const bool strides = !object.joints.empty();
  const float heading = rounded(std::remainder(glm::degrees(press.heading), 360.0F), 10);
  const vec3 pose{heading, rounded(press.moment, 1000)};
  vec2 start = rounded(press.at - press.travel, 1000);
  vec3 startPose = pose;
  std::vector<Mark>& marks = tracks().marks;
  if (const auto open = trails_.find(object.id); open != trails_.end()) {
    auto& track = std::get<scene::Track>(marks[open->second].action);
    const std::vector<vec2>& path = track.spec->path;
    if (at == path.back() && (!strides || pose.z == track.poses.back().z)) return false;
    const bool unbroken = glm::distance(at, path.back()) < glm::length(press.travel) + 2 * kTrackSpacing;
    if (unbroken && path.size() < kMostTrackPoints &&
        now.halfLives - marks[open->second].made.halfLives < kTrackHalfLives &&
        std::abs(track.heading.value_or(heading) - heading) < kTrackDegrees) {
      extend(track, at, pose);
      return true;
    }
    if (unbroken) start = path.back();
    if (unbroken && strides) startPose = track.poses.back();
  }
  scene::ObjectSpec spec = outlineOf(grownSpec(object));
  spec.path = {start, at};
  scene::Track track{scene::SharedSpec(std::move(spec))};
  if (strides) {
    track.poses = {startPose, pose};
  } else {
    track.heading = heading;
  }
  trails_[object.id] = marks.size();
  marks.push_back({std::move(track), now});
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

}  // namespace thaw::editor
