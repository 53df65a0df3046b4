#include "render/lighting.hpp"

#include <algorithm>

#include "base/color.hpp"
#include "render/sky/panorama.hpp"
#include "render/sky/puffs.hpp"
#include "world/scene/weather.hpp"

namespace thaw::render {

SceneLight sceneLight(const params::Values& values, const Panorama* panorama) {
  const SkyParams sky{values};
  const scene::Weather weather{values};
  const Daylight day = withChosenColors(panorama != nullptr ? panorama->lightUnder(sky) : timeOfDayLight(sky), sky);

  // An overcast sky turns direct sunlight into ambient light.
  const float overcast = 0.9F * glm::smoothstep(0.25F, 1.0F, std::max(weather.snowfall, weather.rain));
  const vec3 cloud = (0.8F * luminance(day.skyAmbient) + 0.12F * luminance(day.sun)) * vec3(0.56F, 1, 1.9F);
  const auto clouded = [&](vec3 color, float brightness) { return glm::mix(color, cloud * brightness, overcast); };
  const vec3 sun = day.sun * sky.sunStrength * (1 - 0.62F * overcast);
  const vec3 ambient =
      clouded(glm::mix(vec3(luminance(day.skyAmbient)), day.skyAmbient, sky.blueness), 1) * sky.ambient;
  const float haze = sky.haze * (0.0007F + 0.0125F * overcast * overcast * (weather.snowfall + 0.3F * weather.rain));
  const vec3 groundAmbient =
      day.groundAmbient ? clouded(*day.groundAmbient, 1) * sky.ambient : ambient * 0.62F + sun * 0.17F * sky.ambient;
  const vec3 horizon = clouded(day.horizon, 1.25F);
  return {.sunDirection = day.sunDirection,
          .sun = sun,
          .skyAmbient = ambient,
          .groundAmbient = groundAmbient,
          .zenith = clouded(day.zenith, 0.7F),
          .horizon = horizon,
          .glow = clouded(day.glow, 1.5F),
          .nearAir = horizon * day.nearAirTint,
          .haze = haze,
          .night = day.night,
          .overcast = overcast,
          .lampGain = sky.lamps * (0.2F + 2.35F * std::max(day.night, 0.6F * overcast))};
}

std::vector<scene::Lamp> Lighting::lampsByDistance(const scene::Scene& scene, vec3 eye) {
  std::vector<scene::Lamp> lamps;
  for (const scene::Object* object : lit_.in(scene)) {
    for (const scene::Lamp& lamp : object->shape->lamps)
      lamps.push_back({transformPoint(object->transform, lamp.position), lamp.color});
  }
  std::ranges::stable_sort(lamps, {}, [&](const scene::Lamp& lamp) { return glm::distance(lamp.position, eye); });
  return lamps;
}

void Lighting::holdPanorama(const std::string& path) {
  if (path == panoramaPath_) return;
  std::shared_ptr<const Panorama> next = path.empty() ? nullptr : panoramaOf(path);
  if (panorama_) formerPanorama_ = panorama_;
  panorama_ = std::move(next);
  panoramaPath_ = path;
}

gl::Pass& Lighting::useSky(gl::Pass& pass) const {
  return pass.use({"render/sky.comp"}, {{"PANORAMA", hasPanorama()}})
      .read("uPanorama", panorama_ ? panorama_->texture : puffs_)
      .read("uPuffs", puffs_);
}

vec3 Lighting::makeCurrent(gl::Device& device, const SceneState& world, vec3 eye) {
  if (!puffs_) {
    puffs_ = {"cloud puffs", puffsImage().size, gl::Format::Rgba8, gl::Filter::Linear, gl::Wrap::Repeat};
    puffs_.upload(puffsImage().values.data());
  }
  holdPanorama(SkyParams{world.values}.panorama);
  const SceneLight light = sceneLight(world.values, panorama_.get());
  struct {
    vec4 sunDirection, sunColor, skyAmbient, groundAmbient, zenith, horizon, sunGlow, nearAir, wind;
    std::array<vec4, kMaxLamps> lampPosition, lampColor;
  } block{{light.sunDirection, world.seconds},
          {light.sun, light.haze},
          {light.skyAmbient, light.night},
          {light.groundAmbient, light.overcast},
          {light.zenith, 0},
          {light.horizon, 0},
          {light.glow, 0},
          {light.nearAir, 0},
          {scene::Weather{world.values}.wind(), 0, 0}};
  const std::vector<scene::Lamp> lamps = lampsByDistance(world.scene, eye);
  for (std::size_t i = 0; i < std::min<std::size_t>(lamps.size(), kMaxLamps); ++i) {
    block.lampPosition[i] = {lamps[i].position, 0};
    block.lampColor[i] = {lamps[i].color * light.lampGain, 0};
  }
  device.setGlobal("Light", block);
  return light.sunDirection;
}

}  // namespace thaw::render
