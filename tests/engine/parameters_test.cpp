#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "editor/session/search.hpp"
#include "io/file.hpp"
#include "params/extremes.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/files.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;

namespace {

constexpr ivec2 kSize{96, 64};

/// Marks that overlap and reach past x = 5, a fast ball and a lantern, under some sky.
constexpr std::string_view kSnow = R"({"base": "flat",
  "camera": {"position": [5, 1.1, 1.8], "target": [5, 0.2, 0], "fov": 70},
  "objects": [{"shape": "sphere", "scale": 0.4, "path": [[4.2, -0.4], [9, -0.4]], "speed": 6},
              {"shape": "lantern", "at": [3.9, 0]}],
  "events": [{"time": 0, "type": "line", "from": [3, 0.6], "to": [12, 0.6], "radius": 0.2, "strength": 0.7},
             {"time": 0, "type": "stamp", "at": [5, 0.7], "brush": "round", "radius": 0.4, "strength": 0.5},
             {"time": 0, "type": "line", "from": [5.6, 1], "to": [5.6, -30], "radius": 0.2, "strength": 0.4}]})";

/// A wall under a low sun, so close that even a tiny picture gets a fine mesh.
constexpr std::string_view kTrench = R"({"base": "flat",
  "params": {"sky.sun_elevation": 14, "sky.sun_direction": 270, "snow.mesh_edge": 2},
  "camera": {"position": [0, 2, 0.5], "target": [0, 0, 0], "fov": 25},
  "events": [{"time": 0, "type": "line", "from": [0, -1], "to": [0, 1], "radius": 0.5, "strength": 1}]})";

/// A walker's prints from above, on ground with a deep noise floor.
constexpr std::string_view kPrints = R"({"base": "flat", "params": {"snow.noise_floor": 0.05, "snow.texel_size": 0.03},
  "camera": {"position": [0, 2.5, 0.5], "target": [0, 0, 0], "fov": 40},
  "events": [{"type": "track", "of": {"shape": "walker", "path": [[-1.5, 0], [1.5, 0]]}}]})";

/// A heap, a fast snowball and crate, and a wall, in a storm.
constexpr std::string_view kPack = R"({"base": "flat",
  "params": {"snow.displacement": 0.4, "snow.texel_size": 0.05,
             "weather.wind_speed": 10, "weather.time_lapse": 1e6, "render.particles": false},
  "camera": {"position": [0, 3, 3], "target": [0, 0, 0], "fov": 50},
  "objects": [{"shape": "snowball", "size": 0.4, "path": [[-1.5, 1], [2, 1]], "speed": 15},
              {"shape": "crate", "scale": 0.6, "path": [[2, -1], [1.5, 0.3]], "speed": 10},
              {"shape": "box", "size": [0.3, 1, 2], "at": [-1.5, -1]}],
  "events": [{"type": "heap", "at": [0.5, -0.5], "volume": 0.3}]})";

/// A ball in the open, a faceted boulder, and a ball under a roof.
constexpr std::string_view kToon = R"({"base": "studio",
  "camera": {"position": [0, 1.2, 2.6], "target": [0, 0, 0], "fov": 45},
  "objects": [{"shape": "sphere", "position": [0, 0, 0], "color": [0.8, 0.3, 0.2]},
              {"shape": "boulder", "size": 0.9, "position": [-1.1, -0.3, 0]},
              {"shape": "sphere", "size": 0.7, "position": [1.1, -0.2, 0]},
              {"shape": "box", "size": [1, 0.05, 1], "position": [1.1, 0.8, 0]}]})";

/// A shallow pond with a post in it, just splashed and stirred.
constexpr std::string_view kWater = R"({"base": "flat",
  "water": [{"centre": [0, 0], "size": [6, 6], "level": -0.1, "depth": 0.8}],
  "params": {"water.resolution": 256, "weather.wind_speed": 4, "sky.sun_direction": 180},
  "camera": {"position": [0, 1.6, 3.4], "target": [0, -0.1, 0.6], "fov": 55},
  "objects": [{"shape": "box", "size": [0.3, 3, 0.3], "position": [0.6, 0, 1], "color": [1, 0, 0]}],
  "events": [{"time": 0, "type": "splash", "at": [0, 1], "radius": 0.4, "strength": 2},
             {"time": 0, "type": "stir", "from": [-1.2, 1], "to": [0.4, 1.4], "radius": 0.3, "strength": 2}]})";

