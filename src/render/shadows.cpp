#include "render/shadows.hpp"

#include <algorithm>

#include "render/texels.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::render {
namespace {

/// A cascade is this much wider than the part that shaders sample, so that it need not follow every move of the camera.
constexpr float kMargin = 1.125F;
/// Shaders blend into the next cascade between these shares of the sampled part's half-width.
constexpr vec2 kHandOver{0.87F, 0.99F};

struct Block {
  mat4 sunFromWorld;
  std::array<vec4, kCascades + 1> cascades;
  std::array<vec4, kCascades + 1> used;
  vec2 handOver;
  float texel;
  float lastCascade = kCascades - 1;
  vec4 inverseCount{1.0F / kCascades};
};

/// The least and the greatest distance of a box in light space from a cascade's centre, as shares of the half-width of
/// the cascade's sampled part.
vec2 spread(const Box& seen, vec4 used) {
  const vec2 middle = glm::abs(vec2(seen.centre()) - vec2(used));
  const vec2 half = vec2(seen.size()) / 2.0F;
  return vec2(std::max(middle.x - half.x, middle.y - half.y), std::max(middle.x + half.x, middle.y + half.y)) * used.z;
}

/// Places a cascade of half-width `width` so that it holds `focus`, a point across the sun's rays.
void placeCascade(Block& block, std::size_t index, vec2 focus, float width) {
  const float reach = width / kMargin;
  const float texel = 2 * width * block.texel;
  const float stride = std::floor(2 * (width - reach) / texel) * texel;
  block.cascades[index] = {glm::round(focus / stride) * stride, 1 / width, texel};
  block.used[index] = {focus, 1 / reach, 0};
}

/// The last cascade holds all of the hills, or as much of them round the eye as it can without growing too coarse.
void placeHills(Block& block, const Box& hills, vec3 eye) {
  constexpr float kWidestHills = 2048;
  const Box seen = hills.transformed(block.sunFromWorld);
  const vec2 half = vec2(seen.size()) / (2 * kHandOver.x);
  const float width = std::min(kMargin * std::max(half.x, half.y), kWidestHills);
  const vec2 play = glm::max(half - width / kMargin, 0.0F);
  const vec2 middle(seen.centre());
  placeCascade(block, kCascades,
               glm::clamp(vec2(transformPoint(block.sunFromWorld, eye)), middle - play, middle + play), width);
  block.lastCascade = kCascades;
  block.inverseCount = vec4(1.0F / (kCascades + 1));
}

/// A low sun draws each texel out into a streak on the ground, and most rows of a square cascade then see only the air
/// above it, or ground that is far off. So the rows are packed this many times closer, until a cascade of half-width
/// `width` just holds the layer for as far along the sun's rays as across them.
float rowPacking(float width, vec3 sunDirection, vec2 layer) {
  constexpr float kMostPacking = 4;
  const float reach = kHandOver.x * width / kMargin;
  const float needed = reach * std::abs(sunDirection.y) + (layer.y - layer.x) / 2 * glm::length(xz(sunDirection));
  return std::clamp(reach / needed, 1.0F, kMostPacking);
}

Block layOut(const View& view, vec3 sunDirection, float nearest, float side, const Shadows::Casters& casters) {
  // Cascade sizes change by powers of two, and only when the camera climbs or zooms out. Near the ground, only the
  // finest cascade changes.
  const float finest = std::exp2(std::ceil(std::log2(std::clamp(nearest, 1.5F, 256.0F))));
  const float packing = casters.layer ? rowPacking(finest, sunDirection, *casters.layer) : 1;
  const float depthRange = 2 * casters.reach;
  const mat3 axes = scene::Camera{sunDirection, vec3(0)}.axes();
  Block block{
      mat4(glm::transpose(mat3(axes[0], axes[1] * packing, axes[2] / depthRange))), {}, {}, kHandOver, 1 / side};
  block.sunFromWorld[3].z =
      0.5F - (casters.hills.empty() ? 0 : transformPoint(block.sunFromWorld, casters.hills.centre()).z);
  std::array widths{finest, std::max(2.5F * finest, 20.0F), std::max(8 * finest, 72.0F)};
  if (!casters.hills.empty()) {
    placeHills(block, casters.hills, view.eye());
    // From high up, the third cascade would otherwise be coarser than the one behind it.
    widths.back() = std::min(widths.back(), std::max(widths[1], 1 / block.cascades[kCascades].z));
  }
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const float ahead = 0.6F * widths[i] / kMargin + (i == 0 ? 0.6F : 0.3F) * nearest;
    vec3 focus = view.eye() + view.forward() * ahead;
    if (casters.layer && packing > 1) focus.y = (casters.layer->x + casters.layer->y) / 2;
    placeCascade(block, i, transformPoint(block.sunFromWorld, focus), widths[i]);
  }
  if (!casters.hills.empty()) return block;
  block.cascades[kCascades] = block.cascades[kCascades - 1];
  block.used[kCascades] = block.used[kCascades - 1];
  return block;
}

Shadows::Cascade cascadeOf(const Block& block, const View& view, int index) {
  const vec4 place = block.cascades[index];
  mat4 crop(place.z);
  crop[2].z = 1;
  crop[3] = {-vec2(place) * place.z, 0, 1};
  const auto needs = [&block, index](const Box& box) {
    const Box seen = box.transformed(block.sunFromWorld);
    return spread(seen, block.used[index]).x < 1 &&
           (index == 0 || spread(seen, block.used[index - 1]).y > 0.98F * kHandOver.x);
  };
  return {view.through(crop * block.sunFromWorld), place.w, index + 1 >= kCascades, index == kCascades, needs};
}

}  // namespace

