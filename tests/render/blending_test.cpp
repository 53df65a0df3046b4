#include <fmt/format.h>

#include "render/meshes/lod_fades.hpp"
#include "render/stillness.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

Image liveImage(engine::Engine& engine, ivec2 size) {
  Image live{size, 4, engine.drawLive(size).readBytes()};
  live.flipRows();
  return live;
}

/// The sum of the squared differences in green.
double greenDifference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 1; i < a.values.size(); i += 4) sum += std::pow(a.values[i] - b.values[i], 2);
  return sum;
}

}  // namespace

TEST_CASE("A change of level of detail is spread over frames", "[render][blending]") {
  constexpr ivec2 kSize{64, 64};
  const auto engine = start(R"({"base": "studio", "params": {"render.anti_aliasing": "off", "render.shadows": false,
      "quality": "low"}, "objects": [{"shape": "boulder", "size": 1, "position": [0, 0, 0]}]})");
  // The camera backs away so slowly that only a change of level moves many pixels at once.
  double worstLive = 0;
  double worstStill = 0;
  Image live;
  Image still;
  for (int frame = 0; frame < 100; ++frame) {
    const float distance = 2.7F * std::pow(1.004F, static_cast<float>(frame));
    engine->camera() = {vec3(0, 0.6F, 0.8F) * distance, vec3(0), 30};
    const Image earlierLive = std::exchange(live, {kSize, 4, engine->drawLive(kSize).readBytes()});
    const Image earlierStill = std::exchange(still, {kSize, 4, engine->draw(kSize).readBytes()});
    if (frame == 0) continue;
    worstLive = std::max(worstLive, greenDifference(live, earlierLive));
    worstStill = std::max(worstStill, greenDifference(still, earlierStill));
  }
  CHECK(worstLive < 0.5 * worstStill);
}

TEST_CASE("A fade between levels of detail shifts its weight in even steps, and a cut has none", "[render][blending]") {
  using render::LodFades;
  const std::array<toon::CoverMesh::Level, 2> levels{};
  LodFades fades;
  // The second level's share of the picture: at a half, both are solid.
  const auto shareAfter = [&](std::size_t wanted, float allowedError) {
    render::MeshDraw draw{.level = &levels.at(wanted), .allowedError = allowedError};
    fades.nextFrame();
    fades.apply(3, draw);
    const float other = fades.fading().empty() ? 0 : fades.fading().front().opacity / 2;
    return draw.level == levels.data() ? other : 1 - other;
  };
  float share = shareAfter(0, 1);
  CHECK(share == 0);
  for (int frame = 0; frame < LodFades::kFrames; ++frame) {
    const float earlier = std::exchange(share, shareAfter(1, 1.01F));
    CHECK(share > earlier);
    CHECK(share - earlier < 2.0F / LodFades::kFrames);
  }
  CHECK(share == 1);
  CHECK(fades.fading().empty());
  CHECK(shareAfter(0, 0.5F) == 0);
}

TEST_CASE("A near walker whose joints the blend follows is nearer to the true picture than one followed as a whole",
          "[render][blending]") {
  constexpr ivec2 kSize{72, 96};
  const int stepsPerFrame = GENERATE(1, 3);
  const auto errorAfter = [&](int earlierWalkers) {
    std::string objects;
    for (int i = 0; i < earlierWalkers; ++i)
      objects += fmt::format(R"({{"shape": "walker", "path": [[{0}, 30], [{0}, 90]]}},)", 3 * i);
    const auto engine =
        start(fmt::format(R"({{"base": "flat", "params": {{"render.still_samples": 3, "toon.snow_amount": 0,
        "render.shadows": false, "render.particles": false, "snow.ridges": 0, "snow.grain": 0, "snow.glints": 0}},
        "camera": {{"position": [0, 1, 2.6], "target": [0, 0.7, 0], "fov": 36}},
        "objects": [{}{{"shape": "walker", "path": [[{}, 0], [9, 0]], "speed": 1.1}}]}})",
                          objects, -0.3 * stepsPerFrame));
    double error = 0;
    for (int frame = 0; frame < 18; ++frame) {
      for (int step = 0; step < stepsPerFrame; ++step) engine->step();
      const Image live = liveImage(*engine, kSize);
      if (frame >= 15) error += greenDifference(live, engine->picture(kSize));
    }
    return error;
  };
  // So many walkers use up the numbers for joints.
  // With fewer frames to a stride, less of the history is of any use.
  CHECK(errorAfter(0) < (stepsPerFrame == 1 ? 0.6 : 1) * errorAfter(6));
}

TEST_CASE("Live frames of prints settle on the still picture with no specks, at any resolution", "[render][blending]") {
  constexpr ivec2 kSize{96, 72};
  const float scale = GENERATE(1.0F, 0.5F);
  const auto engine = start(fmt::format(R"({{"base": "flat", "preroll": 0,
      "params": {{"render.scale": {}, "render.still_samples": 3, "snow.glints": 0, "snow.decay_seconds": 0}},
      "camera": {{"position": [0, 1.5, 2], "target": [0, 0, 0], "fov": 40}},
      "objects": [{{"shape": "post", "at": [0.3, 0]}}],
      "events": [{{"type": "track", "of": {{"shape": "walker", "path": [[-0.5, -2], [-0.3, 2]]}}}}]}})",
                                        scale));
  Image live;
  for (int frame = 0; frame < 40; ++frame) {
    engine->step();
    live = liveImage(*engine, kSize);
  }
  REQUIRE(live.size == kSize);
  const double rms = std::sqrt(greenDifference(live, engine->picture(kSize)) / (kSize.x * kSize.y));
  CHECK(rms < 15);  // In levels of 255.
}
