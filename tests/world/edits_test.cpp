// Saving, as a change to the text of the opened file.
#include "world/files/edits.hpp"

#include <fmt/format.h>

#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "io/json.hpp"
#include "io/json_text.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

scene::Description readText(std::string_view text, const io::Path& folder = "/scenes") {
  return scene::parseScene(text, folder, engine::parameters());
}

std::string saveText(const scene::Description& opened, const scene::Edits& edits, const io::Path& folder = "/scenes") {
  return scene::editedText(opened, edits, folder, engine::parameters());
}

std::size_t anyBelow(Random& random, std::size_t count) {
  return std::min(static_cast<std::size_t>(random.between(0, static_cast<float>(count))), count - 1);
}

}  // namespace

TEST_CASE("A save with no edit gives back the file byte for byte", "[scene]") {
  const std::string text =
      "\xEF\xBB\xBF// mine\r\n{\"Version\": 2,\r\n\t\"base\": \"flat\", /* here */\r\n\"objects\": "
      "[{\"model\": \"C\\Models\\b.glb\", \"scatter\": {\"count\": 9}} ] }\r\n// end";
  CHECK(saveText(readText(text), {}) == text);
  for (const std::string& name : scene::builtInScenes())
    CHECK(saveText(scene::loadScene(name, engine::parameters()), {}) ==
          "{\n  \"version\": 2,\n  \"base\": \"" + name + "\"\n}\n");
}

TEST_CASE("A save changes only what was edited", "[scene]") {
  const scene::Description opened = readText(R"(// A yard.
{
  "base": "flat",
  "params": {
    "snow.berm": 0.5 // high
  },
  "objects": [
    {"shape": "cone"}, // goes
    {"Shape": "Box", "at": [1, /* north */ 2], "color": "#ff0000"}
  ],
  "events": [
    {"time": 2, "type": "steer", "object": 1, "velocity": [1, 0]}
  ]
})");
  const scene::Edits edits{.params = {{"snow.berm", 0.25F}, {"snow.clumps", 1.0F}},
                           .objects = {{0, std::nullopt}, {1, movedBy(opened.objects[1], {2, 0})}},
                           .events = {{0, scene::Dust{.at = {0, 1, 0}, .object = 1}}}};
  CHECK(saveText(opened, edits) == R"(// A yard.
{
  "version": 2,
  "base": "flat",
  "params": {
    "snow.berm": 0.25, // high
    "snow.clumps": 1
  },
  "objects": [ // goes
    {"Shape": "Box", "at": [3, 2], /* north */ "color": "#ff0000"}
  ],
  "events": [
    {"time": 2, "type": "steer", "object": 0, "velocity": [1, 0]},
    {"type": "dust", "at": [0, 1, 0], "object": 0}
  ]
})");
}

TEST_CASE("A save into another folder keeps every path right", "[scene]") {
  const TempFolder folder;
  folder.write("a/base.json", R"({"base": "flat", "params": {"snow.dirt_map": "soil.png"}})");
  const scene::Description opened = readText(R"({"base": "base.json", "params": {"Snow.Map": "maps\snow.png"},
      "objects": [{"name": "a.b", "model": "../fox.glb", "params": {"toon.base_map": "/whole/fur.png"}}],
      "events": [{"type": "stamp", "brush": "star.png"}, {"type": "set", "params": {"snow.map": "b.png"}}]})",
                                             folder / "a");
  const std::string text = saveText(opened, {.events = {opened.events[0]}}, folder / "b/c");
  const scene::Description moved = readText(text, folder / "b/c");
  CHECK(moved.params == opened.params);
  CHECK(moved.objects == opened.objects);
  CHECK(moved.events == std::vector{opened.events[0], opened.events[1], opened.events[0]});
  CHECK(mentions(text, R"("../../a/base.json")"));
  CHECK(mentions(text, R"("/whole/fur.png")"));
}

TEST_CASE("A rope that 0.1.0 saved without its end opens, before and after a save", "[scene]") {
  const scene::Description opened = readText(R"({"version": 1, "base": "flat",
      "objects": [{"name": "a", "shape": "sledge"}, {"shape": "rope", "from": "a", "to": "deleted"}]})");
  CHECK(readText(saveText(opened, {})).objects == opened.objects);
}

