#include "world/files/scene_file.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "params/json.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "world/files/edits.hpp"
#include "world/files/source.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

const std::string kScenes = io::textFromPath(std::filesystem::absolute("/scenes"));

scene::Description parse(const std::string& text) { return scene::parseScene(text, kScenes, engine::parameters()); }

std::string faultIn(const std::string& text) {
  return messageOf<BadInput>([&] { parse(text); });
}

bool sameScene(const scene::Description& a, const scene::Description& b) {
  params::Values first(engine::parameters());
  params::Values second(engine::parameters());
  first.apply(a.params);
  second.apply(b.params);
  return first == second && a.camera == b.camera && a.terrain == b.terrain && a.water == b.water &&
         a.preroll == b.preroll && a.events == b.events && a.objects == b.objects;
}

const io::Path kFixture = std::filesystem::absolute(THAW_SOURCE_DIR "/tests/world/version-1.json");

}  // namespace

TEST_CASE("A file of format version 1 opens whole", "[scene]") {
  const scene::Description scene = scene::loadScene(kFixture.string(), engine::parameters());
  CHECK(scene.base == "format-1/flat");
  CHECK(scene.params.at("snow.decay_seconds") == params::Value(60.0F));
  CHECK(scene.params.at("toon.growth_speed") == params::Value(0.0F));
  CHECK(scene.camera == scene::Camera{{0, 3, 4}, {0, 0, 0}, 50});
  CHECK(scene.terrain == scene::TerrainSpec(scene::Landscape::Rolling));
  CHECK(scene.water == std::vector<scene::WaterBody>{{{9, 1}, {6, 5}, -0.1F, 1}});
  CHECK(scene.preroll == 2);
  REQUIRE(scene.objects.size() == 7);
  CHECK(scene.objects[0] == scene::ObjectSpec{.name = "plank",
                                              .shape = "box",
                                              .size = vec3(4, 0.1F, 1),
                                              .position = vec3(0, 2, 0),
                                              .rotation = {0, 30, 0},
                                              .color = vec3(1, 0, 0),
                                              .falls = true});
  CHECK(scene.objects[1] == scene::ObjectSpec{.shape = "walker",
                                              .scale = 1.5F,
                                              .path = {{0, -3}, {4, 3}},
                                              .speed = 2,
                                              .start = 1,
                                              .loop = true,
                                              .smooth = true,
                                              .character = true,
                                              .seed = 4});
  CHECK(scene.objects[2] == scene::ObjectSpec{.model = io::textFromPath(kFixture.parent_path() / "models/fox.glb"),
                                              .size = 1.2F,
                                              .at = {1, 2},
                                              .animation = "Walk",
                                              .params = {{"toon.snow_amount", 0.3F}}});
  const std::vector<scene::Event> events{
      {0, scene::Stamp{{1, 2}, "paw", 0.2F, 0.5F, 30}},
      {0, scene::Line{{0, 1}, {3, 1}, 0.2F, -0.5F}},
      {1, scene::Splash{{9, 1}, 0.3F, 2}},
      {2, scene::Set{{{"weather.rain", 1.0F}}}},
      {3, scene::Stir{{8, 1}, {9, 1}, 0.1F, 0.5F}},
      {4, scene::Dust{{0, 2, 0}, 0.4F, -1}},
      {5, scene::Cover{scene::Cover::Command::Set, 0.5F, 2}},
      {6, scene::Steer{1, {0, 2}}},
      {7, scene::Drag{2, {3, 3}}},
      {8, scene::Look{{{1, 2, 3}, {0, 1, 0}, 30}}},
      {9, scene::Clear{}},
      {10, scene::Put{9, scene::SharedSpec({.shape = "box", .at = {1, 2}})}},
      {11, scene::Remove{9}},
      {12, scene::Track{scene::SharedSpec({.shape = "box", .path = {{0, 0}, {1, 0}}}), 0.5F, 20}}};
  CHECK(scene.events == events);
}

