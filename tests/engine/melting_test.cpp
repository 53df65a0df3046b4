#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/noise.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/files.hpp"
#include "support/heightmaps.hpp"
#include "world/files/scene_file.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/meltwater.hpp"
#include "world/water/waters.hpp"

using namespace thaw;

namespace {

/// A scene under 20 cm of snow, on level ground or on a heightmap 16 m across. It is read through its maps.
struct Thawing {
  explicit Thawing(std::string_view members, const std::function<float(vec2)>& height = {}, float soak = 0) {
    scene::Description description = scene::parseScene(
        fmt::format(R"({{"base": "flat", "params": {{"snow.displacement": 0.2, "snow.decay_seconds": 0,
                         "snow.texel_size": 0.05, "water.soak": {}, "water.resolution": 256}}, {}}})",
                    soak, members),
        {}, engine::parameters());
    if (height) description.terrain = test::heightmapOf(folder, ivec2(65), vec2(16), height);
    engine = std::make_unique<engine::Engine>(test::device(), description);
    meltwater.emplace(engine->scene());
  }

  /// Steps only the scene and its meltwater, which need no GPU.
  void run(float seconds) {
    for (int step = 0; step < std::lround(seconds * 60); ++step) {
      scene::Contacts contacts;
      engine->scene().step(1.0F / 60, contacts);
      meltwater->step();
    }
  }
  /// Lets so many days pass at one temperature, and then holds it at 0.
  void weather(float temperature, float days, float seconds) {
    engine->apply(scene::Set{{{"weather.temperature", temperature}, {"weather.time_lapse", 86400 * days / seconds}}});
    run(seconds);
    engine->apply(scene::Set{{{"weather.temperature", 0.0F}, {"weather.time_lapse", 1.0F}}});
  }

  [[nodiscard]] double meanOf(std::string_view map, const Region& region) const {
    const std::vector<float> values = engine->exportMap(map, {}, region).values;
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }
  [[nodiscard]] double volumeOf(std::string_view map) const { return 256 * meanOf(map, {vec2(-8), vec2(8)}); }
  [[nodiscard]] double allWater() const {
    return 0.2 * volumeOf("snow-pack") + volumeOf("water-depth") + 0.917 * volumeOf("ice-thickness");
  }
  [[nodiscard]] float snowAt(vec2 point) const { return engine->scene().snowpack().columnAt(point).depth; }

  test::TempFolder folder;
  std::unique_ptr<engine::Engine> engine;
  std::optional<scene::Meltwater> meltwater;
};

float meltBowl(vec2 point) { return 0.02F * glm::dot(point, point); }
constexpr std::string_view kNothingElse = R"("preroll": 0)";
constexpr std::string_view kLakeInBowl = R"("water": [{"centre": [0, 0], "level": 0.35, "fill": true}])";

}  // namespace

TEST_CASE("A snowfield loses 4 mm of water for each degree-day", "[engine][melt]") {
  Thawing field(kNothingElse);
  field.weather(4, 0.5F, 0.1F);
  const double lost = 0.2 - field.meanOf("snow-pack", {vec2(-40), vec2(40)});
  CHECK(lost * 0.2 == Approx(0.004 * 4 * 0.5).epsilon(0.1));
}

TEST_CASE("Snow goes first where it is thin or trodden, and last in piles and in the shade", "[engine][melt]") {
  constexpr std::string_view kWall = R"({"shape": "box", "size": [0.4, 4, 10], "at": [20, 0], "fixed": true})";
  Thawing plain(kNothingElse, {}, 0.01F);
  Thawing worked(fmt::format(R"("objects": [{}], "events": [
      {{"type": "line", "from": [-3, 0], "to": [3, 0], "radius": 0.6, "strength": 1}},
      {{"type": "heap", "at": [0, 6], "radius": 1, "volume": -0.2}}, {{"type": "heap", "at": [0, -6], "volume": 2}}])",
                             kWall),
                 {}, 0.01F);
  for (Thawing* field : {&plain, &worked}) {
    field->engine->apply(scene::Set{{{"sky.sun_direction", 135.0F}, {"sky.sun_elevation", 15.0F}}});  // +X at noon.
    field->weather(5, 0.5F, 0.5F);
  }
  const auto lossAt = [&](vec2 point) { return (0.2F - worked.snowAt(point)) / (0.2F - plain.snowAt(point)); };
  CHECK(lossAt({0, 0}) == Approx(2.5).margin(0.3));
  CHECK(lossAt({18.5F, 0}) == Approx(0.5).margin(0.1));
  CHECK(lossAt({23, 0}) == Approx(1).margin(0.02));

  for (int turn = 0; turn < 40 && worked.snowAt({0, 6}) > 0; ++turn) {
    for (Thawing* field : {&plain, &worked}) field->weather(5, 0.1F, 0.1F);
  }
  CHECK(worked.snowAt({0, 6}) == 0);
  CHECK(plain.snowAt({0, 6}) > 0.02F);
  worked.weather(5, 2, 0.5F);
  CHECK(worked.snowAt({3, -6}) == 0);
  CHECK(worked.snowAt({0, -6}) > 0.1F);
  worked.weather(40, 10, 1);
  CHECK(worked.snowAt({0, -6}) == 0);
}

