#include "render/sky/panorama.hpp"

#include <algorithm>

#include "base/color.hpp"
#include "render/file_cache.hpp"
#include "render/sky/panorama_light.hpp"

namespace thaw::render {
namespace {

FileCache<Panorama>& panoramaCache() {
  static FileCache<Panorama> cache;
  return cache;
}

/// A sky dome is four times as wide as it is high, and ends at the horizon. Its mirror image goes below that.
void completeDome(FloatImage& image) {
  if (image.size.x != 4 * image.size.y) return;
  FloatImage below = image;
  below.flipRows();
  image.values.insert(image.values.end(), below.values.begin(), below.values.end());
  image.size.y *= 2;
}

}  // namespace

PanoramaImage readPanorama(const io::Path& path) {
  constexpr int kWidest = 4096;
  constexpr float kBrightestShown = 64;  // The light is measured first. More than this would only alias.
  PanoramaImage image{io::readRadiance(path, kWidest)};
  completeDome(image.pixels);
  image.light = measurePanorama(image.pixels);
  for (float& value : image.pixels.values) value = std::min(value, kBrightestShown);
  return image;
}

Daylight Panorama::lightUnder(const SkyParams& sky) const {
  // Lamps come on as the light on level ground falls from the first of these to the second.
  constexpr float kDusk = 0.2F;
  constexpr float kNight = 0.05F;
  Daylight result = light;
  const vec2 level = xz(light.sunDirection);
  result.sunDirection = atHeight(headingVector(headingOf(level) + glm::radians(sky.panoramaTurn)) * glm::length(level),
                                 light.sunDirection.y);
  for (vec3* color : {&result.sun, &result.skyAmbient, &result.zenith, &result.horizon, &result.glow})
    *color *= sky.panoramaStrength;
  result.groundAmbient = light.groundAmbient.value_or(vec3(0)) * sky.panoramaStrength;
  result.night = glm::smoothstep(kDusk, kNight, luminance(result.skyAmbient + result.sun * result.sunDirection.y));
  return result;
}

std::shared_ptr<const Panorama> sharePanorama(const std::string& path, const PanoramaImage& image) {
  gl::Texture texture("panorama", image.pixels.size, gl::Format::Rgba16F, gl::Filter::Mipmaps);
  texture.setWrap(gl::Wrap::Repeat, gl::Wrap::Clamp);
  texture.upload(image.pixels.values.data());
  texture.generateMipmaps();
  return panoramaCache().share(path, {std::move(texture), image.light});
}

std::shared_ptr<const Panorama> panoramaOf(const std::string& path) {
  if (auto held = panoramaCache().find(path)) return held;
  return sharePanorama(path, readPanorama(io::pathFromText(path)));
}

}  // namespace thaw::render
