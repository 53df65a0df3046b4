#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "io/model.hpp"

namespace thaw::scene {

/// The names of a model's animation clips.
std::vector<std::string_view> clipNames(const io::Model& model);

/// Plays one model's clips.
class Animator {
 public:
  /// With no `clip`, a model that travels plays its walk clip, or else its first. Throws BadInput for an unknown clip.
  Animator(std::shared_ptr<const io::Model> model, std::string_view clip);

  /// `travelled` is in the mesh's units. While it is above 0, the clip runs at the rate that keeps planted feet still.
  void step(float seconds, float travelled);

  /// The mesh's joint matrices; empty for a rigid mesh.
  [[nodiscard]] std::vector<mat4> joints() const;
  /// Where its feet are, in the mesh's space.
  [[nodiscard]] std::vector<vec3> feet() const;
};

}  // namespace thaw::scene
