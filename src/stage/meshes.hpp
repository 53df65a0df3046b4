#pragma once

#include "gl/pass.hpp"
#include "scene/object.hpp"

namespace thaw::stage {

/// The scene's meshes on the GPU, uploaded on first use.
class Meshes {
 public:
  explicit Meshes(gl::Device& device);

  /// Uploads the object's mesh and brings its skinned pose up to date. It may run a pass, so call it outside one.
  void prepare(const scene::Object& object);
  /// Draws all of a prepared object's triangles with the program in use. The vertex shader gets the posed position in
  /// the mesh's space as `layout(location = 0) in vec3`.
  void drawPositions(gl::Pass& pass, const scene::Object& object);
};

}  // namespace thaw::stage
