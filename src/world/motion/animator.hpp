#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "world/motion/animator_stride.hpp"

namespace thaw::scene {

/// The names of a model's animation clips.
std::vector<std::string_view> clipNames(const io::Model& model);

/// Plays one model's clips.
class Animator {
 public:
  /// With no `clip`, a model that travels plays a clip that has a stride, and a walk if there is one. Throws BadInput
  /// for an unknown clip.
  Animator(std::shared_ptr<const io::Model> model, std::string_view clip);

  /// `travelled` is in the mesh's units. While it is above 0, the clip runs at the rate that keeps planted feet still.
  /// A model that has walked comes to a stand when it stops. One that never travels plays a named clip on the spot.
  void step(float seconds, float travelled);

  /// The clip's phase, and how far the model has blended into standing still. Both are from 0 to 1.
  [[nodiscard]] vec2 moment() const { return {phase_, standing_}; }
  void setMoment(vec2 moment) {
    phase_ = glm::fract(moment.x);
    standing_ = glm::clamp(moment.y, 0.0F, 1.0F);
  }

  /// The mesh's joint matrices; empty for a rigid mesh.
  [[nodiscard]] std::vector<mat4> joints() const;
  /// A pose from joints() with all but the feet lifted well off the ground, so that a sword or a hand that swings low
  /// leaves no print. It is empty if the clip does not walk.
  [[nodiscard]] std::vector<mat4> withOnlyFeetDown(std::vector<mat4> pose) const;
  /// Raises each foot of a pose by its entry in `lifts`, in the order of feet(). The leg takes a fading share.
  void raiseFeet(std::vector<mat4>& pose, const std::vector<float>& lifts) const;
  /// Where its feet are, in the mesh's space.
  [[nodiscard]] std::vector<vec3> feet() const;

 private:
  std::shared_ptr<const io::Model> model_;
  const io::Clip* clip_ = nullptr;
  const io::Clip* idle_ = nullptr;
  std::shared_ptr<const Stride> stride_;
  bool named_;
  bool hasTravelled_ = false;
  float phase_ = 0;        ///< Through the clip, 0 to 1.
  float idleSeconds_ = 0;  ///< Through the idle clip.
  float standing_ = 0;     ///< 0 walks and 1 stands.
};

}  // namespace thaw::scene