TEST_CASE("Meltwater runs down a rut or a trench, and not over the snow beside it", "[engine][melt]") {
  const std::string_view stroke = GENERATE(R"("type": "line", "strength": 1)", R"("type": "shovel")");
  Thawing hill(
      fmt::format(R"("events": [{{{}, "from": [-6, 0], "to": [6, 0], "radius": 0.3}}])", stroke),
      [](vec2 point) { return -0.05F * point.x + 0.08F * std::abs(point.y); }, 1e-4F);
  hill.weather(8, 0.3F, 4);
  const Region floor{{1, -0.125F}, {5, 0.125F}};
  CHECK(hill.meanOf("water-depth", floor) > 0.005);
  CHECK(hill.meanOf("water-flow", floor) > 0.03);
  CHECK(hill.meanOf("water-depth", {{1, 1.5F}, {5, 3}}) == 0);
}

TEST_CASE("Meltwater swells a stream", "[engine][melt]") {
  Thawing valley(R"("springs": [{"at": [-6, 0], "flow": 0.03}])",
                 [](vec2 point) { return -0.08F * point.x + 0.3F * std::abs(point.y); });
  const Region mouth{{4, -2}, {6, 2}};
  valley.run(20);
  const double before = valley.meanOf("water-depth", mouth);
  REQUIRE(before > 0);
  valley.weather(8, 0.3F, 8);
  CHECK(valley.meanOf("water-depth", mouth) > 2 * before);
}

TEST_CASE("Meltwater raises a lake, which lifts its ice and breaks it up", "[engine][melt][ice]") {
  Thawing basin(kLakeInBowl, meltBowl);
  basin.engine->apply(scene::Set{{{"ice.thickness", 0.1F}}});
  basin.run(0.2F);
  const scene::Ice& ice = basin.engine->scene().waters().ice();
  REQUIRE(ice.floes().empty());
  for (int turn = 0; turn < 10 && ice.floes().size() <= 10; ++turn) {
    basin.weather(6, 0.1F, 0.2F);
    basin.run(0.3F);
  }
  CHECK(basin.engine->scene().water()[0].level > 0.4F);
  REQUIRE(ice.floes().size() > 10);
  CHECK(std::ranges::max(ice.floes(), {}, &water::Floe::thickness).thickness > 0.04F);  // It was not yet rotten.
}

TEST_CASE("Snow, water and ice hold the same water through a whole freeze and melt", "[engine][melt][ice]") {
  const std::string_view water = GENERATE(kNothingElse, kLakeInBowl);
  Thawing basin(fmt::format(R"({}, "events": [{{"type": "heap", "at": [5, 2], "volume": 3}},
      {{"type": "shovel", "from": [-7, 0], "to": [-4.5, 1], "radius": 0.3}},
      {{"type": "line", "from": [0, -7], "to": [1, -4], "radius": 0.3, "strength": 1}}])",
                            water),
                meltBowl);
  basin.run(0.5F);
  const double total = basin.allWater();
  for (const auto& [temperature, days] : {std::pair(-15.0F, 3.0F), {4, 0.7F}, {-10, 2}, {6, 1}, {12, 2}, {30, 10}}) {
    basin.weather(temperature, days, 1);
    basin.run(0.2F);
    CAPTURE(water, temperature, basin.volumeOf("snow-pack"), basin.volumeOf("ice-thickness"));
    CHECK(basin.allWater() == Approx(total).epsilon(0.01));
  }
  CHECK(basin.volumeOf("water-depth") == Approx(total).epsilon(0.01));
}

TEST_CASE("Any temperature at any time lapse stays finite, and keeps the water of the snow",
          "[engine][melt][property]") {
  Random random(GENERATE(1U, 2U, 3U));
  Thawing basin(fmt::format(R"({}, "events": [{{"type": "heap", "at": [5, 2], "volume": 2}}])", kLakeInBowl), meltBowl);
  basin.run(0.3F);
  const double total = basin.allWater();
  for (int turn = 0; turn < 8; ++turn) {
    const float temperature = turn == 7 ? 40 : random.between(-60, 40);
    const float timeLapse = turn == 7 ? 1e6F : std::pow(10.0F, random.between(2, 6));
    basin.engine->apply(scene::Set{{{"weather.temperature", temperature}, {"weather.time_lapse", timeLapse}}});
    basin.run(0.3F);
    CAPTURE(turn, temperature, timeLapse);
    CHECK(basin.allWater() == Approx(total).epsilon(0.01));
  }
  const FloatImage picture = basin.engine->linearPicture({32, 32});
  CHECK(std::ranges::all_of(picture.values, [](float value) { return std::isfinite(value); }));
}

