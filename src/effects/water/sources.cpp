#include "effects/water/sources.hpp"

#include <algorithm>
#include <utility>

#include "effects/water/constants.hpp"

namespace thaw::water {
namespace {

/// The largest change between two hulls' outlines, in metres.
float difference(const Hull& a, const Hull& b) {
  const float turn = glm::distance(headingVector(a.heading), headingVector(b.heading));
  return std::max({glm::distance(a.from, b.from), glm::distance(a.to, b.to), glm::distance(a.halfSize, b.halfSize),
                   std::abs(a.draft - b.draft), turn * std::abs(a.halfSize.y - a.halfSize.x)});
}

class SourceBuilder {
 public:
  SourceBuilder(const Params& params, float texel) : params_(params), texel_(texel) {}

  /// The waves solver holds the surface's height above where the hulls' pressure would rest it. So it takes the change
  /// of pressure since the last step, and a hull at rest adds nothing.
  void addHulls(const std::vector<Hull>& hulls, std::vector<Hull> gone, float seconds) {
    std::ranges::reverse(gone);
    for (const Hull& hull : hulls) {
      Source source = bellOver(hull, pressureOf(hull));
      const vec2 drift = glm::length(hull.current) > kSlowestCurrent ? hull.current * seconds : vec2(0);
      const float travel = glm::distance(hull.from + drift, hull.to);
      const float lengths = travel / source.halfSize.y;
      source.foam = kFoamPerLength * params_.trailFoam * lengths *
                    glm::smoothstep(kFoamlessSpeed, kFoamiestSpeed, travel / seconds);
      float change = 1;
      const auto last = std::find_if(gone.rbegin(), gone.rend(),
                                     [&](const Hull& old) { return glm::distance(old.to, hull.from) < 1e-3F; });
      if (last != gone.rend()) {
        // The current has carried the hollow that it left.
        last->from += drift;
        last->to += drift;
        change = std::min(difference(hull, *last) / source.halfSize.x, 1.0F);
        if (change > 0 && waves()) addOval(bellOver(*last, -pressureOf(*last)));
        gone.erase(std::next(last).base());
      }
      if (!waves()) {
        source.halfSize *= kBlurWidening;
        source.height = params_.waveHeight * lengths * kBlurHeightsPerLength;
      }
      if (change > 0) addOval(source);
      expect(source.height * (waves() ? change : 1));
    }
    if (!waves()) return;
    for (const Hull& hull : gone) {
      addOval(bellOver(hull, -pressureOf(hull)));
      expect(pressureOf(hull));
    }
  }

  void addSplash(const Splash& splash) {
    const float strength = std::clamp(splash.strength, -kGreatestStrength, kGreatestStrength);
    Source source = bellOver({splash.at, splash.at, vec2(2 * splash.radius * params_.radius), 0, 0}, strength);
    source.foam = params_.trailFoam * std::abs(source.height);
    source.height *= params_.waveHeight;
    if (waves()) {
      source.height *= -kCraterDepth;
      source.crater = true;
    }
    add(source);
  }

  /// A fast hull has no time to press the water, so a drag lays a row of small trains of rings, which show at once.
  void addStir(const Stir& stir) {
    const float radius = std::max(stir.radius * params_.radius, 1e-3F);
    const float strength = std::min(stir.strength, kGreatestStrength);
    const float radii = glm::distance(stir.from, stir.to) / radius;
    const float foam = kFoamPerRadius * params_.trailFoam * strength * radii;
    if (!waves())
      return add({stir.from, stir.to, vec2(2 * radius), {0, 1}, 2 * params_.waveHeight * strength * radii, foam});
    add({stir.from, stir.to, vec2(std::max(radius, kFewestTexels * texel_)), {0, 1}, 0, foam});

    const float wavelength = std::max(kWavelengthInRadii * radius, kShortestWaveTexels * texel_);
    // A train starts wherever the path crosses a line of a fixed lattice, so that many short drags equal one long one.
    const vec2 path = stir.to - stir.from;
    const int axis = std::abs(path.x) > std::abs(path.y) ? 0 : 1;
    const float spacing = std::max(kWavesApart * wavelength, std::abs(path[axis]) / kMostTrains);
    const float first = std::ceil(std::min(stir.from[axis], stir.to[axis]) / spacing);
    const float end = std::ceil(std::max(stir.from[axis], stir.to[axis]) / spacing);
    for (int i = 0; static_cast<float>(i) < end - first; ++i) {
      const vec2 at = stir.from + path * (((first + static_cast<float>(i)) * spacing - stir.from[axis]) / path[axis]);
      add({.from = at,
           .to = at,
           .halfSize = vec2(2 * kRingsInBell * wavelength),
           .forward = {0, 1},
           .height = -kTrainDepth * params_.waveHeight * strength,
           .rings = 2 * kPi * kRingsInBell});
    }
  }

