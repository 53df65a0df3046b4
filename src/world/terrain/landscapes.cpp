#include "world/terrain/landscapes.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "world/terrain/dune_field.hpp"

namespace thaw::scene {
namespace {

using glm::smoothstep;

/// Nodes are 21 cm apart in the clearing, and beyond it about 1.5% of their distance from the origin.
constexpr GridLayout kLandscapeGrid{
    .half = vec2(10), .evenCells = ivec2(96), .borderCells = 336, .doubling = 14, .reach = 2048};
/// Level ground needs nodes only so that ponds can be dug into it.
constexpr GridLayout kLevelGrid{
    .half = vec2(768), .evenCells = ivec2(192), .borderCells = 32, .doubling = 256, .reach = 2048};

/// Rounded swells of the land, a few metres across.
float hummocks(vec2 point) {
  const vec2 p = vec2(0.87F * point.x + 0.5F * point.y, 0.87F * point.y - 0.5F * point.x) / vec2(4.2F, 7.5F);
  const float swell = noise(p, 11);
  return noise(p + vec2(0.45F * swell, 0), 11) + 0.3F * noise(p * 2.3F, 12);
}

float countryside(vec2 point, float mountainHeight) {
  const float distance = glm::length(point);
  float height = 0.45F;
  if (distance < 400) height += 0.4F * noise(point / 17.0F, 3);
  if (distance < 20) height += 0.17F * hummocks(point) * smoothstep(20.0F, 8.0F, distance);
  if (distance > 20) {
    const float swell = 0.55F + 0.6F * fractalNoise(point / 75.0F, 2, 5);
    height += (4 * smoothstep(20.0F, 75.0F, distance) + 15 * smoothstep(70.0F, 330.0F, distance)) * swell;
  }
  if (distance > 330 && mountainHeight > 0) {
    const float peaks = ridges(point / 720.0F + 3.0F) * (0.9F + 0.35F * noise(point / 900.0F, 9));
    height += mountainHeight * smoothstep(330.0F, 1500.0F, distance) * peaks * std::sqrt(peaks);
  }
  return height;
}

/// A beach that falls into the sea towards -Z, with dunes behind it.
float coast(vec2 point) {
  const float inland = point.y + 5 + 2.2F * noise(point / 19.0F, 21);
  const float behind = smoothstep(7.0F, 30.0F, inland);
  return 0.075F * std::min(inland, 20.0F) + 0.035F * hummocks(point) * smoothstep(0.0F, 5.0F, inland) +
         behind * (2.2F + 2.4F * fractalNoise(point / 16.0F, 2, 22));
}

/// The wind leaves the snow a little thinner in places.
float unevenCover(ivec2 /*node*/, vec2 point) {
  return glm::length(point) > 300 ? 1 : std::min(0.95F + 0.25F * noise(point / 6.0F, 7), 1.0F);
}

}  // namespace

float ridges(vec2 p) {
  float sum = 0;
  float weight = 0.55F;
  // Finer octaves have rounder crests, because the terrain's grid would draw sharp ones as steps.
  for (std::uint32_t octave = 0; octave < 4; ++octave) {
    const float rounding = 0.01F + 0.014F * static_cast<float>(octave * octave);
    const float crest = 1.03F - glm::length(vec2(noise(p, 40 + octave), rounding));
    sum += weight * crest * crest;
    weight *= 0.28F + 0.26F * crest;
    p = vec2(1.7F * p.x + 1.2F * p.y, 1.7F * p.y - 1.2F * p.x);
  }
  return sum;
}

HeightField fieldOf(Landscape landscape, std::optional<float> seabed) {
  constexpr float kValleyMountainHeight = 265;
  if (landscape <= Landscape::Flat) return {kLevelGrid, [&](ivec2, vec2) { return seabed.value_or(0); }};
  if (landscape == Landscape::Dunes && !seabed) return duneField();
  const auto heightOf = [&](ivec2, vec2 point) {
    const float height = landscape == Landscape::Dunes
                             ? coast(point)
                             : countryside(point, landscape == Landscape::Rolling ? 0 : kValleyMountainHeight);
    return std::max(height, seabed.value_or(height));
  };
  return {kLandscapeGrid, heightOf, unevenCover};
}

}  // namespace thaw::scene
