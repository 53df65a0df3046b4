#include "editor/document/cover_history.hpp"

namespace thaw::editor {
namespace {

using CoverCommand = scene::Cover::Command;

bool shareObjects(CoverTarget a, CoverTarget b) { return !a || !b || a == b; }

}  // namespace

std::vector<scene::Dust> dabsOf(const scene::Dust& dust, std::span<const scene::Object> objects) {
  if (dust.object) return {dust};
  std::vector<scene::Dust> dabs;
  for (const scene::Object& object : objects) {
    const Box box = object.boundsInAnyPose();
    if (glm::any(glm::greaterThan(glm::abs(dust.at - box.centre()), box.size() / 2.0F + dust.radius))) continue;
    dabs.push_back({transformPoint(glm::inverse(object.transform), dust.at), dust.radius, dust.strength, object.id});
  }
  return dabs;
}

std::vector<scene::Action> dabsLeft(const std::vector<scene::Action>& history, CoverTarget target) {
  std::vector<scene::Action> dabs;
  const auto takeOff = [&](CoverTarget bared) {
    std::erase_if(dabs,
                  [&](const scene::Action& dab) { return shareObjects(std::get<scene::Dust>(dab).object, bared); });
  };
  for (const scene::Action& action : history) {
    if (const auto* cover = std::get_if<scene::Cover>(&action)) {
      if (cover->command != CoverCommand::Grow) takeOff(cover->object);
    } else if (const auto& dab = std::get<scene::Dust>(action); shareObjects(dab.object, target)) {
      dab.strength == 0 ? takeOff(dab.object) : dabs.push_back(action);
    }
  }
  return dabs;
}

bool hasOrders(const std::vector<scene::Action>& history, CoverTarget target) {
  bool ordered = false;
  for (const scene::Action& action : history) {
    const auto* cover = std::get_if<scene::Cover>(&action);
    if (cover == nullptr || !shareObjects(cover->object, target)) continue;
    if (cover->command != CoverCommand::Reset) ordered = true;
    if (cover->command == CoverCommand::Reset && (!cover->object || cover->object == target)) ordered = false;
  }
  return ordered;
}

std::vector<scene::Action> repaint(const std::vector<scene::Action>& history, std::uint32_t object) {
  std::vector<scene::Action> actions = dabsLeft(history, object);
  actions.insert(actions.begin(), scene::Dust{.strength = 0, .object = object});
  return actions;
}

std::vector<scene::Action> replayCover(const std::vector<scene::Action>& history, CoverTarget target) {
  std::vector<scene::Action> actions{scene::Cover{CoverCommand::Reset, 0, target}};
  for (scene::Action action : history) {
    auto* cover = std::get_if<scene::Cover>(&action);
    if (!shareObjects(cover != nullptr ? cover->object : std::get<scene::Dust>(action).object, target)) continue;
    if (cover != nullptr && target) cover->object = target;
    actions.push_back(std::move(action));
  }
  return actions;
}

}  // namespace thaw::editor
