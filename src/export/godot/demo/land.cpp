#include "export/godot/demo/parts.hpp"
#include "export/godot/syntax.hpp"
#include "world/scene/weather.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::exporting::godot {
namespace {

std::string heightsResource(const scene::Snowpack& snowpack) {
  constexpr int kCells = 256;
  std::string bytes;
  for (int z = 0; z <= kCells; ++z) {
    for (int x = 0; x <= kCells; ++x)
      appendBytes(bytes, snowpack.columnAt((vec2(x, z) / static_cast<float>(kCells) - 0.5F) * kDemoGroundSide).top);
  }
  return TextFile().asResource("Image", imageProperties(ivec2(kCells + 1), "RFloat", bytes));
}

/// A point of the square that reaches 1 from the origin. `turns` go from 0 to 1 round it.
vec2 onUnitSquare(float turns) {
  const vec2 direction = headingVector(2 * kPi * turns);
  return direction / std::max(std::abs(direction.x), std::abs(direction.y));
}

/// Ever wider square rings, from the snow ground's edge to the mountains. U holds how rugged the land is.
Mesh farLand(const scene::Terrain& terrain, const scene::Snowpack& snowpack) {
  constexpr std::uint32_t kRound = 320;
  constexpr float kWidening = 1.035F;
  constexpr float kFarthest = 1800;
  constexpr vec2 kTuck{0.5F, 0.15F};  // The first ring lies this far inside the snow ground, and this far under it.
  Mesh mesh;
  const auto addRing = [&](float half, float drop) {
    for (std::uint32_t i = 0; i < kRound; ++i) {
      const vec2 at = half * onUnitSquare(static_cast<float>(i) / kRound);
      const scene::Terrain::Sample ground = terrain.at(at);
      mesh.vertices.push_back({.position = atHeight(at, ground.height + snowpack.liftAt(at) - drop),
                               .normal = glm::normalize(atHeight(-ground.slope, 1)),
                               .uv = {std::max(terrain.pages().sample(at).surface - 1, 0.0F), ground.cover}});
    }
  };
  addRing(kDemoGroundSide / 2 - kTuck.x, kTuck.y);
  const auto rings = static_cast<int>(std::log(2 * kFarthest / kDemoGroundSide) / std::log(kWidening));
  for (int ring = 0; ring <= rings; ++ring) {
    const auto outer = static_cast<std::uint32_t>(mesh.vertices.size());
    const std::uint32_t inner = outer - kRound;
    addRing(kDemoGroundSide / 2 * std::pow(kWidening, static_cast<float>(ring)), 0);
    for (std::uint32_t i = 0; i < kRound; ++i) {
      const std::uint32_t next = (i + 1) % kRound;
      mesh.indices.insert(mesh.indices.end(),
                          {inner + i, outer + i, outer + next, inner + i, outer + next, inner + next});
    }
  }
  return mesh;
}

}  // namespace

void addLand(Demo& demo) {
  TextFile& file = demo.file;
  const scene::WaterBody& pond = demo.scene.water().front();
  demo.bundle.files["demo/heights.tres"] = heightsResource(demo.scene.snowpack());
  file.node("Ground", "Node3D",
            {file.script("addons/thaw/snow/thaw_snow_ground.gd"),
             {"size", vectorText(vec2(kDemoGroundSide))},
             {"heights", file.external("Image", "demo/heights.tres")},
             {"water_level", floatText(pond.level)},
             {"collision", "false"}},
            {{"target", "../Walker"}});

  demo.bundle.files["demo/meshes/far_land.tres"] =
      plainMeshResource(farLand(demo.scene.terrain(), demo.scene.snowpack()));
  file.node("FarLand", "MeshInstance3D",
            {{"cast_shadow", "0"},
             {"mesh", file.external("ArrayMesh", "demo/meshes/far_land.tres")},
             file.script("demo/far_land.gd")},
            {{"ground", "../Ground"}});

  file.node("Pond", "Node3D",
            {{"position", vectorText(atHeight(pond.centre, pond.level))},
             file.script("addons/thaw/water/thaw_water.gd"),
             {"size", vectorText(2.0F * pond.reach())},
             {"depth", floatText(pond.depth)},
             {"rain", floatText(scene::Weather{demo.values}.rain)}},
            {{"target", "../Walker"}});
}

}  // namespace thaw::exporting::godot
