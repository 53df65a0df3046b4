#include "effects/snow/melt/rates.hpp"

#include <algorithm>
#include <utility>

#include "base/noise.hpp"
#include "base/parallel.hpp"
#include "effects/snow/melt/ruts.hpp"

namespace thaw::snow {
namespace {

constexpr int kRateTexels = MeltRates::kSide * MeltRates::kSide;
/// Snow that never sees the sun melts at this share of the rate.
constexpr float kRateInShade = 0.5F;
/// Snow under a full press is dirty and wet, and melts this much faster.
constexpr float kWearOfFullPress = 1.5F;

/// Adds `weight` to the nodes that are in shadow. The shadow's height is carried from line to line, away from the sun.
void addShadow(const MeltRates::Skyline& skyline, vec3 sun, float weight, std::vector<float>& shade) {
  constexpr int kSide = MeltRates::kShadeSide;
  constexpr float kPenumbra = 0.5F;  // Metres.
  const vec2 away = -xz(sun);
  const int axis = std::abs(away.x) > std::abs(away.y) ? 0 : 1;
  const float along = std::max(std::abs(away[axis]), 1e-3F);
  const float skew = away[1 - axis] / along;
  const float fall = MeltRates::kShadeCell * sun.y / along;
  std::vector<float> shadow(kSide, -1e6F);
  std::vector<float> next(kSide);
  for (int line = 0; line < kSide; ++line) {
    const int place = away[axis] < 0 ? kSide - 1 - line : line;
    for (int across = 0; across < kSide; ++across) {
      const int index = axis == 0 ? across * kSide + place : place * kSide + across;
      const int beside = std::clamp(across + (skew > 0 ? -1 : 1), 0, kSide - 1);
      const float height = glm::mix(shadow[across], shadow[beside], std::abs(skew)) - fall;
      shade[index] += weight * glm::smoothstep(0.0F, kPenumbra, height - skyline.grounds[index]);
      next[across] = std::max(height, skyline.tops[index]);
    }
    shadow.swap(next);
  }
}

/// Soil, stones and old grass do not all warm alike. Each noise repeats with the map.
float unevennessAt(ivec2 texel) {
  const auto octave = [&](std::uint32_t period, std::uint32_t seed) {
    return noise(vec2(texel) * (static_cast<float>(period) / MeltRates::kSide), seed, period);
  };
  return std::exp(0.55F * octave(32, 73) + 0.35F * octave(64, 74) + 0.2F * octave(8, 75));
}

}  // namespace

void MeltRates::build(vec2 corner, const Skyline& skyline, std::span<const vec3> suns) {
  corner_ = corner;
  std::vector<float> shade(skyline.tops.size());
  for (const vec3 sun : suns) addShadow(skyline, sun, 1 / static_cast<float>(suns.size()), shade);
  if (texels_.empty()) {
    texels_.resize(kRateTexels);
    inParallel(kSide, [&](std::size_t z) {
      for (int x = 0; x < kSide; ++x) texels_[z * kSide + x].y = unevennessAt(ivec2(x, z));
    });
  }
  sunshine_.resize(kRateTexels);
  const auto nodeOf = [](int texel) { return std::clamp(texel / 2, 0, kShadeSide - 1); };
  for (int z = 0; z < kSide; ++z) {
    for (int x = 0; x < kSide; ++x) {
      // Between them, these four nodes blur the shade a little and blend it.
      float sum = 0;
      for (const int row : {nodeOf(z - 1), nodeOf(z + 2)})
        sum += shade[row * kShadeSide + nodeOf(x - 1)] + shade[row * kShadeSide + nodeOf(x + 2)];
      texels_[z * kSide + x].x = sunshine_[z * kSide + x] = glm::mix(1.0F, kRateInShade, sum / 4);
    }
  }
  rowsChanged_.assign(kSide, ++revision_);
  for (const auto& [index, wear] : wear_) write(index, wear);
}

void MeltRates::write(int index, float wear) {
  if (texels_.empty()) return;
  texels_[index].x = sunshine_[index] * (1 + wear);
  rowsChanged_[index / kSide] = revision_;
}

void MeltRates::wear(const Ruts& ruts, float melted) {
  constexpr float kLeastPress = 0.02F;
  if (melted <= 0) return restoreWear({}, 0);
  const float kept = std::exchange(wornUpTo_, melted) / melted;
  if (kept >= 1) return;
  for (auto& [index, wear] : wear_) wear *= kept;
  ruts.forEachSquare(corner_ - kCell / 2, kCell, [&](ivec2 texel, float pressed) {
    if (pressed > kLeastPress && texel == glm::clamp(texel, 0, kSide - 1))
      wear_[texel.y * kSide + texel.x] += (1 - kept) * kWearOfFullPress * pressed;
  });
  if (!wear_.empty()) ++revision_;
  for (auto& [index, wear] : wear_) write(index, wear = std::min(wear, kWearOfFullPress));
}

void MeltRates::saveWear(std::vector<float>& saved) const {
  constexpr float kSteps = 128;
  for (const auto& [index, wear] : wear_)
    saved.insert(saved.end(), {static_cast<float>(index), std::round(wear * kSteps) / kSteps});
}

void MeltRates::restoreWear(std::span<const float> saved, float melted) {
  wornUpTo_ = melted;
  if (wear_.empty() && saved.empty()) return;
  ++revision_;
  for (const auto& [index, wear] : std::exchange(wear_, {})) write(index, 0);
  for (std::size_t i = 0; i + 1 < saved.size(); i += 2) {
    const int index = std::clamp(static_cast<int>(saved[i]), 0, kRateTexels - 1);
    write(index, wear_[index] = std::clamp(saved[i + 1], 0.0F, kWearOfFullPress));
  }
}

vec2 MeltRates::at(vec2 point, bool withWear) const {
  if (texels_.empty()) return vec2(1);
  const vec2 place = glm::clamp((point - corner_) / kCell, -1e7F, 1e7F);
  const ivec2 first(glm::floor(place));
  const auto texel = [&](int right, int down) {
    const int index = ((first.y + down) & (kSide - 1)) * kSide + ((first.x + right) & (kSide - 1));
    return withWear ? texels_[index] : vec2(sunshine_[index], texels_[index].y);
  };
  const vec2 share = place - vec2(first);
  return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y);
}

}  // namespace thaw::snow
