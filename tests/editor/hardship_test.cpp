// The workbench under a monkey, and with damaged files.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "editor/kit.hpp"
#include "editor/rig.hpp"
#include "editor/session/presets.hpp"
#include "editor/tools/camera_rig.hpp"
#include "effects/snow/field.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;
using editor::keyOf;

namespace {

constexpr std::string_view kPlayground = R"({"base": "flat",
  "params": {"snow.field_size": 20, "snow.texel_size": 0.04, "snow.pool_mib": 4, "render.still_samples": 1, "ice.thickness": 0.02},
  "camera": {"position": [0, 3, 5], "target": [0, 0, 0]}, "water": [{"centre": [3, -1], "size": [4, 4], "level": -0.2}],
  "objects": [{"shape": "box", "at": [-1, 0]}, {"shape": "walker", "at": [0, 1]}, {"shape": "duck", "at": [3, -1]}]})";

int numberFrom(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoi(text) : otherwise;
}

bool allFinite(const FloatImage& image) {
  return std::ranges::all_of(image.values, [](float value) { return std::isfinite(value); });
}

/// Does at random all that a user can do.
class Monkey {
 public:
  /// Only one that `roams` goes to the menus, which open large scenes, and sets parameters to their extremes often.
  Monkey(int seed, bool roams) : random_(seed), roams_(roams) {
    io::writePng(rig.folder / "image.png", {{3, 2}, 4, std::vector<std::uint8_t>(24, 180)});
    rig.folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    for (const char* name : {"broken.json", "broken.png", "broken.glb"}) rig.folder.write(name, "{\"base\": 7");
    rig.folder.write("saved.json", kPlayground);
    writeBlocks(rig.folder, "kit/gate.obj", {{"Post", vec3(0), {0.2F, 1, 0.2F}}, {"Bar", {0, 1, 0}, {1, 1.2F, 0.2F}}});
    writeBlocks(rig.folder, "kit/floor.obj", {{"Floor", vec3(0), {2, 0.2F, 2}}});
    writeFigure(rig.folder, "figure.glb");
    rig.folder.write("broken.r16", "odd");
    std::string hills;
    for (int i = 0; i < 2 * 17 * 17; ++i) hills += static_cast<char>(below(i % 2 == 0 ? 256 : 24));
    rig.folder.write("hills.r16", hills);
    rig.session.clock.paused = false;
  }

  Rig rig{kPlayground};

  void move() {
    const std::size_t kind = below(48);
    if (kind < 18) point(kind);
    if (kind >= 18 && kind < 29) press(kind - 18);
    if (kind >= 29 && kind < 32) rig.session.settings.tab = static_cast<int>(below(5));
    if (kind >= 32 && kind < 35) changeParameter();
    if (kind == 35) resize();
    if (kind == 36) useFile();
    if (kind == 37) rig.document().setParams(pick(editor::presets()).params);
    if (kind == 38) rig.session.settings.toggledGroups.insert(pick(std::array{"Snow", "Toon", "Water", "Sky"}));
    if (kind >= 40 && kind < 45) layOut(kind - 40);
    if (kind >= 45) changeGeography();
    if (kind == 39 || below(16) == 0) workWater();
    if (below(20) == 0) workIce();
    if (below(16) == 0) workSnow();
    // It is never let into a file dialog, where it could write anywhere.
    if (rig.workbench.ui().chooser.isOpen()) rig.tap(Key::Escape);
    REQUIRE_FALSE(rig.workbench.ui().chooser.isOpen());
    rig.finishJobs();  // So that a seed does the same each time.
    below(8) == 0 ? rig.workbench.frame(0.03) : rig.session.update(0.02);
  }

