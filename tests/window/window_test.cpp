#ifdef __linux__

#include <algorithm>

#include "editor/actions.hpp"
#include "engine/engine.hpp"
#include "support/gpu.hpp"
#include "window/window_files.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// The scene's part of a 900x400 window, and places in the side panel.
constexpr ivec2 kView{540, 400};
constexpr ivec2 kFirstSlider{kView.x + 160, 168};
constexpr ivec2 kFirstNumber{kView.x + 295, 148};
constexpr ivec2 kAlongSlider{60, 0};

/// The longest level run of pixels in the lower part of the view that shows nothing but `kind`.
std::pair<ivec2, ivec2> stretchOf(const scene::Description& description, scene::Hit::Kind kind) {
  const scene::Scene scene(description);
  std::pair<ivec2, ivec2> best{{0, 0}, {0, 0}};
  for (int y = kView.y - 50; y > 20; y -= 10) {
    int start = 20;
    for (int x = start; x < kView.x - 20; x += 10) {
      const auto hit = scene.pick(description.camera.rayThrough(vec2(x, y), kView), true);
      if (!hit || hit->kind != kind || glm::distance(hit->point, description.camera.position) > 40) {
        start = x + 10;
      } else if (x - start > best.second.x - best.first.x) {
        best = {{start, y}, {x, y}};
      }
    }
  }
  REQUIRE(best.second.x - best.first.x >= 40);
  return best;
}

template <class Left>
Image replayWithout(scene::Description recording, double seconds, Left leftOut) {
  std::erase_if(recording.events, [&](const scene::Event& event) { return leftOut(event.action); });
  engine::Engine engine(device(), recording);
  engine.advanceTo(seconds);
  return engine.picture(kView);
}

/// How many pixels within 12 of a level stretch differ clearly.
int changedAlong(std::pair<ivec2, ivec2> stretch, const Image& a, const Image& b) {
  int count = 0;
  for (int y = stretch.first.y - 12; y <= stretch.first.y + 12; ++y) {
    for (int x = stretch.first.x; x <= stretch.second.x; ++x) count += std::abs(a.at(x, y, 1) - b.at(x, y, 1)) > 6;
  }
  return count;
}

