#pragma once

#include <memory>

#include "io/image.hpp"
#include "stage/meshes.hpp"
#include "stage/world.hpp"
#include "water/shore.hpp"

namespace thaw::water {

/// Adds the effect's parameters to the table.
void declareParams(params::Table& table);

/// The top-down texture of height, foam and slopes that all water bodies share, and the solver that fills it.
class Interaction {
 public:
  Interaction(gl::Device& device, stage::Meshes& meshes);
  Interaction(const Interaction&) = delete;
  Interaction& operator=(const Interaction&) = delete;
  ~Interaction();

  /// Advances by `seconds`: 1/60 in play, and up to 1/8 in a scene's preroll. Reads hulls and splashes.
  void step(const stage::World& world, const scene::Contacts& contacts, float seconds);
  /// Asks for the waves under `probes`, and returns the answers to the call a fixed number of steps ago.
  std::vector<scene::WaveSample> measure(const std::vector<scene::WaveProbe>& probes);

  /// The shores of the scene's bodies, in their order.
  const std::vector<Shore>& shores(const scene::Scene& scene);
  /// The square that the texture covers.
  [[nodiscard]] stage::Region area(const stage::World& world) const;
  /// Height in metres, foam, slope X and slope Z over `region`, at the water's resolution. Rows run to +Z.
  io::FloatImage read(const stage::World& world, const stage::Region& region);

  /// Publishes what water/interaction.glsl and water/wind.glsl read.
  void publish(const stage::World& world);
  /// True when nothing is disturbed, and a step takes no GPU work.
  [[nodiscard]] bool calm() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::water
