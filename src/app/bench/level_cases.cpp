#include <fmt/format.h>

#include <algorithm>

#include "app/bench/case.hpp"
#include "app/bench/plain_mesh.hpp"
#include "app/bench/scratch_file.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

/// A village of about `triangles`, 96 m square: uneven ground, and in each of its 64 plots a house and a boulder.
class Village : public PlainMesh {
 public:
  explicit Village(int triangles) {
    constexpr int kPlots = 8;
    constexpr float kPlotSide = 12;
    constexpr float kSide = kPlots * kPlotSide;
    constexpr int kFacesOfHouse = 8;
    addSurface(triangles / 2, [](vec2 uv) {
      const vec2 at = (uv - 0.5F) * kSide;
      return atHeight(at, 0.5F + 0.3F * noise(at / 9.0F) + 0.02F * noise(at * 2.0F));
    });
    const int forEachPlot = triangles / 2 / (kPlots * kPlots);
    Random random(1);
    for (int plot = 0; plot < kPlots * kPlots; ++plot) {
      const vec2 middle = (vec2(plot % kPlots, plot / kPlots) + 0.5F) * kPlotSide - kSide / 2;
      addHouse(middle, random.around(kPi), forEachPlot / 2 / kFacesOfHouse);
      addSurface(forEachPlot / 2, [&](vec2 uv) {
        const vec3 out = atHeight(headingVector(2 * kPi * uv.x) * std::sin(kPi * uv.y), std::cos(kPi * uv.y));
        return atHeight(middle + 4.0F, 0.7F) + out * (0.9F + 0.2F * noise(xz(out) * 1.5F + out.y + middle));
      });
    }
  }

 private:
  /// A grid over `pointAt`, which takes the unit square. It faces up if its X and Y become X and Z.
  void addSurface(int triangles, const std::function<vec3(vec2)>& pointAt) {
    constexpr float kNudge = 1e-3F;
    const auto cells = static_cast<std::uint32_t>(std::ceil(std::sqrt(triangles / 2)));
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
      const glm::uvec2 corner(i % (cells + 1), i / (cells + 1));
      const vec2 uv = vec2(corner) / static_cast<float>(cells);
      const vec2 inside = glm::clamp(uv, kNudge, 1 - 2 * kNudge);
      const vec3 here = pointAt(inside);
      const vec3 normal =
          glm::cross(pointAt(inside + vec2(0, kNudge)) - here, pointAt(inside + vec2(kNudge, 0)) - here);
      vertices.push_back({pointAt(uv), glm::normalize(normal)});
      const std::uint32_t own = first + i;
      if (corner.x < cells && corner.y < cells)
        indices.insert(indices.end(), {own, own + cells + 1, own + 1, own + 1, own + cells + 1, own + cells + 2});
    }
  }

  /// Four walls and a hipped roof with eaves.
  void addHouse(vec2 middle, float heading, int trianglesEach) {
    const auto addRing = [&](vec2 upper, vec2 lower) {  // Each is a half-width and a height.
      for (int side = 0; side < 4; ++side) {
        const vec2 out = headingVector(heading + kPi / 2 * static_cast<float>(side));
        addSurface(trianglesEach, [&](vec2 uv) {
          const vec2 ring = glm::mix(upper, lower, uv.y);
          return atHeight(middle + (out + vec2(out.y, -out.x) * (2 * uv.x - 1)) * ring.x, ring.y);
        });
      }
    };
    addRing({2.2F, 3.5F}, {2.2F, 0});
    addRing({0, 5}, {2.7F, 3.2F});
  }
};

/// The village on level snow, with someone walking up its main street.
scene::Description villageAt(const io::Path& path) {
  scene::Description description = scene::loadScene("flat", engine::parameters());
  description.source.reset();
  description.objects = {
      {.model = io::textFromPath(path), .size = scene::FileSize{}, .origin = vec3(0), .ground = true},
      {.shape = "walker", .path = {{0, 45}, {0, -45}}}};
  description.camera = {{1.5F, 3, 47}, {0, 1.2F, 42}};
  return description;
}

BenchResult timeLevelLoad(gl::Device& device, ivec2 size) {
  const ScratchFile file(".glb");
  const auto time = [&](int triangles) {
    io::writeFile(file.path, Village(triangles).glb());
    return Stopwatch{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0}.time(
        device, [&] { engine::Engine(device, villageAt(file.path)).drawLive(size); });
  };
  BenchResult result = time(1'000'000);
  // The first load compiled the shaders, so the two sizes are compared on later ones.
  const double againMs = time(1'000'000).medianMs;
  result.note = fmt::format("{:.0f} ms with its shaders compiled, {:.1f}x that of a tenth the size", againMs,
                            againMs / time(100'000).medianMs);
  return result;
}

BenchResult timeLevelFrame(gl::Device& device, ivec2 size) {
  constexpr int kStretch = 6;
  constexpr int kStretches = 8;
  constexpr float kStreet = 42;
  const double valleyMs = timeTour(device, size, scene::loadScene("valley", engine::parameters())).medianMs;

  const ScratchFile file(".glb");
  io::writeFile(file.path, Village(1'000'000).glb());
  scene::Description description = villageAt(file.path);
  description.preroll = kStreet / description.objects[1].speed;
  engine::Engine engine(device, description, render::Quality::High);
  // The camera circles the walker, so it looks along the trail, along the street and across the village.
  const int framesEach = device.isSoftware() ? kStretch : 10 * kStretch;
  int count = -2 * kStretch;
  const auto frame = [&] {
    const auto [stretch, step] = std::div(std::max(count++, 0), framesEach);
    const float heading = 2 * kPi * static_cast<float>(stretch) / kStretches + 0.01F * static_cast<float>(step);
    const vec3 walker = engine.scene().objects()[1].bounds().centre();
    engine.camera() = {walker + atHeight(headingVector(heading) * 3.5F, 1.6F), walker + vec3(0, 0.4F, 0)};
    engine.step();
    engine.drawLive(size);
  };
  const int runs = kStretches * framesEach;
  BenchResult result = Stopwatch{.fewestRuns = runs, .mostRuns = runs, .warmUps = 2 * kStretch}.time(device, frame);
  result.baselineMs = valleyMs;
  result.note = fmt::format("{:.2f}x the valley's frame", result.medianMs / valleyMs);
  return result;
}

}  // namespace

std::vector<BenchCase> levelCases() {
  return {
      {"level-1m", "From nothing to the first frame of a level of a million triangles, as ground.", timeLevelLoad},
      {"frame-level", "One step and draw of that level, round a walker in it, beside the valley's.", timeLevelFrame}};
}

}  // namespace thaw::app
