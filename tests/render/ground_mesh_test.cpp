#include <glad/gl.h>

#include "base/noise.hpp"
#include "effects/snow/maps.hpp"
#include "render/terrain/patches.hpp"
#include "support/gpu.hpp"

using namespace thaw;
using namespace thaw::test;

TEST_CASE("No backdrop shows through the ground as a low camera turns and dollies over a trench", "[ground][fault]") {
  const auto engine = onFlat(
      fmt::format(
          R"("snow.berm": 0.4, "snow.crumble": 1, "snow.displacement": 0.4, "snow.mesh_edge": 2, "render.shadows": false)"),
      fmt::format(R"("terrain": "{}", "events": [{{"type": "line", "from": [-30, -29], "to": [30, 31]}},
                                                                        {{"type": "line", "from": [-3, 0], "to": [3, 0]}}])",
                  GENERATE("flat", "rolling")));
  int holes = 0;
  for (int frame = 0; frame < 14; ++frame) {
    const vec2 at = vec2(-2, -1.3F) + 0.27F * static_cast<float>(frame);
    const vec3 eye = atHeight(at, engine->scene().terrain().height(at) + 0.45F);
    engine->camera() = {eye, eye + atHeight(headingVector(0.7F * static_cast<float>(frame)), -0.45F), 70};
    const FloatImage metres = engine->exportMap("depth", {256, 144});
    for (int x = 0; x < metres.size.x; ++x) {
      // Below the first ground in a column, all is ground.
      int y = 0;
      while (y < metres.size.y && metres.at(x, y) == 0) ++y;
      holes += y > metres.size.y / 3;
      for (y += 2; y < metres.size.y; ++y) holes += metres.at(x, y) == 0;
    }
  }
  CHECK(holes == 0);
}

TEST_CASE("Patches that share an edge describe it alike, from any camera", "[ground]") {
  const scene::Terrain terrain(scene::Landscape::Valley, {});
  render::TerrainQuadtree quadtree(terrain);
  Random random(3);
  int shared = 0;
  for (int turn = 0; turn < 12; ++turn) {
    const vec2 at(random.around(300), random.around(300));
    const vec3 eye = atHeight(at, terrain.height(at) + std::exp2(random.between(-2, 6)));
    const render::View view({eye, eye + atHeight(headingVector(random.around(kPi)), -0.3F), 60}, {640, 360});
    const std::vector<render::GroundPatch> patches = selectPatches(quadtree, {{0, 0.008F}}, view, {});
    for (const render::GroundPatch& low : patches) {
      for (const render::GroundPatch& high : patches) {
        for (const int axis : {0, 1}) {
          const float offset = high.corner[1 - axis] - low.corner[1 - axis];
          if (high.corner[axis] != low.corner[axis] + low.size || offset >= low.size || offset <= -high.size) continue;
          const auto side = [](const render::GroundPatch& patch, int i) {
            return vec3(patch.sideLengths[i], patch.sideRoughness[i], patch.sideMarked[i]);
          };
          const bool alike = side(low, axis + 2) == side(high, axis);
          if (!alike || high.sideLengths[axis] > 2 * std::min(low.size, high.size)) FAIL("an edge could crack");
          ++shared;
        }
      }
    }
  }
  CHECK(shared > 1000);
}

TEST_CASE("The tessellator makes more triangles for a finer mesh edge", "[ground]") {
  const auto count = [](float edge) {
    const auto engine = onFlat(fmt::format(R"("snow.mesh_edge": {}, "render.shadows": false)", edge),
                               R"("events": [{"type": "line", "from": [-3, 0], "to": [3, 0]}])");
    GLuint query = 0;
    GLuint triangles = 0;
    glCreateQueries(GL_PRIMITIVES_GENERATED, 1, &query);
    engine->draw({320, 180});
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    engine->draw({320, 180});
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &triangles);
    glDeleteQueries(1, &query);
    return static_cast<float>(triangles);
  };
  // Halving the edge makes up to four times the triangles, over a narrower strip beside the trench.
  CHECK(count(2) > 2 * count(4));
  CHECK(count(4) > 1000);
}

TEST_CASE("The ground does not swim as the camera slides", "[ground][fault]") {
  // From straight above, a slide of three pixels shows each spot at the same depth, three pixels along.
  constexpr int kSide = 128;
  const auto engine = onFlat(R"("snow.mesh_edge": 12)",
                             R"("events": [{"type": "stamp", "at": [0, 0], "brush": "paw", "radius": 0.5}])");
  const float pixel = 2 * 30 * std::tan(glm::radians(1.0F)) / kSide;
  const auto depthFrom = [&](float x) {
    engine->camera() = {{x, 30, 0}, {x, 0, 0}, 2};
    return engine->exportMap("depth", ivec2(kSide));
  };
  const FloatImage before = depthFrom(0);
  const FloatImage after = depthFrom(3 * pixel);
  float deepest = 0;
  float moved = 0;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 3; x < kSide; ++x) {
      deepest = std::max(deepest, before.at(x, y) - 30);
      moved = std::max(moved, std::abs(before.at(x, y) - after.at(x - 3, y)));
    }
  }
  CHECK(deepest > 0.1F);
  CHECK(moved < 0.001F);
}
