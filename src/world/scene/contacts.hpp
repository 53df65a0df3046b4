#pragma once

#include <vector>

#include "world/scene/action.hpp"

namespace thaw::scene {

/// An object that presses into the snow, and leaves the shape of its underside.
struct Press {
  std::size_t object;  ///< An index into Scene::objects().
  /// The transform from the mesh to a frame that stands on the ground at `at`, with +Z along `heading`, sunk by
  /// `strength`.
  mat4 stance;
  vec2 at;
  float heading;
  vec2 travel;  ///< How far it came in this step.
  float strength;
  float height;                ///< Parts above this height in that frame do not press.
  vec2 moment{0};              ///< Of a model's clip: see Animator::moment().
  std::vector<mat4> joints{};  ///< The pose that presses, if it is not the object's own.
};

/// The oval of water that something displaces, swept along this step's motion. Things at rest have one too.
struct Hull {
  vec2 from;
  vec2 to;
  vec2 halfSize;  ///< Across and along its heading.
  float heading;
  float draft;  ///< Metres of water that it pushes down at its middle.
};

/// Something upright that stands in the water, and that a current has to go round.
struct Leg {
  vec2 at;
  float radius;
};

/// Loose stuff thrown into the air.
struct Burst {
  enum class Kind : std::uint8_t {
    Spray,
    Droplets,
    Powder,  ///< A soft cloud of snow.
    Clods,   ///< Lumps that fall, and roll down slopes.
  };
  Kind kind;
  vec3 at;
  vec3 velocity;
  float radius;
  int count;
};

/// Who touched what, where and how hard, in one step.
struct Contacts {
  std::vector<Stamp> stamps;
  std::vector<Stamp> wetPrints;  ///< Footfalls on dry ground after wading. Their strength falls from 1 to 0.
  std::vector<Press> presses;
  std::vector<Hull> hulls;
  std::vector<Leg> legs;
  std::vector<Splash> splashes;
  std::vector<Stir> stirs;
  std::vector<Burst> bursts;
  std::vector<std::uint32_t> shaken;  ///< The ids of the plants that something has run into.
};

/// A disc of water that a floating object wants measured.
struct WaveProbe {
  std::uint32_t object;  ///< An Object::id.
  vec2 at;
  float radius;
};

/// The waves under a probe, a few steps later.
struct WaveSample {
  std::uint32_t object;
  float height;  ///< Metres above the calm level.
  vec2 slope;
};

}  // namespace thaw::scene
