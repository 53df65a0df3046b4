#include "effects/water/simulation.hpp"

#include <algorithm>
#include <bit>

#include "gl/per_pixel.hpp"
#include "gl/programs.hpp"
#include "gl/submit.hpp"

namespace thaw::water {
namespace {

constexpr std::string_view kWaves = "effects/water/waves.comp";
constexpr float kCalmMetres = 2e-4F;
constexpr float kTrueWaveHeight = 0.05F;  // At this water.wave_height, a hull presses by its draft at its middle.
constexpr float kFewestTexels = 2.5F;     // In a bell's radius.
constexpr float kDeepestDraft = 0.25F;
constexpr float kLongestSplitStep = 0.02F;
constexpr int kPointsPerGroup = 128 * 32;  // As in effects/water/fft.glsl.
constexpr int kWetStep = 16;               // Whole groups of threads there.

/// The largest change between two hulls' outlines, in metres.
float difference(const scene::Hull& a, const scene::Hull& b) {
  const float turn = glm::distance(headingVector(a.heading), headingVector(b.heading));
  return std::max({glm::distance(a.from, b.from), glm::distance(a.to, b.to), glm::distance(a.halfSize, b.halfSize),
                   std::abs(a.draft - b.draft), turn * std::abs(a.halfSize.y - a.halfSize.x)});
}

/// The grid's wet part, in whole groups of threads.
gl::Rect wetTexels(const Grid& grid) {
  const vec2 groups(ivec2(grid.resolution / kWetStep));
  const ivec2 low(glm::max(glm::floor(grid.wetFrom * groups), 0.0F));
  const ivec2 high(glm::min(glm::ceil(grid.wetTo * groups), groups));
  return {low * kWetStep, glm::max(high - low, 0) * kWetStep};
}

}  // namespace

Simulation::Simulation(gl::Device& device, const Grid& grid, const Params& params)
    : device_(device),
      grid_(grid),
      solver_(params.solver),
      storage_(params.storage),
      encoding_(storage_ == Storage::Half ? Encoding{vec4(1), vec4(0), 2048}
                                          : Encoding{{3, 1, 1, 1}, vec4(128, 0, 128, 128) / 255.0F, 255}),
      wet_(wetTexels(grid)),
      sources_(device, grid) {
  const ivec2 size(grid.resolution);
  height_ = gl::Texture("water height", size, gl::Format::R32F);
  if (solver_ == Solver::Waves) {
    // It is the largest shader by far, and on a GPU one for every size is as fast as one for each.
    if (!device.isSoftware()) device.programs().generalise({&kWaves, 1});
    const ivec2 padded = size + ivec2(8, 0);  // Rows a power of two long would put a whole column in one cache set.
    work_ = gl::Texture("water spectrum", padded, gl::Format::Rg32F, gl::Filter::Point);
    // Only a quarter is used, but with the sources' size and format, llvmpipe compiles the waves once for both.
    turns_ = gl::Texture("water dispersion", size, gl::Format::Rg32F, gl::Filter::Point);
    turns_.fill(vec4(0));
  } else {
    work_ = gl::Texture("water blur", size, gl::Format::R32F);
  }
  for (gl::Texture& texture : interaction_) {
    texture =
        gl::Texture("water interaction", size, storage_ == Storage::Half ? gl::Format::Rgba16F : gl::Format::Rgba8);
  }
  flatten();
}

void Simulation::flatten() {
  height_.fill(vec4(0));
  work_.fill(vec4(0));
  for (gl::Texture& texture : interaction_) texture.fill(encoding_.bias);
  swing_ = foamLeft_ = foamOwed_ = 0;
}

void Simulation::step(const Params& params, const scene::Contacts& contacts, const gl::Texture& openness, float seconds,
                      bool onePass) {
  const std::vector<Source> sources = gatherSources(params, contacts, seconds);
  if (calm()) return;
  waiting_.insert(waiting_.end(), sources.begin(), sources.end());
  if (solver_ == Solver::Waves && turnedFor_ == 0) {
    const bool split = onePass && seconds < kLongestSplitStep;
    turnedFor_ = split ? 2 * seconds : seconds;
    fitTurns(params, turnedFor_);
    transform(Lines::Columns, openness);
    if (split) return;
    gl::submit();  // The GPU turns the modes while the sources are sorted into tiles.
  }
  publish();
  sources_.write(waiting_);
  waiting_.clear();
  if (solver_ == Solver::Waves) {
    transform(Lines::Rows, openness);
    seconds = std::exchange(turnedFor_, 0.0F);
    swing_ *= std::exp(-params.damping * seconds);
  } else {
    runBlur(params, openness, seconds, onePass);
    swing_ *= std::pow(params.fade, seconds * 60);
  }
  resolve(params, seconds);
  if (swing_ < kCalmMetres && foamLeft_ <= 0) flatten();
}

Source Simulation::sourceOf(const scene::Hull& hull, float height) const {
  // What is finer than the grid is spread over a few texels, and made shallower to match.
  const vec2 halfSize = glm::max(hull.halfSize, kFewestTexels * grid_.texel());
  const vec2 share = glm::max(hull.halfSize, 0.0F) / halfSize;
  return {hull.from, hull.to, halfSize, headingVector(hull.heading), height * std::sqrt(share.x * share.y)};
}

void Simulation::addHull(std::vector<Source>& sources, const Source& hull) const {
  const float radius = std::min(hull.halfSize.x, hull.halfSize.y);
  const float length = std::max(hull.halfSize.x, hull.halfSize.y);
  const vec2 axis = hull.halfSize.y > hull.halfSize.x ? hull.forward : vec2(hull.forward.y, -hull.forward.x);
  const int bells = solver_ == Solver::Waves ? std::clamp(static_cast<int>(1.6F * length / radius), 1, 12) : 1;
  if (bells == 1) {
    sources.push_back(hull);
    return;
  }
  // Most of a slender hull parts the water gently. Its fine ripples and its foam come from its ends.
  const auto addBell = [&](vec2 place, float size, float height, float foam) {
    const vec2 offset = axis * place.y + vec2(axis.y, -axis.x) * place.x;
    const float spread = std::max(size, kFewestTexels * grid_.texel());
    sources.push_back({hull.from + offset, hull.to + offset, vec2(spread), axis, hull.height * height * size / spread,
                       hull.foam * foam * hull.halfSize.y / spread});
  };
  for (int i = 0; i < bells; ++i) {
    const float along = 2 * static_cast<float>(i) / static_cast<float>(bells - 1) - 1;
    addBell({0, (length - radius) * along}, radius, 0.22F, 0.5F / static_cast<float>(bells));
  }
  addBell({0, 0.88F * length}, 0.3F * radius, 1.2F, 0.9F);
  for (const float side : {-0.6F, 0.6F}) addBell({side * radius, -0.85F * length}, 0.24F * radius, 0.5F, 1.5F);
}

void Simulation::addStir(std::vector<Source>& sources, const Params& params, const scene::Stir& stir) const {
  constexpr float kShortestWaveTexels = 5.5F;
  constexpr float kRingsInBell = 1.15F;
  constexpr float kMostTrains = 256;
  const float radius = stir.radius * params.radius;
  const float strength = std::min(stir.strength, 4.0F);
  const float wavelength = std::max(2.2F * radius, kShortestWaveTexels * grid_.texel());
  const vec2 path = stir.to - stir.from;
  if (solver_ == Solver::Blur) {
    const float passed = glm::length(path) / radius;
    sources.push_back({stir.from,
                       stir.to,
                       vec2(2 * radius),
                       {0, 1},
                       2 * params.waveHeight * strength * passed,
                       0.4F * params.trailFoam * strength * passed});
    return;
  }
  // A train starts wherever the path crosses a line of a fixed lattice, so that many short drags equal one long one.
  const int axis = std::abs(path.x) > std::abs(path.y) ? 0 : 1;
  const float spacing = std::max(1.5F * wavelength, std::abs(path[axis]) / kMostTrains);
  const float first = std::ceil(std::min(stir.from[axis], stir.to[axis]) / spacing);
  const float end = std::ceil(std::max(stir.from[axis], stir.to[axis]) / spacing);
  for (int i = 0; static_cast<float>(i) < end - first; ++i) {
    const vec2 at = stir.from + path * (((first + static_cast<float>(i)) * spacing - stir.from[axis]) / path[axis]);
    sources.push_back({.from = at,
                       .to = at,
                       .halfSize = vec2(2 * kRingsInBell * wavelength),
                       .forward = {0, 1},
                       .height = -2.4F * params.waveHeight * strength,
                       .rings = 2 * kPi * kRingsInBell});
  }
  sources.push_back({stir.from,
                     stir.to,
                     vec2(std::max(radius, kFewestTexels * grid_.texel())),
                     {0, 1},
                     0,
                     0.45F * params.trailFoam * strength * glm::length(path) / radius});
}

std::vector<Source> Simulation::gatherSources(const Params& params, const scene::Contacts& contacts, float seconds) {
  std::vector<scene::Hull> hulls = contacts.hulls;
  for (scene::Hull& hull : hulls) hull.halfSize *= params.radius;
  if (!lastHulls_) {  // What floats there from the start has long settled.
    lastHulls_ = hulls;
    for (scene::Hull& hull : *lastHulls_) hull.to = hull.from;
  }
  const auto pressure = [&](const scene::Hull& hull) {
    return std::clamp(hull.draft, 0.0F, kDeepestDraft) * params.waveHeight / kTrueWaveHeight;
  };
  std::vector<Source> sources;
  float swing = 0;

  // The waves solver holds the surface's height above where the hulls' pressure would rest it. So it takes the change
  // of pressure since the last step, and a hull at rest adds nothing.
  std::vector<scene::Hull> gone = std::exchange(*lastHulls_, hulls);
  std::ranges::reverse(gone);
  for (const scene::Hull& hull : hulls) {
    Source source = sourceOf(hull, pressure(hull));
    const float travel = glm::distance(hull.from, hull.to);
    const float passed = travel / source.halfSize.y;
    source.foam = 1.3F * params.trailFoam * passed * glm::smoothstep(0.1F, 1.8F, travel / seconds);
    float change = 1;
    const auto last = std::find_if(gone.rbegin(), gone.rend(),
                                   [&](const scene::Hull& old) { return glm::distance(old.to, hull.from) < 1e-3F; });
    if (last != gone.rend()) {
      change = std::min(difference(hull, *last) / source.halfSize.x, 1.0F);
      if (change > 0 && solver_ == Solver::Waves) addHull(sources, sourceOf(*last, -pressure(*last)));
      gone.erase(std::next(last).base());
    }
    if (solver_ == Solver::Blur) {
      source.halfSize *= 1.5F;
      source.height = params.waveHeight * passed * 6;
    }
    if (change > 0) addHull(sources, source);
    swing = std::max(swing, source.height * (solver_ == Solver::Waves ? change : 1));
  }
  if (solver_ == Solver::Waves) {
    for (const scene::Hull& hull : gone) {
      addHull(sources, sourceOf(hull, -pressure(hull)));
      swing = std::max(swing, pressure(hull));
    }
  }

  for (const scene::Splash& splash : contacts.splashes) {
    const float strength = std::clamp(splash.strength, -4.0F, 4.0F);
    Source source =
        sourceOf({splash.at, splash.at, vec2(2 * splash.radius * params.radius), 0, 0}, params.waveHeight * strength);
    source.foam = params.trailFoam * std::abs(strength);
    if (solver_ == Solver::Waves) {
      source.height *= -3;
      source.crater = true;
    }
    sources.push_back(source);
    swing = std::max(swing, std::abs(source.height));
  }

  const std::size_t beforeStirs = sources.size();
  for (const scene::Stir& stir : contacts.stirs) addStir(sources, params, stir);
  for (const Source& source : std::span(sources).subspan(beforeStirs)) swing = std::max(swing, std::abs(source.height));

  if (swing_ > 0 || swing > kCalmMetres / 10) swing_ = std::min(swing_ + swing, 0.5F);
  if (std::ranges::any_of(sources, [](const Source& source) { return source.foam > 0; })) foamLeft_ = 1;
  return sources;
}

void Simulation::fitTurns(const Params& params, float seconds) {
  if (const vec2 wanted(seconds, params.damping); std::exchange(turnsFor_, wanted) == wanted) return;
  publish();
  gl::Pass(device_, "water dispersion", {&turns_})
      .setScissor({{0, 0}, turns_.size() / 2 + 1})
      .useFullScreen("effects/water/dispersion.frag")
      .set("uSeconds", seconds)
      .set("uDamping", params.damping)
      .set("uDepth", grid_.depth)
      .drawFullScreen();
}

void Simulation::transform(Lines lines, const gl::Texture& openness) {
  const bool rows = lines == Lines::Rows;
  gl::Pass(device_, "water waves")
      .use({kWaves}, {{"THREAD_BITS", std::countr_zero(static_cast<unsigned>(grid_.resolution / 32))},
                      {"ROWS", rows && !device_.isSoftware()}})
      .set("uRows", static_cast<int>(rows))
      .set("uField", work_)
      .set("uWetRows", ivec2(wet_.origin.y, wet_.origin.y + wet_.size.y))
      .set("uChanges", rows ? sources_.texture() : turns_)
      .set("uOpenness", openness)
      .set("uHeight", height_)
      .dispatch((rows ? wet_.size.y : grid_.resolution) * grid_.resolution / kPointsPerGroup);
}

void Simulation::runBlur(const Params& params, const gl::Texture& openness, float seconds, bool onePass) {
  const float frames = seconds * 60;
  const float reach = params.blurRadius * std::sqrt(frames) / static_cast<float>(grid_.resolution);
  const auto blur = [&](vec2 near, vec2 far, bool last) {
    gl::Pass(device_, "water blur", {&work_})
        .useFullScreen("effects/water/blur.frag", {{"LAST", last}})
        .set("uHeight", height_)
        .set("uSources", sources_.texture())
        .set("uOpenness", openness)
        .set("uTaps", vec4(near, far) * reach)
        .set("uFade", std::pow(params.fade, frames))
        .set("uHighest", params.waveHeight)
        .drawFullScreen();
    std::swap(height_, work_);
  };
  if (onePass) {
    blur({0.46F, 0.46F}, {0.46F, -0.46F}, true);  // A cross of the same variance as the two passes.
  } else {
    blur({0.2F, 0}, {0.62F, 0}, false);
    blur({0, 0.2F}, {0, 0.62F}, true);
  }
}

void Simulation::resolve(const Params& params, float seconds) {
  // Foam fades by whole levels of the storage, so that rounding cannot change its lifetime.
  foamOwed_ += seconds / params.foamSeconds;
  const float fade = std::floor(foamOwed_ * encoding_.foamLevels) / encoding_.foamLevels;
  foamOwed_ -= fade;
  foamLeft_ = std::max(foamLeft_ - fade, 0.0F);
  gl::Pass pass(device_, "water interaction");
  pass.use({"effects/water/resolve.comp"})
      .set("uResolved", interaction_[1])
      .set("uHeight", height_)
      .set("uSources", sources_.texture())
      .set("uFoamFade", fade);
  gl::dispatchOver(pass, wet_);
  std::swap(interaction_[0], interaction_[1]);
}

void Simulation::publish() const {
  const std::array<vec4, 3> block{vec4(grid_.origin, 1 / grid_.side, grid_.texel()), encoding_.scale, encoding_.bias};
  device_.publishBlock("WaterArea", block);
  device_.publish("uInteraction", interaction_[0]);
}

std::vector<vec4> Simulation::read() const {
  const std::vector<float> stored = interaction_[0].read();
  std::vector<vec4> texels(stored.size() / 4);
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const vec4 texel(stored[4 * i], stored[4 * i + 1], stored[4 * i + 2], stored[4 * i + 3]);
    texels[i] = (texel - encoding_.bias) / encoding_.scale;
  }
  return texels;
}

}  // namespace thaw::water
