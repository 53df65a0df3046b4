// The part of Document that undoes and saves what is done to the water that runs.
#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/document/step.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::editor {
namespace {

/// The actions that bring a scene's water back as it is now, in the order in which they must be applied.
std::vector<scene::Action> savedWaterOf(const scene::Scene& scene) {
  return {scene.waters().save(), scene.waters().ice().save()};
}

bool isBlankState(const scene::Action& action) {
  return std::visit([]<class Saved>(const Saved& saved) { return saved == Saved(); }, action);
}

}  // namespace

std::vector<scene::Spring> Document::springs() const {
  const std::span<const scene::Spring> running = scene().waters().springs();
  return {running.begin(), running.end()};
}

void Document::setSprings(const std::vector<scene::Spring>& springs) {
  if (springs.size() > scene::kMostSprings)
    throw BadInput(trFormat("A scene has at most {} springs", scene::kMostSprings));
  if (springs != this->springs()) apply(scene::Springs{springs});
}

Document::WaterState Document::waterStateOf(const scene::Scene& scene) {
  return {savedWaterOf(scene), scene.waters().falls()};
}

void Document::keepWaterForUndo() {
  Step& step = openStep();
  for (std::size_t i = step.waters.size(); i < engines_.size(); ++i)
    step.waters.push_back(waterStateOf(engines_[i]->scene()));
}

void Document::noteWaterAction(const scene::Action& action) {
  Step& step = openStep();
  // Snow that is moved may dam water or let it out, so undoing that takes the water back too.
  if (!movesWater(action) && scene().waters().empty()) return;
  keepWaterForUndo();
  if (const auto* next = std::get_if<scene::Springs>(&action)) {
    if (!step.springs) step.springs = springs();
    script();
    changes_->setSprings(next->springs);
  }
  if (!movesWater(action)) return;
  step.hasMarks = hasMovedWater_ = true;
  ++revision_;
}

void Document::noteThreatToIce() {
  if (!scene().waters().ice().empty()) keepWaterForUndo();
}

void Document::exchangeWater(Step& step) {
  if (step.springs) {
    applyToEngines({scene::Springs{std::exchange(*step.springs, springs())}});
    script();
    changes_->setSprings(springs());
  }
  for (std::size_t i = 0; i < std::min(engines_.size(), step.waters.size()); ++i) {
    scene::Scene& running = engines_[i]->scene();
    const WaterState other = std::exchange(step.waters[i], waterStateOf(running));
    for (const scene::Action& action : other.saved) engines_[i]->apply(action);
    running.waters().falls() = other.falls;
    // A recording leaves out a stroke that was undone. Any other step stays in it, and so must its undoing.
    if (i > 0 || step.stroke || !recording_) continue;
    for (const scene::Action& action : other.saved) recording_->add({engine().seconds(), action});
  }
}

std::vector<scene::Event> Document::waterEvents(bool packIsSaved) {
  const scene::Description& opened = changes_->opened();
  const bool fileMovesWater = script().hasMovedWater();
  const bool isOnOtherGround = geography() != Geography{opened.terrain, opened.water};
  const bool fileHasIce = std::ranges::any_of(
      opened.events, [](const scene::Event& event) { return scene::isOneOf<scene::SavedIce>(event.action); });
  const bool iceHasChanged = revision_ > 0 && (fileHasIce || scene().waters().ice().hasHistory());
  if (!hasMovedWater_ && !packIsSaved && !iceHasChanged && !(fileMovesWater && isOnOtherGround)) return {};
  std::vector<scene::Event> events;
  for (scene::Action& saved : savedWaterOf(scene())) {
    const bool replaces = scene::isOneOf<scene::SavedIce>(saved) ? fileHasIce : fileMovesWater || !springs().empty();
    if (replaces || !isBlankState(saved)) events.push_back({script().timeForPack(), std::move(saved)});
  }
  return events;
}

}  // namespace thaw::editor
