#pragma once

#include "gl/pass.hpp"
#include "render/ice/ice_map.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// The openness of one square of ripples, with 0 wherever there is fixed ice.
class StilledWater {
 public:
  /// What one step of the ripples knows.
  struct Step {
    const gl::Texture& openness;  ///< Without ice: see drawOpenness().
    bool redrawn;                 ///< That has changed.
    bool splashed;                ///< A hole may have just opened.
    gl::Inputs inputs;            ///< The terrain, and the simulation's area.
    vec2 eye;
  };

  /// Ice grows slowly, so this follows it only every few steps. With no ice it gives the step's own texture back.
  const gl::Texture& update(gl::Device& device, const SceneState& world, IceMap& map,
                            const std::vector<Outline>& outlines, const Step& step);

 private:
  gl::Texture stilled_;
  std::optional<std::uint64_t> revision_;  ///< Of the ice that it was drawn from.
  int stepsSince_ = 0;
};

}  // namespace thaw::render
