#pragma once

#include "editor/tools/drag_tool.hpp"

namespace thaw::editor {

/// A brush that strews copies of a built-in shape or of the selected object. With Shift it takes them away.
class ScatterTool : public DragTool {
 public:
  explicit ScatterTool(const Selected& selection) : selection_(selection) {}

  std::string shape = "pine";  ///< If it is empty, the selected object is copied.
  float radius = 4;
  float spacing = 1.2F;   ///< The least distance between two copies, in widths of one.
  float variety = 0.25F;  ///< The most by which the size of a copy differs, as a share.

  void press(Document& document, const Pointer& pointer) override;
  void move(Document& document, const Pointer& pointer) override;
  void release(Document& /*document*/) override { stroke_.reset(); }

 private:
  struct Stroke {
    scene::ObjectSpec original;  ///< It stands on the world's origin.
    float width;
    bool erases;
    std::optional<vec3> lastDab{};
  };

  [[nodiscard]] std::optional<Stroke> startStroke(const Document& document) const;
  [[nodiscard]] std::vector<const scene::Object*> copiesNear(const Document& document, vec2 middle, float reach) const;
  void strew(Document& document, vec3 middle) const;

  const Selected& selection_;
  std::optional<Stroke> stroke_;
};

}  // namespace thaw::editor