/// A pond whose ice grows in a frost, with a weight on it.
constexpr std::string_view kIce = R"({"base": "flat",
  "water": [{"centre": [0, 0], "size": [6, 6], "level": -0.1, "depth": 0.8}],
  "params": {"water.resolution": 256, "ice.thickness": 0.05, "weather.temperature": -5, "weather.time_lapse": 1e6},
  "camera": {"position": [0, 1.6, 2.4], "target": [0, -0.1, 0.4], "fov": 55},
  "objects": [{"shape": "box", "size": 0.4, "at": [0, 0], "mass": 100}]})";

/// A spring on a block, and a ball in the water that falls from it.
constexpr std::string_view kFall = R"({"base": "flat", "preroll": 1.5, "params": {"water.resolution": 256},
  "springs": [{"at": [0, 0], "flow": 0.15}],
  "camera": {"position": [0, 2.2, 2.6], "target": [0, 0.6, 0], "fov": 50},
  "objects": [{"shape": "box", "size": [1, 1.3, 1], "at": [0, 0], "fixed": true},
              {"shape": "sphere", "size": 0.5, "position": [0, 0.7, 0.8]}]})";

/// A scene, and the settings that bring some parameters into play.
struct Setting {
  std::string_view scene;
  std::vector<std::string_view> groups;  ///< The parameters of these are tried in it.
  int steps;
  params::Overrides params = {};
};

std::vector<Setting> settings(const std::string& image) {
  using Text = std::string;
  return {{kSnow, {"", "snow", "sky", "render", "weather"}, 6},
          {kSnow,
           {"snow", "weather"},
           20,
           {{"snow.decay_seconds", 4.0F},
            {"weather.snowfall", 1.0F},
            {"snow.map", image},
            {"snow.patches", 0.6F},
            {"snow.dirt_normal_map", image}}},
          {kTrench, {"snow"}, 0},
          {kSnow, {"sky"}, 0, {{"sky.panorama", image}, {"sky.panorama_turn", 90.0F}}},
          {kPrints, {"snow"}, 0},
          {kSnow, {"sky", "render"}, 0, {{"sky.sun_elevation", -20.0F}}},
          {kSnow, {"render"}, 0, {{"sky.sun_strength", 3.0F}}},
          {kToon, {"toon"}, 0},
          {kToon,
           {"toon", "weather"},
           10,
           {{"toon.bands", 4},
            {"toon.outline_units", Text("screen")},
            {"toon.layer1_amount", 0.3F},
            {"toon.layer2_amount", 0.7F},
            {"toon.snow_glow", 0.3F},
            {"toon.growth_speed", 0.5F},
            {"weather.snowfall", 1.0F},
            {"weather.wind_speed", 5.0F}}},
          {kToon, {"toon"}, 0, {{"toon.ramp", image}, {"toon.snow_reach", 2.0F}, {"toon.mask_step", true}}},
          {kToon, {"toon"}, 10, {{"toon.growth_speed", 1.0F}, {"toon.outline_fade", 3.0F}}},
          {kWater, {"water", "snow", "weather"}, 8},
          {kWater, {"snow"}, 0, {{"snow.shore_map", image}, {"sky.sun_elevation", 30.0F}}},
          {kWater, {"water"}, 8, {{"water.solver", Text("blur")}}},
          {kIce, {"ice", "weather"}, 6},
          {kFall, {"water"}, 0},
          {kPack, {"snow"}, 10}};
}

/// The values are in place from the start, because some of them act only on what happens next.
std::unique_ptr<engine::Engine> run(const Setting& setting, const params::Overrides& changes) {
  scene::Description description = scene::parseScene(std::string(setting.scene), {}, engine::parameters());
  description.params["render.still_samples"] = 1;
  for (const params::Overrides* layer : {&setting.params, &changes}) {
    for (const auto& [key, value] : *layer) description.params[key] = value;
  }
  auto engine = std::make_unique<engine::Engine>(test::device(), description);
  for (int i = 0; i < setting.steps; ++i) engine->step();
  return engine;
}

/// What a window shows, which the frame's own parameters can change without changing a still.
Image liveFrame(engine::Engine& engine) { return {kSize, 4, engine.drawLive(kSize).readBytes()}; }

/// By more than rounding could.
bool differ(const Image& a, const Image& b) {
  return !std::ranges::equal(a.values, b.values, [](int x, int y) { return std::abs(x - y) <= 1; });
}

