#pragma once

#include "editor/tools/drag_tool.hpp"

namespace thaw::editor {

/// Pours water where the pointer is, for as long as the button is held. With Shift, a drag marks out a rectangle, and
/// the release puts still water on it.
class PourTool : public DragTool {
 public:
  float radius = 0.3F;
  float flow = 0.3F;   ///< Cubic metres a second.
  float depth = 0.3F;  ///< On a rectangle.

  void press(Document& document, const Pointer& pointer) override;
  void move(Document& document, const Pointer& pointer) override;
  void release(Document& document) override;
  /// Call it before each step of the scene.
  void hold(Document& document);

  /// The opposite corners of the rectangle that is being marked out, if there is one.
  [[nodiscard]] std::optional<std::pair<vec3, vec3>> rectangle() const;

 private:
  void pour(Document& document, float seconds) const;

  std::optional<vec3> point_;   ///< Under the pointer, while the button is held.
  std::optional<vec3> corner_;  ///< Where a rectangle was begun.
  int stepsHeld_ = 0;
};

}  // namespace thaw::editor
