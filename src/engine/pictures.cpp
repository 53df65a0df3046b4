// The half of Engine that makes pictures and maps.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "engine/parts.hpp"

namespace thaw::engine {
namespace {

enum class Map : std::uint8_t {
  SnowDepth,
  SnowNormal,
  WaterHeight,
  WaterFoam,
  WaterSlope,
  CoverMask,
  FoamMask,
  Light,
  Depth,
  ShadowMap,
  Reflection
};
constexpr std::array<std::string_view, 11> kMapNames{"snow-depth",  "snow-normal", "water-height", "water-foam",
                                                     "water-slope", "cover-mask",  "foam-mask",    "light",
                                                     "depth",       "shadow-map",  "reflection"};

io::FloatImage channelsOf(const io::FloatImage& image, int first, int count) {
  io::FloatImage part{image.size, count};
  part.values.reserve(image.values.size() / image.channels * count);
  for (auto pixel = image.values.begin(); pixel != image.values.end(); pixel += image.channels) {
    part.values.insert(part.values.end(), pixel + first, pixel + first + count);
  }
  return part;
}

/// A texture drawn through a view, top row first and without alpha.
io::FloatImage upright(const gl::Texture& texture) {
  if (!texture) return {{1, 1}, 1, {0}};
  io::FloatImage image = stage::readImage(texture);
  image.flipRows();
  return image.channels == 4 ? channelsOf(image, 0, 3) : image;
}

/// Supersampling stops where the picture is large already.
int samplesFor(const params::Values& values, ivec2 size) {
  constexpr int kLargestSupersampled = 7680;
  return std::clamp(kLargestSupersampled / std::max({size.x, size.y, 1}), 1, render::FrameParams{values}.stillSamples);
}

}  // namespace

std::vector<std::string_view> mapNames() { return {kMapNames.begin(), kMapNames.end()}; }

vec2 mapRange(std::string_view name, const io::FloatImage& map) {
  if (name == "snow-normal") return {-1, 1};
  if (name.ends_with("-mask")) return {0, 1};
  const auto [lowest, highest] = std::ranges::minmax(map.values);
  return {lowest, highest > lowest ? highest : lowest + 1};
}

const gl::Texture& Engine::Parts::drawLight(ivec2 size, bool masks) {
  if (std::max(size.x, size.y) > io::kMaxImageSide) {
    throw BadInput(fmt::format("{}x{} is past the limit of {} pixels a side", size.x, size.y, io::kMaxImageSide));
  }
  activate();
  scene.pose();
  return frame.drawLight(world(), camera, glm::max(size, 1), masks);
}

const gl::Texture& Engine::draw(ivec2 size) {
  parts_->drawLight(size);
  return parts_->frame.finish(world());
}

io::Image Engine::picture(ivec2 size) {
  const int samples = samplesFor(values(), size);
  const gl::Texture still =
      render::downsample(parts_->device, draw(glm::max(size, 1) * samples), samples, gl::Format::Rgba8);
  io::Image image{still.size(), 4, still.readBytes()};
  image.flipRows();
  return image;
}

io::FloatImage Engine::linearPicture(ivec2 size) {
  const int samples = samplesFor(values(), size);
  return upright(
      render::downsample(parts_->device, parts_->drawLight(glm::max(size, 1) * samples), samples, gl::Format::Rgba32F));
}

io::FloatImage Engine::exportMap(std::string_view name, ivec2 size, std::optional<stage::Region> region) {
  const auto* found = std::ranges::find(kMapNames, name);
  if (found == kMapNames.end()) throwUnknown("map", name, mapNames());
  const auto map = static_cast<Map>(found - kMapNames.begin());
  Parts& parts = *parts_;
  parts.activate();

  if (map <= Map::SnowNormal) {
    const stage::Region marked = parts.field.markedRegion().value_or(stage::Region{vec2(-2), vec2(2)});
    // Marks too far apart for one image: the part of them around what the camera looks at.
    const vec2 half = glm::min((marked.max - marked.min) / 2.0F, parts.field.params().texelSize * 2048);
    const vec2 centre =
        glm::clamp(xz(parts.camera.target), marked.min + half, glm::max(marked.max - half, marked.min + half));
    return parts.field.read(map == Map::SnowDepth ? snow::Field::Map::Depth : snow::Field::Map::Normal,
                            region.value_or(stage::Region{centre - half, centre + half}));
  }
  if (map <= Map::WaterSlope) {
    const io::FloatImage all = parts.interaction.read(world(), region.value_or(parts.interaction.area(world())));
    return channelsOf(all, static_cast<int>(map) - static_cast<int>(Map::WaterHeight), map == Map::WaterSlope ? 2 : 1);
  }
  const gl::Texture& light = parts.drawLight(size, map <= Map::FoamMask);
  switch (map) {
    case Map::CoverMask: return upright(parts.frame.coverMask());
    case Map::FoamMask: return upright(parts.frame.foamMask());
    case Map::ShadowMap: return upright(parts.frame.shadowMap());
    case Map::Reflection: return upright(parts.frame.reflection());
    case Map::Depth: {
      io::FloatImage metres = upright(parts.frame.depth());
      for (float& depth : metres.values) depth = depth > 0 ? stage::View::kNear / depth : 0;
      return metres;
    }
    default: return upright(light);
  }
}

}  // namespace thaw::engine
