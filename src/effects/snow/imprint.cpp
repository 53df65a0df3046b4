#include "effects/snow/imprint.hpp"

#include <algorithm>

#include "effects/snow/constants.hpp"

namespace thaw::snow {
namespace {

constexpr float kPackedOne = 65535;
constexpr float kMostContactTexels = 448;

gl::Texture contactTexture(ivec2 size) {
  return {"snow contact", size, gl::Format::R16F, gl::Filter::Linear, gl::Wrap::Zero};
}

}  // namespace

std::shared_ptr<Imprint> Imprint::ofImage(const FloatImage& depths) {
  auto imprint = std::make_shared<Imprint>();
  imprint->isImage_ = true;
  imprint->corner_ = vec2(-kImageRadius);
  imprint->texel_ = 2 * kImageRadius / vec2(depths.size);
  imprint->packed_.size = depths.size;
  Box core;
  for (int row = 0; row < depths.size.y; ++row) {
    for (int column = 0; column < depths.size.x; ++column) {
      const float depth = std::clamp(depths.at(depths.size.x - 1 - column, depths.size.y - 1 - row), 0.0F, 1.0F);
      imprint->packed_.values.push_back(static_cast<std::uint16_t>(std::lround(depth * kPackedOne)));
      if (depth > kFaintestContact) core.add(vec3(imprint->corner_ + (vec2(column, row) + 0.5F) * imprint->texel_, 0));
    }
  }
  if (core.empty()) core.add(vec3(0));
  imprint->coreCentre_ = core.centre();
  imprint->core_ = core.size() / 2.0F;
  return imprint;
}

std::shared_ptr<Imprint> Imprint::ofMesh(gl::Device& device, const Underside& mesh, float texel) {
  auto imprint = std::make_shared<Imprint>();
  imprint->deepest_ = mesh.strength;
  imprint->coreCentre_ = xz(mesh.bounds.centre());
  imprint->core_ = xz(mesh.bounds.size()) / 2.0F;
  imprint->texel_ = glm::max(vec2(texel), 2.0F * imprint->core_ / kMostContactTexels);
  const vec2 size = glm::ceil(2.0F * imprint->core_ / imprint->texel_ - 0.01F) + 2.0F;
  const vec2 halfSize = size * imprint->texel_ / 2.0F;
  imprint->corner_ = imprint->coreCentre_ - halfSize;
  imprint->contact_ = contactTexture(size);
  gl::Pass pass(device, "snow contact capture", {&imprint->contact_, nullptr, vec4(0)}, {gl::Blend::Max});
  pass.use({"effects/snow/capture.vert", "effects/snow/capture.frag"})
      .set("uStance", mesh.stance)
      .set("uArea", vec4(imprint->coreCentre_, halfSize))
      .set("uStrength", mesh.strength)
      .set("uHeight", mesh.height);
  mesh.draw(pass);
  return imprint;
}

std::shared_ptr<Imprint> Imprint::ofMany(gl::Device& device, std::span<const Placed> parts, vec2 at) {
  // Each part's texture as a parallelogram: a corner, and its two sides.
  std::vector<std::pair<vec2, vec4>> quads;
  Box bounds;
  for (const Placed& part : parts) {
    const vec2 size = vec2(part.imprint->contact().size()) * part.imprint->texel_;
    const vec2 ahead = headingVector(part.heading);
    const vec2 left(ahead.y, -ahead.x);
    const vec2 corner = part.at - at + left * part.imprint->corner_.x + ahead * part.imprint->corner_.y;
    quads.emplace_back(corner, vec4(left * size.x, ahead * size.y));
    for (const vec2 far : {vec2(0), vec2(size.x, 0), vec2(0, size.y), size})
      bounds.add(vec3(corner + left * far.x + ahead * far.y, 0));
  }
  auto whole = std::make_shared<Imprint>();
  const Imprint& last = *parts.back().imprint;
  whole->deepest_ = last.deepest_;
  whole->texel_ = vec2(std::max(last.texel_.x, last.texel_.y));
  // On the ground's own grid of texels, so that gathering the result again does not blur it.
  whole->corner_ = glm::floor(vec2(bounds.min) / whole->texel_) * whole->texel_;
  const vec2 size = glm::ceil((vec2(bounds.max) - whole->corner_) / whole->texel_);
  whole->contact_ = contactTexture(size);
  {
    gl::Pass pass(device, "snow contact gathering", {&whole->contact_, nullptr, vec4(0)}, {gl::Blend::Max});
    pass.use({"effects/snow/gather.vert", "effects/snow/gather.frag"}).set("uTargetMetres", size * whole->texel_);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      pass.set("uCorner", quads[i].first - whole->corner_).set("uSides", quads[i].second);
      pass.read("uContact", parts[i].imprint->contact_).drawVertices(6);
    }
  }
  whole->pack();
  whole->core_ = vec2(whole->packed_.size) * whole->texel_ / 2.0F;
  whole->coreCentre_ = whole->corner_ + whole->core_;
  return whole;
}

