#include "world/files/scene_file.hpp"

#include "base/error.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

scene::Description parse(const std::string& text) { return scene::parseScene(text, "/scenes", engine::parameters()); }

std::string faultIn(const std::string& text) {
  return messageOf<BadInput>([&] { parse(text); });
}

bool sameScene(const scene::Description& a, const scene::Description& b) {
  params::Values first(engine::parameters());
  params::Values second(engine::parameters());
  first.apply(a.params);
  second.apply(b.params);
  return first == second && a.camera == b.camera && a.terrain == b.terrain && a.water == b.water &&
         a.preroll == b.preroll && a.events == b.events &&
         std::is_permutation(a.objects.begin(), a.objects.end(), b.objects.begin(), b.objects.end());
}

const io::Path kFixture = THAW_SOURCE_DIR "/tests/world/version-1.json";

}  // namespace

TEST_CASE("A file of format version 1 opens whole", "[scene]") {
  const scene::Description scene = scene::loadScene(kFixture.string(), engine::parameters());
  CHECK(scene.base == "format-1/flat");
  CHECK(scene.params.at("snow.decay_seconds") == params::Value(60.0F));
  CHECK(scene.params.at("toon.growth_speed") == params::Value(0.0F));
  CHECK(scene.camera == scene::Camera{{0, 3, 4}, {0, 0, 0}, 50});
  CHECK(scene.terrain == scene::Landscape::Rolling);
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
  CHECK(scene.objects[2] == scene::ObjectSpec{.model = (kFixture.parent_path() / "models/fox.glb").string(),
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

  const std::string saved = scene::sceneText(old, "/scenes", engine::parameters());
  CHECK(mentions(saved, R"("version": 2)"));
  CHECK(sameScene(old, parse(saved)));
}

TEST_CASE("The copies of the scenes of 0.1.0 are not offered as scenes", "[scene]") {
  CHECK(std::ranges::count(scene::builtInScenes(), "valley") == 1);
  CHECK(parse("{}").base == "valley");
}

TEST_CASE("A saved scene opens as it was, and holds only what differs from its base", "[scene]") {
  const TempFolder folder;
  const auto reopened = [&](const scene::Description& scene) {
    const io::Path file = folder.write("сцена.JSON", scene::sceneText(scene, folder.path(), engine::parameters()));
    return scene::loadScene(io::textFromPath(file), engine::parameters());
  };
  const scene::Description fixture = scene::loadScene(kFixture.string(), engine::parameters());
  CHECK(sameScene(fixture, reopened(fixture)));

  for (const std::string& name : scene::builtInScenes()) {
    CAPTURE(name);
    scene::Description scene = scene::loadScene(name, engine::parameters());
    CHECK(scene::sceneText(scene, folder.path(), engine::parameters()) ==
          "{\n  \"version\": 2,\n  \"base\": \"" + name + "\"\n}\n");
    Random random(5);
    scene.params["snow.berm"] = random.between(0, 1);
    scene.camera.fov = random.between(20, 90);
    if (scene.objects.size() > 1) {
      scene.objects.pop_back();
      scene.objects[0].at.x += random.around(3);
    }
    CHECK(sameScene(scene, reopened(scene)));
  }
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
  CHECK(plain.objects.at(0).model == "/scenes/a/b.glb");
  CHECK(sameScene(plain, parse("\xEF\xBB\xBF// mine\r\n{\r\n\t\"base\": \"flat\", /* here */\r\n\"objects\": "
                               "[{\"model\": \"a\\\\b.glb\"}]}\r\n")));
  // A pasted Windows path, whether or not its backslashes happen to start escapes.
  CHECK(parse(R"({"base": "flat", "objects": [{"model": "users\new\Models\users\fox.GLB"}]})").objects.at(0).model ==
        "/scenes/users/new/Models/users/fox.GLB");
}

TEST_CASE("A fault in a scene file is named with its place and its cause", "[scene]") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"{\n\"base\": \"flat\"\n\"params\": {}}", "line 3"},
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
    return messageOf<BadInput>([&] { scene::openScene(io::textFromPath(file), engine::parameters()); });
  };
  CHECK(faultInFile(folder.write("a.json", R"({"base": "a.json"})"))
            .ends_with("a.json: line 1: base: the bases of this scene go round in a circle"));
  CHECK(mentions(faultInFile(folder.write("b.json", "{\n\"objects\": [{\"model\": \"gone.glb\"}]}")),
                 "line 2: objects[0]"));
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
    refused += !fault.empty();
  }
  CHECK(refused > 1000);
}
