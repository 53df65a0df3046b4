#include <algorithm>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "editor/rig.hpp"
#include "effects/toon/ramps.hpp"
#include "effects/toon/studio.hpp"
#include "params/json.hpp"

using namespace thaw;
using namespace thaw::test::studio;
using params::Gradient;

TEST_CASE("A list of stops is read, mixed and written back", "[toon]") {
  const Gradient gradient = Gradient::parse("#FFFFFF 1,  #000000 0.5 , #ff0000 0.5, #0000ff 0.25");
  CHECK(gradient.text() == "#0000ff 0.25, #000000 0.5, #ff0000 0.5, #ffffff 1");
  CHECK(gradient.colorAt(0) == vec3(0, 0, 1));
  CHECK(gradient.colorAt(0.375F) == vec3(0, 0, 0.5F));
  CHECK(gradient.colorAt(0.75F) == vec3(1, 0.5F, 0.5F));
  CHECK(Gradient::parse("#000000,#808080,#ffffff").text() == "#000000 0, #808080 0.5, #ffffff 1");

  Random random(5);
  for (int trial = 0; trial < 50; ++trial) {
    Gradient made;
    for (int i = 0; i <= trial % 8; ++i) made.stops.push_back({vec3(random.between(0, 1)), random.between(0, 1)});
    std::ranges::sort(made.stops, {}, &Gradient::Stop::position);
    CHECK(params::isListOfStops(made.text()));
    CHECK(Gradient::parse(made.text()).text() == made.text());
  }
}

TEST_CASE("A faulty list of stops is refused by its cause, and a file may start with a hash", "[toon]") {
  const auto assign = [](const std::string& text) {
    return params::readAssignments(engine::parameters(), {"toon.ramp=" + text}).at("toon.ramp");
  };
  CHECK_THROWS_WITH(assign("#12345 0, #ffffff 1"),
                    "toon.ramp: the stop \"#12345 0\" does not start with a colour such as #ffcc88");
  for (const std::string position : {"2", "nan", "-0.1", "half"})
    CHECK_THROWS_WITH(assign("#123456 " + position),
                      "toon.ramp: the stop \"#123456 " + position + "\" needs a position from 0 to 1");
  CHECK_THROWS_AS(assign("#123456,"), BadInput);
  const params::Spec& spec = engine::parameters().spec("toon.ramp");
  CHECK(spec.namesFile(assign("#1 ramp.png")));
  for (const params::NamedGradient& ramp : toon::kRamps) CHECK(!spec.namesFile(assign(std::string(ramp.name))));
}

TEST_CASE("A thresholded ramp lights each side of the shadow's edge with one of its ends", "[toon]") {
  Engine engine = start(kFront, kBall, kFlat + R"(, "toon.snow_amount": 0, "toon.rim": 0, "toon.highlight": 0,
    "toon.ramp_input": "thresholded", "sky.sun_elevation": 90, "sky.haze": 0, "toon.ramp": "#ffffff")");
  const FloatImage white = engine->linearPicture(kSize);
  for (const params::NamedGradient& ramp : toon::kRamps) {
    INFO(ramp.name);
    set(engine, {{"toon.ramp", std::string(ramp.name)}});
    const FloatImage picture = engine->linearPicture(kSize);
    for (const auto& [y, end] : {std::pair(-0.3F, 0.0F), {0.6F, 1.0F}}) {
      const vec3 expected = linearFromSrgb(Gradient::parse(ramp.stops).colorAt(end));
      for (int channel = 0; channel < 3; ++channel)
        CHECK(at(picture, 0, y, channel) / at(white, 0, y, channel) == Approx(expected[channel]).margin(0.01));
    }
  }
}

TEST_CASE("A ramp edited in the panel shows at once, is saved, and is undone", "[toon][ui]") {
  test::Rig rig(R"({"base": "studio", "params": {"toon.ramp": "smooth"}, "objects": [{"shape": "sphere"}]})");
  const auto ramp = [&] { return std::get<std::string>(rig.document().values().get("toon.ramp")); };
  const Image before = rig.document().engine().picture({64, 64});
  rig.search("_RampMap");
  rig.look();
  const vec2 strip = rig.firstRow(190);
  rig.click(strip);
  rig.look();
  rig.look();
  // In so low a window the editor rises, and its strip is near the top.
  rig.drag({strip.x - 60, 56}, {strip.x + 60, 56});
  rig.look();
  const std::string edited = ramp();
  REQUIRE(params::isListOfStops(edited));
  CHECK(test::largestDifference(before, rig.document().engine().picture({64, 64})) > 8);
  CHECK(std::get<std::string>(test::reopened(rig.document().describe()).params.at("toon.ramp")) == edited);
  rig.document().undo();
  CHECK(ramp() == "smooth");
}
