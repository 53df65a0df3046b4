#include "engine/water_inputs.hpp"

#include "world/water/waters.hpp"

namespace thaw::engine {

water::Touches touchesIn(const scene::Contacts& contacts, const scene::Scene& scene) {
  water::Touches touches;
  for (const scene::Hull& hull : contacts.hulls) {
    const std::optional<water::FlowSample> running = scene.waters().flow().sampleAt(hull.to);
    touches.hulls.push_back(
        {hull.from, hull.to, hull.halfSize, hull.heading, hull.draft, running ? running->velocity : vec2(0)});
  }
  for (const scene::Splash& splash : contacts.splashes)
    touches.splashes.push_back({splash.at, splash.radius, splash.strength});
  for (const scene::Stir& stir : contacts.stirs)
    touches.stirs.push_back({stir.from, stir.to, stir.radius, stir.strength});
  return touches;
}

void measureWaves(scene::Scene& scene, render::WaterInteraction& interaction) {
  std::vector<water::Probe> probes;
  for (const scene::WaveProbe& probe : scene.waveProbes()) probes.push_back({probe.object, probe.at, probe.radius});
  std::vector<scene::WaveSample> samples;
  for (const water::ProbeAnswer& answer : interaction.measure(probes))
    samples.push_back({answer.id, answer.height, answer.slope});
  scene.setWaves(samples);
}

}  // namespace thaw::engine
