#include "render/splash/splashes.hpp"
#include "render/water/shots.hpp"
#include "world/water/waters.hpp"

using namespace thaw;
using namespace thaw::test::shots;

namespace {

/// What a scene's splashes and falls have thrown so far.
struct Thrown {
  render::Splashes splashes;
  std::optional<render::Crown> firstCrown;
  float highestSheet = 0;
  std::size_t mostAloft = 0;

  void follow(engine::Engine& engine, float seconds) {
    for (long step = std::lround(seconds * 60); step > 0; --step) {
      engine.step();
      splashes.step(engine.world(), engine.contacts().bursts, 1.0F / 60);
      if (!firstCrown && !splashes.crowns().empty()) firstCrown = splashes.crowns().front();
      render::Sheets sheets;
      for (const render::Crown& crown : splashes.crowns()) render::addCrown(sheets, crown, engine.seconds());
      for (const render::SheetVertex& vertex : sheets.vertices)
        highestSheet = std::max(highestSheet, vertex.position.y);
      mostAloft = std::max(mostAloft, splashes.spray().aloft().size());
    }
  }
};

#include "render/splash/constants.glsl"

std::vector<render::Spray::Speck> specksOf(const std::vector<render::Spray::Speck>& specks, int kind) {
  std::vector<render::Spray::Speck> found;
  std::ranges::copy_if(specks, std::back_inserter(found),
                       [&](const auto& speck) { return static_cast<int>(speck.kind) == kind; });
  return found;
}

const std::string kCheapRipples = R"("water.resolution": 256, "water.interact_area": 12)";

/// A ball whose underside starts `height` above the pool.
Engine droppedBall(float size, float height, const std::string& params = kCheapRipples) {
  return pool(params,
              fmt::format(R"("objects": [{{"shape": "ball", "size": {}, "position": [0, {}, 0], "falls": true}}])",
                          size, height + size / 2));
}

}  // namespace

TEST_CASE("A splash grows with size and speed, and rises less far than the ball fell", "[water][splash]") {
  const auto splashOf = [](float size, float height) {
    auto thrown = std::make_unique<Thrown>();
    thrown->follow(*droppedBall(size, height), std::sqrt(2 * height / kGravity) + 0.9F);
    REQUIRE(thrown->firstCrown);
    CHECK(thrown->firstCrown->radius == Approx(size / 2).epsilon(0.05));
    CHECK(thrown->highestSheet < height);
    return thrown;
  };
  const auto slow = splashOf(0.5F, 0.4F);
  const auto fast = splashOf(0.5F, 2.5F);
  const auto little = splashOf(0.15F, 2.5F);
  for (const Thrown* lesser : {slow.get(), little.get()}) {
    CHECK(fast->highestSheet > 1.5F * lesser->highestSheet);
    CHECK(2 * fast->mostAloft > 3 * lesser->mostAloft);
  }
  CHECK(fast->firstCrown->jetHeight > fast->firstCrown->height);
}

TEST_CASE("A drop rings the water where and when it comes down", "[water][splash]") {
  Thrown thrown;
  thrown.follow(*droppedBall(0.5F, 1.25F), 0.56F);
  const auto drops = specksOf(thrown.splashes.spray().aloft(), kDrop);
  int ringing = 0;
  for (const render::Spray::Speck& ring : specksOf(thrown.splashes.spray().afloat(), kRing)) {
    if (glm::length(xz(ring.at)) < 0.01F) continue;  // The ball's own.
    ++ringing;
    CHECK(std::ranges::any_of(drops, [&](const render::Spray::Speck& drop) {
      const float age = ring.start - drop.start;
      return glm::distance(drop.at + (drop.velocity - vec3(0, kGravity * age / 2, 0)) * age, ring.at) < 0.005F;
    }));
  }
  CHECK(ringing > 10);
}

