#include "render/occlusion.hpp"

#include <algorithm>

#include "gl/per_pixel.hpp"
#include "render/params.hpp"
#include "render/texels.hpp"
#include "world/level/level_snow.hpp"

namespace thaw::render {
namespace {

constexpr int kSide = 640;
constexpr gl::Rect kWhole{{0, 0}, {kSide, kSide}};
constexpr float kWidth = 80;
/// The texels that the shader can reach from any one, with one to spare for rounding.
const int kReach = static_cast<int>(std::ceil(kOcclusionRadius * kSide / kWidth)) + 1;
constexpr float kHeightRange = 2048;
constexpr double kDryingSeconds = 40;

}  // namespace

void Occlusion::addWetPrints(const std::vector<scene::Stamp>& prints, double seconds) {
  std::erase_if(wet_, [&](const WetPrint& print) { return print.seconds < seconds - kDryingSeconds; });
  for (const scene::Stamp& print : prints) wet_.push_back({print.at, print.strength, seconds});
}

gl::Inputs Occlusion::draw(gl::Device& device, const SceneState& world, const View& view, const gl::Inputs& terrain,
                           const StillObjects& objects) {
  hasLevel_ = std::ranges::any_of(world.scene.objects(), scene::isLevel);
  if (!world.scene.terrain().exists() && !hasLevel_) return {};
  constexpr float kStride = kWidth / 8;
  const vec2 focus = xz(view.eye() + view.forward() * (kWidth / 6));
  const vec2 centre = glm::round(focus / kStride) * kStride;
  const float strength = FrameParams{world.values}.contactShade;
  block_.uploadBlock(std::array{vec4(centre, 1 / kWidth, strength), vec4(focus, 2 / (kWidth - kStride), 0)});
  gl::fit(still_, "still occlusion", ivec2(kSide), gl::Format::Rgba8, gl::Filter::Linear);
  gl::fit(map_, "occlusion", ivec2(kSide), gl::Format::Rgba8, gl::Filter::Linear);
  const ivec2 shift(glm::round((std::exchange(centre_, centre) - centre) * (kSide / kWidth)));
  middleHeight_ = std::round(world.scene.terrain().height(centre));
  const bool edited = std::exchange(revision_, world.scene.revision()) != world.scene.revision();
  if (edited || std::abs(shift.x) + std::abs(shift.y) > kSide - 2 * kReach) {
    drawStillShade(device, view, terrain, objects, {&kWhole, 1});
  } else if (shift != ivec2(0)) {
    drawStillShade(device, view, terrain, objects, scroll(shift));
  }

  gl::Pass pass(device, "occlusion", {&map_}, {gl::Blend::Max});
  if (std::min(differs_.size.x, differs_.size.y) > 0) map_.copyFrom(still_, differs_, differs_.origin);
  const std::vector<Blob> all = blobs(world);
  Box covered;
  for (const Blob& blob : all) {
    const vec2 middle = vec2(blob.centreAndRadii) - centre_;
    const float reach = std::hypot(blob.centreAndRadii.z, blob.centreAndRadii.w);
    for (const float side : {-reach, reach}) covered.add(vec3(middle + side, 0) * (2 / kWidth));
  }
  differs_ = texelsOf(covered, ivec2(kSide));
  quads_.upload(all);
  pass.read("Occlusion", block_).use({"render/blob.vert", "render/blob.frag"}).drawQuads(quads_);
  return {{"uOcclusion", map_}, {"Occlusion", block_}};
}

std::array<gl::Rect, 4> Occlusion::scroll(ivec2 shift) {
  map_.copyFrom(still_, {glm::max(-shift, 0), kSide - glm::abs(shift)}, glm::max(shift, 0));
  still_.copyFrom(map_, kWhole, {0, 0});
  // Texels near the old edge or the new one now have other occluders within reach, so they are out of date too.
  const ivec2 edge = glm::abs(glm::sign(shift)) * kReach;
  const ivec2 low = edge + glm::max(shift, 0);
  const ivec2 high = edge + glm::max(-shift, 0);
  return {{{{0, 0}, {low.x, kSide}},
           {{0, 0}, {kSide, low.y}},
           {{kSide - high.x, 0}, {high.x, kSide}},
           {{0, kSide - high.y}, {kSide, high.y}}}};
}

void Occlusion::drawStillShade(gl::Device& device, const View& view, const gl::Inputs& terrain,
                               const StillObjects& objects, std::span<const gl::Rect> stale) {
  differs_ = kWhole;
  Box drawn;
  for (const int side : {0, 1}) {
    // Seen from above, +Z is down the picture, and from below it is up.
    const float up = side == 0 ? 1 : -1;
    mat4 clipFromWorld(0);
    clipFromWorld[0].x = 2 / kWidth;
    clipFromWorld[2].y = -up * 2 / kWidth;
    clipFromWorld[1].z = up / kHeightRange;
    clipFromWorld[3] = {vec2(-centre_.x, up * centre_.y) * 2.0F / kWidth, 0.5F - up * middleHeight_ / kHeightRange, 1};
    const View plan = view.through(clipFromWorld);
    plan.makeCurrent(device);
    gl::fit(depths_[side], "occlusion depth", ivec2(kSide), gl::Format::Depth32F);
    gl::Pass pass(device, "still occlusion", {.depth = &depths_[side], .clearDepth = true});
    drawn = objects(pass, plan, kWidth / kSide);
  }
  for (const gl::Rect& rect : stale) still_.fill(rect, vec4(0));
  if (drawn.empty()) return;
  const gl::Rect objectTexels = texelsOf(drawn, ivec2(kSide));
  gl::Pass pass(device, "still occlusion");
  pass.read(terrain).read({{"Occlusion", block_}, {"uFromAbove", depths_[0]}, {"uFromBelow", depths_[1]}});
  pass.write("uResult", still_)
      .use({"render/occlusion.comp"}, {{"LEVEL", hasLevel_}})
      .set("uHeightRange", kHeightRange)
      .set("uMiddleHeight", middleHeight_);
  for (const gl::Rect& rect : stale) {
    const ivec2 first = glm::max(rect.origin, objectTexels.origin - kReach);
    const ivec2 end = glm::min(rect.origin + rect.size, objectTexels.origin + objectTexels.size + kReach);
    gl::dispatchOver(pass, {first, glm::max(end - first, 0)});
  }
}

std::vector<Occlusion::Blob> Occlusion::blobs(const SceneState& world) {
  std::vector<Blob> blobs;
  for (const scene::Object* moving : moving_.in(world.scene)) {
    const scene::Object& object = *moving;
    // A ball's box swells and shrinks as it rolls, so the blob takes the sides of its mesh.
    const mat4& placed = object.transform;
    const vec3 half = object.sides() / 2.0F;
    const vec3 middle = transformPoint(placed, object.mesh().bounds.centre());
    const float ground = world.scene.levelSnow().topAt(xz(middle)).value_or(world.scene.terrain().height(xz(middle)));
    if (hasLevel_ && ground > middle.y + half.y) continue;  // The map holds the deck or the roof above it.
    const float gap = std::max(middle.y - half.y - ground, 0.0F);
    const float girth = std::min({half.x, half.y, half.z}) + 1e-3F;
    const vec2 heading = headingVector(headingOf(xz(vec3(placed[2]))));
    blobs.push_back({{xz(middle), xz(half) + 1.2F * girth + gap}, {heading, 0.6F * girth / (girth + 2 * gap), 0}});
  }
  for (const WetPrint& print : wet_) {
    const auto dried = static_cast<float>((world.seconds - print.seconds) / kDryingSeconds);
    blobs.push_back({{print.at, vec2(0.36F)}, {0, 1, 0, print.strength * (1 - dried * dried)}});
  }
  return blobs;
}

}  // namespace thaw::render