TEST_CASE("A file of format version 1 keeps the values and the objects that its base had in 0.1.0", "[scene]") {
  const std::string rest = R"("remove": ["boat"], "events": [{"type": "remove", "object": 1}]})";
  const std::string base = GENERATE("", R"("base": "valley",)", R"("base": "night",)");
  const scene::Description old = parse(R"({"version": 1,)" + base + rest);
  CHECK_FALSE(old.params.contains("snow.decay_seconds"));
  CHECK(old.params.at("toon.snow_amount") == params::Value(0.9F));
  CHECK(old.preroll == 18);
  CHECK(old.objects.at(1).name == "snowball");

  const std::string saved = scene::editedText(old, {}, "/scenes", engine::parameters());
  CHECK(mentions(saved, R"("version": 2)"));
  CHECK(sameScene(old, parse(saved)));
}

TEST_CASE("The copies of the scenes of 0.1.0 are not offered as scenes", "[scene]") {
  CHECK(std::ranges::count(scene::builtInScenes(), "valley") == 1);
  CHECK(parse("{}").base == "valley");
}

TEST_CASE("Objects add to the base's, and everything else lies over it", "[scene]") {
  const scene::Description valley = scene::loadScene("valley", engine::parameters());
  const scene::Description scene =
      parse(R"({"camera": {"fov": 20}, "objects": [{"shape": "box"}], "remove": ["cabin", "boat"]})");
  CHECK(scene.objects.size() == valley.objects.size() - 1);
  CHECK(scene.camera == scene::Camera{valley.camera.position, valley.camera.target, 20});
  CHECK(scene.params == valley.params);
}

TEST_CASE("Scene files open as people save them", "[scene]") {
  const scene::Description plain = parse(R"({"base":"flat","objects":[{"model":"a/b.glb"}]})");
  CHECK(plain.objects.at(0).model == kScenes + "/a/b.glb");
  CHECK(sameScene(plain, parse("\xEF\xBB\xBF// mine\r\n{\r\n\t\"base\": \"flat\", /* here */\r\n\"objects\": "
                               "[{\"model\": \"a\\\\b.glb\"}]}\r\n")));
  // A pasted Windows path, whether or not its backslashes happen to start escapes.
  CHECK(parse(R"({"base": "flat", "objects": [{"model": "users\new\Models\users\fox.GLB"}]})").objects.at(0).model ==
        kScenes + "/users/new/Models/users/fox.GLB");
}

TEST_CASE("Keys and names work in any letter case, and colours as #RRGGBB", "[scene]") {
  const scene::Description typed = parse(R"({"Base": "Valley", "TERRAIN": "Dunes", "Remove": ["Cabin"],
      "Params": {"Snow.Color": "#FF0033", "Quality": "High", "snow.map": "None"},
      "Objects": [{"Shape": "Box", "Color": "#00ff66"}, {"shape": "rope", "from": "BOAT"}],
      "Events": [{"Type": "Stamp", "Brush": "Paw"}, {"type": "COVER", "command": "Melt"}]})");
  CHECK(sameScene(typed, parse(R"({"base": "valley", "terrain": "dunes", "remove": ["cabin"],
      "params": {"snow.color": [1, 0, 0.2], "quality": "high", "snow.map": ""},
      "objects": [{"shape": "box", "color": [0, 1, 0.4]}, {"shape": "rope", "from": "boat"}],
      "events": [{"type": "stamp", "brush": "paw"}, {"type": "cover", "command": "melt"}]})")));
  CHECK(params::readAssignments(engine::parameters(),
                                {"snow.map=none", "Snow.Color=#ff0033", "QUALITY=Low", "toon.shelter=False"}) ==
        params::Overrides{{"snow.map", std::string()},
                          {"snow.color", vec3(1, 0, 0.2F)},
                          {"quality", std::string("low")},
                          {"toon.shelter", false}});
}

