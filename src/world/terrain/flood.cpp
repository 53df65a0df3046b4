#include "world/terrain/flood.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace thaw::scene {
namespace {

constexpr std::array<ivec2, 8> kNeighbours{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

}  // namespace

ivec2 HeightSamples::lowestAround(vec2 point) const {
  const ivec2 cell(glm::clamp((point - map.min) / spacing(), vec2(0), vec2(count - 2)));
  const std::array corners{cell, cell + ivec2(1, 0), cell + ivec2(0, 1), cell + 1};
  return std::ranges::min(corners, {}, std::cref(height));
}

ivec2 HeightSamples::bottomBelow(ivec2 sample) const {
  float lowest = height(sample);
  for (ivec2 last(-1); std::exchange(last, sample) != sample;) {
    for (const ivec2 step : kNeighbours) {
      if (!holds(last + step) || !(height(last + step) < lowest)) continue;
      sample = last + step;
      lowest = height(sample);
    }
  }
  return sample;
}

Flood::Flood(const HeightSamples& ground, ivec2 seed)
    : ground_(&ground),
      seen_(static_cast<std::size_t>(ground.count.x) * ground.count.y),
      bank_{{seed, ground.height(seed)}},
      deepest_(bank_.front()) {
  seen_[indexOf(seed)] = true;
}

bool Flood::floods(ivec2 sample, float level) {
  auto seen = seen_[indexOf(sample)];
  if (seen) return false;
  seen = true;
  const float height = ground_->height(sample);
  if (height < deepest_.height) deepest_ = {sample, height};
  if (height < level) return true;
  bank_.push_back({sample, height});
  return false;
}

bool Flood::riseTo(float level) {
  std::vector<Run> waiting;
  std::erase_if(bank_, [&](const Reading& dry) {
    if (dry.height < level) waiting.push_back({dry.sample.y, dry.sample.x, dry.sample.x});
    return dry.height < level;
  });
  const ivec2 edge = ground_->count - 1;
  while (!waiting.empty()) {
    Run run = waiting.back();
    waiting.pop_back();
    while (run.first > 0 && floods({run.first - 1, run.row}, level)) --run.first;
    while (run.last < edge.x && floods({run.last + 1, run.row}, level)) ++run.last;
    if (run.first == 0 || run.last == edge.x || run.row == 0 || run.row == edge.y) return false;
    runs_.push_back(run);
    for (const int row : {run.row - 1, run.row + 1}) {
      for (int x = run.first - 1; x <= run.last + 1; ++x) {
        const int first = x;
        while (x <= run.last + 1 && floods({x, row}, level)) ++x;
        if (x > first) waiting.push_back({row, first, x - 1});
      }
    }
  }
  return true;
}

std::vector<ivec2> Flood::firmBank(float level) const {
  std::vector<ivec2> firm;
  for (const Reading& dry : bank_) {
    const auto isSound = [&](ivec2 step) {
      const ivec2 next = dry.sample + step;
      return ground_->holds(next) && (seen_[indexOf(next)] || ground_->height(next) >= level);
    };
    if (std::ranges::all_of(kNeighbours, isSound)) firm.push_back(dry.sample);
  }
  return firm;
}

}  // namespace thaw::scene
