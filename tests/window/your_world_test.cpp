// The walk-through of docs/your-world.md, in the real window.
#ifdef __linux__

#include <fmt/format.h>

#include "editor/kit.hpp"
#include "editor/tools/camera_rig.hpp"
#include "support/gpu.hpp"
#include "window/window_files.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr ivec2 kWorldView{480, 320};
constexpr float kSpan = 9;

/// A plain of 128 m, with a hollow 6 m wide and 24 m long that runs along Z through its middle.
io::Path writeHollow(const TempFolder& folder) {
  constexpr int kSide = 129;
  FloatImage heights{ivec2(kSide), 1};
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const vec2 place = vec2(column, row) - vec2(kSide - 1) / 2.0F;
      heights.values.push_back(glm::smoothstep(0.0F, 1.0F, glm::length(place / vec2(3, 12))));
    }
  }
  io::writePng16(folder / "terrain.png", heights, {0, 1});
  return folder / "terrain.png";
}

/// The share of the chosen pixels that differ clearly.
float shareChanged(const Image& a, const Image& b, const std::function<bool(vec2)>& isChosen) {
  float chosen = 0;
  float changed = 0;
  for (int y = 0; y < a.size.y; y += 2) {
    for (int x = 0; x < a.size.x; x += 2) {
      if (!isChosen(vec2(x, y))) continue;
      ++chosen;
      if (std::abs(a.at(x, y, 0) - b.at(x, y, 0)) > 12) ++changed;
    }
  }
  return changed / chosen;
}

}  // namespace

TEST_CASE("a world is made in the window from dropped files, walked over, saved and reopened", "[window]") {
  Desktop desktop;
  int saves = 0;
  // A save is also how the test learns what the window holds.
  const auto save = [&] {
    const std::string name = fmt::format("world-{}", ++saves);
    desktop.key("ctrl+shift+s");
    answerChooser(desktop, name);
    return awaitScene(desktop.home / (name + ".json"));
  };
  const auto saveOnce = [&](const std::function<bool(const scene::Description&)>& holds) {
    scene::Description saved;
    REQUIRE(eventually([&] { return holds(saved = save()); }));
    return saved;
  };
  const auto zoomOut = [&] {
    desktop.xdotool({"mousemove", "200", "100", "click", "--repeat", "7", "--delay", "1", "5"});
  };
  desktop.launch({"flat", "--size", "840x320", "--set", "quality=low", "--set", "render.still_samples=1", "--set",
                  "snow.decay_seconds=0"});
  desktop.awaitTitle("flat - Thaw");
  desktop.key("space");

  desktop.drop({200, 100}, {writeHollow(desktop.home)});
  saveOnce([](const auto& saved) { return std::holds_alternative<scene::Heightmap>(saved.terrain); });
  zoomOut();
  scene::Description world = save();
  const scene::Terrain land(world.terrain, {});
  const auto pixelOf = [&](vec2 place, float height) {
    return ivec2(glm::round(editor::project(world.camera, {{0, 0}, kWorldView}, atHeight(place, height)).value()));
  };
  const float plain = land.height({20, 0});

  desktop.drop(pixelOf({-6, -5}, plain),
               {writeTile(desktop.home), writeBlocks(desktop.home, "wall.obj", {{"Wall", vec3(0), {2, 2.5F, 0.3F}}})});
  // The kit is read in the background, and its arrival chooses the Select tool. So the Water tool has to wait for it.
  saveOnce([](const auto& saved) { return saved.objects.size() == 2; });
  desktop.key("9");
  const ivec2 bottom = pixelOf({0, 0}, land.height({0, 0}));
  desktop.drag(bottom, bottom - ivec2(0, 140));
  world = saveOnce([](const auto& saved) { return saved.objects.size() == 2 && saved.water.size() == 1; });
  REQUIRE(world.water[0].fill);
  const float level = scene::Scene(world).water()[0].level;
  CHECK(level > plain - 0.6F);

  desktop.drop(pixelOf({0, 0}, level), {writeBridge(desktop.home, kSpan)});
  saveOnce([](const auto& saved) { return saved.objects.size() == 3; });
  desktop.drop(pixelOf({-kSpan / 2 - 1, 0}, plain), {writeFigure(desktop.home, "figure.glb")});
  world = saveOnce([](const auto& saved) { return saved.objects.size() == 4; });
  CHECK((world.objects[0].ground && world.objects[1].fixed && world.objects[2].ground && world.objects[3].character));

  // The clock is stepped by hand, so that the walk is as long on any machine.
  const auto walk = [&](float metres) {
    constexpr float kStepsAMetre = 60 / 1.4F;
    desktop.xdotool({"key", "--repeat", std::to_string(std::lround(metres * kStepsAMetre)), "--delay", "1", "period"});
  };
  for (int stretch = 0; stretch < 8 && placeOf(world.objects[3]).x < kSpan / 2; ++stretch) {
    desktop.xdotool({"keydown", "d"});
    desktop.awaitTitle(fmt::format("world-{}* - Thaw", saves));
    walk(kSpan / 2 + 1 - placeOf(world.objects[3]).x);
    desktop.xdotool({"keyup", "d"});
    world = save();
  }
  REQUIRE(placeOf(world.objects[3]).x > kSpan / 2);
  walk(0.7F);  // It comes to a stand.
  desktop.key("f");
  zoomOut();
  const Image before = screenshot(desktop);
  world = save();

  // It went over the water and not through it, and left prints all along the deck.
  engine::Engine saved(device(), world);
  for (const float x : {-2.0F, 0.0F, 2.0F}) {
    CAPTURE(x);
    CHECK(saved.scene().bodyAt({x / 2, 0}) != nullptr);
    const FloatImage depth = saved.exportMap("snow-depth", {1, 1}, Region{{x - 1, -1}, {x + 1, 1}});
    CHECK(std::ranges::max(depth.values) > 0.02F);
  }

  desktop.key("ctrl+q");
  CHECK(desktop.thaw->exitStatus() == 0);
  CHECK_FALSE(mentions(desktop.thaw->output(), "thaw:"));
  desktop.launch({fmt::format("world-{}.json", saves), "--size", "840x320"});
  desktop.awaitTitle(fmt::format("world-{} - Thaw", saves));
  desktop.key("space");
  const Image after = screenshot(desktop);
  // Only the foam and the figure's pose start afresh. The deck has its prints, which a scene without them lacks.
  CHECK(shareChanged(before, after, [](vec2) { return true; }) < 0.08F);
  const auto isDeck = [&](vec2 pixel) {
    const std::optional<scene::Hit> hit = saved.scene().pick(world.camera.rayThrough(pixel, kWorldView), true);
    return hit && hit->kind == scene::Hit::Kind::Object && hit->object == 2;
  };
  world.events.clear();
  engine::Engine untrodden(device(), world);
  const float prints = shareChanged(before, untrodden.picture(kWorldView), isDeck);
  CHECK(prints > 0.01F);
  CHECK(shareChanged(before, after, isDeck) < prints / 3);
}

#endif
