#include "world/terrain/landform.hpp"

#include <algorithm>

#include "base/noise.hpp"

namespace thaw::scene {
namespace {

using glm::smoothstep;

/// The height of the snowdrifts: rounded swells with a sharper lee side, a few metres across.
float drifts(vec2 point) {
  const vec2 p = vec2(0.87F * point.x + 0.5F * point.y, 0.87F * point.y - 0.5F * point.x) / vec2(4.2F, 7.5F);
  const float swell = noise(p, 11);
  return noise(p + vec2(0.45F * swell, 0), 11) + 0.3F * noise(p * 2.3F, 12);
}

/// Ridged noise from 0 to 1, with sharp crests.
float ridges(vec2 p) {
  float sum = 0;
  float weight = 0.55F;
  // Finer octaves have rounder crests, because the terrain's grid would draw sharp ones as steps.
  for (std::uint32_t octave = 0; octave < 4; ++octave) {
    const float crest = 1.03F - std::hypot(noise(p, 40 + octave), 0.01F + 0.014F * static_cast<float>(octave * octave));
    sum += weight * crest * crest;
    weight *= 0.28F + 0.26F * crest;
    p = vec2(1.7F * p.x + 1.2F * p.y, 1.7F * p.y - 1.2F * p.x);
  }
  return sum;
}

float countryside(vec2 point, float mountainHeight) {
  const float distance = glm::length(point);
  float height = 0.45F;
  if (distance < 400) height += 0.4F * noise(point / 17.0F, 3);
  if (distance < 120) {
    // Beyond the clearing, drifts bend and come in fields, with smooth snow between.
    const float outside = smoothstep(14.0F, 30.0F, distance);
    const vec2 bend = vec2(noise(point / 23.0F, 13), noise(point / 31.0F, 14)) * (7 * outside);
    const float share = glm::mix(1.0F, 1.2F * smoothstep(-0.25F, 0.55F, noise(point / 27.0F, 15)), outside);
    height += 0.17F * drifts(point + bend) * share * smoothstep(120.0F, 60.0F, distance);
  }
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
float dunes(vec2 point) {
  const float inland = point.y + 5 + 2.2F * noise(point / 19.0F, 21);
  const float behind = smoothstep(7.0F, 30.0F, inland);
  return 0.075F * std::min(inland, 20.0F) + 0.035F * drifts(point) * smoothstep(0.0F, 5.0F, inland) +
         behind * (2.2F + 2.4F * fractalNoise(point / 16.0F, 2, 22));
}

/// How far above its level a pond's bank has risen, `shore` metres from the water.
float bankRise(float shore) { return 0.34F * (1 - std::exp(-shore / 0.9F)); }

/// The bank is wider for a large pond, and far from the origin, where the terrain's grid is coarse.
float bankWidth(const WaterBody& pond) {
  const float radius = std::max(pond.size.x, pond.size.y) / 2;
  return 0.25F + 0.02F * radius + 0.015F * (glm::length(pond.centre) + radius);
}

/// Raises the ground again where a lower pond has cut into the bank of a higher one.
float withBanksWhole(float height, const std::vector<WaterBody>& water, vec2 point) {
  constexpr float kHighestRise = 0.15F;
  constexpr float kOuterSlope = 1.2F;
  constexpr float kFootWidth = 0.4F;
  float nearestShore = 1e9F;
  float whole = height;
  for (const WaterBody& pond : water) {
    if (pond.open) continue;
    const float shore = shoreDistance(pond, point);
    nearestShore = std::min(nearestShore, shore);
    if (shore <= 0) return height;
    const float rise = std::min(bankRise(shore), kHighestRise) - kOuterSlope * std::max(shore - bankWidth(pond), 0.0F);
    if (shore < 9) whole = std::max(whole, pond.level + rise);
  }
  return glm::mix(height, whole, smoothstep(0.0F, kFootWidth, nearestShore));
}

}  // namespace

bool withinBank(const WaterBody& pond, vec2 point) { return shoreDistance(pond, point) < bankWidth(pond); }

float shoreDistance(const WaterBody& pond, vec2 point) {
  const vec2 radii = pond.size / 2.0F;
  const vec2 local = (point - pond.centre) / radii;
  const float reach = glm::length(local);
  const float wobble = reach < 3 ? 0.13F * noise(local * 1.3F + 7.0F, 31) + 0.03F * noise(local * 4.5F, 32) : 0;
  return (reach - 1 + wobble * std::min(reach, 1.0F)) * std::min(radii.x, radii.y);
}

bool Landform::isLevel() const {
  return landscape == Landscape::None || (landscape == Landscape::Flat && std::ranges::all_of(water, &WaterBody::open));
}

vec2 Landform::heightAndCover(vec2 point) const {
  float height = 0;
  if (landscape == Landscape::Rolling) height = countryside(point, 0);
  if (landscape == Landscape::Valley) height = countryside(point, 265);
  if (landscape == Landscape::Dunes) height = dunes(point);
  const bool even = landscape <= Landscape::Flat || glm::length(point) > 300;
  float cover = even ? 1 : std::min(0.95F + 0.25F * noise(point / 6.0F, 7), 1.0F);

  float earlierShore = 1e9F;
  for (const WaterBody& body : water) {
    const float bed = body.level - body.depth;
    float apart = 0;
    float sunk = 0;  // How far a lower pond has cut the ground beneath this one's bank, which leaves it no wetter.
    if (body.open) {
      height = landscape <= Landscape::Flat ? bed : std::max(height, bed);
    } else {
      const float shore = shoreDistance(body, point);
      if (shore > 9) continue;
      const float radius = std::min(body.size.x, body.size.y) / 2;
      const float bank = body.level + bankRise(shore);
      const float inward = std::min(-shore / (0.8F * radius), 1.0F);
      const float basin =
          body.level - body.depth * glm::mix(inward * (2 - inward), smoothstep(0.0F, 1.0F, inward), 0.6F);
      const float dug = shore > 0 ? bank : basin + 0.1F * std::min(inward, 0.5F) * noise(point / 1.3F, 33);
      // The bank stays above the water for as far as the pond's surface is drawn.
      const float land = glm::mix(std::max(height, body.level + 0.2F), height, smoothstep(6.0F, 9.0F, shore));
      const float shaped = glm::mix(dug, land, smoothstep(0.2F, 4.5F, shore));
      // The nearer pond shapes the ground, so that a bank never fills an earlier pond.
      const float share = shore <= 0 ? 1 : smoothstep(0.0F, shore, earlierShore);
      height = earlierShore <= 0 && shore <= 0 ? std::min(height, shaped) : glm::mix(height, shaped, share);
      earlierShore = std::min(earlierShore, shore);
      if (shore > 0) sunk = std::max(std::min(bank, shaped) - height, 0.0F);
      apart = 2 * smoothstep(1.5F, 4.0F, shore);
    }
    cover = std::min(cover, std::max((height + sunk - body.level - 0.06F) / 0.2F + apart, -2.0F));
  }
  return {water.size() > 1 ? withBanksWhole(height, water, point) : height, cover};
}

float Landform::driftHeight(vec2 point, vec3 obstacle) {
  const float radius = obstacle.z;
  const float width = std::min(0.5F + radius, 2.0F);
  const float rise = smoothstep(radius + width, 0.6F * radius, glm::distance(point, vec2(obstacle)));
  return std::min(0.07F + 0.14F * radius, 0.26F) * rise * (0.9F + 0.6F * noise(point / (0.8F + radius), 35));
}

}  // namespace thaw::scene
