#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "app/bench/scratch_file.hpp"
#include "base/memory.hpp"
#include "base/noise.hpp"
#include "base/parallel.hpp"
#include "engine/engine.hpp"
#include "io/image.hpp"
#include "render/terrain/height_map.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

constexpr int kLargeSide = 4097;
constexpr int kTenthSide = 1296;
constexpr Stopwatch kOnce{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0};

/// A 16-bit PNG of rough mountains, 2 km wide and up to 300 m high, round a clearing at the valley's height.
class Mountains {
 public:
  explicit Mountains(int side) {
    FloatImage image{ivec2(side), 1, std::vector<float>(static_cast<std::size_t>(side) * side)};
    inParallel(side, [&](std::size_t z) {
      for (int x = 0; x < side; ++x)
        image.values[z * side + x] = heightAt((vec2(x, z) / static_cast<float>(side - 1) - 0.5F) * kMetres);
    });
    io::writePng16(file_.path, image, kHeights);
  }

  [[nodiscard]] scene::Description under(const std::string& scene) const {
    scene::Description description = scene::loadScene(scene, engine::parameters());
    description.terrain = scene::Heightmap{io::textFromPath(file_.path), vec2(kMetres), kHeights};
    return description;
  }

 private:
  static constexpr float kMetres = 2048;
  static constexpr vec2 kHeights{-20, 300};

  static float heightAt(vec2 point) {
    constexpr int kOctaves = 8;
    const float rise = glm::smoothstep(20.0F, 600.0F, glm::length(point));
    return 0.15F + 0.1F * noise(point / 6.0F) + rise * (120 + 160 * fractalNoise(point / 400.0F, kOctaves));
  }

  ScratchFile file_{".png"};
};

BenchResult timeLoad(gl::Device& device, ivec2 size) {
  const auto load = [&](const scene::Description& description) {
    std::optional<engine::Engine> engine;
    const auto before = static_cast<double>(residentBytes());
    BenchResult result = kOnce.time(device, [&] { engine.emplace(device, description).drawLive(size); });
    return std::pair(result, (static_cast<double>(residentBytes()) - before) / (1 << 20));
  };
  const Mountains small(kTenthSide);
  const Mountains large(kLargeSide);
  // The first load compiles the shaders, which is `startup`'s to time.
  const double coldMs = load(small.under("flat")).first.medianMs;
  const double tenthMs = load(small.under("flat")).first.medianMs;
  // The driver lets go of a scene's textures only while it draws the next.
  const scene::Description level = scene::loadScene("flat", engine::parameters());
  load(level);
  const auto [flat, flatMib] = load(level);
  auto [result, mib] = load(large.under("flat"));
  result.note = fmt::format(
      "{:.0f} ms with compiling; {:.1f}x a tenth the samples; over flat ground, {:.0f} MiB more in the process and "
      "{:.0f} MiB more on the GPU",
      result.medianMs + coldMs - tenthMs, result.medianMs / tenthMs, mib - flatMib, result.gpuMib - flat.gpuMib);
  return result;
}

BenchResult timeFrameOnMountains(gl::Device& device, ivec2 size) {
  const double valleyMs = timeTour(device, size, scene::loadScene("valley", engine::parameters())).medianMs;
  BenchResult result = timeTour(device, size, Mountains(kLargeSide).under("valley"));
  result.baselineMs = valleyMs;
  result.note = fmt::format("{:.2f}x the valley's time", result.medianMs / valleyMs);
  return result;
}

BenchResult timeWaterEdit(gl::Device& device, ivec2 /*size*/) {
  const scene::Terrain dry(Mountains(kLargeSide).under("flat").terrain, {});
  render::HeightMap onGpu(dry);
  scene::WaterBody pond{.centre{300, 200}, .size{30, 20}};
  pond.level = dry.height(pond.centre);
  return Stopwatch{.seconds = 1}.time(device, [&] {
    pond.level += 0.01F;
    onGpu.update(dry.withWater({pond}));
  });
}

}  // namespace

std::vector<BenchCase> terrainCases() {
  return {{"heightmap-load", "From a 16-bit PNG of 4097x4097 samples to the first frame.", timeLoad},
          {"heightmap-frame", "`frame` with that heightmap as the valley's terrain, beside the valley's own.",
           timeFrameOnMountains},
          {"heightmap-pond", "Digging a pond 30 m long into that heightmap again, and uploading it.", timeWaterEdit}};
}

}  // namespace thaw::app
