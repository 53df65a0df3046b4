#include "render/water/interaction.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "gl/per_pixel.hpp"
#include "render/water/areas.hpp"
#include "render/water/openness.hpp"
#include "world/scene/weather.hpp"
#include "world/water/waters.hpp"

namespace thaw::render {
namespace {

constexpr float kFineSide = 20;  // In metres. The valley's pond needs about as much.

/// Whether one square over all the water leaves its ripples too coarse. Open water's size says how much of it is
/// wanted in one piece, so it may be larger.
bool isCoarse(const scene::Scene& scene, const water::Grid& all) {
  constexpr float kWidestPonds = 26;
  constexpr float kWidestOpenWater = 64;
  return all.side > (std::ranges::all_of(scene.water(), &scene::WaterBody::open) ? kWidestOpenWater : kWidestPonds);
}

/// A simulation's texels on the CPU.
struct Ripples {
  water::Grid grid;
  std::vector<vec4> texels;

  [[nodiscard]] vec4 at(vec2 point) const {
    const vec2 place = (point - grid.origin) / grid.texel() - 0.5F;
    const vec2 low = glm::floor(place);
    const auto texel = [&](vec2 offset) {
      const ivec2 nearest(glm::clamp(low + offset, 0.0F, static_cast<float>(grid.resolution - 1)));
      return texels[static_cast<std::size_t>(nearest.y) * grid.resolution + nearest.x];
    };
    const auto row = [&](float dy) { return glm::mix(texel({0, dy}), texel({1, dy}), place.x - low.x); };
    return glm::mix(row(0), row(1), place.y - low.y);
  }
};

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

WaterInteraction::Square& WaterInteraction::fit(std::optional<Square>& square, const water::Grid& grid, bool follows,
                                                const water::Params& params) {
  water::Grid here = grid;
  if (square && square->follows && follows) here.origin = square->simulation.grid().origin;
  if (!square || square->simulation.grid() != here || !square->simulation.suits(params))
    return square.emplace(Square{{device_, grid, params}, follows});
  constexpr int kStridesAcross = 16;
  const vec2 strides = glm::trunc((grid.origin - here.origin) / grid.side * float{kStridesAcross});
  if (strides != vec2(0)) {
    square->simulation.scroll(ivec2(strides) * (grid.resolution / kStridesAcross));
    square->opennessRevision.reset();
  }
  return *square;
}

WaterInteraction::Square& WaterInteraction::arrange(const SceneState& world, const scene::Camera& camera) {
  const water::Params params{world.values};
  wind_ = windOnWater(world, params);
  const int resolution = world.simulated == Quality::Low ? 256 : 256 << static_cast<int>(params.resolution);
  const water::Grid all = gridOverAll(world.scene, outlines(world.scene), resolution);
  // With only streams and puddles, there is a single square, which follows the camera.
  const bool bodiless = world.scene.water().empty();
  const bool chosen = params.interactArea > 0 || bodiless;
  const float side = params.interactArea > 0 ? std::max(params.interactArea, 1.0F) : kFineSide;
  const bool coversAll = chosen && !bodiless && side >= all.side;
  const vec2 focus = coversAll ? all.origin + all.side / 2 : focusOf(world.scene, camera, side);
  const water::Grid near{focus - side / 2, side, all.depth, resolution};
  if (!chosen && (isCoarse(world.scene, all) || !holds(all, {focus, focus}))) {
    fit(second_, near, true, params);
  } else {
    second_.reset();
  }
  return fit(first_, chosen ? near : all, chosen, params);
}

void WaterInteraction::step(const SceneState& world, const scene::Camera& camera, const water::Touches& touches,
                            float seconds, const gl::Inputs& terrain) {
  if (world.scene.waters().empty()) {
    first_.reset();
    second_.reset();
    return;
  }
  advance(arrange(world, camera), world, camera, touches, seconds, terrain);
  if (second_) advance(*second_, world, camera, touches, seconds, terrain);
  onlyFlow_ = world.scene.water().empty();
}

void WaterInteraction::advance(Square& square, const SceneState& world, const scene::Camera& camera,
                               const water::Touches& touches, float seconds, const gl::Inputs& terrain) {
  constexpr float kOldestFlow = 0.12F;  // In seconds. A current changes slowly, so the ripples can do with an old one.
  water::Simulation& simulation = square.simulation;
  const bool rose = square.levels.moved(world.scene);
  bool redrawn = std::exchange(square.opennessRevision, world.scene.revision()) != world.scene.revision() || rose;
  if (redrawn) {
    square.openness = drawOpenness(device_, meshes_, world.scene, outlines_, terrain + simulation.inputs(),
                                   simulation.grid(), square.follows);
    square.flowRevision = 0;
    square.flowAge = INFINITY;
  }
  const std::uint64_t revision = world.scene.waters().flow().revision();
  square.flowAge += seconds;
  if (square.flowRevision != revision && square.flowAge > kOldestFlow && !(simulation.calm() && touches.empty())) {
    addFlowToOpenness(device_, flow(world.scene), square.openness, simulation, square.withFlow);
    square.flowRevision = revision;
    square.flowAge = 0;
    redrawn = true;
  }
  const StilledWater::Step step{square.withFlow ? square.withFlow : square.openness, redrawn, !touches.splashes.empty(),
                                terrain + simulation.inputs(), xz(camera.position)};
  simulation.step(water::Params{world.values}, touches, square.stilled.update(device_, world, ice_, outlines_, step),
                  seconds, world.simulated == Quality::Low);
}

std::vector<water::ProbeAnswer> WaterInteraction::measure(const std::vector<water::Probe>& probes) {
  const bool flat = !first_ || onlyFlow_ || probes.empty() || (first_->simulation.calm() && wind_.swell == 0);
  return probes_.measure(probes, flat ? gl::Inputs() : first_->simulation.inputs() + windInputs());
}

void WaterInteraction::takeWater(const scene::Scene& scene) {
  outlines_.clear();
  if (!scene.water().empty()) return;
  first_.reset();
  second_.reset();
}

const std::vector<Outline>& WaterInteraction::outlines(const scene::Scene& scene) {
  if (outlines_.empty()) {
    for (const scene::WaterBody& body : scene.water()) outlines_.emplace_back(scene.terrain(), body);
  }
  return outlines_;
}

const water::FlowTextures& WaterInteraction::flow(const scene::Scene& scene) {
  flow_.update(scene.waters().flow());
  return flow_;
}

const WaterInteraction::Square& WaterInteraction::finest(const SceneState& world, const scene::Camera& camera) {
  if (world.scene.waters().empty()) throw BadInput(tr("the scene has no water"));
  const Square& first = arrange(world, camera);
  return second_ && isCoarse(world.scene, first.simulation.grid()) ? *second_ : first;
}

Region WaterInteraction::area(const SceneState& world, const scene::Camera& camera) {
  return regionOf(finest(world, camera).simulation.grid());
}

FloatImage WaterInteraction::read(const SceneState& world, const scene::Camera& camera, const Region& region) {
  constexpr float kMostFineTexels = 2048;
  const water::Grid fineGrid = finest(world, camera).simulation.grid();
  const water::Simulation& first = arrange(world, camera).simulation;
  const vec2 size = region.max - region.min;
  const bool useSecond = second_ && std::max(size.x, size.y) < kMostFineTexels * fineGrid.texel() &&
                         (fineGrid != first.grid() || !holds(first.grid(), region));
  const vec2 wanted = glm::max(glm::round(size / (useSecond ? fineGrid : first.grid()).texel()), 1.0F);
  if (!(wanted.x <= kMaxImageSide && wanted.y <= kMaxImageSide))
    throw BadInput(trFormat("the region is over the limit of {} texels a side", kMaxImageSide));

  const Ripples coarse{first.grid(), first.read()};
  const Ripples fine = useSecond ? Ripples{second_->simulation.grid(), second_->simulation.read()} : Ripples{};
  const float border = kFadeStartsAt * fine.grid.side;
  FloatImage image{ivec2(wanted), 4, {}};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const vec2 point = glm::mix(region.min, region.max, (vec2(x, y) + 0.5F) / wanted);
      const vec4 value = (useSecond && holds(fine.grid, {point - border, point + border}) ? fine : coarse).at(point);
      image.values.insert(image.values.end(), {value.x, value.y, value.z, value.w});
    }
  }
  return image;
}

