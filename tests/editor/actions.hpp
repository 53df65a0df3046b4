#pragma once

#include "world/scene/description.hpp"

namespace thaw::test {

/// The scene's events of one kind.
template <class Action>
std::vector<Action> actionsOf(const scene::Description& description) {
  std::vector<Action> actions;
  for (const scene::Event& event : description.events) {
    if (const auto* action = std::get_if<Action>(&event.action)) actions.push_back(*action);
  }
  return actions;
}

}  // namespace thaw::test
