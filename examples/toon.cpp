// Toon cover with nothing else of Thaw: snow grows on three toadstools and their knoll. Drag to wipe it off.
//
// The classes are in src/effects/toon, and the files on the right are under shaders/effects/toon:
//
//   prepared    makeCoverMesh() refines the mesh and gives it lips
//   sheltered   a ShelterMap keeps the ground under the caps bare           shelter.vert
//   settled     Weights stores a weight for each vertex, and paints it      settle.comp
//   grown       cover.step() moves the amount, which sets the threshold     material/cover.glsl
//   displaced   examples/shaders/toon.vert raises the covered vertices      material/displacement.glsl
//   outlined    the same shader pushes out an inverted hull                 material/outline.glsl
//   lit         examples/shaders/toon.frag shades it in bands               material/surface_pixel.glsl
//
// A shader named "examples/NAME" below is examples/shaders/NAME.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "effects/toon/weights.hpp"
#include "params/block.hpp"
#include "window.hpp"

using namespace thaw;

namespace {

/// Adds the smooth surface that a profile of (radius, height) sweeps round the vertical through `base`.
void addTurned(Mesh& mesh, vec3 base, float scale, const std::vector<vec2>& profile,
               std::array<std::uint8_t, 4> color) {
  constexpr std::uint32_t kSides = 72;
  for (std::size_t ring = 0; ring < profile.size(); ++ring) {
    const vec2 along = glm::normalize(profile[std::min(ring + 1, profile.size() - 1)] - profile[ring - (ring > 0)]);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const vec2 outward = headingVector(2 * kPi * static_cast<float>(side) / kSides);
      mesh.vertices.push_back({.position = base + scale * atHeight(outward * profile[ring].x, profile[ring].y),
                               .normal = atHeight(outward * along.y, -along.x),
                               .color = color});
      const std::uint32_t a = first + side;
      const std::uint32_t b = first + (side + 1) % kSides;
      if (ring > 0) mesh.indices.insert(mesh.indices.end(), {a - kSides, b - kSides, b, a - kSides, b, a});
    }
  }
}

/// The profile of a dome, from its rim to its top.
std::vector<vec2> dome(float radius, float height, float rimHeight) {
  constexpr int kSteps = 36;
  std::vector<vec2> profile;
  for (int step = 0; step <= kSteps; ++step) {
    const float angle = kPi / 2 * static_cast<float>(step) / kSteps;
    profile.emplace_back(radius * std::cos(angle), rimHeight + height * std::sin(angle));
  }
  return profile;
}

Mesh toadstools() {
  Mesh mesh;
  addTurned(mesh, vec3(0), 1, dome(3, 0.75F, -0.75F), {104, 168, 84, 255});
  for (const auto& [base, scale] : {std::pair(vec3(-0.3F, -0.05F, 0), 1.15F),
                                    {vec3(-0.9F, -0.2F, 1.5F), 0.62F},
                                    {vec3(1.55F, -0.18F, -0.6F), 0.5F}}) {
    addTurned(mesh, base, scale, {{0.34F, 0}, {0.36F, 0.2F}, {0.3F, 0.5F}, {0.24F, 0.85F}, {0.24F, 1.2F}},
              {250, 234, 204, 255});
    addTurned(mesh, base, scale, {{0, 1.2F}, {0.6F, 1.04F}, {1, 1}}, {226, 196, 160, 255});
    addTurned(mesh, base, scale, dome(1, 0.8F, 1), {226, 62, 50, 255});
  }
  finishMesh(mesh);
  return mesh;
}

/// Where a ray first meets the mesh.
std::optional<vec3> pick(const Mesh& mesh, const example::Ray& ray) {
  std::optional<float> nearest;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t n) { return mesh.vertices[mesh.indices[i + n]].position; };
    vec2 barycentric;
    float distance = 0;
    if (glm::intersectRayTriangle(ray.origin, ray.direction, corner(0), corner(1), corner(2), barycentric, distance))
      nearest = std::min(nearest.value_or(distance), distance);
  }
  return nearest ? std::optional(ray.origin + *nearest * ray.direction) : std::nullopt;
}

void showToon() {
  example::Window window("toon - Thaw", {4.4F, 2.5F, 4.2F}, {0, 0.6F, 0});
  gl::Device& device = window.device();

  params::Table table;
  params::declare<toon::Params>(table);
  params::declareBlocks(device, table);
  params::Values values(table);
  values.apply({{"toon.snow_amount", 0.0F},
                {"toon.snow_coverage", 0.7F},
                {"toon.mask_step", true},
                {"toon.snow_thickness", 0.14F},
                {"toon.snow_color", vec3(0.97F)},
                {"toon.outline_width", 0.015F}});
  const toon::Material material(values, /*wind=*/vec2(0));

  const Mesh shape = toadstools();
  const toon::GpuMesh mesh(toon::makeCoverMesh(shape, /*spareTriangles=*/0, toon::Lips::OnTop));
  gl::VertexArray array;
  mesh.attachTo(array);
  const auto drawMesh = [&](gl::Pass& pass) {
    const toon::CoverMesh::Run& finest = mesh.levels.back().runs.front();
    pass.drawIndexed(array, finest.first, finest.countDownTo(0));
  };

  // Nothing moves here, so the shelter map is drawn only once.
  constexpr int kShelterSide = 256;
  const toon::ShelterView fromAbove{material.direction, shape.bounds};
  toon::ShelterMap shelter{ivec2(kShelterSide)};
  shelter.draw(device, 1, kShelterSide,
               [&](gl::Pass& pass, std::size_t) { drawMesh(pass.set("uShelterFromMesh", fromAbove.fromWorld())); });

  toon::Cover cover;
  cover.setGrowth(toon::Growth::of(material.params, /*snowfall=*/0));
  const toon::CoveredObject object{.cover = &cover,
                                   .mesh = &mesh,
                                   .material = &material,
                                   .bounds = shape.bounds,
                                   .shelter = fromAbove,
                                   .shelterTile = shelter.tile(0)};
  toon::Weights weights(device);
  weights.allocate({{{&cover, &mesh}}});

  while (window.nextFrame()) {
    cover.step(static_cast<float>(window.steps()) * example::Window::kStepSeconds);
    if (!cover.settled || cover.isUpdating(material.params)) weights.update({&object, 1}, shelter.texture());
    if (const auto ray = window.drag()) {
      if (const auto point = pick(shape, *ray)) weights.paint(object, {.at = *point, .radius = 0.35F, .strength = -1});
    }

    gl::Pass pass(device, "toon", window.target());
    pass.read("toonParams", material.block).read("uWeights", weights.texture());
    pass.read("uNoise", device.noise()).read("uNoImage", device.white());
    // The outline is the same mesh again, pushed out, with its front faces culled.
    for (const bool outline : {false, true}) {
      pass.setState({.depth = gl::Depth::Write, .cull = outline ? gl::Cull::Front : gl::Cull::Back});
      pass.use({"examples/toon.vert", "examples/toon.frag"}, {{"OUTLINE", outline}});
      pass.set("uFirstWeight", cover.firstWeight).set("uCoverFrom", cover.settledFrom).set("uAmount", cover.amount);
      drawMesh(pass.set("uSize", glm::length(shape.bounds.size())));
    }
  }
}

}  // namespace

int main() { return example::run(showToon); }
