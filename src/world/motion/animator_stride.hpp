#pragma once

#include "world/motion/feet.hpp"

namespace thaw::scene {

/// How an animation clip meets the ground, measured from the posed soles, and the offsets ("shifts") that stop its feet
/// from sliding.
struct Stride {
  static constexpr std::size_t kSamples = 64;
  /// Offsets at evenly spaced times through the looping clip.
  using Shifts = std::array<vec3, kSamples>;

  Stride(const io::Model& model, const io::Clip& measured, Feet modelFeet);
  Stride(const io::Model& model, const io::Clip& measured) : Stride(model, measured, Feet(model)) {}

  /// Takes out root motion and applies the shifts. `phase` is 0 to 1, and `strength` fades them in.
  void correct(std::vector<mat4>& joints, float phase, float strength) const;

  const io::Clip* clip;
  Feet feet;
  float length = 0;        ///< The ground that one cycle covers, in the mesh's units; 0 if the clip does not walk.
  float plantedShare = 0;  ///< How much of the time a foot is down: over half in a walk, and less in a run.
  float heading = 0;       ///< The way that the clip walks. correct() turns that to +Z.
  mat4 facing{1};          ///< That turn, about the model's middle.
  vec3 drift{0};           ///< Root motion over one cycle.
  vec3 standingShift{0};   ///< Puts the soles of the rest pose at the bottom of its bounds.
  Shifts body{};           ///< Like standingShift, for each sample of the clip.
  /// Each foot's offsets, which hold it still and level while it is planted, and clear of the snow in between.
  std::vector<Shifts> footShifts;
};

}  // namespace thaw::scene
