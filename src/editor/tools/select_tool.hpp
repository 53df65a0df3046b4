#pragma once

#include "editor/tools/gizmo.hpp"
#include "editor/tools/snapping.hpp"

namespace thaw::editor {

/// Selects an object, and moves, turns and scales it by its body or by its gizmo.
class SelectTool : public DragTool {
 public:
  explicit SelectTool(Selected& selection) : selection_(selection) {}

  bool snaps = true;  ///< Ctrl does the opposite for as long as it is held.

  void press(Document& document, const Pointer& pointer) override;
  void move(Document& document, const Pointer& pointer) override;
  void release(Document& document) override;

  /// The gizmo of the selected object, if there is one.
  [[nodiscard]] std::optional<Gizmo> gizmo(Document& document) const;
  /// The handle that is being dragged, or null.
  [[nodiscard]] const Gizmo::Handle* heldHandle() const { return grab_ && grab_->handle ? &*grab_->handle : nullptr; }

 private:
  struct Grab {
    std::uint32_t id;
    Pointer from;
    Gizmo gizmo;                          ///< As it was at the press.
    std::optional<Gizmo::Handle> handle;  ///< With none, the object is held by its body, at `point`.
    vec3 point;
    scene::ObjectSpec start;
    Snapper snapper;
    bool loose;
    bool pulled;       ///< The object is pulled through the snow after the pointer, and not carried.
    bool keepsToLand;  ///< It is held on the terrain, and so rises and falls with that.
    bool moved = false;
    std::optional<scene::ObjectSpec> carried{};  ///< What the release puts down.
  };

  void grab(Document& document, const Pointer& pointer, const Gizmo::Handle* handle, vec3 point);
  [[nodiscard]] static std::optional<scene::ObjectSpec> byHandle(const Grab& grab, const Pointer& pointer, bool snap);
  [[nodiscard]] static scene::ObjectSpec byBody(const Grab& grab, const scene::Scene& scene, vec3 offset, bool snap);

  Selected& selection_;
  std::optional<Grab> grab_;
};

}  // namespace thaw::editor
