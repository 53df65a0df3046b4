// What happens to marks when there are very many, or they lie far apart.
#include "effects/snow/maps.hpp"
#include "support/gpu.hpp"

using namespace thaw;
using namespace thaw::test;

TEST_CASE("A mark that overfills the pool costs older marks their detail, but not their depth", "[snow][fault]") {
  const auto engine = onFlat(R"("snow.pool_mib": 4)");
  engine->apply(scene::Stamp{{0, 0}, "round", 0.3F, 1});
  engine->apply(scene::Stamp{{-45, -45}, "round", 4, 1});
  const snow::Field::Usage usage = engine->snowField().usage();
  CHECK(usage.coarsened > 0);
  CHECK(usage.pages * snow::Atlas::kSlotBytes <= 4U << 20U);
  CHECK(depthAt(*engine, {0, 0}) == Approx(kFullDepth).epsilon(0.01));
  CHECK(depthAt(*engine, {0.4F, 0}) == 0);
  // The large mark has no holes where its own pages found no room.
  CHECK(lowest(depthMap(*engine, vec2(-46), vec2(-44))) == Approx(kFullDepth).epsilon(0.01));
  CHECK(lowest(depthMap(*engine, {-45, -41.6F}, {-44.9F, -41.5F})) > 0.2F * kFullDepth);

  // A new print on coarsened ground is sharp, and the old mark stays beside it.
  engine->apply(scene::Stamp{{0.3F, 0}, "round", 0.04F, 1});
  CHECK(depthAt(*engine, {0.305F, 0.005F}) == Approx(kFullDepth).epsilon(0.01));
  CHECK(depthAt(*engine, {0.36F, 0}) < 0.01F * kFullDepth);
  CHECK(depthAt(*engine, {0.05F, 0.05F}) == Approx(kFullDepth).epsilon(0.02));
}

TEST_CASE("A field that is trampled all over still shows every trail", "[snow][fault]") {
  const auto engine = onFlat(R"("snow.pool_mib": 1, "snow.field_size": 40, "snow.decay_seconds": 100)");
  for (int x = -18; x <= 18; x += 2) engine->apply(scene::Line{{x, -19}, {x, 19}, 0.3F, 0.8F});
  CHECK(engine->snowField().usage().coarsened > 20 * engine->snowField().usage().capacity);
  for (const float z : {-17.0F, 0.3F, 12.0F}) {
    const FloatImage across = depthMap(*engine, {-19, z}, {19, z + 0.01F});
    CHECK(countRuns(across.values, 0.35F * kFullDepth) == 19);
  }
  for (int halfLife = 0; halfLife < 12; ++halfLife) engine->snowField().decay(16);
  CHECK(engine->snowField().usage().coarsened == 0);
  CHECK(engine->snowField().usage().pages == 0);
}

TEST_CASE("A long track has every print", "[snow][fault]") {
  // Most of its 2 km lie outside the field, where they cost nothing to draw.
  const auto printsOnTheWayTo = [](float end) {
    const auto engine = onFlat(
        R"("snow.field_size": 20)",
        fmt::format(R"("events": [{{"type": "track", "of": {{"shape": "walker", "path": [[0, -10], [0, {}]]}}}}])",
                    end));
    return countRuns(deepestByRow(depthMap(*engine, {0.06F, -8}, {0.4F, 8})), 0.01F);
  };
  CHECK(printsOnTheWayTo(10) > 12);
  CHECK(printsOnTheWayTo(2200) == printsOnTheWayTo(10));
}

TEST_CASE("A map with no region covers marks that lie far apart", "[snow][fault]") {
  const auto engine = onFlat();
  for (const float x : {-30.0F, 30.0F}) engine->apply(scene::Stamp{{x, 0}});
  const FloatImage map = engine->exportMap("snow-depth", {});
  const Region region = engine->mapRegion("snow-depth").value_or(Region{});
  CHECK(map.size.x == 4096);
  for (const float x : {-30.0F, 30.0F}) {
    const ivec2 texel((vec2(x, 0) - region.min) / (region.max - region.min) * vec2(map.size));
    CHECK(map.at(texel.x, texel.y) == Approx(kFullDepth).epsilon(0.01));
  }
}

TEST_CASE("The decay pass takes a few rows of slots at a time, and marks on both sides of it follow the formula",
          "[snow]") {
  const auto engine = onFlat(R"("snow.decay_seconds": 10)");
  engine->apply(scene::Line{{-60, 0}, {60, 0}});
  CHECK(engine->snowField().usage().pages > 1000);
  device().profiler().setMode(gl::Profiler::Mode::Queries);
  int most = 0;
  for (int step = 1; step <= 100; ++step) {
    engine->step();
    for (const gl::PassTime& pass : device().profiler().collect()) {
      if (pass.name == "snow decay") most = std::max(most, pass.runs);
    }
    if (step % 10 != 5) continue;
    const FloatImage floor = depthMap(*engine, {-60, 0}, {60, 0.01F});
    const double expected = kFullDepth * std::pow(0.01, step / 600.0);
    CHECK(lowest(floor) == Approx(expected).epsilon(0.005));
    CHECK(highest(floor) == Approx(expected).epsilon(0.005));
  }
  device().profiler().setMode(gl::Profiler::Mode::Off);
  CHECK(most == 2);  // One row, out and back.
}
