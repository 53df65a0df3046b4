#include <algorithm>
#include <array>
#include <glm/gtc/packing.hpp>

#include "base/error.hpp"
#include "export/godot/demo/demo.hpp"
#include "export/godot/demo/parts.hpp"
#include "export/godot/syntax.hpp"
#include "render/lighting.hpp"
#include "render/post.hpp"
#include "render/sky/panorama.hpp"
#include "world/scene/weather.hpp"

namespace thaw::exporting::godot {
namespace {

constexpr std::string_view kLightPath = "addons/thaw/tuned/light.tres";
constexpr std::string_view kTonePath = "addons/thaw/tuned/tone.tres";
constexpr std::string_view kPanoramaPath = "addons/thaw/tuned/panorama.tres";

std::string panoramaResource(const FloatImage& image) {
  std::string bytes;
  for (std::size_t i = 0; i < image.values.size(); i += image.channels)
    appendBytes(bytes, glm::packF3x9_E1x5({image.values[i], image.values[i + 1], image.values[i + 2]}));
  TextFile file;
  return file.asResource("ImageTexture",
                         {{"image", file.internal("Image", imageProperties(image.size, "RGBE9995", bytes))}});
}

/// Adds the image of the sky, if the values name one that can be read, and returns its light.
std::optional<render::Panorama> addPanorama(Bundle& bundle, const render::SkyParams& sky) {
  if (sky.panorama.empty()) return {};
  try {
    const render::PanoramaImage image = render::readPanorama(io::pathFromText(sky.panorama));
    bundle.files[std::string(kPanoramaPath)] = panoramaResource(image.pixels);
    return render::Panorama{{}, image.light};
  } catch (const BadInput& error) {
    bundle.leftOut.emplace_back(error.what());
    return {};
  }
}

std::string lightResource(const render::SceneLight& light, vec2 wind) {
  TextFile file;
  return file.asResource("Resource", {file.script("addons/thaw/light/thaw_light.gd"),
                                      {"sky_ambient", colorText(light.skyAmbient)},
                                      {"ground_ambient", colorText(light.groundAmbient)},
                                      {"zenith", colorText(light.zenith)},
                                      {"horizon", colorText(light.horizon)},
                                      {"sun_glow", colorText(light.glow)},
                                      {"night", floatText(light.night)},
                                      {"overcast", floatText(light.overcast)},
                                      {"near_air", colorText(light.nearAir)},
                                      {"haze_density", floatText(light.haze)},
                                      {"wind", vectorText(wind)}});
}

std::string toneResource(const render::FrameParams& frame) {
  TextFile file;
  return file.asResource("CompositorEffect", {file.script("addons/thaw/light/thaw_tone.gd"),
                                              {"exposure", floatText(frame.exposure)},
                                              {"vignette", floatText(frame.vignette)},
                                              {"white_gains", vectorText(render::whiteGains(frame))},
                                              {"contrast", floatText(frame.contrast)},
                                              {"saturation", floatText(frame.saturation)}});
}

void addSun(TextFile& file, const render::SceneLight& light, bool castsShadows) {
  const float energy = std::max({light.sun.r, light.sun.g, light.sun.b, 1e-6F});
  mat4 place(scene::Camera{light.sunDirection, vec3(0)}.axes());
  place[3].y = 10;
  file.node("Sun", "DirectionalLight3D",
            {{"transform", transformText(place)},
             {"light_color", colorText(light.sun / energy)},
             {"light_energy", floatText(energy)},
             {"shadow_enabled", castsShadows ? "true" : "false"},
             {"shadow_bias", "0.03"},
             {"shadow_normal_bias", "1.5"},
             {"directional_shadow_mode", "1"},  // Two splits.
             {"directional_shadow_split_1", "0.25"},
             {"directional_shadow_max_distance", "60.0"}});
}

}  // namespace

bool isBakedIntoLight(const params::Spec& spec) {
  constexpr std::array<std::string_view, 11> kOthers{"render.particles",     "render.exposure",       "render.vignette",
                                                     "render.white_balance", "render.tint",           "render.contrast",
                                                     "render.saturation",    "render.shadows",        "weather.rain",
                                                     "weather.wind_speed",   "weather.wind_direction"};
  return (spec.group() == "sky" && spec.key != "sky.backdrop") || std::ranges::count(kOthers, spec.key) > 0;
}

void addLight(Demo& demo) {
  const render::SkyParams sky{demo.values};
  const render::FrameParams frame{demo.values};
  const std::optional<render::Panorama> panorama = addPanorama(demo.bundle, sky);
  const render::SceneLight light = render::sceneLight(demo.values, panorama ? &*panorama : nullptr);
  demo.lampGain = light.lampGain;
  demo.bundle.files[std::string(kLightPath)] = lightResource(light, scene::Weather{demo.values}.wind());
  demo.bundle.files[std::string(kTonePath)] = toneResource(frame);

  TextFile& file = demo.file;
  addSun(file, light, frame.shadows);
  Properties properties{file.script("addons/thaw/light/thaw_sky.gd"),
                        {"light", file.external("Resource", kLightPath)},
                        {"tone", file.external("CompositorEffect", kTonePath)},
                        {"clouds", floatText(sky.clouds)}};
  if (panorama) {
    properties.insert(properties.end(), {{"panorama", file.external("Texture2D", kPanoramaPath)},
                                         {"panorama_turn", floatText(sky.panoramaTurn)},
                                         {"panorama_strength", floatText(sky.panoramaStrength)},
                                         {"panorama_haze", floatText(std::max(sky.haze - 1, 0.0F))}});
  }
  file.node("Sky", "WorldEnvironment", properties);
}

}  // namespace thaw::exporting::godot