TEST_CASE("Random edits of objects, saved over and over, keep every event with its object", "[scene][fuzz]") {
  const TempFolder folder;
  folder.write("base.json", R"({"base": "flat", "objects": [{"name": "a", "shape": "box"}, {"shape": "box"},
      {"name": "twin", "shape": "box"}, {"name": "twin", "shape": "box"}, {"shape": "rope", "from": "a"}],
      "events": [{"type": "cover", "object": 0}, {"type": "cover", "object": 3}]})");
  Random random(GENERATE(range(1, 21)));
  scene::Description scene = readText(R"({"base": "base.json", "objects": [{"name": "b", "shape": "box"},
      {"name": "c", "shape": "box", "scatter": {"count": 3}}, {"shape": "box", "scatter": {"count": 3}},
      {"shape": "rope", "from": "b", "to": "c-2"}, {"shape": "box"}],
      "events": [{"type": "cover", "object": 13}, {"type": "put", "object": 14, "as": {"shape": "duck"}}]})",
                                      folder.path());
  int seeds = 100;
  for (int round = 0; round < 6; ++round) {
    // Id `count` is that of the object which the put event makes, so a new object gets the one after it.
    std::vector<std::optional<scene::ObjectSpec>> specs(scene.objects.begin(), scene.objects.end());
    const auto count = static_cast<std::uint32_t>(specs.size());
    scene::Edits edits;
    for (int i = 0; i < 3; ++i) {
      const auto id = static_cast<std::uint32_t>(anyBelow(random, count));
      specs[id] = scene.objects[id];
      specs[id]->seed = ++seeds;
      if (anyBelow(random, 3) == 0) specs[id].reset();
      edits.objects[id] = specs[id];
      edits.events.push_back({0, scene::Cover{.object = id}});
    }
    edits.objects[count + 1] = specs.emplace_back(scene::ObjectSpec{.shape = "cone", .seed = ++seeds});
    edits.events.push_back({0, scene::Cover{.object = count + 1}});

    std::vector<scene::ObjectSpec> objects;
    std::map<std::uint32_t, std::uint32_t> ids;
    for (std::uint32_t i = 0; i < specs.size(); ++i) {
      if (!specs[i]) continue;
      ids[i == count ? count + 1 : i] = objects.size();
      objects.push_back(*specs[i]);
    }
    ids[count] = objects.size();
    std::vector<scene::Event> events;
    for (const auto* list : {&scene.events, &edits.events}) {
      for (scene::Event event : *list) {
        std::uint32_t& id = *scene::objectIn(event.action);
        if (!ids.contains(id)) continue;
        id = ids[id];
        events.push_back(event);
      }
    }
    const std::string text = saveText(scene, edits, folder.path());
    INFO(text);
    scene = readText(text, folder.path());
    REQUIRE(scene.objects == objects);
    REQUIRE(scene.events == events);
  }
}

TEST_CASE("Editing JSON text keeps every comment, wherever it stands", "[scene][fuzz]") {
  Random random(7);
  for (int round = 0; round < 500; ++round) {
    int comments = 0;
    const auto filler = [&]() -> std::string {
      const std::size_t kind = anyBelow(random, 6);
      if (kind < 4) return std::array{"", " ", "\n  ", "\r\n"}[kind];
      return kind == 4 ? fmt::format(" // <{}> \"],\n", comments++) : fmt::format("/* <{}> }}, */", comments++);
    };
    std::string text = "{" + filler();
    const std::size_t count = anyBelow(random, 4);
    for (std::size_t i = 0; i < count; ++i) {
      text += fmt::format(R"({}{}"k{}"{}:{}[1,{}"//"]{})", i > 0 ? "," : "", filler(), i, filler(), filler(), filler(),
                          filler());
    }
    text += "}";
    nlohmann::json wanted = io::parseJson(text);
    io::JsonEditor editor(text, anyBelow(random, 2) * 2);
    for (int i = 0; i < 5; ++i) {
      const std::string key = fmt::format("k{}", i);
      const std::size_t kind = anyBelow(random, 4);
      if (kind == 0) editor.erase(key);
      if (kind == 0) wanted.erase(key);
      if (kind == 1) editor.set(key, "7");
      if (kind == 2) editor.setFirst(key, "7");
      if (kind == 1 || kind == 2) wanted[key] = 7;
    }
    const std::string edited = editor.text();
    CAPTURE(text, edited);
    REQUIRE(nlohmann::json(io::parseJson(edited)) == wanted);
    for (int i = 0; i < comments; ++i) REQUIRE(mentions(edited, fmt::format("<{}>", i)));
  }
}
