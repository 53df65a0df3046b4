// The part of Document that undoes and saves what is done to the snowpack.
#include "editor/document/step.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::editor {
namespace {

/// The ground on which an action starts to move snow, unless that may be anywhere.
std::optional<Region> groundMovedBy(const scene::Action& action, const scene::Scene& scene) {
  constexpr float kSlideReach = 2;
  if (const std::optional<scene::Line> line = scene::printsLostTo(action))
    return Region{glm::min(line->from, line->to) - line->radius, glm::max(line->from, line->to) + line->radius};
  const std::uint32_t* id = scene::objectIn(action);
  const scene::Object* object = id != nullptr ? scene.find(*id) : nullptr;
  if (object == nullptr) return {};
  return Region{xz(object->bounds().min) - kSlideReach, xz(object->bounds().max) + kSlideReach};
}

}  // namespace

void Document::keepPackForUndo(const scene::Action& action) {
  Step& step = openStep();
  const std::optional<Region> ground = groundMovedBy(action, scene());
  if (ground) step.packGround.push_back(*ground);
  for (std::size_t i = 0; i < engines_.size(); ++i) {
    scene::Snowpack& snowpack = engines_[i]->scene().snowpack();
    if (ground && step.packs.size() == i) step.packs.push_back(snowpack.editPack().state());
    if (!ground && step.wholePacks.size() == i) step.wholePacks.push_back(snowpack.save());
  }
  hasMovedSnow_ |= !scene::isOneOf<scene::Clear>(action);
}

void Document::exchangePack(Step& step) {
  for (std::size_t i = 0; i < engines_.size(); ++i) {
    scene::Snowpack& snowpack = engines_[i]->scene().snowpack();
    snowpack.stopSlides();
    if (i < step.wholePacks.size()) snowpack.apply(std::exchange(step.wholePacks[i], snowpack.save()));
    if (i < step.packs.size())
      snowpack.editPack().restoreFrom(std::exchange(step.packs[i], snowpack.editPack().state()), step.packGround);
  }
}

std::optional<scene::Event> Document::packEvent() {
  scene::Snowpack& snowpack = engine().scene().snowpack();
  const bool isWeathered = revision_ > 0 && (snowpack.drifts().weathered() || snowpack.melt().weathered());
  if (!hasMovedSnow_ && !isWeathered) return {};
  scene::SavedPack saved = snowpack.save();
  // Only a Clear empties a pack that the file fills, and that is saved already.
  if (saved == scene::SavedPack()) return {};
  return scene::Event{script().timeForPack(), std::move(saved)};
}

}  // namespace thaw::editor