std::vector<WaterInteraction::Cascade> WaterInteraction::cascades(const SceneState& world,
                                                                  const scene::Camera& camera) {
  const water::Simulation& coarse = arrange(world, camera).simulation;
  const gl::Inputs wind = windInputs();
  std::vector<Cascade> all{{coarse.inputs() + wind, regionOf(coarse.grid())}};
  if (!second_) return all;

  const water::Simulation& fine = second_->simulation;
  gl::fit(blended_, "blended water interaction", fine.texture().size(), fine.texture().format(), gl::Filter::Linear);
  gl::Pass pass(device_, "water blend");
  pass.read(fine.inputs())
      .read("uCoarse", coarse.texture())
      .write("uBlended", blended_)
      .use({"render/water/blend.comp"})
      .set("uCoarseFromFine", vec3(fine.grid().origin - coarse.grid().origin, fine.grid().side) / coarse.grid().side);
  gl::dispatchOver(pass, {{0, 0}, blended_.size()});
  all.push_back({fine.inputs() + gl::Inputs{{"uInteraction", blended_}} + wind, regionOf(fine.grid())});
  return all;
}

bool WaterInteraction::calm() const {
  return (!first_ || first_->simulation.calm()) && (!second_ || second_->simulation.calm());
}

gl::Inputs WaterInteraction::windInputs() { return {{"WaterWind", windBlock_.uploadBlock(wind_)}}; }

}  // namespace thaw::render
