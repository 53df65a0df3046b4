#include "editor/document/cover_history.hpp"

#include <set>

namespace thaw::editor {

std::vector<scene::Action> rebuildCover(const std::vector<scene::Action>& changed,
                                        const std::vector<scene::Action>& history) {
  std::vector<scene::Action> actions;
  std::set<std::optional<std::uint32_t>> objects;  // No id stands for all of them.
  // A dab of no strength lets the cover that it touches settle afresh. All are painted again, so all need one.
  for (const auto* list : {&changed, &history}) {
    for (const scene::Action& action : *list) {
      if (const auto* dust = std::get_if<scene::Dust>(&action))
        actions.emplace_back(scene::Dust{dust->at, dust->radius, 0});
    }
  }
  for (const scene::Action& action : changed) {
    if (const auto* cover = std::get_if<scene::Cover>(&action)) objects.insert(cover->object);
  }
  for (const auto& object : objects) actions.emplace_back(scene::Cover{scene::Cover::Command::Reset, 0, object});

  for (const scene::Action& action : history) {
    if (std::holds_alternative<scene::Dust>(action)) actions.push_back(action);
    const auto* cover = std::get_if<scene::Cover>(&action);
    if (cover == nullptr) continue;
    for (const auto& object : objects) {
      if (object && cover->object && object != cover->object) continue;
      actions.emplace_back(scene::Cover{cover->command, cover->amount, object ? object : cover->object});
    }
  }
  return actions;
}

}  // namespace thaw::editor