  Sources take() { return std::move(sources_); }

 private:
  [[nodiscard]] bool waves() const { return params_.solver == Solver::Waves; }

  /// In metres of water.
  [[nodiscard]] float pressureOf(const Hull& hull) const {
    return std::clamp(hull.draft, 0.0F, kDeepestDraft) * params_.waveHeight / kTrueWaveHeight;
  }

  /// What is finer than the grid is spread over a few texels, and made shallower to match.
  [[nodiscard]] Source bellOver(const Hull& hull, float height) const {
    const vec2 halfSize = glm::max(hull.halfSize, kFewestTexels * texel_);
    const vec2 share = glm::max(hull.halfSize, 0.0F) / halfSize;
    return {hull.from, hull.to, halfSize, headingVector(hull.heading), height * std::sqrt(share.x * share.y)};
  }

  void expect(float height) { sources_.highestWave = std::max(sources_.highestWave, std::abs(height)); }

  void add(const Source& source) {
    sources_.list.push_back(source);
    expect(source.height);
  }

  /// A long hull becomes a row of gentle round bells, with sharp ones at its stem and quarters. Those make its fine
  /// ripples and most of its foam.
  void addOval(const Source& hull) {
    const float radius = std::min(hull.halfSize.x, hull.halfSize.y);
    const float length = std::max(hull.halfSize.x, hull.halfSize.y);
    const vec2 axis = hull.halfSize.y > hull.halfSize.x ? hull.forward : vec2(hull.forward.y, -hull.forward.x);
    const int bells = waves() ? std::clamp(static_cast<int>(kBellsPerRadius * length / radius), 1, kMostBells) : 1;
    if (bells == 1) {
      sources_.list.push_back(hull);
      return;
    }

    /// Each number is a share of the whole hull's.
    struct Bell {
      float radius, height, foam;
    };
    const Bell stem{.radius = kStemRadius, .height = kStemHeight, .foam = kStemFoam};
    const Bell quarter{.radius = kQuarterRadius, .height = kQuarterHeight, .foam = kQuarterFoam};
    const Bell middle{.radius = 1, .height = kMiddleHeight, .foam = kMiddleFoam / static_cast<float>(bells)};
    const auto addBell = [&](const Bell& bell, float across, float along) {
      const vec2 offset = axis * along + vec2(axis.y, -axis.x) * across;
      const float size = bell.radius * radius;
      const float spread = std::max(size, kFewestTexels * texel_);
      sources_.list.push_back({hull.from + offset, hull.to + offset, vec2(spread), axis,
                               hull.height * bell.height * size / spread,
                               hull.foam * bell.foam * hull.halfSize.y / spread});
    };
    for (int i = 0; i < bells; ++i)
      addBell(middle, 0, (length - radius) * (2 * static_cast<float>(i) / static_cast<float>(bells - 1) - 1));
    addBell(stem, 0, kStemAhead * length);
    for (const float side : {-kQuarterAside, kQuarterAside}) addBell(quarter, side * radius, -kQuarterAstern * length);
  }

  const Params& params_;
  float texel_;
  Sources sources_;
};

}  // namespace

Sources sourcesFor(const Touches& touches, std::optional<std::vector<Hull>>& lastHulls, const Params& params,
                   float texel, float seconds) {
  std::vector<Hull> hulls = touches.hulls;
  for (Hull& hull : hulls) hull.halfSize *= params.radius;
  if (!lastHulls) {
    lastHulls = hulls;
    for (Hull& hull : *lastHulls) hull.to = hull.from;
  }
  SourceBuilder builder(params, texel);
  builder.addHulls(hulls, std::exchange(*lastHulls, hulls), seconds);
  for (const Splash& splash : touches.splashes) builder.addSplash(splash);
  for (const Stir& stir : touches.stirs) builder.addStir(stir);
  return builder.take();
}

}  // namespace thaw::water
