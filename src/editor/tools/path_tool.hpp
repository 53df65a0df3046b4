#pragma once

#include "editor/tools/drag_tool.hpp"

namespace thaw::editor {

/// Draws the path of the selected object, and moves, adds and deletes its points. The object takes the new path, from
/// its start, when the button is let go.
class PathTool : public DragTool {
 public:
  explicit PathTool(Selected& selection) : selection_(selection) {}

  void press(Document& document, const Pointer& pointer) override;
  void move(Document& document, const Pointer& pointer) override;
  void release(Document& document) override;

  /// The points of the selected object's path, as a drag has left them so far.
  [[nodiscard]] std::vector<vec2> points(const Document& document) const;
  /// The index of the point that the pointer is on.
  [[nodiscard]] std::optional<std::size_t> pointUnder(Document& document, const Pointer& pointer) const;

 private:
  struct Draft {
    std::uint32_t id;
    std::vector<vec2> points;
    std::optional<std::size_t> held;  ///< The point that follows the pointer. With none, a drag draws more points.
    vec2 lastPixel;
  };

  /// The index of the point before the stretch of the path that the pointer is on.
  [[nodiscard]] std::optional<std::size_t> stretchUnder(Document& document, const Pointer& pointer) const;

  Selected& selection_;
  std::optional<Draft> draft_;
};

/// Where a point of a path is drawn.
vec3 pathPointInWorld(const scene::Scene& scene, vec2 point);

}  // namespace thaw::editor