bool finite(const FloatImage& image) {
  return std::ranges::all_of(image.values, [](float value) { return std::isfinite(value); });
}

std::string writeStripes(const test::TempFolder& folder) {
  io::writePng(folder / "stripes.png", {{3, 1}, 4, {0, 0, 90, 255, 200, 40, 0, 255, 255, 255, 120, 255}});
  return io::textFromPath(folder / "stripes.png");
}

}  // namespace

TEST_CASE("Every parameter changes the picture of some scene, and gives finite pixels at its extremes",
          "[engine][sweep]") {
  const test::TempFolder folder;
  const std::string image = writeStripes(folder);

  std::vector<const params::Spec*> unseen;
  for (const params::Spec& spec : engine::parameters().specs()) unseen.push_back(&spec);
  std::erase(unseen, &engine::parameters().spec("render.target_fps"));  // It acts through time: see the tag [auto].

  for (const Setting& setting : settings(image)) {
    const auto engine = run(setting, {});
    const Image usual = engine->picture(kSize);
    CAPTURE(setting.scene);
    REQUIRE_FALSE(differ(usual, run(setting, {})->picture(kSize)));

    std::erase_if(unseen, [&](const params::Spec* spec) {
      if (std::ranges::count(setting.groups, spec->group()) == 0) return false;
      // The toon and water tests take their own parameters to both ends.
      const bool oneWillDo = spec->group() == "toon" || spec->group() == "water";
      bool seen = false;
      for (const params::Value& value : extremesOf(*spec, image)) {
        if (value == engine->values().get(spec->key) || (seen && oneWillDo)) continue;
        const auto changed = run(setting, {{std::string(spec->key), value}});
        seen = seen || differ(usual, changed->picture(kSize));
        if (!seen && spec->group() == "render") seen = differ(liveFrame(*run(setting, {})), liveFrame(*changed));
        CAPTURE(spec->key);
        if (!oneWillDo) CHECK(finite(changed->linearPicture(kSize)));
      }
      return seen;
    });
  }
  for (const params::Spec* spec : unseen) FAIL_CHECK(spec->key << " changes none of the scenes");
}

TEST_CASE("A control that is greyed changes nothing", "[engine]") {
  const test::TempFolder folder;
  const std::string image = writeStripes(folder);
  std::set<std::pair<std::string_view, std::string_view>> tried;  // Each key with each of its reasons.
  for (const Setting& setting : settings(image)) {
    const auto engine = run(setting, {});
    const params::Idle idle = engine::idleParameters(engine->values());
    // All of a scene's idle controls move at once, first to one end and then to the other.
    std::array<params::Overrides, 2> ends;
    for (const auto& [key, reason] : idle.reasons()) {
      const params::Spec& spec = engine::parameters().spec(key);
      CHECK(reason.ends_with('.'));
      if (std::ranges::count(setting.groups, spec.group()) == 0 || !tried.emplace(key, reason).second) continue;
      const std::vector<params::Value> values = extremesOf(spec, image);
      ends[0].emplace(key, values.front());
      ends[1].emplace(key, values.back());
    }
    const Image usual = engine->picture(kSize);
    for (const params::Overrides& changes : ends) {
      if (changes.empty() || !differ(usual, run(setting, changes)->picture(kSize))) continue;
      for (const auto& change : changes) {
        INFO(change.first << " is greyed because: " << idle.reasonFor(change.first));
        CHECK_FALSE(differ(usual, run(setting, {change})->picture(kSize)));
      }
    }
  }
  CHECK(tried.size() > 20);
}

TEST_CASE("The panel's sections are small, and its labels are words that fit", "[engine][ui]") {
  std::map<std::pair<std::string_view, std::string_view>, int> sizes;
  for (const params::Spec& spec : engine::parameters().specs()) {
    const std::string label = editor::labelOf(spec);
    INFO(spec.key << ": " << label);
    CHECK(++sizes[{spec.group(), spec.section.title}] <= 8);
    CHECK(label.size() <= 24);
    CHECK(label.find_first_of("._") == std::string::npos);
    CHECK_FALSE(test::mentions(lowered(label), "color"));
    CHECK_FALSE(test::mentions(label, "mib"));
  }
  CHECK(editor::numberText(-1.863e-09F) == "0");
  CHECK(editor::numberText(0.002F, "m") == "0.002 m");
  CHECK(editor::numberText(250, "°") == "250°");
  CHECK(editor::numberText(12345.6F) == "12346");
}