TEST_CASE("A scatter goes round the object's position or the start of its path", "[scene]") {
  const std::string place = GENERATE(R"("position": [4, 1, 2])", R"("path": [[4, 2], [9, 2]])", R"("at": [4, 2])");
  const scene::Description scene = parse(R"({"base": "flat", "objects": [{"shape": "box", )" + place +
                                         R"(, "scatter": {"count": 20, "size": [5, 5]}}]})");
  REQUIRE(scene.objects.size() == 20);
  vec2 sum(0);
  for (const scene::ObjectSpec& spec : scene.objects) {
    sum += placeOf(spec);
    CHECK(glm::distance(placeOf(spec), vec2(4, 2)) <= 2.5F);
    CHECK(spec.position.value_or(vec3(1)).y == 1);
    const auto isClose = [&](const scene::ObjectSpec& other) {
      return glm::distance(placeOf(spec), placeOf(other)) < 0.1F;
    };
    CHECK(std::ranges::count_if(scene.objects, isClose) == 1);
  }
  CHECK(glm::distance(sum / 20.0F, vec2(4, 2)) < 0.5F);
}

TEST_CASE("A model that is missing and a clip that is unknown are named with their lines", "[scene]") {
  const TempFolder folder;
  const auto faultOf = [&](const std::string& text) {
    return messageOf<BadInput>(
        [&] { scene::Scene(scene::loadScene(io::textFromPath(folder.write("a.json", text)), engine::parameters())); });
  };
  folder.write("base.json", "{\"base\": \"flat\", \"objects\": [{\"name\": \"lost\",\n\n\"model\": \"gone.glb\"}]}");
  CHECK(mentions(faultOf(R"({"base": "base.json"})"), "base.json: line 3: objects[0]"));
  CHECK(faultOf(R"({"base": "base.json", "remove": ["lost"]})").empty());
  CHECK(mentions(faultOf("{\"base\": \"flat\", \"objects\": [{\"shape\": \"box\",\n\"animation\": \"jig\"}]}"),
                 "line 2: objects[0]"));
}

TEST_CASE("A base's events stay with their objects when a file removes and adds others", "[scene]") {
  const TempFolder folder;
  folder.write("base.json",
               R"({"base": "flat", "objects": [{"name": "a", "shape": "box"}, {"name": "b", "shape": "cone"}],
      "events": [{"type": "remove", "object": 0}, {"type": "remove", "object": 1}, {"type": "put", "object": 2, "as": {"shape": "duck"}}]})");
  const scene::Description scene = scene::parseScene(R"({"base": "base.json", "remove": ["a"],
      "objects": [{"shape": "post"}, {"shape": "post"}]})",
                                                     folder.path(), engine::parameters());
  CHECK(scene.events ==
        std::vector<scene::Event>{{0, scene::Remove{0}}, {0, scene::Put{3, scene::SharedSpec({.shape = "duck"})}}});
}

TEST_CASE("Tens of thousands of objects are removed by name or by number, and put back, in one pass", "[scene]") {
  constexpr std::uint32_t kCount = 40'000;
  const TempFolder folder;
  folder.write("base.json",
               R"({"base": "studio", "objects": [{"name": "o", "shape": "box", "scatter": {"count": 40000}}]})");
  std::string names = R"("o-1")";
  for (std::uint32_t i = 2; i < kCount; ++i) names += ", \"o-" + std::to_string(i) + '"';
  const scene::Description child =
      scene::parseScene(R"({"base": "base.json", "remove": [)" + names + "]}", folder.path(), engine::parameters());
  REQUIRE(child.objects.size() == 1);
  CHECK(child.objects[0].name == "o-40000");

  scene::Scene scene(*child.source->base);
  const scene::ObjectSpec cone{.shape = "cone"};
  scene::Scene::Changes changes;
  for (std::uint32_t id = 1; id < kCount + 2; ++id) changes[id] = id % kCount == 1 ? &cone : nullptr;
  changes.erase(7);
  scene.change(changes);
  std::string left;
  for (const scene::Object& object : scene.objects()) left += std::to_string(object.id) + object.spec.shape + " ";
  CHECK(left == "0box 1cone 7box 40001cone ");
}

