#include "effects/snow/marks.hpp"

#include <algorithm>

#include "effects/snow/constants.hpp"

namespace thaw::snow {
namespace {

/// The strength that an imprint's walls lose for each metre of ground. They scale with the mark's size and strength.
float slopeOnGround(const Mark& mark, const FieldParams& params) {
  return mark.imprint->wallSlope(params) * mark.strength / mark.imprint->deepest() / mark.size;
}

/// How far beyond its line, or beyond the core of its imprint, a mark changes the surface.
float reachOf(const Mark& mark, const FieldParams& params) {
  if (mark.kind == Mark::Kind::Smooth) return mark.size;
  if (mark.kind == Mark::Kind::Line) return mark.size + params.bermReach(mark.strength);
  return mark.strength / slopeOnGround(mark, params) + params.bermReach(mark.strength) * std::min(mark.size, 1.0F);
}

/// An imprint at one place, not yet swept.
Brush placeImprint(const Mark& mark, vec2 at, float heading, const FieldParams& params) {
  const Imprint& imprint = *mark.imprint;
  const vec2 ahead = headingVector(heading);
  const vec2 left(ahead.y, -ahead.x);
  const auto onGround = [&](vec2 local) { return at + (left * local.x + ahead * local.y) * mark.size; };
  // The capsule round the core lies along its longer side.
  const vec2 core = imprint.core();
  const vec2 spine = core.x > core.y ? vec2(core.x, 0) : vec2(0, core.y);
  return {&mark,
          onGround(imprint.coreCentre() - spine),
          onGround(imprint.coreCentre() + spine),
          std::min(core.x, core.y) * mark.size + reachOf(mark, params),
          {at, ahead / mark.size},
          {mark.strength / imprint.deepest(), mark.strength, slopeOnGround(mark, params), std::min(mark.size, 1.0F)}};
}

void sweepImprint(const Mark& mark, const FieldParams& params, std::vector<Brush>& brushes) {
  constexpr float kMostBrushes = 64;
  // The samples lie near enough together that the scallops between them are well under a texel deep.
  const vec2 core = mark.imprint->core();
  const float spacing = std::max(params.texelSize, 0.35F * std::sqrt(std::min(core.x, core.y) * params.texelSize));
  const vec2 travel = mark.to - mark.from;
  const float samples = std::max(std::ceil(glm::length(travel) / spacing - 0.01F), 1.0F);
  const float count = std::min(std::ceil(samples / kMostSweepSamples), kMostBrushes);
  const float each = std::min(std::ceil(samples / count), kMostSweepSamples);
  const vec2 hop = travel / (count * each);
  const vec2 halfSweep = hop * (each - 1) / 2.0F;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const float back = static_cast<float>(i) / count;
    Brush brush = placeImprint(mark, mark.to - travel * back, mark.heading - mark.turn * back, params);
    brush.from -= halfSweep;
    brush.to -= halfSweep;
    brush.reach += glm::length(halfSweep) + std::abs(mark.turn) * glm::length(core);
    brush.sweep = {hop, each, mark.turn / (count * each)};
    brushes.push_back(brush);
  }
}

}  // namespace

Region Mark::bounds(const FieldParams& params) const {
  float reach = reachOf(*this, params);
  if (imprint) {
    // A brush's capsule runs the whole length of the core, and its round ends stand out past that.
    reach += (glm::length(imprint->coreCentre()) + imprint->core().x + imprint->core().y) * size;
  }
  return {glm::min(from, to) - reach, glm::max(from, to) + reach};
}

void Brush::of(const Mark& mark, const FieldParams& params, std::vector<Brush>& brushes) {
  if (mark.kind == Mark::Kind::Imprint) return sweepImprint(mark, params, brushes);
  brushes.push_back({&mark,
                     mark.from,
                     mark.to,
                     reachOf(mark, params),
                     {mark.from, mark.to},
                     {mark.size, mark.strength, params.wallSlope(), 1}});
}

}  // namespace thaw::snow
