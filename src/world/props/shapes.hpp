#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/mesh.hpp"

namespace thaw::scene {

struct Lamp {
  vec3 position;  ///< In the mesh's space.
  vec3 color;     ///< Linear: the light on a white surface facing it from 1 m.
};

/// A built-in shape: how to make its mesh, and how it meets the ground and the water.
struct Shape {
  enum class Motion : std::uint8_t { Slides, Rolls, Walks };
  /// A plate that scrapes the snow off the ground, facing +Z.
  struct Blade {
    float ahead;  ///< The Z of its lower edge.
    float halfWidth;
    float height;
    float angle = 0;  ///< The tangent of its turn towards +X.
  };

  std::string_view name;
  /// In metres, with its base at y = 0 unless it is rooted, when some of it may lie below.
  Mesh (*build)(std::uint32_t seed);
  Motion motion = Motion::Slides;
  bool rooted = false;    ///< Part of the place: it stands with y = 0 on the ground, makes no print and never floats.
  bool grows = false;     ///< A plant: each one leans, stretches and is tinted in its own way.
  bool gathers = false;   ///< It takes up the snow that it rolls over.
  float press = 0.6F;     ///< How far it sinks into the snow, 0 to 1.
  float draft = 0.4F;     ///< The share of its height that is under water when it floats.
  float crown = 0;        ///< The share of the falling snow that a plant keeps off the ground under it.
  float plinth = 0;       ///< The metres by which it stands higher where snow will bank up against it.
  float sway = 0;         ///< The metres by which a gale bends it, 1 m up.
  float density = 60;     ///< Kilograms for each cubic metre of its box, or of its ball. Most things are hollow.
  float trunk = 0;        ///< If above 0, others meet only an upright cylinder of this radius.
  bool passable = false;  ///< Others pass through it.
  bool standsAtWaterline = false;  ///< In water, its y = 0 is at the surface rather than on the bed.
  std::optional<vec3> hitch;       ///< Where a rope is tied to it, if not its middle.
  std::optional<Blade> blade;
  std::vector<Lamp> lamps;
  std::optional<vec3> chimney;  ///< Smoke rises from here.
};

std::span<const Shape> shapes();

/// Throws BadInput, suggesting the nearest name.
const Shape& findShape(std::string_view name);

}  // namespace thaw::scene
