#pragma once

#include <array>

#include "editor/document/document.hpp"
#include "editor/tools/drag_tool.hpp"

namespace thaw::editor {

/// The places at which a pond can be gripped: its middle, for the level, and then four points of its shore, for the
/// size.
std::array<vec3, 5> handlesOf(const scene::WaterBody& pond);

/// Adds, selects and reshapes water. A press in a hollow fills it, and the drag then sets the level. A press on level
/// ground digs a pond, and the drag sets its size.
class WaterTool : public DragTool {
 public:
  bool alwaysDigs = false;               ///< It digs a pond even in a hollow.
  std::optional<std::size_t> selection;  ///< An index into Geography::water.
  std::string remark;                    ///< Why the last press did nothing, until the session has shown it.

  void press(Document& document, const Pointer& pointer) override;
  void move(Document& document, const Pointer& pointer) override;
  void release(Document& /*document*/) override { drag_.reset(); }

  /// The selected entry of the document's water, or null.
  [[nodiscard]] const scene::WaterBody* selected(const Document& document) const;
  /// Replaces the selected entry.
  void edit(Document& document, const scene::WaterBody& body) const;
  void removeSelected(Document& document);
  [[nodiscard]] bool draggingLevel() const { return drag_ && drag_->kind == Drag::Kind::Level; }

 private:
  struct Drag {
    enum class Kind : std::uint8_t { Level, Move, Resize };
    Kind kind;
    vec3 grabbed;           ///< In the world.
    vec2 pressed;           ///< In the window.
    scene::WaterBody body;  ///< As it was at the press.
    vec2 axes{1};           ///< 1 for each of X and Z that a resize changes.
    bool moved = false;
  };

  bool grabHandle(Document& document, const Pointer& pointer);
  void grabWater(Document& document, const Pointer& pointer, vec3 point);
  void add(Document& document, const Pointer& pointer, vec3 point);
  [[nodiscard]] scene::WaterBody dragged(Document& document, const Pointer& pointer) const;

  std::optional<Drag> drag_;
};

}  // namespace thaw::editor
