#include "render/ice/marks.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "render/ice/ice_map.hpp"
#include "world/water/ice.hpp"

namespace thaw::render {

std::vector<IceMarks::Piece> IceMarks::piecesOf(const scene::Scene& scene) {
  constexpr float kScratchHalfWidth = 0.006F;
  constexpr float kCrackHalfWidth = 0.005F;
  constexpr float kPiecesPerMetre = 7;
  constexpr int kMostPieces = 6;
  constexpr float kJaggedness = 0.3F;  // As a share of a piece's length.
  const scene::Ice& ice = iceOf(scene);
  std::vector<Piece> pieces;
  for (const water::IceMark& mark : ice.marks()) {
    const std::optional<water::IceSample> under = ice.fixedAt((mark.from + mark.to) / 2.0F);
    if (!under || mark.from == mark.to) continue;
    if (mark.kind == water::IceMark::Kind::Scratch) {
      pieces.push_back({{atHeight(mark.from, under->top), 0},
                        {atHeight(mark.to, under->top), kScratchHalfWidth},
                        {0, mark.strength, 0, 0}});
      continue;
    }
    const int count = std::clamp(static_cast<int>(glm::distance(mark.from, mark.to) * kPiecesPerMetre), 1, kMostPieces);
    const vec2 stride = (mark.to - mark.from) / static_cast<float>(count);
    const float strength = glm::mix(0.55F, 1.0F, mark.strength);
    const auto reachAt = [&](vec2 point) { return strength * (0.75F + 0.5F * noise(point * 4.3F, 71)); };
    vec2 from = mark.from;
    for (int i = 1; i <= count; ++i) {
      vec2 to = mark.from + stride * static_cast<float>(i);
      if (i < count) to += vec2(stride.y, -stride.x) * (kJaggedness * noise(to * 17.3F, 72));
      const vec4 end(atHeight(to, under->top), kCrackHalfWidth);
      pieces.push_back({{atHeight(from, under->top), 0}, end, {strength, 0.5F * strength, 0, 0}});
      pieces.push_back({{atHeight(from, under->top), under->thickness}, end, {strength, 0, reachAt(from), reachAt(to)}});
      from = to;
    }
  }
  return pieces;
}

const gl::Texture& IceMarks::draw(gl::Device& device, const scene::Scene& scene, ivec2 size) {
  const scene::Ice& ice = iceOf(scene);
  const std::pair revisions(ice.marksRevision(), ice.revision());
  if (std::exchange(revisions_, revisions) != revisions) pieces_.upload(piecesOf(scene));
  gl::fit(mask_, "ice marks", pieces_.count() > 0 ? size : ivec2(1), gl::Format::Rg16F);
  gl::Pass pass(device, "ice marks", {&mask_, nullptr, vec4(0)}, {gl::Blend::Max});
  if (pieces_.count() > 0)
    pass.read("uNoise", device.noise()).use({"render/ice/marks.vert", "render/ice/marks.frag"}).drawQuads(pieces_);
  return mask_;
}

}  // namespace thaw::render
