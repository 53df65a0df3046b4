#pragma once

#include "io/model.hpp"

namespace thaw::scene {

/// Where some of a skinned mesh's vertices are in a pose.
std::vector<vec3> posedPoints(const Mesh& mesh, const std::vector<mat4>& joints,
                              const std::vector<std::uint32_t>& vertices);

/// At most `most` numbers, evenly spread from 0 to below `count`.
std::vector<std::uint32_t> spreadOver(std::size_t count, std::size_t most);

/// The feet of a skinned model. They are found from its shape at rest, so its bones can have any names.
struct Feet {
  /// How one joint belongs to a leg.
  struct Leg {
    std::size_t foot = 0;
    float share = 0;      ///< How much of a shift of that foot the joint takes: all at the ankle, none at the hip.
    bool prints = false;  ///< It moves some of a sole.
  };

  explicit Feet(const io::Model& model);

  std::vector<std::vector<std::uint32_t>> soles;  ///< For each foot, some of its lowest vertices.
  std::vector<Leg> legs;                          ///< One for each joint.
  float level = 0;                                ///< The height of the soles at rest. A prop may hang lower.
  vec2 soleSize{0};                               ///< The largest extent of a sole along X and along Z.
};

}  // namespace thaw::scene