  void checkHealth() {
    for (const editor::Notices::Notice& notice : rig.session.notices.shown()) {
      INFO(notice.text);
      // An inspected texture may be gone.
      REQUIRE((!notice.isFault || mentions(notice.text, "broken.") || mentions(notice.text, "unknown texture") ||
               mentions(notice.text, "Another object is called") || mentions(notice.text, "Stop the recording") ||
               mentions(notice.text, "bodies of water") || mentions(notice.text, "hide")));
    }
    const auto finite = [](vec3 point) { return std::isfinite(point.x + point.y + point.z); };
    REQUIRE(finite(rig.document().camera().position + rig.document().camera().target));
    for (const scene::Object& object : rig.document().scene().objects()) REQUIRE(finite(object.bounds().size()));
  }

  void checkPictureAndSave() {
    REQUIRE(allFinite(rig.document().engine().linearPicture({64, 36})));
    REQUIRE(allFinite(depthMap(rig.document().engine())));
    for (const char* map : {"snow-pack", "water-depth", "ice-thickness"})
      REQUIRE(allFinite(rig.document().engine().exportMap(map, {}, Region{vec2(-6), vec2(6)})));
    const scene::Description description = rig.document().describe();
    REQUIRE(description.springs == rig.document().springs());
    REQUIRE(reopened(description).objects.size() == description.objects.size());
    REQUIRE(editor::Geography{description.terrain, description.water} == rig.document().geography());
  }

 private:
  std::size_t below(std::size_t count) { return std::min<std::size_t>(random_.between(0, count), count - 1); }
  template <class List>
  typename List::value_type pick(const List& list) {
    return list[below(list.size())];
  }
  vec2 anywhere() { return {random_.between(0, rig.size.x), random_.between(roams_ ? 0 : 80, rig.size.y)}; }
  Key anyButton() { return pick(std::array{Key::MouseLeft, Key::MouseLeft, Key::MouseRight, Key::MouseMiddle}); }

  void point(std::size_t kind) {
    const vec2 from = anywhere();
    const vec2 to = anywhere();
    if (kind < 8) rig.click(from);
    if (kind >= 8 && kind < 13) rig.drag(from, to, 3, anyButton());
    if (kind == 13) rig.send({{.kind = Rig::Kind::Move, .point = from}, {Rig::Kind::Press, anyButton()}});
    if (kind == 14 || kind == 15) rig.send({{.kind = Rig::Kind::Move, .point = to}, {Rig::Kind::Release, anyButton()}});
    if (kind == 16) rig.moveTo(below(4) == 0 ? editor::kNowhere : to);
    if (kind == 17) rig.send({{.kind = Rig::Kind::Wheel, .point = {0, random_.around(4)}}});
  }

  void press(std::size_t kind) {
    constexpr std::array kKeys{Key::Escape,    Key::Escape, Key::Escape, Key::Enter, Key::Delete, Key::End,
                               Key::Backspace, Key::Tab,    Key::Left,   Key::F1,    Key::F12};
    constexpr std::array kHeld{keyOf('W'), keyOf('A'), keyOf('Q'), Key::Shift, Key::Alt};
    if (kind < 2) rig.tap(pick(kKeys));
    if (kind == 2 || kind == 3) rig.tap(keyOf(pick(std::string_view("1234567889PBFTON. "))));
    if (kind >= 4 && kind < 8) rig.ctrl(pick(std::string_view("ZZZZYYDDFBRS1")));
    if (kind == 8) rig.send({{Rig::Kind::Press, pick(kHeld)}});
    if (kind == 9) {
      for (const Key key : kHeld) rig.send({{Rig::Kind::Release, key}});
      if (rig.workbench.ui().panelsHidden) rig.tap(Key::Tab);
    }
    if (kind == 10) rig.type(pick(std::array{"0", "-1", "1e39", "0,5", "nan", "%s%n", "snow", "##"}));
  }

