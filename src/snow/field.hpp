#pragma once

#include <memory>

#include "gl/device.hpp"

namespace thaw::snow {

/// What some pages held before they were painted on.
struct Patch;

class Field {
 public:
  struct Usage {
    std::size_t pages;
    std::size_t capacity;
    std::size_t forgotten;  ///< Pages given up because the pool was full, faintest first.
  };
  [[nodiscard]] Usage usage() const;

  /// From now until endUndo(), remembers what painting (Engine::apply) changes.
  void beginUndo();
  std::shared_ptr<Patch> endUndo();
  /// Exchanges the patch with the field: once to undo, again to redo.
  void exchange(Patch& patch);

  /// Rises as marks fade: a mark made when this was `then` now has exp2(then - now) of its strength.
  [[nodiscard]] double halfLives() const;
};

/// The names of the built-in brushes.
std::vector<std::string_view> brushNames();

}  // namespace thaw::snow
