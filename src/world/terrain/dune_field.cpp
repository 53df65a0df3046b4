#include "world/terrain/dune_field.hpp"

#include "base/noise.hpp"
#include "world/terrain/landscapes.hpp"

namespace thaw::scene {
namespace {

/// Nodes are 62 cm apart in the middle 280 m, which keeps the crests sharp.
constexpr GridLayout kDuneGrid{
    .half = vec2(140), .evenCells = ivec2(448), .borderCells = 160, .doubling = 28, .reach = 2048};

/// Rows of dunes across the wind. Lengths are in metres.
struct DuneRows {
  vec2 downwind;
  float spacing;
  float height;
  float brink;  ///< How long the rounded part of a crest is.
  std::uint32_t seed;
};

struct Dune {
  float height;
  float inLee;  ///< Up to 1 in the middle of a slip face.
};

/// Each dune has a long, rounded back, and a short slip face in its lee. Its crest winds, and rises and falls.
Dune duneAt(const DuneRows& rows, vec2 point) {
  constexpr float kBackShare = 0.62F;
  constexpr float kBroadWinding = 0.42F;
  constexpr float kFineWinding = 0.085F;
  constexpr float kSaddle = 0.3F;
  const vec2 p =
      vec2(glm::dot(point, rows.downwind), point.x * rows.downwind.y - point.y * rows.downwind.x) / rows.spacing;
  const float phase = p.x + kBroadWinding * noise(p * vec2(0.4F, 0.55F), rows.seed) +
                      kFineWinding * noise(p * vec2(0.6F, 1.9F), rows.seed + 1);
  const float row = std::floor(phase);
  const float up = (phase - row) / kBackShare;
  const float down = (1 - phase + row) / (1 - kBackShare);
  // The back and the slip face both leave the trough level, and the lower of the two is the surface.
  const float back = up * up * (2.6F - 1.6F * std::min(up, 1.0F));
  const float face = down * down * (1.9F - 0.9F * std::min(down, 1.0F));
  const float rounding = rows.brink / rows.spacing / (1 - kBackShare);
  const float overlap = std::max(rounding - std::abs(back - face), 0.0F);
  const float profile = std::min(back, face) - overlap * overlap / (4 * rounding);
  const float along = 0.5F + 0.75F * noise({0.7F * p.y, 3.7F * row}, rows.seed + 2);
  return {rows.height * profile * glm::mix(kSaddle, 1.0F, glm::smoothstep(0.0F, 1.0F, along)),
          glm::smoothstep(0.6F, 1.0F, up) * glm::smoothstep(0.0F, 0.5F, down)};
}

/// Small dunes ride on the backs of larger ones. All grow with distance, so that each row shows above the last.
float heightOfDunes(vec2 point) {
  using glm::smoothstep;
  constexpr DuneRows kSmall{{-0.45F, 0.89F}, 14, 0.7F, 0.9F, 70};
  constexpr DuneRows kTall{{-0.78F, 0.63F}, 52, 7.6F, 1.2F, 74};
  constexpr DuneRows kGiant{{0.5F, 0.87F}, 300, 40, 10, 78};
  const float distance = glm::length(point);
  // Each fades out before the grid grows too coarse for it.
  const Dune giant = distance > 70 ? duneAt(kGiant, point) : Dune{};
  const Dune tall = distance < 600 ? duneAt(kTall, point) : Dune{};
  const Dune little = distance < 120 ? duneAt(kSmall, point) : Dune{};
  const float giantShare = smoothstep(70.0F, 520.0F, distance);
  const float tallShare = smoothstep(-25.0F, 45.0F, distance) * smoothstep(600.0F, 250.0F, distance);
  return giant.height * giantShare + tall.height * tallShare * (1 - giant.inLee * giantShare) +
         little.height * smoothstep(120.0F, 40.0F, distance) * (1 - tall.inLee);
}

}  // namespace

HeightField duneField() {
  constexpr float kOriginHeight = 0.45F;
  const float lift = kOriginHeight - heightOfDunes(vec2(0));
  return {kDuneGrid, [lift](ivec2, vec2 point) { return heightOfDunes(point) + lift; }};
}

}  // namespace thaw::scene