TEST_CASE("weather.thaw turns snow to water at once, and back again", "[engine][melt]") {
  Thawing basin(kLakeInBowl, meltBowl);
  const double total = basin.allWater();
  const double snow = basin.volumeOf("snow-pack");
  for (const float thaw : {0.3F, 0.62F, 1.0F, 0.0F}) {
    basin.engine->apply(scene::Set{{{"weather.thaw", thaw}}});
    basin.engine->step();
    CAPTURE(thaw);
    CHECK(basin.allWater() == Approx(total).epsilon(0.01));
    if (thaw == 1) CHECK(basin.volumeOf("snow-pack") < 0.01 * snow);
  }
  CHECK(basin.volumeOf("snow-pack") == snow);
}

TEST_CASE("The melted snow is drawn at the height that its map gives", "[engine][melt]") {
  Thawing field(R"("camera": {"position": [3, 10, 2], "target": [3, 0, 2], "fov": 2})");
  for (int turn = 0; turn < 3; ++turn) {
    field.weather(5, 0.6F, 0.1F);
    // The mesh is only as fine as the pixels ask for, and these are 3 mm across.
    const double drawn = 10 - field.engine->exportMap("depth", {129, 129}).at(64, 64);
    CHECK(drawn == Approx(field.meanOf("ground-height", {{2.94F, 1.94F}, {3.06F, 2.06F}})).margin(0.01));
    CHECK(drawn < -0.02);
  }
}

TEST_CASE("A cap drips in the warmth and then slides off, and a crate sinks with the snow", "[engine][melt]") {
  const auto engine = test::start(R"({"base": "flat",
    "params": {"toon.snow_amount": 1, "toon.snow_thickness": 0.2, "snow.displacement": 0.3, "snow.texel_size": 0.05},
    "objects": [{"shape": "cabin"}, {"shape": "crate", "at": [9, 0], "fixed": true}]})");
  const auto dripsIn = [&](int steps) {
    std::ptrdiff_t drips = 0;
    for (int step = 0; step < steps; ++step) {
      engine->step();
      drips += std::ranges::count(engine->contacts().bursts, scene::Burst::Kind::Droplets, &scene::Burst::kind);
    }
    return drips;
  };
  const snow::Pack& pack = engine->scene().snowpack().pack();
  const float base = engine->scene().objects()[1].bounds().min.y;
  CHECK(dripsIn(20) == 0);
  engine->apply(scene::Set{{{"weather.temperature", 10.0F}}});
  CHECK(dripsIn(30) > 2);
  CHECK(pack.volume() == 0);

  engine->apply(scene::Set{{{"weather.time_lapse", 2e5F}}});
  dripsIn(40);
  engine->apply(scene::Set{{{"weather.time_lapse", 1.0F}}});
  dripsIn(150);
  CHECK(pack.volume() > 0.5);
  CHECK(engine->scene().objects()[1].bounds().min.y < base - 0.1F);
}

TEST_CASE("Only the season freezes or melts by itself", "[engine][melt]") {
  for (const std::string& name : scene::builtInScenes()) {
    const params::Overrides params = scene::loadScene(name, engine::parameters()).params;
    CHECK(params.contains("weather.temperature") == (name == "season"));
  }
  Thawing basin(kLakeInBowl, meltBowl);
  basin.engine->apply(scene::Set{{{"weather.thaw", 0.4F}, {"weather.time_lapse", 1e6F}}});
  const double snow = basin.volumeOf("snow-pack");
  basin.run(1);
  CHECK(basin.volumeOf("snow-pack") == snow);
  CHECK(basin.engine->scene().waters().ice().empty());
}

TEST_CASE("A set event with seconds glides to its numbers, until another sets them", "[engine]") {
  const auto engine = test::start(R"({"base": "studio", "events": [
    {"time": 0.1, "type": "set", "seconds": 0.4,
     "params": {"weather.temperature": 20, "weather.wind_speed": 8, "render.shadows": false}},
    {"time": 0.35, "type": "set", "params": {"weather.wind_speed": 1}}]})");
  const auto number = [&](const char* key) { return std::get<float>(engine->values().get(key)); };
  engine->advanceTo(0.3);
  CHECK(number("weather.temperature") == Approx(10));
  CHECK(number("weather.wind_speed") == Approx(4));
  CHECK_FALSE(std::get<bool>(engine->values().get("render.shadows")));
  engine->advanceTo(0.6);
  CHECK(number("weather.temperature") == 20);
  CHECK(number("weather.wind_speed") == 1);
}