TEST_CASE("Thousands of seeds of one shape share a bounded number of meshes", "[scene]") {
  scene::Description description = parse(R"({"base": "studio"})");
  for (int seed = 0; seed < 5000; ++seed) description.objects.push_back({.shape = "post", .seed = seed * 7});
  const scene::Scene scene(description);
  std::set<const io::Model*> meshes;
  for (const scene::Object& object : scene.objects()) meshes.insert(object.model.get());
  CHECK(meshes.size() >= 64);
  CHECK(meshes.size() <= 128);
}

TEST_CASE("A fault in a scene file is named with its place and its cause", "[scene]") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"{\n\"base\": \"flat\"\n\"params\": {}}", "line 3: a comma is missing"},
      {"[]", "expected an object"},
      {std::string("\xFF\xFE{\0}\0", 6), "UTF-16"},
      {"{\"base\": \"flat\", // [\r\n\"params\": {\r\n\"snow.clumps\": 1,\r\n\"snow.berm\": 7}}",
       "line 4: params: snow.berm"},
      {"{\"objects\": [{\"name\": \"}\\\",\", \"shape\": \"box\"}, /* {, */\n{\"shape\": \"box\",\n\"sise\": 1}]}",
       "line 3: objects[1]"},
      {"{\"objects\": [{\"shape\": \"box\", \"path\": [[0, 0],\n[1, 1],\n[2]]}]}", "line 3: objects[0]: path"},
      {R"({"events": [{"type": "put", "as": {}}]})", R"(events[0]: needs either "shape" or "model")"},
      {R"({"param": {}})", R"(unknown field "param"; did you mean "params"?)"},
      {R"({"params": {"snow.brem": 1}})", R"(params: unknown parameter "snow.brem"; did you mean "snow.berm"?)"},
      {R"({"params": {"snow.berm": 7}})", "snow.berm: 7 is out of range (0 to 1)"},
      {R"({"params": {"quality": "ultra"}})", "not one of auto, low, medium, high"},
      {R"({"base": "flatt"})", R"(did you mean "flat"?)"},
      {R"({"version": 3, "new": 1})", "format version 3 is newer than version 2"},
      {R"({"objects": [{"shape": "box"}, {"shape": "spere"}]})",
       R"(objects[1]: shape: unknown shape "spere"; did you mean "sphere"?)"},
      {R"({"objects": [{"shape": "box", "size": [1, 0, 1]}]})", "objects[0]: size: expected sides that are not 0"},
      {R"({"objects": [{"shape": "box", "path": [[0, 0], [1]]}]})", "path: expected two numbers"},
      {R"({"objects": [{}]})", R"(needs either "shape" or "model")"},
      {R"({"events": [{"type": "stamp", "radius": "big"}]})", "events[0]: radius: expected a number"},
      {R"({"events": [{"time": 1}]})", R"(needs a "type")"},
      {R"({"camera": {"position": [1, 1, 1], "target": [1, 1, 1]}})", "its position is its target"},
      {"{\"objects\": [{\"shape\": \"box\"}],\n\"Objects\": []}", R"(line 2: the key "Objects" is repeated)"},
      {"{\"params\": {\"snow.berm\": 1,\n\n\"snow.berm\": 0}}", R"(line 3: the key "snow.berm" is repeated)"},
      {"{\"base\": \"flat\", \"events\": [{\"type\": \"clear\"},\n{\"type\": \"remove\", \"object\": 5}]}",
       "line 2: events[1]: object: there is no object 5"},
      {"{\"base\": \"flat\", \"events\": [\n{\"type\": \"dust\", \"object\": 0}]}", "line 2: events[0]: object"},
      {"{\"objects\": [{\"shape\": \"rope\", \"from\": \"boat\",\n\"to\": \"jety\"}]}",
       R"(line 2: objects[0]: to: unknown object "jety"; did you mean "jetty"?)"},
      {"{\"remove\": [\"boat\",\n\"cabbin\"]}", R"(line 2: remove[1]: unknown object "cabbin")"},
      {R"({"edits": [{"object": "boat"}]})", R"(edits[0]: needs either "as" or "removed")"},
      {R"({"objects": [{"shape": "box", "color": "#12345"}]})", R"(expected three numbers or "#RRGGBB")"},
      {"{\"base\": \"flat\", // ok\n}", "line 1: a trailing comma before }"},
      {"{\"remove\": [\n\"boat\",\n]}", "line 2: a trailing comma before ]"},
      {"{\n“base”: “flat”}", "line 2: a curly quote"},
      {"{\"base\": \"flat”,\n\"preroll\": 1}", "line 1: a curly quote"},
      {"{\"base\"：\"flat\"}", "line 1: a full-width colon"},
      {"{\"preroll\": 1，\"base\": \"flat\"}", "line 1: a full-width comma"},
      {"{\"objects\": [\n{\"name\": \"\xD1\xA9\xC8\xCB\xB7\xBF\"}]}", "line 2: the text is not UTF-8"},
      {"{\"base\"\xA3\xBA\"flat\"}", "line 1: the text is not UTF-8"},
      {"{'base': 'flat'}", "a single quote"},
      {"{base: \"flat\"}", "the key base must be in double quotes"},
      {"{\"base\": flat}", "flat is not a value"},
      {"{\"preroll\": .5}", ".5 is not a number"},
      {"{\"preroll\": 1.}", "1. is not a number"},
      {"{\"preroll\": 1,5}", "a comma inside a number"},
      {"{\"base\" \"flat\"}", "a colon is missing"},
      {"{\"objects\": [{\"shape\": \"box\"}\n", "line 1: the file ends too early: a ] is missing"},
      {"{\"base\": \"flat", "no closing quote"},
      {"{} /* note", "has no */"},
      {"{}}", "more text after"},
      {" \n", "the file is empty"},
      {std::string(65, '['), "limit of 64 levels"},
  }));
  CAPTURE(text, faultIn(text));
  CHECK(mentions(faultIn(text), expected));
}

