#include "effects/water/simulation.hpp"

#include <algorithm>
#include <bit>

#include "effects/water/constants.hpp"
#include "gl/per_pixel.hpp"

namespace thaw::water {
namespace {

constexpr int kPointsPerGroup = kFftGroupThreads * kFftPointsPerThread;
constexpr int kWetStep = kPointsPerGroup / 256;  // The most rows that one group of threads transforms.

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
      keptColumns_(0, grid.resolution),
      sources_(device, grid.resolution) {
  const ivec2 size(grid.resolution);
  uploadArea();
  height_ = gl::Texture("water height", size, gl::Format::R32F);
  if (solver_ == Solver::Waves) {
    const ivec2 padded = size + ivec2(device.tuning().rowPadding, 0);
    work_ = gl::Texture("water spectrum", padded, gl::Format::Rg32F, gl::Filter::Point);
    turns_ = gl::Texture("water dispersion", size / 2 + 1, gl::Format::Rg32F, gl::Filter::Point);
  } else {
    work_ = gl::Texture("water blur", size, gl::Format::R32F);
  }
  for (gl::Texture& texture : interaction_) {
    texture =
        gl::Texture("water interaction", size, storage_ == Storage::Half ? gl::Format::Rgba16F : gl::Format::Rgba8);
  }
  flatten();
}

void Simulation::uploadArea() {
  area_.uploadBlock(std::array{vec4(grid_.origin, 1 / grid_.side, grid_.texel()), encoding_.scale, encoding_.bias});
}

void Simulation::scroll(ivec2 texels) {
  grid_.origin += vec2(texels) * grid_.texel();
  uploadArea();
  const ivec2 kept = grid_.resolution - glm::abs(texels);
  if (calm() || kept.x <= 0 || kept.y <= 0) return flatten();
  const auto move = [&](gl::Texture& texture, gl::Texture& spare, vec4 calmValue) {
    spare.fill(calmValue);
    spare.copyFrom(texture, {glm::max(texels, 0), kept}, glm::max(-texels, 0));
    std::swap(texture, spare);
  };
  move(interaction_[0], interaction_[1], encoding_.bias);
  if (solver_ == Solver::Blur) return move(height_, work_, vec4(0));

  gl::Texture moved(work_.label(), work_.size(), work_.format(), gl::Filter::Point);
  moved.fill(vec4(0));
  const bool conjugated = turnedFor_ > 0;
  gl::Pass pass(device_, "water scroll");
  pass.read("uField", work_)
      .write("uMoved", moved)
      .use({"effects/water/scroll.comp"})
      .set("uShift", ivec2(conjugated ? -texels.x : texels.x, texels.y))
      .set("uSize", grid_.resolution);
  gl::dispatchOver(pass, {{0, 0}, ivec2(grid_.resolution)});
  work_ = std::move(moved);
  keptColumns_ = glm::clamp(keptColumns_ - texels.x, 0, grid_.resolution);
}

void Simulation::flood(const Region& region) {
  Grid grown = grid_;
  const auto texels = static_cast<float>(grid_.resolution);
  grown.wetFrom = glm::min(vec2(wet_.origin) / texels, (region.min - grid_.origin) / grid_.side);
  grown.wetTo = glm::max(vec2(wet_.origin + wet_.size) / texels, (region.max - grid_.origin) / grid_.side);
  wet_ = wetTexels(grown);
}

void Simulation::setCurrents(std::span<const Region> regions) {
  const int across = grid_.resolution / kCarryTileSide;
  const auto tileAt = [&](vec2 point) {
    return glm::clamp((point - grid_.origin) / grid_.side, 0.0F, 1.0F) * static_cast<float>(across);
  };
  std::vector<bool> listed(static_cast<std::size_t>(across) * across);
  std::vector<vec4> tiles;
  for (const Region& region : regions) {
    const ivec2 first(tileAt(region.min));
    const ivec2 end(glm::ceil(tileAt(region.max)));
    for (int z = first.y; z < end.y; ++z) {
      for (int x = first.x; x < end.x; ++x) {
        if (!listed[z * across + x]) tiles.emplace_back(x * kCarryTileSide, z * kCarryTileSide, 0, 0);
        listed[z * across + x] = true;
      }
    }
  }
  carriedTileCount_ = static_cast<int>(tiles.size());
  if (tiles.empty()) return;
  carriedTiles_.upload(tiles);
  if (solver_ == Solver::Waves) gl::fit(height_, "water height", height_.size(), gl::Format::Rg32F);
}

void Simulation::flatten() {
  height_.fill(vec4(0));
  work_.fill(vec4(0));
  for (gl::Texture& texture : interaction_) texture.fill(encoding_.bias);
  highestWave_ = thickestFoam_ = foamFadeOwed_ = 0;
}

void Simulation::step(const Params& params, const Touches& touches, const gl::Texture& openness, float seconds,
                      bool onePass) {
  constexpr float kLongestSplitStep = 0.02F;
  takeSources(sourcesFor(touches, lastHulls_, params, grid_.texel(), seconds));
  if (calm()) return;
  if (solver_ == Solver::Waves && turnedFor_ == 0) {
    const bool split = onePass && seconds < kLongestSplitStep;
    turnedFor_ = split ? 2 * seconds : seconds;
    fitTurns(params, turnedFor_);
    transform(Lines::Columns, openness);
    if (split) return;
  }
  sources_.write(waiting_, grid_, area_);
  waiting_.clear();
  if (solver_ == Solver::Waves) {
    transform(carriedTileCount_ > 0 ? Lines::RowsBack : Lines::Rows, openness);
    if (carriedTileCount_ > 0) {
      carry(openness);
      transform(Lines::RowsForth, openness);
    }
    keptColumns_ = {0, grid_.resolution};
    seconds = std::exchange(turnedFor_, 0.0F);
    highestWave_ *= std::exp(-params.damping * seconds);
  } else {
    blur(params, openness, seconds, onePass);
    highestWave_ *= std::pow(params.fade, seconds * kBlursPerSecond);
  }
  resolve(params, openness, seconds);
  if (highestWave_ < kCalmMetres && thickestFoam_ <= 0) flatten();
}

void Simulation::takeSources(const Sources& sources) {
  if (highestWave_ > 0 || sources.highestWave > kCalmMetres / 10)
    highestWave_ = std::min(highestWave_ + sources.highestWave, kHighestEstimate);
  if (std::ranges::any_of(sources.list, [](const Source& source) { return source.foam > 0; })) thickestFoam_ = 1;
  if (!calm()) waiting_.insert(waiting_.end(), sources.list.begin(), sources.list.end());
}

void Simulation::fitTurns(const Params& params, float seconds) {
  if (const vec2 wanted(seconds, params.damping); std::exchange(turnsFor_, wanted) == wanted) return;
  gl::Pass(device_, "water dispersion", {&turns_})
      .read("WaterArea", area_)
      .useFullScreen("effects/water/dispersion.frag")
      .set("uSeconds", seconds)
      .set("uDamping", params.damping)
      .set("uDepth", grid_.depth)
      .drawFullScreen();
}

void Simulation::transform(Lines lines, const gl::Texture& openness) {
  const bool rows = lines != Lines::Columns;
  gl::Pass(device_, "water waves")
      .read("uChanges", rows ? sources_.texture() : turns_)
      .read("uOpenness", openness)
      .write("uField", work_)
      .write("uHeight", height_)
      .use({"effects/water/waves.comp"},
           {{"THREAD_BITS", std::countr_zero(static_cast<unsigned>(grid_.resolution / kFftPointsPerThread))},
            {"ROWS", static_cast<int>(lines)}})
      .set("uSeconds", turnedFor_)
      .set("uKeptColumns", keptColumns_)
      .set("uWetRows", ivec2(wet_.origin.y, wet_.origin.y + wet_.size.y))
      .dispatch((rows ? wet_.size.y : grid_.resolution) * grid_.resolution / kPointsPerGroup);
}

void Simulation::carry(const gl::Texture& openness) {
  gl::Pass(device_, "water waves")
      .read(inputs())
      .read("uBefore", height_)
      .read("uOpenness", openness)
      .read("uTiles", carriedTiles_.texture())
      .write("uField", work_)
      .use({"effects/water/carry.comp"})
      .set("uSeconds", turnedFor_)
      .dispatch(carriedTileCount_);
}

void Simulation::blur(const Params& params, const gl::Texture& openness, float seconds, bool onePass) {
  const float frames = seconds * kBlursPerSecond;
  const float reach = params.blurRadius * std::sqrt(frames) / static_cast<float>(grid_.resolution);
  const auto blurAlong = [&](vec2 near, vec2 far, bool last) {
    gl::Pass(device_, "water blur", {&work_})
        .read("uHeight", height_)
        .read("uSources", sources_.texture())
        .read("uOpenness", openness)
        .useFullScreen("effects/water/blur.frag", {{"LAST", last}})
        .set("uTaps", vec4(near, far) * reach)
        .set("uFade", std::pow(params.fade, frames))
        .set("uCarry", seconds / grid_.side)
        .set("uHighest", params.waveHeight)
        .drawFullScreen();
    std::swap(height_, work_);
  };
  if (onePass) {
    blurAlong({0.46F, 0.46F}, {0.46F, -0.46F}, true);  // A cross of the same variance as the two passes.
  } else {
    blurAlong({kNearTap, 0}, {kFarTap, 0}, false);
    blurAlong({0, kNearTap}, {0, kFarTap}, true);
  }
}

void Simulation::resolve(const Params& params, const gl::Texture& openness, float seconds) {
  // Foam fades by whole levels of the storage, so that rounding cannot change its lifetime.
  foamFadeOwed_ += seconds / params.foamSeconds;
  const float fade = std::floor(foamFadeOwed_ * encoding_.foamLevels) / encoding_.foamLevels;
  foamFadeOwed_ -= fade;
  thickestFoam_ = std::max(thickestFoam_ - fade, 0.0F);
  gl::Pass pass(device_, "water interaction");
  pass.read(inputs())
      .read("uHeight", height_)
      .read("uSources", sources_.texture())
      .write("uResolved", interaction_[1])
      .read("uOpenness", openness)
      .use({"effects/water/resolve.comp"}, {{"CURRENT", carriedTileCount_ > 0}})
      .set("uSeconds", seconds)
      .set("uFoamFade", fade);
  gl::dispatchOver(pass, wet_);
  std::swap(interaction_[0], interaction_[1]);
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