  /// Works a tool on an object, starting from a handle or from a point of its path, which a blind drag seldom meets.
  void layOut(std::size_t kind) {
    const std::span<const scene::Object> objects = rig.document().scene().objects();
    if (objects.empty() || rig.session.controls.dragging()) return;
    rig.session.select(objects[below(objects.size())].id);
    editor::Tools& tools = rig.session.tools;
    tools.tool = kind < 3 ? editor::Tool::Select : kind == 3 ? editor::Tool::Path : editor::Tool::Scatter;
    tools.scatter.shape = pick(std::array{"", "post"});
    tools.scatter.radius = 1;
    std::vector<vec3> grips{vec3(random_.around(2), 0, random_.around(2))};
    const editor::Gizmo gizmo = tools.select.gizmo(rig.document()).value();
    for (const editor::Gizmo::Handle& handle : gizmo.handles()) {
      if (tools.tool == editor::Tool::Select) grips.push_back(handle.line[handle.line.size() / 2]);
    }
    for (const vec2 point : tools.path.points(rig.document())) grips.push_back(atHeight(point, 0));
    const vec2 from = editor::project(rig.document().camera(), rig.view(), pick(grips)).value_or(anywhere());
    rig.drag(from, anywhere(), 3);
  }

  void changeParameter() {
    const params::Spec& spec = engine::parameters().specs()[below(engine::parameters().specs().size())];
    const float share = below(roams_ ? 2 : 4) == 0 ? static_cast<float>(below(2)) : random_.between(0, 1);
    const float number = std::clamp(glm::mix(spec.min, spec.max, share), spec.min, spec.max);
    params::Value value = rig.document().values().get(spec.key);
    if (spec.type == params::Type::Float) value = number;
    if (spec.type == params::Type::Int) value = static_cast<int>(number);
    if (spec.type == params::Type::Bool) value = !std::get<bool>(value);
    if (std::holds_alternative<vec3>(value)) value = vec3(number);
    if (spec.type == params::Type::Choice) value = std::string(pick(spec.choices));
    if (spec.type == params::Type::Image) value = io::textFromPath(rig.folder / "image.png");
    rig.document().setParams({{std::string(spec.key), value}});
  }

  void changeGeography() {
    const std::size_t kind = below(6);
    if (kind == 0) return rig.drop(rig.folder / pick(std::array{"hills.r16", "hills.r16", "broken.r16"}));
    if (kind == 1) return rig.session.useTerrain(static_cast<scene::Landscape>(below(roams_ ? 5 : 2)));
    rig.session.tools.tool = editor::Tool::Water;
    const vec2 from = anywhere();
    rig.drag(from, anywhere(), 2);
  }

  /// Moves the snowpack with a tool or a plough, sheds the cover, or lets a storm blow.
  void workSnow() {
    if (rig.session.controls.dragging()) return;
    const std::size_t kind = below(6);
    const vec2 from = anywhere();
    if (kind < 3) {
      rig.session.tools.tool = std::array{editor::Tool::Shovel, editor::Tool::Heap, editor::Tool::Dig}[kind];
      return rig.drag(from, anywhere(), 3);
    }
    if (kind == 3) rig.document().put({.shape = "plough", .path = {{-3, random_.around(3)}, {3, random_.around(3)}}});
    if (kind == 4) rig.document().apply(scene::Cover{scene::Cover::Command::Shed});
    if (kind == 5) {
      rig.document().setParams(
          {{"weather.snowfall", 1.0F}, {"weather.wind_speed", random_.between(0, 20)}, {"weather.time_lapse", 3e3F}});
    }
    rig.document().commit();
  }

  /// Pours, or works a spring, starting from one of its handles.
  void workWater() {
    if (rig.session.controls.dragging()) return;
    const std::size_t kind = below(6);
    if (kind == 0) return rig.document().apply(scene::Clear{});
    rig.session.tools.tool = kind < 3 ? editor::Tool::Pour : editor::Tool::Spring;
    vec2 from = anywhere();
    if (const auto spring = rig.session.tools.spring.selected(rig.document()); spring && kind > 3) {
      const editor::SpringHandles handles = editor::handlesOf(rig.document(), *spring);
      const vec3 handle = pick(std::array{handles.middle, handles.rim, handles.top});
      from = editor::project(rig.document().camera(), rig.view(), handle).value_or(from);
    }
    const vec2 to = from + vec2{random_.around(60), random_.around(60)};
    rig.send({{below(2) == 0 ? Rig::Kind::Press : Rig::Kind::Release, Key::Shift}});
    rig.drag(from, to, 2);
    rig.send({{Rig::Kind::Release, Key::Shift}});
  }

