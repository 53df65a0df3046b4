#include "editor/document/marks.hpp"

#include <algorithm>

namespace thaw::editor {
namespace {

/// A mark that has faded below this strength is not saved.
constexpr float kFaintest = 0.004F;
/// A copy of the marks shares every block but the latest.
constexpr std::size_t kBlockSize = 1024;
/// A track has one strength and one heading, so a new one starts when either has changed by this much.
constexpr double kTrackHalfLives = 0.1;
constexpr float kTrackDegrees = 3;
constexpr float kTrackSpacing = 0.1F;
/// A point is kept once a model has gone this far through its clip, or towards standing.
constexpr vec2 kMomentSpacing{0.08F, 0.3F};
constexpr std::size_t kMostTrackPoints = 200;

/// The strength of an action that fades with time, or null.
auto* fadingStrength(auto& action) {
  using Strength = decltype(&std::get<scene::Stamp>(action).strength);
  if (auto* stamp = std::get_if<scene::Stamp>(&action)) return &stamp->strength;
  if (auto* track = std::get_if<scene::Track>(&action)) return &track->strength;
  if (auto* line = std::get_if<scene::Line>(&action); line != nullptr && line->strength > 0) return &line->strength;
  auto* dust = std::get_if<scene::Dust>(&action);
  return dust != nullptr && dust->strength < 0 ? &dust->strength : Strength();
}

/// What is left of the strength of a mark that fades.
float strengthLeft(const Marks::Mark& mark, Marks::Age now) {
  const double share = scene::marksSnow(mark.action) ? std::exp2(mark.made.age.halfLives - now.halfLives)
                                                     : std::max(1 - (now.growth - mark.made.age.growth), 0.0);
  return static_cast<float>(std::round(*fadingStrength(mark.action) * share * 1e4) / 1e4);
}

bool hasFadedAway(const Marks::Mark& mark, Marks::Age now) {
  return fadingStrength(mark.action) != nullptr && std::abs(strengthLeft(mark, now)) < kFaintest;
}

/// The mark as it has become. A Grow or a Melt that has finished becomes a Set, so that it does not play again.
/// Set takes paint off, which Grow does not, so a Grow that follows paint stays as it is.
Marks::Mark aged(Marks::Mark mark, Marks::Age now, bool followsPaint) {
  using Command = scene::Cover::Command;
  if (float* strength = fadingStrength(mark.action)) *strength = strengthLeft(mark, now);
  auto* cover = std::get_if<scene::Cover>(&mark.action);
  if (cover == nullptr || now.orders - mark.made.age.orders < 1) return mark;
  if (cover->command == Command::Melt) *cover = {Command::Set, 0, cover->object};
  if (cover->command == Command::Grow && !followsPaint) *cover = {Command::Set, 1, cover->object};
  return mark;
}

bool clears(const Marks::Mark& mark) { return scene::isOneOf<scene::Clear>(mark.action); }

/// Adds a point to a track. It replaces the last point if that is close to the one before.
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

bool movesWater(const scene::Action& action) {
  return scene::isOneOf<scene::Pour, scene::Springs, scene::SavedWater, scene::SavedIce>(action);
}

scene::Action lastingPartOf(const scene::Action& action) {
  if (const std::optional<scene::Line> lost = scene::printsLostTo(action)) return *lost;
  const auto* cover = std::get_if<scene::Cover>(&action);
  if (cover == nullptr || cover->command != scene::Cover::Command::Shed) return action;
  return scene::Cover{scene::Cover::Command::Set, 0, cover->object};
}

bool erasesSnow(const scene::Action& action) {
  const auto* line = std::get_if<scene::Line>(&action);
  return scene::isOneOf<scene::Clear, scene::Heap, scene::Shovel>(action) || (line != nullptr && line->strength < 0);
}

scene::ObjectSpec grownSpec(const scene::Object& object) {
  scene::ObjectSpec spec = object.spec;
  if (!object.shape->gathers) return spec;
  spec.size = glm::clamp(rounded(object.sides() / spec.scale, 1000), 0.001F, 1e4F);
  return spec;
}

scene::ObjectSpec trackSpec(const scene::ObjectSpec& spec) {
  return {.shape = spec.shape,
          .model = spec.model,
          .size = spec.size,
          .scale = spec.scale,
          .position = spec.position,
          .origin = spec.origin,
          .at = spec.at,
          .rotation = spec.rotation,
          .mass = spec.mass,
          .animation = spec.animation,
          .seed = spec.seed};
}

void Marks::add(Mark mark) {
  const auto* line = std::get_if<scene::Line>(&mark.action);
  const bool repeats = !latest_.empty() && latest_.back().action == mark.action && latest_.back().stroke == mark.stroke;
  if (repeats && line != nullptr && line->strength == -1) return;
  // A track must not grow past a later mark that would then erase more of it than it did.
  if (erasesSnow(mark.action)) growingTracks_.clear();
  if (latest_.size() >= kBlockSize) seal();
  latest_.push_back(std::move(mark));
}

void Marks::seal() {
  sealed_.push_back(std::make_shared<const Block>(std::exchange(latest_, {})));
  growingTracks_.clear();
}

void Marks::setHidden(Stroke stroke, bool hidden) {
  if (hidden) hidden_.insert(stroke);
  if (!hidden) hidden_.erase(stroke);
}

bool Marks::addTracks(const scene::Object& object, std::size_t index, const scene::Contacts& contacts,
                      const Moment& now) {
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
    add({std::move(print), now});
    any = true;
  }
  return any;
}

bool Marks::addPress(const scene::Object& object, const scene::Press& press, const Moment& now) {
  const vec2 at = rounded(press.at, 1000);
  const bool strides = !object.joints.empty();
  const float heading = rounded(std::remainder(glm::degrees(press.heading), 360.0F), 10);
  const vec3 pose{heading, rounded(press.moment, 1000)};
  vec2 start = rounded(press.at - press.travel, 1000);
  vec3 startPose = pose;
  if (const auto open = growingTracks_.find(object.id); open != growingTracks_.end()) {
    auto& track = std::get<scene::Track>(latest_[open->second].action);
    const std::vector<vec2>& path = track.spec->path;
    if (at == path.back() && (!strides || pose.z == track.poses.back().z)) return false;
    const bool unbroken = glm::distance(at, path.back()) < glm::length(press.travel) + 2 * kTrackSpacing;
    if (unbroken && path.size() < kMostTrackPoints &&
        now.age.halfLives - latest_[open->second].made.age.halfLives < kTrackHalfLives &&
        std::abs(track.heading.value_or(heading) - heading) < kTrackDegrees) {
      extend(track, at, pose);
      return true;
    }
    if (unbroken) start = path.back();
    if (unbroken && strides) startPose = track.poses.back();
  }
  scene::ObjectSpec spec = trackSpec(grownSpec(object));
  // Off a path, the turn about Y is only where its heading started.
  if (object.spec.path.empty()) spec.rotation.y = 0;
  spec.position.reset();
  spec.origin.reset();
  if (object.perched) spec.position = atHeight(start, rounded(object.base, 1000));
  spec.at = vec2(0);
  spec.path = {start, at};
  scene::Track track{scene::SharedSpec(std::move(spec))};
  if (strides) {
    track.poses = {startPose, pose};
  } else {
    track.heading = heading;
  }
  add({std::move(track), now});
  growingTracks_[object.id] = latest_.size() - 1;
  return true;
}

std::vector<const Marks::Block*> Marks::blocks() const {
  std::vector<const Block*> all;
  all.reserve(sealed_.size() + 1);
  for (const auto& block : sealed_) all.push_back(block.get());
  all.push_back(&latest_);
  return all;
}

std::vector<Marks::Mark> Marks::visible(Age now) const {
  std::vector<Mark> marks;
  marks.reserve(size());
  bool painted = false;
  for (const Block* block : blocks()) {
    for (const Mark& mark : *block) {
      if (isHidden(mark.stroke) || hasFadedAway(mark, now)) continue;
      if (clears(mark)) std::erase_if(marks, [](const Mark& earlier) { return scene::marksSnow(earlier.action); });
      marks.push_back(aged(mark, now, painted));
      painted |= scene::isOneOf<scene::Dust>(mark.action);
    }
  }
  return marks;
}

std::vector<scene::Action> Marks::visibleCover(Age now) const {
  Marks cover;
  cover.hidden_ = hidden_;
  for (const Block* block : blocks()) {
    std::ranges::copy_if(*block, std::back_inserter(cover.latest_),
                         [](const Mark& mark) { return !scene::marksSnow(mark.action); });
  }
  std::vector<scene::Action> actions;
  for (Mark& mark : cover.visible(now)) actions.push_back(std::move(mark.action));
  return actions;
}

void Marks::forget(Age now, const std::set<Stroke>& undoable) {
  seal();
  bool cleared = false;  // By a later mark, for good.
  for (std::size_t i = sealed_.size(); i-- > 0;) {
    std::vector<const Mark*> kept;
    for (auto mark = sealed_[i]->rbegin(); mark != sealed_[i]->rend(); ++mark) {
      const bool fixed = !undoable.contains(mark->stroke);
      if (fixed && (isHidden(mark->stroke) || hasFadedAway(*mark, now) || (cleared && scene::marksSnow(mark->action))))
        continue;
      kept.push_back(&*mark);
      cleared |= fixed && clears(*mark);
    }
    if (kept.size() == sealed_[i]->size()) continue;
    Block block;
    for (auto mark = kept.rbegin(); mark != kept.rend(); ++mark) block.push_back(**mark);
    sealed_[i] = std::make_shared<const Block>(std::move(block));
  }
  std::erase_if(sealed_, [](const auto& block) { return block->empty(); });
}

std::size_t Marks::size() const {
  std::size_t count = 0;
  for (const Block* block : blocks()) count += block->size();
  return count;
}

}  // namespace thaw::editor
