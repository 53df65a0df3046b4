#include "render/terrain/snow_map.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::render {

FloatImage readSnowMap(gl::Device& device, snow::Field& field, const gl::Inputs& terrain, SnowMap map,
                       const Region& region, int mostTexels) {
  const vec2 metres = region.max - region.min;
  const float spacing =
      std::max(field.params().texelSize, std::max(metres.x, metres.y) / static_cast<float>(mostTexels));
  const vec2 size = glm::max(glm::round(metres / spacing), 1.0F);
  if (std::max(size.x, size.y) > kMaxImageSide) {
    throw BadInput(
        trFormat("the region is {}x{} texels, past the limit of {} pixels a side", size.x, size.y, kMaxImageSide));
  }
  field.refresh();
  const gl::Inputs inputs = terrain + field.inputs();
  // The map is drawn in bands, so that a large region needs no large texture.
  constexpr int kBand = 1024;
  FloatImage image{ivec2(size), map == SnowMap::Depth ? 1 : 3};
  image.values.reserve(static_cast<std::size_t>(image.size.x) * image.size.y * image.channels);
  const vec2 texel = metres / size;
  for (int row = 0; row < image.size.y; row += kBand) {
    const gl::Texture band("snow export", {image.size.x, std::min(kBand, image.size.y - row)},
                           map == SnowMap::Depth ? gl::Format::R32F : gl::Format::Rgba32F);
    gl::Pass(device, "snow export", {&band})
        .read(inputs)
        .useFullScreen("render/terrain/snow_map.frag", {{"NORMAL", map == SnowMap::Normal}})
        .set("uOrigin", region.min + vec2(0, row) * texel)
        .set("uTexel", texel)
        .set("uSpacing", spacing)
        .drawFullScreen();
    const std::vector<float> texels = band.read();
    for (auto value = texels.begin(); value != texels.end(); value += band.channels()) {
      image.values.insert(image.values.end(), value, value + image.channels);
    }
  }
  return image;
}

}  // namespace thaw::render
