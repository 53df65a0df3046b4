#pragma once

#include <span>

#include "params/table.hpp"

namespace thaw::editor {

/// A light and a weather that any scene can take.
struct Preset {
  const char* title;
  /// It has every key that any preset changes, so choosing a preset undoes all that the last one did.
  params::Overrides params;

  [[nodiscard]] bool holdsIn(const params::Values& values) const;
};

/// The light and weather of the valley, and of each built-in scene that varies it.
std::span<const Preset> presets();

/// Settings of the thermometer and the time lapse, which then freeze or melt any scene.
std::span<const Preset> seasonPresets();

}  // namespace thaw::editor
