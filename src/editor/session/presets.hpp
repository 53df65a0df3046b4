#pragma once

#include <span>

#include "params/table.hpp"

namespace thaw::editor {

/// A light and a weather that any scene can take.
struct Preset {
  const char* title;
  /// Every key in which any preset differs from the valley, so that none leaves something behind for the next.
  params::Overrides params;

  [[nodiscard]] bool holdsIn(const params::Values& values) const;
};

/// The valley's own, and those of the built-in scenes that vary it.
std::span<const Preset> presets();

}  // namespace thaw::editor
