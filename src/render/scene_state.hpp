#pragma once

#include "params/group.hpp"
#include "world/scene/scene.hpp"

namespace thaw::render {

enum class Quality : std::uint8_t { Auto, Low, Medium, High };

struct QualityParams : params::Group {
  Quality quality = choice("quality", Quality::Auto, {"auto", "low", "medium", "high"},
                           "How much detail is drawn. Auto is high, except in a window on a software renderer.");
};

/// The state that every step and pass reads.
struct SceneState {
  const scene::Scene& scene;
  const params::Values& values;
  std::uint64_t valuesRevision;  ///< Changes whenever `values` do.
  Quality quality;               ///< Never Auto.
  double seconds;                ///< Simulated time; negative during the preroll.
};

}  // namespace thaw::render
