#include "render/water/interaction.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "render/water/body.hpp"
#include "render/water/openness.hpp"
#include "world/scene/weather.hpp"

namespace thaw::render {
namespace {

/// The square that holds all of a scene's water, or else the one of this `side` about its middle.
water::Grid gridFor(const scene::Scene& scene, const std::vector<Shore>& shores, int resolution, float side) {
  Box all;
  float depth = 0.05F;
  for (const scene::WaterBody& body : scene.water()) {
    all.add(atHeight(body.centre - extentOf(body), 0));
    all.add(atHeight(body.centre + extentOf(body), 0));
    depth = std::max(depth, body.depth);
  }
  if (all.empty()) all.add(vec3(0));
  side = std::max(side > 0 ? side : std::max(all.size().x, all.size().z), 1.0F);
  water::Grid grid{xz(all.centre()) - side / 2, side, depth, resolution, vec2(1), vec2(0)};
  for (const Shore& shore : shores) {
    grid.wetFrom = glm::min(grid.wetFrom, (xz(shore.bounds.min) - grid.origin) / side);
    grid.wetTo = glm::max(grid.wetTo, (xz(shore.bounds.max) - grid.origin) / side);
  }
  return grid;
}

}  // namespace

void explainIdleWater(const params::Values& values, params::Idle& idle) {
  const water::Params params{values};
  params.explainIdle(idle);
  idle.when(QualityParams{values}.quality == Quality::Low, "Low quality has a texture of 256 texels, and no caustics.",
            {"water.resolution", "water.caustics"});
  const bool still = scene::Weather{values}.windSpeed == 0 && params.normalMap.empty();
  idle.when(still, "There is no wind and no normal map.", {"water.wind_waves"});
  idle.when(still && params.solver == water::Solver::Waves, "There is no wind and no normal map.",
            {"water.flow_speed", "water.normal_map_size"});
}

water::Wind windOnWater(const SceneState& world, const water::Params& params) {
  constexpr float kRingsOfSnowfall = 0.5F;
  constexpr float kFlakeStrength = 0.45F;
  const scene::Weather weather{world.values};
  water::Wind wind = water::Wind::blowing(params, weather.windSpeed, glm::radians(weather.windDirection),
                                          static_cast<float>(world.seconds));
  wind.rain = std::max(weather.rain, kRingsOfSnowfall * weather.snowfall);
  wind.dropStrength = weather.rain > 0 ? 1 : kFlakeStrength;
  return wind;
}

water::Simulation& WaterInteraction::simulationFor(const SceneState& world, const water::Params& params) {
  const int resolution = world.quality == Quality::Low ? 256 : 256 << static_cast<int>(params.resolution);
  const water::Grid grid = gridFor(world.scene, shores(world.scene), resolution, params.interactArea);
  if (!simulation_ || simulation_->grid() != grid || !simulation_->suits(params)) {
    simulation_.emplace(device_, grid, params);
    opennessRevision_.reset();
  }
  wind_ = windOnWater(world, params);
  return *simulation_;
}

void WaterInteraction::step(const SceneState& world, const water::Touches& touches, float seconds,
                            const gl::Inputs& terrain) {
  if (world.scene.water().empty()) return;
  const water::Params params{world.values};
  water::Simulation& simulation = simulationFor(world, params);
  if (opennessRevision_ != world.scene.revision()) {
    openness_ =
        drawOpenness(device_, meshes_, world.scene, terrain + simulation.inputs(), simulation.grid().resolution);
    opennessRevision_ = world.scene.revision();
  }
  simulation.step(params, touches, openness_, seconds, world.quality == Quality::Low);
}

std::vector<water::ProbeAnswer> WaterInteraction::measure(const std::vector<water::Probe>& probes) {
  const bool flat = !simulation_ || probes.empty() || (calm() && wind_.swell == 0);
  return probes_.measure(probes, flat ? gl::Inputs() : withWind(simulation_->inputs()));
}

const std::vector<Shore>& WaterInteraction::shores(const scene::Scene& scene) {
  if (shores_.empty()) {
    for (const scene::WaterBody& body : scene.water()) shores_.emplace_back(scene.terrain(), body);
  }
  return shores_;
}

Region WaterInteraction::area(const SceneState& world) const {
  const water::Grid grid = gridFor(world.scene, {}, 1, water::Params{world.values}.interactArea);
  return {grid.origin, grid.origin + grid.side};
}

FloatImage WaterInteraction::read(const SceneState& world, const Region& region) {
  if (world.scene.water().empty()) throw BadInput("the scene has no water");
  const water::Simulation& simulation = simulationFor(world, water::Params{world.values});
  const water::Grid& grid = simulation.grid();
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

gl::Inputs WaterInteraction::inputs(const SceneState& world) {
  return withWind(simulationFor(world, water::Params{world.values}).inputs());
}

gl::Inputs WaterInteraction::withWind(gl::Inputs inputs) {
  inputs.emplace_back("WaterWind", windBlock_.uploadBlock(wind_));
  return inputs;
}

}  // namespace thaw::render
