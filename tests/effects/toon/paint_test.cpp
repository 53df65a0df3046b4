#include "effects/toon/studio.hpp"
#include "support/catch.hpp"

using namespace thaw;
using namespace thaw::test::studio;

TEST_CASE("A change of wind keeps the first of 1,001 touches of paint", "[toon]") {
  Engine engine = start(kTop, kSlab, kFlat + R"(, "toon.snow_amount": 0)");
  engine->apply(scene::Dust{{-0.5F, 0.05F, 0}, 0.2F, 1});
  for (int i = 0; i < 1000; ++i) engine->apply(scene::Dust{{0.5F, 0.05F, 0.0014F * i - 0.7F}, 0.15F, 1});
  const FloatImage painted = maskOf(engine);
  set(engine, {{"weather.wind_speed", 0.01F}});
  const FloatImage after = maskOf(engine);
  CHECK(at(after, -0.5F, 0) == 1);
  CHECK(at(after, 0.5F, -0.7F) == 1);
  CHECK(at(after, 0, 0) == at(painted, 0, 0));
}

TEST_CASE("Paint stays on its object through moves, edits and settings, until it is melted", "[toon]") {
  Engine engine = start(kTop, R"({"shape": "box", "size": [1, 0.1, 1], "position": [-0.5, 0, 0]})",
                        kFlat + R"(, "toon.snow_amount": 0.6, "toon.target_snow_amount": 0.6, "toon.growth_speed": 1)");
  engine->apply(scene::Dust{{-0.25F, 0.05F, 0}, 0.15F, 1});
  set(engine, {{"toon.snow_amount", 0.0F}, {"toon.target_snow_amount", 0.0F}});
  test::play(*engine, 1);
  CHECK(at(maskOf(engine), -0.25F, 0) == 1);

  scene::ObjectSpec box = engine->scene().objects()[0].spec;
  box.position = {0.5F, 0, 0};
  box.rotation = {0, 180, 0};
  const auto paintHasMoved = [&] {
    const FloatImage mask = maskOf(engine);
    return at(mask, 0.25F, 0) == 1 && at(mask, 0.75F, 0) == 0;
  };
  engine->scene().put(box, 0);
  CHECK(paintHasMoved());
  set(engine, {{"weather.wind_speed", 6.0F}});
  CHECK(paintHasMoved());
  box.seed = 5;
  engine->scene().put(box, 0);
  CHECK(paintHasMoved());

  engine->apply(scene::Cover{scene::Cover::Command::Melt});
  test::play(*engine, 2);
  CHECK(at(maskOf(engine), 0.25F, 0) < 0.05F);
}
