#include "effects/snow/maps.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test;

TEST_CASE("An image is the noise floor, at its scale, and its slopes show in the shading", "[snow]") {
  const TempFolder folder;
  Image stripes{{16, 1}, 4};
  for (int x = 0; x < 16; ++x) stripes.values.insert(stripes.values.end(), 4, x < 8 ? 0 : 255);
  io::writePng(folder / "stripes.png", stripes);
  const auto engine = onFlat(R"("snow.noise_floor": 0.1, "snow.noise_scale": 16, "snow.ridges": 0, "snow.grain": 0,
                                "snow.glints": 0, "snow.flat_fallback": true, "sky.sun_direction": 270)",
                             R"("camera": {"position": [0, 3, 0], "target": [0, 0, 0]})");
  engine->apply(scene::Set{{{"snow.noise_map", io::textFromPath(folder / "stripes.png")}}});
  CHECK(depthAt(*engine, {3.25F, 0}) == 0);
  CHECK(depthAt(*engine, {3.75F, 0}) == Approx(0.1F * kFullDepth).epsilon(0.01));

  const auto contrast = [&](float relief) {
    engine->apply(scene::Set{{{"snow.noise_relief", relief}}});
    const FloatImage picture = engine->linearPicture({64, 64});
    std::vector<float> row(picture.size.x);
    for (int x = 0; x < picture.size.x; ++x) row[x] = picture.at(x, 32);
    return std::ranges::max(row) / std::ranges::min(row);
  };
  CHECK(contrast(1) > 1.3F * contrast(0));
}
