#include "render/sky/panorama_light.hpp"

#include <algorithm>

#include "base/color.hpp"
#include "io/radiance.hpp"

namespace thaw::render {
namespace {

/// The light is measured on a grid of about one degree, and the sun is first looked for on one of about six.
constexpr ivec2 kFineSkyGrid{384, 192};
constexpr ivec2 kCoarseSkyGrid{64, 32};

struct SkyCell {
  vec3 direction;
  float solidAngle;
  vec3 radiance;
};
using SkyCells = std::vector<SkyCell>;

/// render/panorama.glsl has the inverse of this mapping.
SkyCells skyCellsOf(const FloatImage& image) {
  SkyCells cells;
  const vec2 step = vec2(2 * kPi, kPi) / vec2(image.size);
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const vec2 angles = (vec2(x, y) + 0.5F) * step;
      cells.push_back({atHeight(headingVector(-angles.x) * std::sin(angles.y), std::cos(angles.y)),
                       step.x * step.y * std::sin(angles.y),
                       {image.at(x, y, 0), image.at(x, y, 1), image.at(x, y, 2)}});
    }
  }
  return cells;
}

/// The mean radiance, where `weightOf(direction)` says how much each direction counts. Below 0 is not at all.
vec3 meanRadiance(const SkyCells& cells, const auto& weightOf) {
  glm::dvec4 sum(0);
  for (const SkyCell& cell : cells)
    sum += vec4(cell.radiance, 1) * (std::max(static_cast<float>(weightOf(cell.direction)), 0.0F) * cell.solidAngle);
  return sum.w > 0 ? vec3(sum / sum.w) : vec3(0);
}

bool isWithin(float degrees, vec3 direction, vec3 axis) {
  return glm::dot(direction, axis) > std::cos(glm::radians(degrees));
}

/// The middle of the brightest part of the sky. Where white clouds are as bright as a clipped sun, it is in the largest
/// patch.
vec3 brightestDirection(const SkyCells& coarse) {
  constexpr float kSpread = 0.02F;  // One less the cosine of the angle at which a cell no longer counts.
  vec3 brightest(0, 1, 0);
  float most = 0;
  for (const SkyCell& cell : coarse) {
    if (cell.direction.y < 0) continue;
    const auto nearness = [&](vec3 direction) { return glm::dot(direction, cell.direction) - (1 - kSpread); };
    const float brightness = luminance(meanRadiance(coarse, nearness) + cell.radiance);
    if (brightness > most) brightest = cell.direction;
    most = std::max(most, brightness);
  }
  return brightest;
}

/// Moves the sun's light from the cells to `light`.
void takeOutSun(SkyCells& cells, vec3 roughly, Daylight& light) {
  constexpr float kSunDegrees = 12;
  constexpr float kSurroundingDegrees = 20;
  const vec3 surroundings = meanRadiance(cells, [&](vec3 direction) {
    return direction.y > 0 && isWithin(kSurroundingDegrees, direction, roughly) &&
           !isWithin(kSunDegrees, direction, roughly);
  });
  vec3 towards = roughly * 1e-9F;
  for (SkyCell& cell : cells) {
    if (!isWithin(kSunDegrees, cell.direction, roughly)) continue;
    const vec3 excess = glm::max(cell.radiance - surroundings, 0.0F);
    cell.radiance -= excess;
    // A matte white surface that faces a source shows its irradiance over pi.
    light.sun += excess * cell.solidAngle / kPi;
    towards += cell.direction * luminance(excess) * cell.solidAngle;
  }
  // Shadows need a sun that is above the horizon.
  const float elevation = std::max(std::atan2(towards.y, glm::length(xz(towards))), glm::radians(1.0F));
  light.sunDirection = atHeight(headingVector(headingOf(xz(towards))) * std::cos(elevation), std::sin(elevation));
}

/// An ordinary image clips its sun to white, and so holds almost none of its light. A white spot that stands out from
/// the sky gets back the strength that a real sun has beside such a sky.
vec3 clippedSun(const SkyCells& cells, const Daylight& light) {
  constexpr float kSunOverSky = 3.5F;
  constexpr float kSpotDegrees = 2;
  constexpr vec3 kWarmWhite{1.15F, 1, 0.72F};
  const vec3 spot =
      meanRadiance(cells, [&](vec3 direction) { return isWithin(kSpotDegrees, direction, light.sunDirection); });
  const float sky = std::max(luminance(light.skyAmbient), 1e-6F);
  const float likelihood =
      glm::smoothstep(0.6F, 0.85F, luminance(spot)) * glm::smoothstep(1.4F, 2.2F, luminance(spot) / sky);
  return spot * kWarmWhite * (kSunOverSky * sky * likelihood);
}

}  // namespace

Daylight measurePanorama(const FloatImage& image) {
  constexpr float kHorizonTop = 0.17F;  // These two are sines of the elevation.
  constexpr float kZenithFoot = 0.6F;
  constexpr float kGlowDegrees = 35;
  constexpr float kNearAir = 0.85F;
  const FloatImage fine = io::shrunk(image, kFineSkyGrid);
  SkyCells cells = skyCellsOf(fine);
  Daylight light{.nearAirTint = vec3(kNearAir)};
  takeOutSun(cells, brightestDirection(skyCellsOf(io::shrunk(fine, kCoarseSkyGrid))), light);

  // By Lambert's law, each direction lights a level surface by the cosine of its angle to the normal.
  light.skyAmbient = meanRadiance(cells, [](vec3 direction) { return direction.y; });
  light.groundAmbient = meanRadiance(cells, [](vec3 direction) { return -direction.y; });
  light.zenith = meanRadiance(cells, [&](vec3 direction) { return direction.y > kZenithFoot; });
  const auto isLow = [&](vec3 direction) { return direction.y > 0 && direction.y < kHorizonTop; };
  const vec3 underSun = atHeight(headingVector(headingOf(xz(light.sunDirection))), 0);
  light.horizon = meanRadiance(
      cells, [&](vec3 direction) { return isLow(direction) && !isWithin(kGlowDegrees, direction, underSun); });
  light.glow = meanRadiance(
      cells, [&](vec3 direction) { return isLow(direction) && isWithin(kGlowDegrees, direction, underSun); });
  if (std::ranges::max(image.values) <= 1) light.sun += clippedSun(skyCellsOf(fine), light);
  return light;
}

}  // namespace thaw::render
