#include <fmt/format.h>

#include <random>

#include "app/bench/case.hpp"
#include "io/model.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace thaw::app {
namespace {

/// A rippled sheet of about `triangles`, with normals, in each format's usual form.
struct Sheet {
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

  template <class T>
  static std::string bytesOf(const T* items, std::size_t count) {
    return {reinterpret_cast<const char*>(items), count * sizeof(T)};
  }

  [[nodiscard]] std::string obj() const {
    std::string text;
    for (const auto& [p, n] : vertices)
      text += fmt::format("v {:.6f} {:.6f} {:.6f}\nvn {:.4f} {:.4f} {:.4f}\n", p.x, p.y, p.z, n.x, n.y, n.z);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      text += fmt::format("f {0}//{0} {1}//{1} {2}//{2}\n", indices[i] + 1, indices[i + 1] + 1, indices[i + 2] + 1);
    }
    return text;
  }

  [[nodiscard]] std::string ply() const {
    std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", vertices.size());
    for (const char* name : {"x", "y", "z", "nx", "ny", "nz"}) bytes += fmt::format("property float {}\n", name);
    bytes += fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n", indices.size() / 3);
    bytes += bytesOf(vertices.data(), vertices.size());
    for (std::size_t i = 0; i < indices.size(); i += 3) bytes += '\3' + bytesOf(&indices[i], 3);
    return bytes;
  }

  [[nodiscard]] std::string glb() const {
    const std::string data = bytesOf(vertices.data(), vertices.size()) + bytesOf(indices.data(), indices.size());
    std::string json = fmt::format(
        R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1}},"indices":2}}]}}],
        "buffers":[{{"byteLength":{0}}}],
        "bufferViews":[{{"buffer":0,"byteLength":{1},"byteStride":24}},{{"buffer":0,"byteOffset":{1},"byteLength":{2}}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{3}}},
        {{"bufferView":0,"byteOffset":12,"componentType":5126,"type":"VEC3","count":{3}}},
        {{"bufferView":1,"componentType":5125,"type":"SCALAR","count":{4}}}]}})",
        data.size(), 24 * vertices.size(), 4 * indices.size(), vertices.size(), indices.size());
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
      return bytesOf(std::array{static_cast<std::uint32_t>(value)}.data(), 1);
    };
    return "glTF" + word(2) + word(28 + json.size() + data.size()) + word(json.size()) + "JSON" + json +
           word(data.size()) + std::string("BIN\0", 4) + data;
  }

  std::vector<std::array<vec3, 2>> vertices;
  std::vector<std::uint32_t> indices;
};

BenchResult timeModel(gl::Device& device, std::string_view extension, std::string (Sheet::*encode)() const) {
  const struct Scratch {
    io::Path path;
    ~Scratch() {
      std::error_code ignored;
      std::filesystem::remove(path, ignored);
    }
  } file{std::filesystem::temp_directory_path() / fmt::format("thaw-bench-{}{}", std::random_device()(), extension)};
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