  /// Lays ice, lets days of frost or thaw pass, or drops a weight on the pond.
  void workIce() {
    if (rig.session.controls.dragging()) return;
    const std::size_t kind = below(4);
    if (kind == 0) rig.document().setParams({{"ice.thickness", pick(std::array{0.0F, 0.01F, 0.03F, 0.2F})}});
    if (kind == 1)
      rig.document().setParams({{"weather.temperature", random_.around(20)}, {"weather.time_lapse", 5e4F}});
    if (kind >= 2) {
      const vec3 over{3 + random_.around(1), 0.1F, random_.around(1) - 1};
      rig.document().put({.shape = "sphere", .size = vec3(0.3F), .position = over, .falls = true, .mass = 200});
    }
    rig.document().commit();
  }

  void resize() {
    const std::array sizes{ivec2(0), ivec2(1), ivec2(rig.size.x, 3), ivec2(anywhere())};
    const ivec2 size = pick(sizes);
    rig.workbench.resize(size, pick(std::array{1.0F, 1.0F, 1.25F}));
    rig.click(vec2(size) / 2.0F);
    rig.workbench.frame(5);
    rig.workbench.resize(rig.size, 1);
  }

  void useFile() {
    if (below(3) == 0) return rig.session.files.save(rig.folder / "saved.json");
    rig.drop(rig.folder / pick(std::array{"saved.json", "saved.json", "start.json", "image.png", "model.obj", "kit",
                                          "figure.glb", "broken.json", "broken.png", "broken.glb"}));
  }

  Random random_;
  bool roams_;
};

void collectNumbers(nlohmann::json& json, std::vector<nlohmann::json*>& numbers) {
  if (json.is_number()) numbers.push_back(&json);
  if (!json.is_structured()) return;
  for (nlohmann::json& item : json) collectNumbers(item, numbers);
}

}  // namespace

TEST_CASE("a seeded monkey at the workbench leaves no fault, NaN or leak", "[ui][monkey]") {
  const int seed = numberFrom("THAW_MONKEY_SEED", 1);
  const int moves = numberFrom("THAW_MONKEY_MOVES", 0);
  std::ignore = device().noise();  // The device makes it on first use, and keeps it.
  const std::size_t bytesBefore = gl::allocatedBytes();
  {
    Monkey monkey(seed, moves > 0);
    for (int move = 1; move <= (moves > 0 ? moves : 250); ++move) {
      CAPTURE(seed, move);
      monkey.move();
      monkey.checkHealth();
      if (move % 50 == 0) monkey.checkPictureAndSave();
    }
  }
  // The device keeps its uniform blocks.
  CHECK(gl::allocatedBytes() < bytesBefore + 16384);
}

