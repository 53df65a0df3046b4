#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "app/bench/plain_mesh.hpp"
#include "app/bench/scratch_file.hpp"
#include "io/model.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace thaw::app {
namespace {

/// A rippled sheet of about `triangles`, with normals.
struct Sheet : PlainMesh {
  explicit Sheet(int triangles) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(triangles / 2)) + 2;
    for (std::uint32_t i = 0; i < side * side; ++i) {
      const vec2 at = vec2(glm::uvec2(i % side, i / side)) * 0.01F;
      vertices.push_back(
          {atHeight(at, 0.1F * std::sin(9 * at.x)), glm::normalize(vec3(-0.9F * std::cos(9 * at.x), 1, 0))});
      if (i % side + 1 < side && i / side + 1 < side)
        indices.insert(indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
    }
  }
};

BenchResult timeModel(gl::Device& device, std::string_view extension, std::string (PlainMesh::*encode)() const) {
  const ScratchFile file(extension);
  const Stopwatch stopwatch{.seconds = 1, .fewestRuns = 3, .warmUps = 1};
  // A user loads a model once, into fresh memory. Each run must not inherit the pages that the last one freed.
  const auto time = [&](const std::function<void()>& work) {
    return stopwatch.time(device, work, [] {
#ifdef __GLIBC__
      malloc_trim(0);
#endif
    });
  };
  io::writeFile(file.path, (Sheet(1'000'000).*encode)());
  // The library goes first, because Thaw's loading leaves large pages in the heap that the library would inherit.
  const double libraryMs = time([&] { io::parseModelOnly(file.path); }).medianMs;
  BenchResult result = time([&] { io::readModel(file.path); });
  result.baselineMs = libraryMs;
  io::writeFile(file.path, (Sheet(100'000).*encode)());
  const double tenthMs = time([&] { io::readModel(file.path); }).medianMs;
  result.note = fmt::format("{:.2f}x the library's time, {:.1f}x that of a tenth the size",
                            result.medianMs / *result.baselineMs, result.medianMs / tenthMs);
  return result;
}

}  // namespace

std::vector<BenchCase> modelCases() {
  // GLB comes first so that it gets a fresh heap: nearly all of tinygltf's time goes on touching memory.
  return {{"model-1m-glb", "Loading a GLB of a million triangles, beside tinygltf's reading alone",
           [](gl::Device& device, ivec2) { return timeModel(device, ".glb", &Sheet::glb); }},
          {"model-1m", "The same as OBJ, beside Assimp's reading alone",
           [](gl::Device& device, ivec2) { return timeModel(device, ".obj", &Sheet::obj); }},
          {"model-1m-ply", "The same as binary PLY",
           [](gl::Device& device, ivec2) { return timeModel(device, ".ply", &Sheet::ply); }}};
}

}  // namespace thaw::app
