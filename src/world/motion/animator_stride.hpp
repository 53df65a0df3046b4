#pragma once

#include "io/model.hpp"

namespace thaw::scene {

/// What a clip does with the ground, measured from the posed soles, and the shifts that make it walk cleanly.
struct Stride {
  static constexpr std::size_t kSamples = 64;
  /// Evenly spaced through the clip, which wraps round.
  using Shifts = std::array<vec3, kSamples>;

  struct Foot {
    std::vector<std::uint32_t> sole;  ///< Some of its lowest vertices.
    Shifts shifts{};                  ///< Hold it still and level while it is planted, and clear of the snow between.
  };
  /// How much of a foot's shift a joint takes.
  struct Share {
    std::size_t foot = 0;
    float weight = 0;
  };

  Stride(const io::Model& model, const io::Clip& clip);

  /// Takes out root motion and applies the shifts. `phase` is 0 to 1, and `strength` fades them in.
  void correct(std::vector<mat4>& joints, float phase, float strength) const;

  float length = 0;  ///< The ground that one cycle covers, in the mesh's units; 0 if the clip does not walk.
  mat4 facing{1};    ///< Turns the way that it walks to +Z.
  vec3 drift{0};     ///< Root motion over one cycle.
  Shifts body{};
  std::vector<Foot> feet;
  std::vector<Share> shares;  ///< One for each joint.
};

}  // namespace thaw::scene