/// Builds a locale that writes a half as 0,5, and makes it the desktop's.
void speakGerman(Desktop& desktop) {
  const io::Path log = desktop.home / "locale.log";
  REQUIRE(Process({"localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}, {}, log).exitStatus() == 0);
  desktop.variables["LOCPATH"] = desktop.home.path();
  desktop.variables["LC_ALL"] = "de_DE.UTF-8";
  Process query({"locale", "decimal_point"}, desktop.variables, log);
  REQUIRE(query.exitStatus() == 0);
  REQUIRE(query.output() == ",\n");
}

bool isOneLine(const std::string& text) { return std::ranges::count(text, '\n') == 1; }

}  // namespace

TEST_CASE("with an empty shader cache it shows its progress, and is resized and closed meanwhile", "[window]") {
  Desktop desktop;
  desktop.variables["XDG_CACHE_HOME"] = desktop.home.path();
  desktop.launch({"--size", "400x200"});
  desktop.awaitTitle("Thaw");
  const auto showsBarIn = [&](ivec2 size) {
    const Image screen = desktop.screen(size);
    const int y = size.y / 2 - 3;
    for (int x = 0; x < size.x; ++x) {
      if (vec3(screen.at(x, y, 0), screen.at(x, y, 1), screen.at(x, y, 2)) == vec3(52, 96, 140)) return true;
    }
    return false;
  };
  CHECK(eventually([&] { return showsBarIn({400, 200}); }));
  desktop.resize({800, 600});
  CHECK(eventually([&] { return showsBarIn({800, 600}); }));
  desktop.close();
  CHECK(desktop.thaw->exitStatus() == 0);
  CHECK_FALSE(mentions(desktop.thaw->output(), "thaw:"));
}

TEST_CASE("in the valley, dragging leaves footprints and ripples, and moves a slider", "[window]") {
  Desktop desktop;
  const scene::Description valley = scene::loadScene("valley", engine::parameters());
  const auto snow = stretchOf(valley, scene::Hit::Kind::Ground);
  const auto pond = stretchOf(valley, scene::Hit::Kind::Water);
  desktop.launch({"--size", "900x400", "--set", "quality=low", "--set", "render.still_samples=1"});
  desktop.awaitTitle("valley - Thaw");
  desktop.key("space");
  desktop.key("ctrl+r");
  desktop.drag(snow.first, snow.second);
  desktop.drag(pond.first, pond.second);
  desktop.type("............");
  const Image shown = screenshot(desktop);
  REQUIRE(shown.size == kView);

  desktop.key("ctrl+f");
  desktop.type("weather.rain");
  desktop.drag(kFirstSlider, kFirstSlider + kAlongSlider);
  desktop.key("ctrl+r");
  answerChooser(desktop, "played");
  scene::Description recording = awaitScene(desktop.home / "played.json");
  const std::vector<scene::Set> sets = actionsOf<scene::Set>(recording);
  REQUIRE_FALSE(sets.empty());
  CHECK(std::get<float>(sets.back().params.at("weather.rain")) == Approx(0.67).margin(0.2));
  CHECK(actionsOf<scene::Stamp>(recording).size() >= actionsOf<scene::Stamp>(valley).size() + 2);

  // The window showed what the recording replays to, and not what it would have without the two drags.
  const auto isSet = [](const scene::Action& action) { return std::holds_alternative<scene::Set>(action); };
  const Image replayed = replayWithout(recording, 0.2, isSet);
  recording.events = valley.events;
  const Image untouched = replayWithout(recording, 0.2, isSet);
  for (const auto& stretch : {snow, pond}) {
    CHECK(changedAlong(stretch, shown, untouched) > 30 + 4 * changedAlong(stretch, shown, replayed));
  }
  desktop.key("ctrl+q");
  CHECK(desktop.thaw->exitStatus() == 0);
  CHECK_FALSE(mentions(desktop.thaw->output(), "thaw:"));
}

TEST_CASE("the window searches, undoes, saves, reopens, compares and recovers", "[window]") {
  Desktop desktop;
  const auto stamps = [](const scene::Description& saved) { return actionsOf<scene::Stamp>(saved).size(); };
  speakGerman(desktop);
  desktop.launch({"flat", "--size", "900x400", "--set", "snow.decay_seconds=0"});
  desktop.awaitTitle("flat - Thaw");
  desktop.key("space");
  desktop.drag({100, 300}, {400, 300});
  desktop.key("3");
  desktop.drag({100, 250}, {400, 250});
  desktop.key("ctrl+z");
  desktop.key("ctrl+f");
  desktop.type("_SnowHardness");
  desktop.click(kFirstNumber);
  answerChooser(desktop, "7.5");
  desktop.key("ctrl+s");
  answerChooser(desktop, "first");
  desktop.awaitTitle("first - Thaw");
  const scene::Description first = awaitScene(desktop.home / "first.json");
  CHECK(stamps(first) >= 2);
  CHECK(actionsOf<scene::Line>(first).empty());
  CHECK(std::get<float>(first.params.at("toon.snow_hardness")) == 7.5F);

  // More work, then a crash once it has been kept.
  desktop.key("1");
  desktop.drag({100, 340}, {400, 340});
  const io::Path unsaved = desktop.home / ".local/state/thaw/unsaved";
  REQUIRE(eventually([&] {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(unsaved, ignored)) {
      const std::string name = io::textFromPath(entry.path().filename());
      if (name.starts_with("first") && name.ends_with(".json")) return true;
    }
    return false;
  }));
  desktop.thaw->end(SIGKILL);

  desktop.launch({"studio", "--size", "900x400"});
  desktop.awaitTitle("studio - Thaw");
  desktop.key("space");
  desktop.click({kView.x + 60, 89});
  desktop.awaitTitle("first* - Thaw");
  desktop.key("ctrl+s");
  answerChooser(desktop, "second");
  CHECK(stamps(awaitScene(desktop.home / "second.json")) > stamps(first));

  desktop.key("ctrl+o");
  answerChooser(desktop, "first.json");
  desktop.awaitTitle("first - Thaw");
  desktop.resize({1, 1});
  desktop.resize({900, 400});
  desktop.key("ctrl+shift+s");
  answerChooser(desktop, "again");
  awaitScene(desktop.home / "again.json");
  CHECK(io::readFile(desktop.home / "again.json", 1) == io::readFile(desktop.home / "first.json", 1));

  const vec3 red{200, 0, 0};
  io::writePng(desktop.home / "red.png", {{2, 1}, 4, {200, 0, 0, 255, 200, 0, 0, 255}});
  desktop.key("ctrl+o");
  answerChooser(desktop, "red.png");
  // The image is read before the window asks what it is for.
  CHECK(eventually([&] {
    desktop.key("Return");
    return desktop.pixel({100, 100}) == red;
  }));
  CHECK(desktop.pixel({400, 100}) != red);
  desktop.drag({kView.x / 2, 100}, {450, 100});
  CHECK(eventually([&] { return desktop.pixel({400, 100}) == red; }));
  CHECK_FALSE(mentions(desktop.thaw->output(), "thaw:"));
}

TEST_CASE("saving a shader reloads it, and an error leaves the last good one running", "[window]") {
  Desktop desktop;
  const auto writeShader = [&](const std::string& color) {
    desktop.home.write("glsl/editor/present.frag", "out vec4 oColor;\nvoid main() { oColor = " + color + "; }\n");
  };
  const auto shows = [&](vec3 color) { return eventually([&] { return desktop.pixel({50, 20}) == color; }); };
  writeShader("vec4(1, 0, 0, 1)");
  desktop.launch({"studio", "--size", "900x400", "--shaders", "glsl"});
  desktop.awaitTitle("studio - Thaw");
  desktop.key("space");
  CHECK(shows({255, 0, 0}));
  writeShader("vec4(0, 1, 0, 1)");
  CHECK(shows({0, 255, 0}));
  writeShader("nonsense");
  CHECK(eventually([&] { return mentions(desktop.thaw->output(), "editor/present.frag:2"); }));
  CHECK(shows({0, 255, 0}));
  writeShader("vec4(0, 0, 1, 1)");
  CHECK(shows({0, 0, 255}));
}

TEST_CASE("the window opens with a 16:9 view, and draws again after it was hidden", "[window]") {
  Desktop desktop;
  desktop.home.write("glsl/editor/present.frag", "out vec4 oColor;\nvoid main() { oColor = vec4(1, 0, 0, 1); }\n");
  const auto isView = [&](ivec2 at) { return desktop.pixel(at) == vec3(255, 0, 0); };
  // What the panel leaves of the screen's 1024 pixels.
  constexpr ivec2 kCorner{664, 664 * 9 / 16};
  desktop.launch({"studio", "--shaders", "glsl"});
  desktop.awaitTitle("studio - Thaw");
  desktop.key("space");
  REQUIRE(eventually([&] { return isView(kCorner - 3); }));
  CHECK_FALSE(isView(kCorner + ivec2(3, -3)));
  CHECK_FALSE(isView(kCorner + ivec2(-3, 3)));

  desktop.setMapped(false);
  CHECK(eventually([&] { return !isView(kCorner - 3); }));
  desktop.setMapped(true);
  desktop.awaitTitle("studio - Thaw");
  CHECK(eventually([&] { return isView(kCorner - 3); }));
  desktop.key("ctrl+q");
  CHECK(desktop.thaw->exitStatus() == 0);
}

TEST_CASE("no display, an old driver and a bad scene each get one line and the right status", "[window]") {
  Desktop desktop;
  const auto refusal = [&](const Words& arguments, int status) {
    desktop.launch(arguments);
    CHECK(desktop.thaw->exitStatus() == status);
    std::string output = desktop.thaw->output();
    INFO(output);
    CHECK(isOneLine(output.substr(std::min(output.find("thaw:"), output.size()))));
    return output;
  };
  CHECK(mentions(refusal({"missing.json"}, 2), "missing.json"));
  desktop.home.write("broken.glb", "not a model");
  CHECK(mentions(refusal({"broken.glb"}, 2), "broken.glb"));
  desktop.variables["MESA_GL_VERSION_OVERRIDE"] = "4.1";
  CHECK(mentions(refusal({}, 1), "4.1"));
  desktop.variables["DISPLAY"] = "";
  CHECK(mentions(refusal({}, 1), "no display"));
}

#endif
