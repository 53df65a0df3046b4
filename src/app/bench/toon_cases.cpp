#include <fmt/format.h>

#include <random>

#include "app/bench/case.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "io/model.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

/// `side` rows of `side` cylinders of 188 triangles, all in view, each growing from an amount of its own.
scene::Description propField(int side) {
  scene::Description description;
  description.terrain = scene::Landscape::None;
  description.camera = {{0, 95, 100}, {0, 0, 6}, 50};
  description.params = {{"toon.outline_units", std::string("screen")}, {"toon.growth_speed", 0.01F}};
  Random random(1);
  for (int i = 0; i < side * side; ++i) {
    const vec2 at = vec2(ivec2(i % side, i / side) - side / 2) * 0.9F;
    description.objects.push_back({.shape = "cylinder",
                                   .size = 0.6F,
                                   .position = atHeight(at, 0),
                                   .color = vec3(random.between(0.3F, 1), 0.4F, 0.3F),
                                   .params = {{"toon.snow_amount", random.between(0.2F, 0.8F)}}});
  }
  return description;
}

BenchResult timeProps(gl::Device& device, ivec2 size) {
  const auto drawsOf = [&](engine::Engine& engine) {
    engine.draw(size);
    engine.step();
    const std::size_t before = device.profiler().draws();
    engine.draw(size);
    return device.profiler().draws() - before;
  };
  engine::Engine empty(device, propField(0));
  const std::size_t otherDraws = drawsOf(empty);
  engine::Engine engine(device, propField(100));
  const std::size_t draws = drawsOf(engine) - otherDraws;
  const auto frame = [&] {
    engine.step();
    engine.draw(size);
  };
  BenchResult result =
      Stopwatch{.fewestRuns = 3, .warmUps = 1, .waitForGpu = false}.time(device, frame, [&] { device.finish(); });
  result.note = fmt::format("{} draws, shadows included{}", draws,
                            device.isSoftware() ? "; here the CPU also does the GPU's work" : "");
  return result;
}

/// The valley with nine more of everything that stands still, each turned about the pond and moved outwards.
BenchResult timeCrowdedValley(gl::Device& device, ivec2 size) {
  scene::Description description = scene::loadScene("valley", engine::parameters());
  for (scene::ObjectSpec spec : std::vector(description.objects)) {
    for (int copy = 1; copy < 10 && spec.path.empty() && spec.from.empty(); ++copy) {
      spec.at = headingVector(headingOf(spec.at) + 2.4F) * (glm::length(spec.at) + (copy == 1 ? 14.0F : 3.0F));
      description.objects.push_back(spec);
    }
  }
  std::optional<engine::Engine> engine;
  const Stopwatch once{.fewestRuns = 1, .mostRuns = 1, .warmUps = 0};
  const double startMs = once.time(device, [&] { engine.emplace(device, description).drawLive(size); }).medianMs;
  const auto frame = [&] {
    engine->step();
    engine->drawLive(size);
  };
  BenchResult result = Stopwatch{}.time(device, frame);
  engine->apply(scene::Set{{{"weather.wind_speed", 5.0F}}});
  result.note = fmt::format("{} objects; {:.0f} ms to start, {:.0f} ms after a change of wind",
                            description.objects.size(), startMs, once.time(device, frame).medianMs);
  return result;
}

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
  io::writeFile(file.path, (Sheet(100'000).*encode)());
  const double tenthMs = stopwatch.time(device, [&] { io::readModel(file.path); }).medianMs;
  io::writeFile(file.path, (Sheet(1'000'000).*encode)());
  BenchResult result = stopwatch.time(device, [&] { io::readModel(file.path); });
  result.baselineMs = stopwatch.time(device, [&] { io::parseModelOnly(file.path); }).medianMs;
  result.note = fmt::format("{:.2f}x the library's time, {:.1f}x that of a tenth the size",
                            result.medianMs / *result.baselineMs, result.medianMs / tenthMs);
  return result;
}

}  // namespace

std::vector<BenchCase> toonCases() {
  return {{"props-10000", "CPU time of a frame with 10,000 outlined, covered props in view", timeProps},
          {"frame-crowded", "The valley's opening view with ten times the objects", timeCrowdedValley},
          {"model-1m", "Loading an OBJ of a million triangles, beside Assimp's reading alone",
           [](gl::Device& device, ivec2) { return timeModel(device, ".obj", &Sheet::obj); }},
          {"model-1m-ply", "The same as binary PLY",
           [](gl::Device& device, ivec2) { return timeModel(device, ".ply", &Sheet::ply); }},
          {"model-1m-glb", "The same as GLB, beside tinygltf's reading alone",
           [](gl::Device& device, ivec2) { return timeModel(device, ".glb", &Sheet::glb); }}};
}

}  // namespace thaw::app