TEST_CASE("A ring in a current U moves U t", "[water][flow]") {
  // A sheet of water on level ground with no friction keeps whatever speed it is given.
  const vec2 current = GENERATE(vec2(0.8F, 0), vec2(-0.3F, 0.4F));
  constexpr float kSeconds = 1.2F;
  const Engine engine = test::start(R"({"base": "flat", "params": {"water.friction": 0, "water.resolution": 256,
    "water.interact_area": 10}, "camera": {"position": [0, 9, 0.1], "target": [0, 0, 0]}})");
  engine->scene().waters().flow().add(vec2(0), 7, kPi * 49 * 0.25, current);
  engine->step();
  engine->apply(scene::Splash{vec2(0), 0.15F, 1});
  test::play(*engine, engine->seconds() + kSeconds);

  const Region region{vec2(-3.5F), vec2(3.5F)};
  const FloatImage heights = engine->exportMap("water-height", {}, region);
  vec3 sum(0);
  for (int z = 0; z < heights.size.y; ++z) {
    for (int x = 0; x < heights.size.x; ++x) {
      const vec2 point = glm::mix(region.min, region.max, (vec2(x, z) + 0.5F) / vec2(heights.size));
      sum += vec3(point, 1) * heights.at(x, z) * heights.at(x, z);
    }
  }
  CHECK(glm::distance(vec2(sum) / sum.z, current * kSeconds) < 0.1F * glm::length(current) * kSeconds);
}

TEST_CASE("What wades out is dark up to the water's mark, and dries", "[water][splash]") {
  const Engine engine = test::start(R"({"base": "flat", "params": {"water.resolution": 256, "toon.snow_amount": 0},
    "water": [{"size": [5, 5], "level": -0.1, "depth": 0.5}],
    "camera": {"position": [4, 0.9, 2.5], "target": [4, 0.8, 0]},
    "objects": [{"shape": "walker", "path": [[0, 0], [4, 0]], "speed": 2}]})");
  const scene::Object& walker = engine->scene().objects()[0];
  const auto stepScene = [&](int steps) {
    for (scene::Contacts contacts; steps > 0; --steps) engine->scene().step(1.0F / 60, contacts = {});
  };
  stepScene(270);
  REQUIRE(walker.transform[3].x > 3.9F);
  CHECK(walker.wetness > 0.8F);
  CHECK((walker.wetHeight > 0.4F && walker.wetHeight < 0.7F));
  const Shot wet(engine);
  const float mark = walker.base + walker.wetHeight;

  stepScene(60 * 25);
  CHECK(walker.wetness == 0);
  const Shot dry(engine);
  const int row = wet.pixelOf({4, mark, 0}).y;
  const auto darker = [&](ivec2 p) { return glm::length(wet.color(p)) < 0.7F * glm::length(dry.color(p)); };
  const int below = countPixels([&](ivec2 p) { return p.y > row && darker(p); });
  CHECK(below > 100);
  CHECK(countPixels([&](ivec2 p) { return p.y < row - 8 && darker(p); }) < below / 3);
}

TEST_CASE("A walker under the valley's fall parts it, throws spray and is drenched", "[water][falls]") {
  const Engine engine = test::start(R"({"base": "flat", "terrain": "brook", "preroll": 9, "params": {"quality": "low"},
    "springs": [{"at": [9.55, -14.5], "flow": 0.12, "radius": 0.3}],
    "objects": [{"shape": "walker", "at": [8.1, -10.65]}]})");
  Thrown thrown;
  thrown.follow(*engine, 0.3F);
  const scene::Object& walker = engine->scene().objects()[0];
  const float height = walker.bounds().size().y;
  float struck = 0;
  float landed = 0;
  for (const water::Falls::Impact& impact : engine->scene().waters().falls().impacts()) {
    if (impact.obstacle) CHECK(impact.at.y > walker.base + height / 3);
    (impact.obstacle ? struck : landed) += impact.flow;
  }
  CHECK(struck > 0.2F * landed);
  CHECK(walker.wetness == Approx(1).margin(0.01));
  CHECK(walker.wetHeight > 0.9F * height);
  const auto& aloft = thrown.splashes.spray().aloft();
  CHECK(std::ranges::count_if(specksOf(aloft, kDrop),
                              [&](const auto& drop) { return drop.at.y > walker.base + height / 2; }) > 20);
  CHECK(!specksOf(aloft, kFroth).empty());
}