void Imprint::pack() {
  dropWalls();
  const gl::Texture contact = std::exchange(contact_, {});
  if (!packed_.values.empty()) return;
  const FloatImage all{contact.size(), 1, contact.read()};
  ivec2 first = all.size - 1;
  ivec2 last(0);
  for (int y = 0; y < all.size.y; ++y) {
    for (int x = 0; x < all.size.x; ++x) {
      if (all.at(x, y) <= kFaintestContact) continue;
      first = glm::min(first, {x, y});
      last = glm::max(last, {x, y});
    }
  }
  first = glm::min(first, last);
  corner_ += vec2(first) * texel_;
  packed_.size = last - first + 1;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x)
      packed_.values.push_back(
          static_cast<std::uint16_t>(std::lround(std::clamp(all.at(x, y), 0.0F, 1.0F) * kPackedOne)));
  }
}

const gl::Texture& Imprint::contact() {
  if (contact_) return contact_;
  std::vector<float> texels(packed_.values.size());
  std::ranges::transform(packed_.values, texels.begin(), [](float value) { return value / kPackedOne; });
  contact_ = contactTexture(packed_.size);
  contact_.upload(texels.data());
  return contact_;
}

float Imprint::wallSlope(const FieldParams& params) const {
  return params.wallSlope() / (isImage_ ? kImageStrength : 1);
}

const Imprint::Walls& Imprint::walls(gl::Device& device, const FieldParams& params) {
  const float strength = isImage_ ? kImageStrength : deepest_;
  const float reach = strength / params.wallSlope() + params.bermReach(strength) + kSpareWall;
  const vec2 wanted(wallSlope(params), reach);
  if (std::exchange(wallsMadeFor_, wanted) == wanted && walls_.texture) return walls_;

  const vec2 stride = glm::ceil(reach / texel_ / kMostWallTexels);
  const vec2 texel = texel_ * stride;
  const ivec2 inner(glm::ceil(vec2(contact().size()) / stride));
  const ivec2 border(glm::ceil(reach / texel));
  const ivec2 size = inner + 2 * border;
  walls_ = {gl::Texture("snow walls", size, gl::Format::R16F), corner_ + vec2(inner) * texel / 2.0F,
            vec2(size) * texel / 2.0F};
  const gl::Texture rows("snow wall rows", {size.x, inner.y}, gl::Format::Rg16F, gl::Filter::Point);
  for (const int axis : {0, 1}) {
    gl::Pass(device, "snow walls", {axis == 0 ? &rows : &walls_.texture})
        .useFullScreen("effects/snow/slump.frag", {{"COLUMNS", axis}})
        .read("uSource", axis == 0 ? contact_ : rows)
        .set("uStride", axis == 0 ? ivec2(stride) : ivec2(1))
        .set("uLength", inner[axis])
        .set("uBorder", border[axis])
        .set("uDropPerTexel", wanted.x * texel[axis])
        .drawFullScreen();
  }
  return walls_;
}

}  // namespace thaw::snow
