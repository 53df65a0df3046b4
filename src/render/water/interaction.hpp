#pragma once

#include "base/image.hpp"
#include "effects/water/probes.hpp"
#include "effects/water/simulation.hpp"
#include "effects/water/wind.hpp"
#include "render/meshes.hpp"
#include "render/scene_state.hpp"
#include "render/water/shore.hpp"

namespace thaw::render {

/// Says which of the water's parameters do nothing, under their own values, the weather and the quality.
void explainIdleWater(const params::Values& values, params::Idle& idle);

water::Wind windOnWater(const SceneState& world, const water::Params& params);

/// Runs the water's simulation over a scene: all its bodies share one interaction texture.
class WaterInteraction {
 public:
  WaterInteraction(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes), probes_(device) {}

  /// Advances by `seconds`: 1/60 in play, and up to 1/8 in a scene's preroll. `terrain` is what common/terrain.glsl
  /// reads.
  void step(const SceneState& world, const water::Touches& touches, float seconds, const gl::Inputs& terrain);
  /// Asks for the waves under `probes`, and returns the answers to the call a fixed number of steps ago.
  std::vector<water::ProbeAnswer> measure(const std::vector<water::Probe>& probes);

  /// The shores of the scene's bodies, in their order.
  const std::vector<Shore>& shores(const scene::Scene& scene);
  /// The square that the texture covers.
  [[nodiscard]] Region area(const SceneState& world) const;
  /// Height in metres, foam, slope X and slope Z over `region`, at the water's resolution. Rows run to +Z.
  FloatImage read(const SceneState& world, const Region& region);

  /// What effects/water/interaction.glsl and effects/water/wind.glsl read.
  gl::Inputs inputs(const SceneState& world);
  /// True when nothing is disturbed, and a step takes no GPU work.
  [[nodiscard]] bool calm() const { return !simulation_ || simulation_->calm(); }

 private:
  /// Another solver, storage or grid starts from calm water.
  water::Simulation& simulationFor(const SceneState& world, const water::Params& params);
  gl::Inputs withWind(gl::Inputs inputs);

  gl::Device& device_;
  Meshes& meshes_;
  water::Probes probes_;
  std::optional<water::Simulation> simulation_;
  gl::Texture openness_;
  std::optional<std::uint64_t> opennessRevision_;  ///< Of the scene that it was drawn from.
  water::Wind wind_;
  gl::Buffer windBlock_{"water wind"};
  std::vector<Shore> shores_;
};

}  // namespace thaw::render
