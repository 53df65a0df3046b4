#pragma once

#include <memory>

#include "effects/water/shore.hpp"
#include "io/image.hpp"
#include "render/meshes.hpp"
#include "render/scene_state.hpp"

namespace thaw::water {

/// Adds the effect's parameters to the table.
void declareParams(params::Table& table);
/// Says which of them do nothing, under their own values, the weather and the quality.
void explainIdle(const params::Values& values, params::Idle& idle);

/// The top-down texture of height, foam and slopes that all water bodies share, and the solver that fills it.
class Interaction {
 public:
  Interaction(gl::Device& device, render::Meshes& meshes);
  Interaction(const Interaction&) = delete;
  Interaction& operator=(const Interaction&) = delete;
  ~Interaction();

  /// Advances by `seconds`: 1/60 in play, and up to 1/8 in a scene's preroll. Reads hulls and splashes.
  void step(const render::SceneState& world, const scene::Contacts& contacts, float seconds);
  /// Asks for the waves under `probes`, and returns the answers to the call a fixed number of steps ago.
  std::vector<scene::WaveSample> measure(const std::vector<scene::WaveProbe>& probes);

  /// The shores of the scene's bodies, in their order.
  const std::vector<Shore>& shores(const scene::Scene& scene);
  /// The square that the texture covers.
  [[nodiscard]] Region area(const render::SceneState& world) const;
  /// Height in metres, foam, slope X and slope Z over `region`, at the water's resolution. Rows run to +Z.
  FloatImage read(const render::SceneState& world, const Region& region);

  /// Publishes what effects/water/interaction.glsl and effects/water/wind.glsl read.
  void publish(const render::SceneState& world);
  /// True when nothing is disturbed, and a step takes no GPU work.
  [[nodiscard]] bool calm() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::water
