#include "effects/snow/dab.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

struct Placing {
  vec2 at;
  float heading;
  float scale;
  float gain;      ///< Multiplies the mold's texels.
  float strength;  ///< Of its deepest point.
};

Dab place(const Mold& mold, const Placing& placing, const FieldParams& params) {
  const vec2 ahead = headingVector(placing.heading);
  const vec2 left(ahead.y, -ahead.x);
  const auto onGround = [&](vec2 local) { return placing.at + (left * local.x + ahead * local.y) * placing.scale; };
  // A wall's width is fixed in the mold, so its slope on the ground follows the scale and the gain.
  const float slope = mold.slope * placing.gain / placing.scale;
  const float outside = placing.strength / slope + params.bermReach(placing.strength) * std::min(placing.scale, 1.0F);
  // The capsule round its core, along the longer side.
  const bool wide = mold.core.x > mold.core.y;
  const vec2 spine = wide ? vec2(mold.core.x, 0) : vec2(0, mold.core.y);
  const float radius = (wide ? mold.core.y : mold.core.x) * placing.scale + outside;
  return {Dab::Kind::Mold,
          onGround(mold.coreCentre - spine),
          onGround(mold.coreCentre + spine),
          radius,
          placing.strength,
          {onGround(mold.centre), ahead / placing.scale},
          {placing.gain, placing.strength, slope, std::min(placing.scale, 1.0F)},
          {0, 0, 1, 0},
          &mold};
}

}  // namespace

Dab Dab::line(const scene::Line& line, const FieldParams& params) {
  const bool smooths = line.strength < 0;
  const float strength = std::abs(line.strength);
  return {smooths ? Kind::Smooth : Kind::Line,
          line.from,
          line.to,
          line.radius + (smooths ? 0 : params.bermReach(strength)),
          strength,
          {line.from, line.to},
          {line.radius, strength, params.wallSlope(), 1}};
}

Dab Dab::stamp(const scene::Stamp& stamp, const Mold& mold, const FieldParams& params) {
  return place(
      mold, {stamp.at, glm::radians(stamp.angle), stamp.radius / Molds::kBrushRadius, stamp.strength, stamp.strength},
      params);
}

void Dab::sweep(const scene::Press& press, const Mold& mold, float share, const FieldParams& params,
                std::vector<Dab>& dabs) {
  constexpr float kMostSamples = 8;
  constexpr float kMostDabs = 64;
  // Near enough together that the scallops between them are well under a texel deep.
  const float spacing =
      std::max(params.texelSize, 0.35F * std::sqrt(std::min(mold.core.x, mold.core.y) * params.texelSize));
  const float samples = std::max(std::ceil(glm::length(press.travel) / spacing - 0.01F), 1.0F);
  const float count = std::min(std::ceil(samples / kMostSamples), kMostDabs);
  const float each = std::min(std::ceil(samples / count), kMostSamples);
  const vec2 hop = press.travel / (count * each);
  for (int back = 0; back < static_cast<int>(count); ++back) {
    const vec2 at = press.at - hop * (static_cast<float>(back) * each);
    Dab dab = place(mold, {at, press.heading, 1, share, press.strength * share}, params);
    const vec2 halfSweep = hop * (each - 1) / 2.0F;
    dab.from -= halfSweep;
    dab.to -= halfSweep;
    dab.reach += glm::length(halfSweep);
    dab.c = {hop, each, 0};
    dabs.push_back(dab);
  }
}

}  // namespace thaw::snow
