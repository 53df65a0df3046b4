#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "effects/snow/pack/textures.hpp"

namespace thaw::app {
namespace {

constexpr float kBenchDepth = 0.3F;

/// A pack on level snow, with its textures.
struct PackBench {
  explicit PackBench(gl::Device& gpu) : device(gpu), textures(gpu) {}

  /// Times `work`, a step of the pack, and the update of its textures.
  BenchResult time(const std::function<void()>& work, const std::function<void()>& prepare = {}) {
    textures.update(pack, drifts, vec2(0));
    const std::size_t drawsBefore = device.profiler().draws();
    const auto step = [&] {
      work();
      pack.step();
      textures.update(pack, drifts, vec2(0));
    };
    BenchResult result = Stopwatch{}.time(device, step, prepare);
    if (device.profiler().draws() == drawsBefore) result.note = "no GPU work";
    return result;
  }

  gl::Device& device;
  snow::Pack pack{snow::levelGround(kBenchDepth)};
  snow::Drifts drifts;
  snow::PackTextures textures;
};

BenchResult timePloughs(gl::Device& device, ivec2 /*size*/) {
  constexpr float kStride = 2.0F / 60;
  PackBench bench(device);
  float travelled = 0;
  return bench.time([&] {
    for (int blade = 0; blade < 8; ++blade) {
      const float heading = static_cast<float>(blade) * kPi / 4 + 0.2F;
      const auto at = [&](float along) { return headingVector(heading) * (6 + along); };
      bench.pack.push({.from = at(travelled),
                       .to = at(travelled + kStride),
                       .halfSize = {0.5F, 0.1F},
                       .heading = heading,
                       .bite = 1.0F});
    }
    travelled += kStride;
  });
}

std::size_t cellsChangedByStep(snow::Pack& pack) {
  const snow::PackState before = pack.state();
  pack.step();
  std::size_t changed = 0;
  for (const auto& [key, lifts] : pack.state()) {
    const auto old = before.find(key);
    for (std::size_t i = 0; i < lifts->size(); ++i)
      changed += (*lifts)[i] != (old != before.end() ? (*old->second)[i] : 0);
  }
  return changed;
}

/// Keeps 240,000 cells moving: a field of piles is built steep, and then given a gentler repose.
BenchResult timeSlump(gl::Device& device, ivec2 /*size*/) {
  constexpr int kPagesAcross = 16;
  constexpr int kPagesAlong = 15;
  constexpr int kStepsToSlump = 40;
  PackBench bench(device);
  snow::PageLifts pile(snow::kPackPageCells);
  for (int cell = 0; cell < std::ssize(pile); ++cell) {
    const vec2 place = vec2(cell % snow::kPackPageSide, cell / snow::kPackPageSide) / float{snow::kPackPageSide} - 0.5F;
    pile[cell] = static_cast<std::int32_t>((4 - 5 * glm::length(place)) / snow::kPackQuantum);
  }
  snow::PackState state;
  for (int page = 0; page < kPagesAcross * kPagesAlong; ++page)
    state[{page % kPagesAcross, page / kPagesAcross}] = std::make_shared<const snow::PageLifts>(pile);
  int steps = 0;
  std::size_t moved = 0;
  const auto refill = [&] {
    bench.pack.restore(state);
    bench.pack.step();
    bench.textures.update(bench.pack, bench.drifts, vec2(0));
  };
  refill();
  for (int step = 0; step < kStepsToSlump; ++step) moved += cellsChangedByStep(bench.pack);
  BenchResult result = bench.time([] {},
                                  [&] {
                                    if (steps++ % kStepsToSlump == 0) refill();
                                  });
  result.note = fmt::format("{} cells change in a mean step", moved / kStepsToSlump);
  return result;
}

BenchResult timeStorm(gl::Device& device, ivec2 /*size*/) {
  constexpr int kNodesBetweenWalls = 4001;
  PackBench bench(device);
  std::vector<snow::Drifts::Site> sites(std::size_t{snow::Drifts::kSide} * snow::Drifts::kSide, {.cover = 1});
  for (std::size_t node = 0; node < sites.size(); ++node) sites[node].wall = node % kNodesBetweenWalls < 20 ? 1 : 0;
  bench.drifts.setSites(std::move(sites), kBenchDepth);
  BenchResult result = bench.time([&] { bench.drifts.step({1e-5F, 1, headingVector(1)}, 60, [] {}); });
  // The field is finished, and uploaded, in one step of several.
  result.note = fmt::format("mean {:.3f} ms", result.meanMs);
  return result;
}

BenchResult timeRest(gl::Device& device, ivec2 /*size*/) {
  PackBench bench(device);
  bench.pack.heap(vec2(0), 0.5F, 3);
  while (!bench.pack.atRest()) bench.pack.step();
  return bench.time([] {});
}

}  // namespace

std::vector<BenchCase> packCases() {
  return {{"pack-plough", "A step of the snowpack with 8 blades at work in 30 cm of snow", timePloughs},
          {"pack-slump", "A step with 240,000 cells sliding", timeSlump},
          {"pack-storm", "A step of snowfall and drifting over the whole field, at a time lapse of 3,600", timeStorm},
          {"pack-rest", "A step with a pile at rest", timeRest}};
}

}  // namespace thaw::app
