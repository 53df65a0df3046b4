#include "effects/water/interaction.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "effects/water/basin.hpp"
#include "effects/water/body.hpp"
#include "effects/water/probes.hpp"
#include "world/scene/weather.hpp"

namespace thaw::water {

void declareParams(params::Table& table) { [[maybe_unused]] const Params declared{table}; }

void explainIdle(const params::Values& values, params::Idle& idle) {
  const Params params{values};
  params.explainIdle(idle);
  idle.when(render::QualityParams{values}.quality == render::Quality::Low,
            "Low quality has a texture of 256 texels, and no caustics.", {"water.resolution", "water.caustics"});
  const bool still = scene::Weather{values}.windSpeed == 0 && params.normalMap.empty();
  idle.when(still, "There is no wind and no normal map.", {"water.wind_waves"});
  idle.when(still && params.solver == Solver::Waves, "There is no wind and no normal map.",
            {"water.flow_speed", "water.normal_map_size"});
}

struct Interaction::Parts {
  gl::Device& device;
  render::Meshes& meshes;
  Probes probes{device};
  std::optional<Simulation> simulation;
  gl::Texture openness;
  std::optional<std::uint64_t> opennessRevision;
  Wind wind;
  std::vector<Shore> shores;

  const std::vector<Shore>& shoresOf(const scene::Scene& scene) {
    if (shores.empty()) {
      for (const scene::WaterBody& body : scene.water()) shores.emplace_back(scene.terrain(), body);
    }
    return shores;
  }

  /// Another solver, storage or grid starts from calm water.
  Simulation& simulationFor(const render::SceneState& world, const Params& params) {
    const int resolution = world.quality == render::Quality::Low ? 256 : 256 << static_cast<int>(params.resolution);
    const Grid grid = gridFor(world.scene, shoresOf(world.scene), resolution, params.interactArea);
    if (!simulation || simulation->grid() != grid || !simulation->suits(params)) {
      simulation.emplace(device, grid, params);
      opennessRevision.reset();
    }
    wind = Wind(world.values, params, world.seconds);
    return *simulation;
  }
};

Interaction::Interaction(gl::Device& device, render::Meshes& meshes) : parts_(new Parts{device, meshes}) {}

Interaction::~Interaction() = default;

void Interaction::step(const render::SceneState& world, const scene::Contacts& contacts, float seconds) {
  if (world.scene.water().empty()) return;
  const Params params{world.values};
  Simulation& simulation = parts_->simulationFor(world, params);
  if (parts_->opennessRevision != world.scene.revision()) {
    simulation.publish();
    parts_->openness = drawOpenness(parts_->device, parts_->meshes, world.scene, simulation.grid());
    parts_->opennessRevision = world.scene.revision();
  }
  simulation.step(params, contacts, parts_->openness, seconds, world.quality == render::Quality::Low);
}

std::vector<scene::WaveSample> Interaction::measure(const std::vector<scene::WaveProbe>& probes) {
  const bool flat = probes.empty() || (calm() && parts_->wind.swell == 0);
  if (const auto& simulation = parts_->simulation; simulation && !flat) {
    simulation->publish();
    parts_->wind.publish(parts_->device);
  }
  return parts_->probes.measure(probes, flat);
}

const std::vector<Shore>& Interaction::shores(const scene::Scene& scene) { return parts_->shoresOf(scene); }

Region Interaction::area(const render::SceneState& world) const {
  const Grid grid = gridFor(world.scene, {}, 1, Params{world.values}.interactArea);
  return {grid.origin, grid.origin + grid.side};
}

FloatImage Interaction::read(const render::SceneState& world, const Region& region) {
  if (world.scene.water().empty()) throw BadInput("the scene has no water");
  const Simulation& simulation = parts_->simulationFor(world, Params{world.values});
  const Grid& grid = simulation.grid();
  const vec2 wanted = glm::max(glm::round((region.max - region.min) / grid.texel()), 1.0F);
  if (!(wanted.x <= kMaxImageSide && wanted.y <= kMaxImageSide)) {
    throw BadInput(fmt::format("the region is over the limit of {} texels a side", kMaxImageSide));
  }
  const std::vector<vec4> texels = simulation.read();
  const auto texelAt = [&](vec2 index) {
    const ivec2 nearest(glm::clamp(index, 0.0F, static_cast<float>(grid.resolution - 1)));
    return texels[static_cast<std::size_t>(nearest.y) * grid.resolution + nearest.x];
  };
  FloatImage image{ivec2(wanted), 4, {}};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const vec2 point = glm::mix(region.min, region.max, (vec2(x, y) + 0.5F) / wanted);
      const vec2 at = (point - grid.origin) / grid.texel() - 0.5F;
      const vec2 low = glm::floor(at);
      const auto row = [&](float dy) {
        return glm::mix(texelAt(low + vec2(0, dy)), texelAt(low + vec2(1, dy)), at.x - low.x);
      };
      const vec4 value = glm::mix(row(0), row(1), at.y - low.y);
      image.values.insert(image.values.end(), {value.x, value.y, value.z, value.w});
    }
  }
  return image;
}

void Interaction::publish(const render::SceneState& world) {
  parts_->simulationFor(world, Params{world.values}).publish();
  parts_->wind.publish(parts_->device);
}

bool Interaction::calm() const {
  const auto& simulation = parts_->simulation;
  return !simulation || simulation->calm();
}

}  // namespace thaw::water
