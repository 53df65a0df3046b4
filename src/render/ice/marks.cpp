#include "render/ice/marks.hpp"

#include <algorithm>
#include <map>

#include "base/noise.hpp"
#include "render/ice/ice_map.hpp"
#include "world/water/ice.hpp"

namespace thaw::render {

std::vector<IceMarks::Piece> IceMarks::piecesOf(const scene::Scene& scene) {
  constexpr float kScratchHalfWidth = 0.006F;
  constexpr float kCrackHalfWidth = 0.005F;
  constexpr float kPiecesPerMetre = 7;
  constexpr int kMostPieces = 6;
  constexpr float kJaggedness = 0.45F;  // As a share of a piece's length.
  const scene::Ice& ice = iceOf(scene);
  // A crack is as open at the end of one stretch as the next is at its start, so it closes to a point at its tip.
  std::map<std::pair<float, float>, float> startsAt;
  for (const water::IceMark& mark : ice.marks()) {
    float& strongest = startsAt[{mark.from.x, mark.from.y}];
    if (mark.kind == water::IceMark::Kind::Crack) strongest = std::max(strongest, mark.strength);
  }
  std::vector<Piece> pieces;
  for (const water::IceMark& mark : ice.marks()) {
    const std::optional<water::IceSample> under = ice.fixedAt((mark.from + mark.to) / 2.0F);
    if (!under || mark.from == mark.to) continue;
    if (mark.kind == water::IceMark::Kind::Scratch) {
      pieces.push_back({{atHeight(mark.from, under->top), 0},
                        {atHeight(mark.to, under->top), kScratchHalfWidth},
                        {0, mark.strength, 1, 1}});
      continue;
    }
    const int count = std::clamp(static_cast<int>(glm::distance(mark.from, mark.to) * kPiecesPerMetre), 1, kMostPieces);
    const vec2 stride = (mark.to - mark.from) / static_cast<float>(count);
    const float strength = glm::mix(0.55F, 1.0F, mark.strength);
    const vec2 opened(startsAt[{mark.from.x, mark.from.y}], startsAt[{mark.to.x, mark.to.y}]);
    const auto reachAt = [&](vec2 point, int corner) {
      const float along = static_cast<float>(corner) / static_cast<float>(count);
      return glm::mix(opened.x, opened.y, along) * (0.85F + 0.6F * noise(point * 4.3F, 71));
    };
    vec2 from = mark.from;
    for (int i = 1; i <= count; ++i) {
      vec2 to = mark.from + stride * static_cast<float>(i);
      if (i < count) to += vec2(stride.y, -stride.x) * (kJaggedness * noise(to * 17.3F, 72));
      const vec4 end(atHeight(to, under->top), kCrackHalfWidth);
      const vec2 reaches = glm::max(vec2(reachAt(from, i - 1), reachAt(to, i)), 0.0F);
      pieces.push_back({{atHeight(from, under->top), 0}, end, {strength, strength, reaches}});
      pieces.push_back({{atHeight(from, under->top), under->thickness}, end, {strength, 0, reaches}});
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
