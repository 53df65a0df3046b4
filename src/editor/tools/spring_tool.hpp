#pragma once

#include "editor/tools/drag_tool.hpp"

namespace thaw::editor {

/// The places at which a spring can be gripped.
struct SpringHandles {
  vec3 middle;  ///< Moves it.
  vec3 rim;     ///< Sets its radius.
  vec3 top;     ///< Sets its flow.
};
SpringHandles handlesOf(Document& document, const scene::Spring& spring);

/// Places, selects, drags and tunes springs. A press on the ground adds one, or with Shift a drain.
class SpringTool : public DragTool {
 public:
  std::optional<std::size_t> selection;  ///< An index into Document::springs().

  void press(Document& document, const Pointer& pointer) override;
  void move(Document& document, const Pointer& pointer) override;
  void release(Document& /*document*/) override { drag_.reset(); }

  [[nodiscard]] std::optional<scene::Spring> selected(const Document& document) const;
  /// Replaces the selected spring.
  void edit(Document& document, const scene::Spring& spring) const;
  void removeSelected(Document& document);
  [[nodiscard]] bool draggingFlow() const { return drag_ && drag_->kind == Drag::Kind::Flow; }

 private:
  struct Drag {
    enum class Kind : std::uint8_t { Move, Radius, Flow };
    Kind kind;
    vec3 grabbed;          ///< In the world.
    vec2 pressed;          ///< In the window.
    scene::Spring spring;  ///< As it was at the press.
    bool moved = false;
  };

  void grab(Document& document, const Pointer& pointer);
  [[nodiscard]] std::optional<scene::Spring> dragged(const Document& document, const Pointer& pointer) const;

  std::optional<Drag> drag_;
};

}  // namespace thaw::editor
