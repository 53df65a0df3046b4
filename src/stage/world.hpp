#pragma once

#include "params/group.hpp"
#include "scene/scene.hpp"

/// What the three effects share on the GPU: the scene, its meshes and terrain, and the view.
namespace thaw::stage {

enum class Quality : std::uint8_t { Auto, Low, Medium, High };

struct QualityParams : params::Group {
  Quality quality = choice("quality", Quality::Auto, {"auto", "low", "medium", "high"},
                           "How much detail is drawn. Auto is high, except in a window on a software renderer.");
};

/// The state that every step and pass reads.
struct World {
  const scene::Scene& scene;
  const params::Values& values;
  std::uint64_t valuesRevision;  ///< Changes whenever `values` do.
  Quality quality;               ///< Never Auto.
  double seconds;                ///< Simulated time; negative during the preroll.
};

/// A rectangle of the ground.
struct Region {
  vec2 min;
  vec2 max;
};

}  // namespace thaw::stage