Box shadowingHills(const scene::Terrain& terrain) {
  constexpr vec3 kDunesPastEvenPart{160, 0, 160};
  const Box& even = terrain.evenBounds();
  if (terrain.isHeightmap()) return even;
  const bool duneField = terrain.spec() == scene::TerrainSpec(scene::Landscape::Dunes) &&
                         std::ranges::none_of(terrain.water(), &scene::WaterBody::open);
  return duneField ? Box{even.min - kDunesPastEvenPart, even.max + kDunesPastEvenPart} : Box{};
}

std::optional<vec2> shadowedLayer(const scene::Scene& scene, float snowDepth) {
  constexpr float kThickestLayer = 6;  // In metres. Near the ground, a thicker one fills the finest cascade anyway.
  constexpr float kStepsPerMetre = 4;
  const scene::Terrain& terrain = scene.terrain();
  if (!terrain.exists() || terrain.isHeightmap()) return {};
  Box ground = terrain.evenBounds();
  ground.max.y += std::ceil(scene.snowpack().highestLift() * kStepsPerMetre) / kStepsPerMetre;
  vec2 layer{ground.min.y - snowDepth, ground.max.y};
  for (const scene::Object& object : scene.objects()) {
    if (layer.y - layer.x > kThickestLayer) return {};
    // Its diagonal is the same however it turns.
    const float height = std::ceil(glm::length(object.sides()) * kStepsPerMetre) / kStepsPerMetre;
    const float heldAt = object.spec.position.value_or(object.spec.origin.value_or(ground.max)).y;
    layer.y = std::max(layer.y, std::max(heldAt, ground.max.y) + height);
  }
  return layer.y - layer.x > kThickestLayer ? std::nullopt : std::optional(layer);
}

void Shadows::drawHills(gl::Device& device, const Cascade& cascade, const Casters& casters) {
  if (hills_.clipFromWorld == cascade.view.viewProjection() && hills_.revision == casters.stillRevision) return;
  const gl::Rect square{{kCascades * map_.size().y, 0}, ivec2(map_.size().y)};
  map_.fill(square, vec4(0));
  gl::Pass pass(device, "still shadows", {.depth = &map_});
  cascade.view.makeCurrent(device);
  casters.still(pass.setViewport(square), cascade);
  hills_ = {{}, cascade.view.viewProjection(), casters.stillRevision};
}

gl::Inputs Shadows::draw(gl::Device& device, const View& view, vec3 sunDirection, float nearest, Quality quality,
                         const Casters* casters) {
  // A larger picture gets a larger map.
  const int most = quality == Quality::High ? 2048 : quality == Quality::Medium ? 1024 : 512;
  const float rows = std::round(static_cast<float>(view.size().y) * view.upsampling());
  const int side = std::min(rows > 1200 ? 2048 : rows > 600 ? 1536 : 1024, most);
  const Casters none{.reach = 1e9F};  // Every point then lies in front of the cleared map.
  const Block block =
      layOut(view, sunDirection, nearest, static_cast<float>(side), casters != nullptr ? *casters : none);
  const ivec2 size(side * (static_cast<int>(block.lastCascade) + 1), side);
  if (size != map_.size() || casters == nullptr) {
    kept_ = {};
    hills_ = {};
  }
  gl::fit(map_, "shadow map", size, gl::Format::Depth32F, gl::Filter::ShadowCompare);
  gl::Inputs inputs{{"uShadowMap", map_}, {"Shadow", block_.uploadBlock(block)}};
  if (casters == nullptr) {
    map_.fill(vec4(0));
    return inputs;
  }

  if (!casters->hills.empty()) drawHills(device, cascadeOf(block, view, kCascades), *casters);
  for (int i = 0; i < kCascades; ++i) {
    Kept& kept = kept_[i];
    const Cascade cascade = cascadeOf(block, view, i);
    if (kept.depth.size().x == side && kept.clipFromWorld == cascade.view.viewProjection() &&
        kept.revision == casters->stillRevision)
      continue;
    gl::fit(kept.depth, "still shadows", ivec2(side), gl::Format::Depth32F);
    gl::Pass pass(device, "still shadows", {.depth = &kept.depth, .clearDepth = true});
    cascade.view.makeCurrent(device);
    casters->still(pass, cascade);
    kept.clipFromWorld = cascade.view.viewProjection();
    kept.revision = casters->stillRevision;
    kept.differs = {{0, 0}, ivec2(side)};
  }

  gl::Pass pass(device, "shadows", {.depth = &map_});
  for (int i = 0; i < kCascades; ++i) {
    const gl::Rect rect = kept_[i].differs;
    if (std::min(rect.size.x, rect.size.y) > 0) map_.copyFrom(kept_[i].depth, rect, rect.origin + ivec2(i * side, 0));
  }
  for (int i = 0; i < kCascades; ++i) {
    const Cascade cascade = cascadeOf(block, view, i);
    cascade.view.makeCurrent(device);
    kept_[i].differs = texelsOf(casters->moving(pass.setViewport({{i * side, 0}, ivec2(side)}), cascade), ivec2(side));
  }
  return inputs;
}

}  // namespace thaw::render