TEST_CASE("Limits and circles of bases are refused by name", "[scene]") {
  std::string many = R"({"objects": [)";
  for (int i = 0; i <= 100'000; ++i) many += "{},";
  CHECK(mentions(faultIn(many), "limit of 100000 objects"));

  const TempFolder folder;
  const auto faultInFile = [](const io::Path& file) {
    return messageOf<BadInput>([&] { scene::loadScene(io::textFromPath(file), engine::parameters()); });
  };
  CHECK(faultInFile(folder.write("a.json", R"({"base": "a.json"})"))
            .ends_with("a.json: line 1: base: the bases of this scene go round in a circle"));
  CHECK(mentions(faultInFile(folder.write("a.PNG", "\x89PNG")), "an image is not a scene"));
  std::filesystem::resize_file(folder.write("large.json", "{}"), (64U << 20U) + 1);
  CHECK(mentions(faultInFile(folder / "large.json"), "limit of 64 MiB"));
}

TEST_CASE("A damaged scene file opens or gives a message, and never anything worse", "[scene][fuzz]") {
  const std::string whole = io::readFile(kFixture, 1);
  Random random(11);
  const auto anyOf = [&](std::size_t count) {
    return static_cast<std::size_t>(random.between(0, static_cast<float>(count) - 0.01F));
  };
  int refused = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string text = whole;
    const std::string_view letters = "{}[],:\"-e09.\\ \xff";
    for (int edit = round % 3; edit >= 0; --edit)
      text.replace(anyOf(text.size()), anyOf(4), 1, letters[anyOf(letters.size())]);
    const std::string fault = faultIn(text);
    INFO(fault);
    REQUIRE((fault.empty() || mentions(fault, "line ")));
    REQUIRE_NOTHROW(nlohmann::json(fault).dump());  // The message is UTF-8.
    refused += !fault.empty();
  }
  CHECK(refused > 1000);
}
