#pragma once

#include "params/group.hpp"
#include "render/quality.hpp"
#include "world/scene/scene.hpp"

namespace thaw::render {

struct QualityParams : params::Group {
  Quality quality =
      choice("quality", Quality::Auto,
             {nameOf(Quality::Auto), nameOf(Quality::Low), nameOf(Quality::Medium), nameOf(Quality::High)},
             "How much detail is drawn. In the window, auto chooses the detail and the resolution that "
             "hold the target frame rate. Elsewhere it is high.");
};

/// The state that every step and pass reads.
struct SceneState {
  const scene::Scene& scene;
  const params::Values& values;
  std::uint64_t valuesRevision;  ///< Changes with `values`, but only at the end of a glide of the sky or the weather.
  Quality quality;               ///< What is drawn. It is never Auto, and may change with any frame of a window.
  Quality simulated;             ///< What is simulated. It changes only with `values`.
  double seconds;                ///< Simulated time; negative during the preroll.
};

}  // namespace thaw::render
