#include "effects/snow/melt/texture.hpp"

#include <array>
#include <utility>

#include "effects/snow/melt/melt.hpp"

namespace thaw::snow {
namespace {

gl::Texture ratesTexture(int side) {
  gl::Texture texture("melt rates", ivec2(side), gl::Format::Rg32F, gl::Filter::Linear, gl::Wrap::Repeat);
  texture.fill(vec4(1));
  return texture;
}

}  // namespace

MeltTexture::MeltTexture() : rates_(ratesTexture(1)) { update(Melt()); }

void MeltTexture::update(const Melt& melt) {
  constexpr int kSide = MeltRates::kSide;
  if (!std::exchange(begun_, melt.begun()) && !begun_) return;
  const MeltRates& rates = melt.rates();
  const Melt::Settings& settings = melt.settings();
  const Melt::State& state = melt.state();
  block_.uploadBlock(
      std::array{vec4(state.melted / settings.depth, state.fresh, state.freshMelted / settings.depth, melt.progress()),
                 vec4(settings.sun, settings.snowLine), vec4(vec2(1 / (kSide * MeltRates::kCell)), rates.uvOf(vec2(0))),
                 vec4(melt.unweatheredRate(), 1 / settings.depth, 0, 0)});
  if (rates.empty() || rates.revision() == revision_) return;

  if (rates_.size().x != kSide) rates_ = ratesTexture(kSide);
  for (int first = 0; first < kSide; ++first) {
    int end = first;
    while (end < kSide && rates.rowChanged(end) > revision_) ++end;
    if (end > first) rates_.upload({{0, first}, {kSide, end - first}}, &rates.texels()[std::size_t{kSide} * first]);
    first = end;
  }
  revision_ = rates.revision();
}

}  // namespace thaw::snow
