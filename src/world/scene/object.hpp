#pragma once

#include "io/model.hpp"
#include "world/props/shapes.hpp"
#include "world/scene/description.hpp"

namespace thaw::scene {

/// One thing in the running scene.
struct Object {
  std::uint32_t id = 0;  ///< Stays the same through edits. A scene's objects start as 0, 1, 2...
  ObjectSpec spec;
  const Shape* shape = nullptr;            ///< A loaded model has a shape too, for how it meets the ground.
  std::shared_ptr<const io::Model> model;  ///< Shared by all objects that look alike.
  mat4 transform{1};                       ///< From the mesh's space to the world. It may mirror and stretch.
  std::vector<mat4> joints;                ///< A skinned mesh's pose; empty at rest.
  std::uint64_t poseCount = 0;             ///< Rises whenever `joints` change.
  bool posed = true;                       ///< If not, `joints` wait for Scene::pose().
  bool moves = false;                      ///< If not, `transform` changes only with Scene::revision().
  std::uint32_t pattern = 0;               ///< Picks the pattern of its cover.
  float base = 0;                          ///< The height of its underside.
  float heading = 0;                       ///< Its turn about Y, in radians, as a spec with no path would give it.
  bool perched =
      false;            ///< It has come to be where `at` would not set it down: on a bridge, on its side or in the air.
  float wetness = 0;    ///< From 0 when it is dry to 1.
  float wetHeight = 0;  ///< How far up from its underside it is wet, in metres.
  bool tumbles = false;  ///< It is a rigid body, which may turn about any axis.
  bool knocked = false;  ///< It is a rigid body that has been pushed, or has rolled, from its place.

  [[nodiscard]] const Mesh& mesh() const { return model->mesh; }
  [[nodiscard]] bool isTied() const { return !spec.from.empty(); }
  /// In metres, along its own axes.
  [[nodiscard]] vec3 sides() const { return mesh().bounds.size() * axisScales(transform); }
  [[nodiscard]] Box bounds() const { return mesh().bounds.transformed(transform); }
  /// Like bounds(), with room for any pose of a skinned mesh.
  [[nodiscard]] Box boundsInAnyPose() const {
    constexpr float kRoomOfSize = 0.3F;
    const Box& box = mesh().bounds;
    const float room = mesh().skin.empty() ? 0 : kRoomOfSize * glm::length(box.size());
    return Box{box.min - room, box.max + room}.transformed(transform);
  }
};

}  // namespace thaw::scene
