// The valley's brook, and the files that were saved before the valley had it.
#include <fmt/format.h>

#include "engine/engine.hpp"
#include "support/catch.hpp"
#include "world/files/edits.hpp"
#include "world/files/scene_file.hpp"
#include "world/motion/route.hpp"
#include "world/water/waters.hpp"

using namespace thaw;

namespace {

scene::Description onValley(std::string_view members) {
  return scene::parseScene(fmt::format("{{{}}}", members), "/scenes", engine::parameters());
}

scene::Description edited(const scene::Description& opened, const scene::Edits& edits) {
  return scene::parseScene(scene::editedText(opened, edits, "/scenes", engine::parameters()), "/scenes",
                           engine::parameters());
}

std::string nameInEvent(const scene::Description& scene, std::size_t event) {
  return scene.objects.at(*scene::objectIn(scene.events.at(event).action)).name;
}

std::uint32_t idNamed(const scene::Description& scene, std::string_view name) {
  return static_cast<std::uint32_t>(std::ranges::find(scene.objects, name, &scene::ObjectSpec::name) -
                                    scene.objects.begin());
}

bool hasBrookRocks(const scene::Description& scene) { return idNamed(scene, "brook-crag-1") < scene.objects.size(); }

/// How many objects the valley had in format 2 before it gained its brook, and in format 1.
constexpr int kObjectsBeforeBrook = 1076;
constexpr int kObjectsInFormat1 = 1075;

}  // namespace

TEST_CASE("The numbers in files that were saved before the brook mean the same objects", "[scene][valley]") {
  const auto [version, base, own] = GENERATE(table<int, std::string, int>(
      {{2, "valley", kObjectsBeforeBrook}, {2, "night", kObjectsBeforeBrook}, {1, "valley", kObjectsInFormat1}}));
  const scene::Description scene = onValley(fmt::format(
      R"("version": {}, "base": "{}", "objects": [{{"name": "mine", "shape": "box"}}, {{"name": "other", "shape": "box"}}],
         "edits": [{{"object": {}, "as": {{"name": "changed", "shape": "cone"}}}}],
         "events": [{{"type": "cover", "object": {}}}, {{"type": "cover", "object": {}}},
                    {{"type": "put", "object": {}, "as": {{"shape": "box"}}}}])",
      version, base, own + 1, own - 1, own, own + 2));
  CHECK(nameInEvent(scene, 0) == "sunken-branch");
  CHECK(nameInEvent(scene, 1) == "mine");
  CHECK(scene.objects.back().name == "changed");
  CHECK(*scene::objectIn(scene.events[2].action) == scene.objects.size());
  CHECK(hasBrookRocks(scene) == (version == 2));
  CHECK(scene.springs.empty() == (version == 1));
}

TEST_CASE("Events keep their objects through a save, on either side of the brook's rocks", "[scene][valley]") {
  const scene::Description opened = onValley(
      fmt::format(R"("objects": [{{"name": "mine", "shape": "box"}}], "events": [{{"type": "cover", "object": {}}}])",
                  kObjectsBeforeBrook));
  const auto coverOf = [&](std::string_view name) {
    return scene::Event{0, scene::Cover{.object = idNamed(opened, name)}};
  };
  scene::Description saved = edited(opened, {.events = {coverOf("brook-rock-2"), coverOf("cabin")}});
  saved = edited(saved,
                 {.objects = {{idNamed(saved, "duck"), std::nullopt}, {idNamed(saved, "brook-crag-1"), std::nullopt}}});
  CHECK(nameInEvent(saved, 0) == "mine");
  CHECK(nameInEvent(saved, 1) == "brook-rock-2");
  CHECK(nameInEvent(saved, 2) == "cabin");
}

TEST_CASE("Springs are inherited only with the ground and the water that they were placed for", "[scene][valley]") {
  const scene::Description valley = onValley("");
  REQUIRE(valley.springs.size() == 2);
  CHECK(onValley(R"("terrain": "rolling")").springs.empty());
  CHECK_FALSE(hasBrookRocks(onValley(R"("terrain": "rolling")")));
  CHECK(onValley(R"("water": [])").springs.empty());

  std::vector<scene::WaterBody> water = valley.water;
  water.push_back({.centre = {-20, 20}});
  CHECK(edited(valley, {.water = water}).springs == valley.springs);
  // The window keeps the springs when the pond is moved, and so does the file that it saves.
  water.front().centre.x -= 1;
  CHECK(edited(valley, {.water = water}).springs == valley.springs);
  CHECK(edited(valley, {.springs = std::vector<scene::Spring>()}).springs.empty());
}

TEST_CASE("No path in the valley crosses the crag or the brook", "[scene][valley]") {
  const scene::Description valley = onValley("");
  const scene::Terrain with(valley.terrain, valley.water);
  const scene::Terrain without(scene::Landscape::Valley, valley.water);
  for (const scene::ObjectSpec& spec : valley.objects) {
    if (spec.path.empty()) continue;
    const scene::Route route(spec.path, spec.loop, spec.smooth);
    float change = 0;
    for (double along = 0; along < 50; along += 0.25)
      change = std::max(change, std::abs(with.height(route.at(along)) - without.height(route.at(along))));
    CAPTURE(spec.name);
    CHECK(change < 0.15F);
  }
}

TEST_CASE("The brook falls 2.3 m into a pool that can be waded, and the pond keeps its level", "[scene][valley]") {
  scene::Description valley = onValley("");
  std::erase_if(valley.objects, [](const scene::ObjectSpec& spec) { return !spec.name.starts_with("brook-"); });
  scene::Scene scene(valley);
  scene.waters().configure(0.035F, 0.0001F);
  float stray = 0;
  for (int second = 0; second < 90; ++second) {
    scene::Contacts contacts;
    scene.waters().step(1, contacts);
    stray = std::max(stray, std::abs(scene.water().front().level));
  }
  CHECK(stray < 0.02F);
  const auto above = scene.waterAt({8.1F, -11.7F});
  const auto below = scene.waterAt({8.1F, -10.4F});
  REQUIRE((above && below));
  CHECK(above->level - below->level == Approx(2.3).margin(0.15));
  CHECK(below->depth < 0.45F);
  // Water falls for the square root of 2 z / g seconds, so that much of the spring's flow is in the air.
  CHECK(scene.waters().falls().volume() == Approx(valley.springs[0].flow * std::sqrt(2 * 2.3 / kGravity)).epsilon(0.2));
}
