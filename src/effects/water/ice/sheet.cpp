#include "effects/water/ice/sheet.hpp"

#include <algorithm>

namespace thaw::water {
namespace {
namespace shared {

using glm::clamp;
using glm::smoothstep;
using std::sqrt;

#include "effects/water/ice/sheet.glsl"

}  // namespace shared

constexpr double kSecondsInDay = 86400;
/// How many times the open ice's loss the shore, and a fast current, each add to it.
constexpr float kShoreMelt = 1.5F;
constexpr float kCurrentMelt = 6;

}  // namespace

const float kIceDensity = shared::kIceDensity;
const float kFreeboard = shared::kFreeboard;
const float kIceBearsSnowAt = shared::kIceBearsSnowAt;

Exposure Exposure::of(float temperature, float sun, float growth, double seconds) {
  constexpr double kMeltInShade = 0.005;  // Metres for each °C·day. Full sun doubles it.
  const double days = seconds / kSecondsInDay;
  const double metres = growth / 100.0;
  return {metres * metres * std::max(-temperature, 0.0F) * days,
          kMeltInShade * (1 + sun) * std::max(temperature, 0.0F) * days, days};
}

Exposure Exposure::under(float snow) const {
  // Under snow, Stefan's coefficient for a lake falls from 2.7 to 2.
  constexpr double kFrostUnderSnow = 2.0 * 2.0 / (2.7 * 2.7);
  constexpr double kMeltUnderSnow = 0.4;
  constexpr double kCoveringSnow = 0.03;
  const double bare = std::exp(-std::max(snow, 0.0F) / kCoveringSnow);
  return {frost * glm::mix(kFrostUnderSnow, 1.0, bare), melt * glm::mix(kMeltUnderSnow, 1.0, bare), days};
}

Sheet Sheet::laid(float thickness) {
  constexpr float kGrownInADay = 0.06F;  // At -5 °C.
  if (thickness <= 0) return {};
  return {thickness, kThickestIce, 0, thickness * thickness / (kGrownInADay * kGrownInADay)};
}

void Sheet::weather(const Exposure& exposure, double& lost) {
  const double before = thickness + lost;
  const auto grown = [&](double from) { return std::sqrt(from * from + exposure.frost); };
  const double after = std::min(grown(before) - exposure.melt, double{kThickestIce});
  if (after <= 0) {
    *this = {};
    lost = 0;
    return;
  }
  if (exposure.frost > 0 && moat > before) {
    // The open moat closes in as much frost as a pond does.
    const double closed = exposure.frost / (shared::kLatestOnset * shared::kLatestOnset) * moat;
    moat = static_cast<float>(std::max(moat - closed, before));
  } else if (exposure.frost > 0 && moat > 0) {
    moat = static_cast<float>(std::max(grown(before) - grown(before - moat), 0.0));
  }
  moat += kShoreMelt * static_cast<float>(exposure.melt);
  thickness = static_cast<float>(after);
  lost = after - thickness;
  peak = std::max(peak, thickness);
  age += static_cast<float>(exposure.days);
}

float Sheet::at(float depth) const { return thickness > 0 ? shared::sheetThickness(thickness, peak, moat, depth) : 0; }

bool Sheet::isCreeping() const { return peak < 2 * shared::kLatestOnset; }

float IceSpot::rush() const {
  constexpr vec2 kFreezingSpeeds{0.02F, 0.6F};  // Metres a second.
  return speed <= kFreezingSpeeds.x ? 0 : glm::smoothstep(kFreezingSpeeds.x, kFreezingSpeeds.y, speed);
}

void IceSpot::weather(const Exposure& exposure, float& thickness, float& chill) const {
  constexpr float kOnsetInRush = 0.12F;
  const float running = rush();
  if (exposure.frost > 0) {
    const float onset = shared::onsetAtDepth(depth) * (1 - shelter) + kOnsetInRush * running;
    // With t the sheet's thickness, shareAfterOnset() gives h² = t² - onset⁴ / t². This solves that for t².
    const float late = onset * onset * onset * onset;
    const float square = thickness * thickness;
    if (thickness > 0) chill = (square + std::sqrt(square * square + 4 * late)) / 2;
    chill = std::min(chill + static_cast<float>(exposure.frost) * (1 - running), kThickestIce * kThickestIce);
    if (chill > onset * onset) thickness = std::sqrt(std::max(chill - late / chill, square));
  }
  if (exposure.melt > 0) {
    thickness -=
        static_cast<float>(exposure.melt) * (1 + kShoreMelt * shared::nearnessToShore(depth) + kCurrentMelt * running);
    chill = 0;
  }
  thickness = std::clamp(thickness, 0.0F, depth / shared::kIceDensity);
}

}  // namespace thaw::water
