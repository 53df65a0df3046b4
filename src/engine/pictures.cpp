// The half of Engine that makes pictures and maps.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/memory.hpp"
#include "engine/parts.hpp"
#include "engine/textures.hpp"
#include "gl/live_textures.hpp"
#include "render/terrain/snow_map.hpp"
#include "world/snow/snow_maps.hpp"
#include "world/water/water_maps.hpp"

namespace thaw::engine {
namespace {

enum class Map : std::uint8_t {
  SnowDepth,
  SnowNormal,
  WaterHeight,
  WaterFoam,
  WaterSlope,
  GroundHeight,
  SnowPack,
  WaterDepth,
  WaterFlow,
  IceThickness,
  CoverMask,
  FoamMask,
  Light,
  Depth,
  ShadowMap,
  Reflection
};
constexpr std::array<std::string_view, 16> kMapNames{"snow-depth",  "snow-normal",   "water-height", "water-foam",
                                                     "water-slope", "ground-height", "snow-pack",    "water-depth",
                                                     "water-flow",  "ice-thickness", "cover-mask",   "foam-mask",
                                                     "light",       "depth",         "shadow-map",   "reflection"};

FloatImage channelsOf(const FloatImage& image, int first, int count) {
  FloatImage part{image.size, count};
  part.values.reserve(image.values.size() / image.channels * count);
  for (auto pixel = image.values.begin(); pixel != image.values.end(); pixel += image.channels) {
    part.values.insert(part.values.end(), pixel + first, pixel + first + count);
  }
  return part;
}

/// A texture drawn through a view, top row first and without alpha.
FloatImage upright(const gl::Texture& texture) {
  if (!texture) return {{1, 1}, 1, {0}};
  FloatImage image = render::readImage(texture);
  image.flipRows();
  return image.channels == 4 ? channelsOf(image, 0, 3) : image;
}

Region markedGround(snow::Field& field) { return field.markedRegion().value_or(Region{vec2(-2), vec2(2)}); }

/// Whether the terrain is a heightmap that is too large for the snow's field to cover at once.
bool outgrowsField(const scene::Terrain& terrain, const snow::Field& field) {
  const vec2 half = terrain.land().evenPart().max;
  return terrain.isHeightmap() && std::max(half.x, half.y) > field.params().fieldSize / 2;
}

/// Keeps the snow's field under the ground that is nearest in the view.
void followCamera(snow::Field& field, const scene::Terrain& terrain, const scene::Camera& camera) {
  if (!outgrowsField(terrain, field)) return;
  const float margin = field.params().fieldSize / 4;
  const vec2 ahead = xz(camera.target - camera.position);
  const float farthest = std::max(margin / 2, 2 * (camera.position.y - terrain.height(xz(camera.position))));
  const vec2 focus = xz(camera.position) + ahead * (farthest / std::max(glm::length(ahead), farthest));
  field.moveOver({focus - margin, focus + margin});
}

/// All of a heightmap, or the ground round the origin.
Region mappedGround(const scene::Terrain& terrain) {
  constexpr float kHalfSide = 50;
  if (terrain.isHeightmap()) return terrain.land().evenPart();
  return {vec2(-kHalfSide), vec2(kHalfSide)};
}

/// Supersampling stops where the picture is large already.
int samplesFor(const params::Values& values, ivec2 size) {
  constexpr int kLargestSupersampled = 7680;
  return std::clamp(kLargestSupersampled / std::max({size.x, size.y, 1}), 1, render::FrameParams{values}.stillSamples);
}

std::map<std::string, gl::LiveTexture, std::less<>> texturesByName() {
  std::map<std::string, gl::LiveTexture, std::less<>> named;
  std::map<std::string, int> counts;
  for (gl::LiveTexture& texture : gl::liveTextures()) {
    std::string name = std::string(kTexturePrefix) + texture.label;
    std::ranges::replace(name, ' ', '-');
    if (const int count = ++counts[name]; count > 1) name += fmt::format("-{}", count);
    named.emplace(std::move(name), std::move(texture));
  }
  return named;
}

/// All of its channels, with row 0 at the bottom.
FloatImage readTexture(std::string_view name) {
  const auto textures = texturesByName();
  const auto found = textures.find(name);
  if (found == textures.end()) {
    const std::vector<std::string> names = textureNames();
    throwUnknown("texture", name, {names.begin(), names.end()});
  }
  const gl::LiveTexture& texture = found->second;
  FloatImage image{texture.size, texture.channels(), texture.read()};
  image.flipRows();
  return image;
}

}  // namespace

void checkPictureSize(const gl::Device& device, ivec2 size) {
  if (std::max(size.x, size.y) > kMaxImageSide)
    throw BadInput(trFormat("{}x{} is past the limit of {} pixels a side", size.x, size.y, kMaxImageSide));
  // The picture and its copy are in the machine's memory, and on a software renderer so are all of the frame's targets.
  // A GPU that has no room for those says so as they are made.
  constexpr double kGib = 1 << 30;
  static const double kLimit = static_cast<double>(memoryLimit()) / kGib;
  const double needed = (device.isSoftware() ? 48.0 : 8.0) * size.x * size.y / kGib;
  if (needed > kLimit) {
    throw BadInput(
        trFormat("{}x{} needs about {:.1f} GiB of memory, and there are {:.1f}", size.x, size.y, needed, kLimit));
  }
}

std::vector<std::string> textureNames() {
  std::vector<std::string> names;
  for (const auto& entry : texturesByName()) names.push_back(entry.first);
  return names;
}

std::vector<std::string_view> mapNames() { return {kMapNames.begin(), kMapNames.end()}; }

vec2 mapRange(std::string_view name, const FloatImage& map) {
  if (name == "snow-normal") return {-1, 1};
  if (name.ends_with("-mask")) return {0, 1};
  return io::rangeOf(map, 0, map.channels - 1);
}

void Engine::Parts::catchUp() {
  if (!objects.setInBackground(false)) return;
  activate();
  scene.pose();
  objects.prepare(world());
  objects.setInBackground(true);
}

ivec2 Engine::Parts::frameSize(ivec2 size, bool live) {
  checkPictureSize(device, size);
  activate();
  scene.pose();
  followCamera(field, scene.terrain(), camera);
  pack.update(scene.snowpack().pack(), scene.snowpack().drifts(), xz(camera.position));
  pack.update(scene.snowpack().melt());
  // A window redraws reshaped marks over several frames, starting with those that the camera looks at.
  field.refresh(xz(camera.target), live ? device.tuning().marksPerFrame : SIZE_MAX);
  imagesToTake = std::exchange(images, {});
  return glm::max(size, 1);
}

const gl::Texture& Engine::Parts::drawLight(const render::SceneState& state, ivec2 size, bool masks) {
  using Use = render::Frame::Use;
  return frame.drawLight(state, camera, {camera, frameSize(size)}, masks ? Use::Masks : Use::Still);
}

scene::Camera Engine::Parts::shownCamera() const {
  if (shownShare >= 1) return camera;
  // A camera that has been moved since the step is moved by the frame, and is smooth already.
  const auto& [before, after] = *steppedCameras;
  if (camera != after || before == after || (!flight && scene::isCut(before, after))) return camera;
  return scene::interpolate(before, after, shownShare);
}

const gl::Texture& Engine::Parts::drawShown(ivec2 size, bool live) {
  size = frameSize(size, live);
  const scene::Tween::Shown shown(tween, scene, shownShare);
  const render::SceneState state = worldAt(detail().quality, shownSeconds());
  return live ? frame.drawLive(state, shownCamera(), size, detail().scale) : frame.draw(state, shownCamera(), size);
}

const gl::Texture& Engine::draw(ivec2 size) { return parts_->drawShown(size, /*live=*/false); }

const gl::Texture& Engine::drawLive(ivec2 size) { return parts_->drawShown(size, /*live=*/true); }

Image Engine::picture(ivec2 size) {
  parts_->catchUp();
  const int samples = samplesFor(values(), size);
  const gl::Texture& drawn =
      parts_->frame.draw(parts_->stillWorld(), camera(), parts_->frameSize(glm::max(size, 1) * samples));
  const gl::Texture still = render::downsample(parts_->device, drawn, samples, gl::Format::Rgba8);
  Image image{still.size(), 4, still.readBytes()};
  image.flipRows();
  return image;
}

FloatImage Engine::linearPicture(ivec2 size) {
  parts_->catchUp();
  const int samples = samplesFor(values(), size);
  const gl::Texture& light = parts_->drawLight(parts_->stillWorld(), glm::max(size, 1) * samples);
  return upright(render::downsample(parts_->device, light, samples, gl::Format::Rgba32F));
}

std::optional<Region> Engine::mapRegion(std::string_view name) {
  parts_->activate();
  if (name == "ground-height" || name == "snow-pack") return mappedGround(scene().terrain());
  if (name.starts_with("snow-")) return markedGround(parts_->field);
  if (name == "water-depth" || name == "water-flow" || name == "ice-thickness") return scene::regionOfWater(scene());
  if (name.starts_with("water-")) return parts_->interaction.area(world(), parts_->camera);
  return {};
}

FloatImage Engine::exportMap(std::string_view name, ivec2 size, std::optional<Region> region) {
  if (name.starts_with(kTexturePrefix)) {
    draw(size);
    return readTexture(name);
  }
  const auto found = std::ranges::find(kMapNames, name);
  if (found == kMapNames.end()) throwUnknown("map", name, mapNames());
  const auto map = static_cast<Map>(found - kMapNames.begin());
  Parts& parts = *parts_;
  parts.activate();

  if (map <= Map::SnowNormal) {
    // Marks that lie far apart are all covered, more coarsely.
    constexpr int kMostTexels = 4096;
    if (!region) followCamera(parts.field, scene().terrain(), parts.camera);
    if (region && outgrowsField(scene().terrain(), parts.field)) parts.field.moveOver(*region);
    const auto which = map == Map::SnowDepth ? render::SnowMap::Depth : render::SnowMap::Normal;
    const Region mapped = region ? *region : markedGround(parts.field);
    parts.pack.update(scene().snowpack().pack(), scene().snowpack().drifts(), (mapped.min + mapped.max) / 2.0F);
    parts.pack.update(scene().snowpack().melt());
    const gl::Inputs ground = parts.terrain.inputs() + parts.pack.inputs() + parts.frame.levelInputs(parts.scene);
    return render::readSnowMap(parts.device, parts.field, ground, which, mapped, region ? INT32_MAX : kMostTexels);
  }
  if (map <= Map::WaterSlope) {
    const FloatImage all =
        parts.interaction.read(world(), parts.camera, region.value_or(parts.interaction.area(world(), parts.camera)));
    return channelsOf(all, static_cast<int>(map) - static_cast<int>(Map::WaterHeight), map == Map::WaterSlope ? 2 : 1);
  }
  if (map <= Map::SnowPack) {
    using Column = scene::Snowpack::Column;
    return scene::snowColumnMap(scene(), map == Map::SnowPack ? &Column::depth : &Column::top,
                                region.value_or(mappedGround(scene().terrain())));
  }
  if (map <= Map::IceThickness) {
    const Region mapped = region ? *region : scene::regionOfWater(scene());
    if (map == Map::IceThickness) return scene::iceThicknessMap(scene(), mapped);
    return map == Map::WaterDepth ? scene::waterDepthMap(scene(), mapped) : scene::waterFlowMap(scene(), mapped);
  }
  const gl::Texture& light = parts.drawLight(world(), size, map <= Map::FoamMask);
  switch (map) {
    case Map::CoverMask: return upright(parts.frame.coverMask());
    case Map::FoamMask: return upright(parts.frame.foamMask());
    case Map::ShadowMap: return upright(parts.frame.shadowMap());
    case Map::Reflection: return upright(parts.frame.reflection());
    case Map::Depth: {
      FloatImage metres = upright(parts.frame.depth());
      for (float& depth : metres.values) depth = depth > 0 ? render::View::kNear / depth : 0;
      return metres;
    }
    default: return upright(light);
  }
}

}  // namespace thaw::engine