TEST_CASE("saved paint with any numbers in it gives finite snow or a message", "[ui][fuzz]") {
  nlohmann::json whole = nlohmann::json::parse(kPlayground);
  whole.erase("water");
  whole["events"] = nlohmann::json::parse(R"([
    {"type": "stamp", "at": [0, 1], "brush": "boot-left", "radius": 0.2, "strength": 0.8, "angle": 30},
    {"type": "line", "from": [-1, 0], "to": [1, 0], "radius": 0.2, "strength": 0.7},
    {"type": "track", "strength": 0.5, "heading": 10, "of": {"shape": "box", "size": [1, 1, 1], "path": [[0, 0], [1, 1]]}},
    {"type": "track", "of": {"shape": "walker", "scale": 1, "speed": 1, "path": [[0, -1], [1, -1]]}},
    {"type": "dust", "at": [-1, 1, 0], "radius": 0.4, "strength": -1},
    {"type": "cover", "command": "set", "amount": 0.5, "object": 0},
    {"type": "heap", "at": [0, -1], "radius": 0.5, "volume": 0.4},
    {"type": "shovel", "from": [-1, -1], "to": [1, -1], "radius": 0.3},
    {"type": "set", "params": {"weather.temperature": 5, "weather.time_lapse": 1000}, "seconds": 1},
    {"type": "pour", "at": [1, 0], "size": [1, 2], "depth": 0.2},
    {"type": "springs", "springs": [{"at": [0, 1], "flow": 0.1, "radius": 0.3}]},
    {"type": "water", "pages": [[0, 0, 500, 0, 1023, -500, 0, 3071]], "gained": [1]},
    {"type": "ice", "sheets": [0.1, 0.1, 0, 2], "pages": [[0, 0, 300, 0, 3071]], "marks": [[0, 1, 1, 2, 1, 1]],
     "floes": [[1, 1, 0, 0.02, 1, 1, 1, -0.2, -0.2, 0.2, -0.2, 0, 0.2]]},
    {"type": "put", "object": 5, "as": {"shape": "sphere", "size": 1, "at": [1, 1]}},
    {"type": "drag", "object": 5, "point": [2, 2]}, {"time": 0.02, "type": "remove", "object": 1}])");
  constexpr std::array kOdd{0.0, 0.0, 1.0, -1.0, 1e-30, 1e-4, 0.001, 2.0, 50.0, 1000.0, 1e4, -1e4, 1e9, 1e300};
  Random random(numberFrom("THAW_MONKEY_SEED", 1));
  const int rounds = std::max(numberFrom("THAW_MONKEY_MOVES", 0) / 4, 60);
  int opened = 0;
  for (int round = 0; round < rounds; ++round) {
    nlohmann::json damaged = whole;
    std::vector<nlohmann::json*> numbers;
    collectNumbers(damaged["events"], numbers);
    for (int edit = 0; edit < 3; ++edit)
      *numbers[random.between(0, numbers.size() - 0.01F)] = kOdd[random.between(0, kOdd.size() - 0.01F)];
    INFO(damaged["events"].dump());
    const std::string fault = messageOf<BadInput>([&] {
      engine::Engine engine(device(), scene::parseScene(damaged.dump(), {}, engine::parameters()),
                            render::Quality::Low);
      engine.advanceTo(0.04);
      CHECK(allFinite(depthMap(engine)));
      ++opened;
    });
    CHECK((fault.empty() || mentions(fault, "events[")));
  }
  CHECK(opened > rounds / 5);
}

TEST_CASE("a scene of a newer version is refused, and neither a save nor the keeping of work replaces it", "[ui]") {
  const std::string newer = R"({"version": 7, "novelty": true})";
  Rig rig;
  const io::Path file = rig.folder.write("newer.json", newer);
  const auto refused = [&] {
    rig.finishJobs();
    const std::string said = rig.messages();
    rig.session.notices.clear();
    return mentions(said, "version 7") && mentions(said, "version 2") && io::readFile(file, 1) == newer;
  };
  rig.drop(file);
  CHECK(refused());
  rig.session.files.save(file);
  CHECK(refused());

  const io::Path unsaved = rig.folder.write("unsaved/newer.json", newer);
  rig.session.files.restore(unsaved);
  CHECK(refused());
  std::filesystem::last_write_time(unsaved, std::filesystem::last_write_time(unsaved) - std::chrono::hours(1));
  for (int i = 0; i < 25; ++i) rig.folder.write(fmt::format("unsaved/{}.json", i), "{}");
  const editor::Session next(device(), rig.folders);
  CHECK(editor::unsavedWork(rig.folders).size() == 26);
  CHECK(io::readFile(unsaved, 1) == newer);
}
