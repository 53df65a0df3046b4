// Makes the meshes of a splash: the crown that its impact throws out, and the jet that its cavity throws up.
#include <algorithm>

#include "base/noise.hpp"
#include "render/splash/sheets.hpp"

namespace thaw::render {
namespace {

/// The height, from 0 to 1, of something thrown up, at a share of its flight.
float arcAt(float share) { return 4 * share * (1 - share); }

/// The streaks of a splash of any size look like those of one with this radius.
constexpr float kStreakRadius = 0.45F;

void addWall(Sheets& sheets, const Crown& crown, vec3 centre, float share) {
  constexpr float kFingersRound = 3.8F;
  const float footRadius = crown.radius * (0.8F + 0.9F * std::sqrt(share));
  const float flare = (0.25F * crown.radius + 0.75F * crown.height) * share + 0.2F * crown.radius;
  const float offset = hashUnit(crown.seed) * kNoisePeriod;
  sheets.revolve(7, 96, [&](float up, vec2 outward) {
    // Surface tension rounds the tips of the fingers, and the gaps between them.
    const float finger = std::tanh(2.5F * noise(outward * kFingersRound + 20.0F, crown.seed));
    const float lobe = noise(outward + 20.0F, crown.seed + 1);
    const float tall = 1 + 0.2F * lobe + (0.1F + 0.25F * share) * finger * up * up;
    const float height = crown.height * arcAt(share) * tall;
    // The wall rises from a low skirt, and curls outwards at its rim.
    const float skirt = 0.35F * crown.radius * std::pow(1 - up, 6.0F);
    const float radius = footRadius + skirt + flare * up * up * tall;
    const vec2 tangent(2 * flare * up - 2.1F * crown.radius * std::pow(1 - up, 5.0F), height + 1e-3F);
    return SheetVertex{.position = centre + atHeight(outward * radius, height * up),
                       .thickness = 0.06F * crown.radius * (1.2F - up),
                       .normal = glm::normalize(atHeight(outward * tangent.y, -tangent.x)),
                       .aeration = 0.3F + 0.5F * up * up + 0.2F * share,
                       .source = outward * kStreakRadius + offset,
                       .across = {outward.y, -outward.x},
                       .along = offset + 0.3F * share - 0.5F * up,
                       .tearing = 1.25F * share * share * (0.45F + 0.75F * up),
                       .toEdge = 0.35F * (1 - up) - 0.035F,
                       .opacity = std::min(8 * up, 1.0F) * std::min(8 * (1 - share), 1.0F)};
  });
}

void addJet(Sheets& sheets, const Crown& crown, vec3 centre, float share) {
  const float height = crown.jetHeight * arcAt(share);
  const float waist = crown.radius * (0.24F - 0.06F * share);
  const float offset = hashUnit(crown.seed + 2) * kNoisePeriod;
  const vec2 lean = headingVector(offset) * 0.04F + crown.jetLean();
  const auto radiusAt = [&](float up) {
    const float foot = 0.8F * crown.radius * std::pow(std::max(1 - up, 0.0F), 5.0F);
    const float beads = 1 + 0.55F * share * up * std::sin(17 * up - 1.2F);
    return (foot + waist * beads * (1.15F - 0.45F * up)) * std::sqrt(std::clamp(14 * (1 - up), 0.0F, 1.0F));
  };
  sheets.revolve(28, 14, [&](float up, vec2 outward) {
    constexpr float kStep = 0.02F;
    const float radius = radiusAt(up);
    const float rough = 1 + 0.4F * noise(outward * 1.3F + vec2(20, 20 + 5 * up), crown.seed);
    const vec2 tangent(radiusAt(up + kStep) - radiusAt(up - kStep), 2 * kStep * height + 1e-4F);
    return SheetVertex{
        .position = centre + atHeight(outward * (radius * rough) + lean * (up * up * height), height * up),
        .thickness = radius,
        .normal = glm::normalize(atHeight(outward * tangent.y, -tangent.x)),
        .aeration = 0.5F + 0.35F * up,
        .source = outward * (0.3F * kStreakRadius) + offset,
        .across = {outward.y, -outward.x},
        .along = offset - 0.7F * up,
        .tearing = 0.6F * share * share,
        .toEdge = 1,
        .opacity = std::min(12 * up, 1.0F) * std::min(5 * arcAt(share), 1.0F)};
  });
}

}  // namespace

void addCrown(Sheets& sheets, const Crown& crown, double seconds) {
  const auto age = static_cast<float>(seconds - crown.start);
  const vec3 centre = crown.at + atHeight(crown.drift * age, 0);
  const float jetAge = age - crown.jetDelay();
  if (crown.jetAside && jetAge > 0 && jetAge < crown.jetSeconds())
    addJet(sheets, crown, centre + atHeight(*crown.jetAside, 0), jetAge / crown.jetSeconds());
  if (age > 0 && age < crown.seconds()) addWall(sheets, crown, centre, age / crown.seconds());
}

}  // namespace thaw::render
