#pragma once

#include "editor/tools/drag_tool.hpp"

namespace thaw::editor {

/// The handles that move, turn and scale one object: where they are, and what a drag of each measures.
class Gizmo {
 public:
  struct Handle {
    enum class Kind : std::uint8_t { Move, Turn, Scale } kind;
    int axis = 0;
    std::vector<vec3> line;  ///< In the world. An arrow's tip is last.
  };

  /// `spec` is what the object's edit starts from. The gizmo has the same size in the picture at any distance.
  Gizmo(const scene::Scene& scene, const scene::Object& object, const scene::ObjectSpec& spec,
        const scene::Camera& camera);

  [[nodiscard]] vec3 pivot() const { return pivot_; }
  /// The axes of its arrows, as columns. They are the world's, unless they have to turn with a piece of a kit.
  [[nodiscard]] const mat3& frame() const { return frame_; }
  [[nodiscard]] const std::vector<Handle>& handles() const { return handles_; }
  /// May be null.
  [[nodiscard]] const Handle* handleUnder(const Pointer& pointer) const;

  /// Each of these measures a drag from one pointer to another. There is no result for one beyond the horizon.
  [[nodiscard]] std::optional<float> metresAlong(int axis, const Pointer& from, const Pointer& to) const;
  [[nodiscard]] std::optional<float> degreesAbout(int axis, const Pointer& from, const Pointer& to) const;
  [[nodiscard]] float scaleFactor(const Pointer& from, const Pointer& to) const;

 private:
  void addArc(int axis, vec3 from, vec3 to, int quarters);

  scene::Camera camera_;
  vec3 pivot_;
  vec3 towardsCamera_;
  float length_;  ///< Of an arrow, in metres.
  mat3 frame_{1};
  mat3 turnAxes_;
  std::vector<Handle> handles_;
};

}  // namespace thaw::editor
