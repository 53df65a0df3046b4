#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "io/image.hpp"
#include "render/view.hpp"
#include "render/water/interaction.hpp"
#include "render/water/screen_bounds.hpp"
#include "render/water/shots.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test::shots;

namespace {

const std::string kRedPost =
    R"("objects": [{"shape": "box", "size": [0.4, 2, 0.4], "position": [0, 1.3, 0], "color": [1, 0, 0],
                    "params": {"toon.snow_amount": 0, "toon.outline_width": 0}}])";

/// Tells which pixels hold any of a red object's colour, however tinted: they change when it is painted black.
auto redOfObjects(const Engine& engine) {
  Shot red(engine);
  scene::ObjectSpec spec = engine->scene().objects()[0].spec;
  spec.color = vec3(0);
  engine->scene().put(spec, 0);
  Shot black(engine);
  spec.color = vec3(1, 0, 0);
  engine->scene().put(spec, 0);
  return [red = std::move(red), black = std::move(black)](ivec2 p) {
    p = glm::clamp(p, ivec2(0), kSize - 1);
    return red.color(p).r > black.color(p).r + 0.004F;
  };
}

}  // namespace

TEST_CASE("Shores and rocks keep waves out, in bodies at different levels", "[water]") {
  const Engine engine = test::start(R"({"base": "flat", "params": {"water.resolution": 256},
      "water": [{"centre": [-8, 0], "size": [8, 8]}, {"centre": [8, 0], "size": [8, 8], "level": -1}],
      "objects": [{"shape": "box", "size": [-1, 3, 1], "position": [8, -1, 1.2]}],
      "camera": {"position": [0, 24, 0.1], "target": [0, 0, 0]},
      "events": [{"time": 0, "type": "splash", "at": [-8, 0], "radius": 0.4},
                 {"time": 0, "type": "splash", "at": [8, 0], "radius": 0.4}]})");
  test::play(*engine, 1);
  const auto highestNear = [&](vec2 point) {
    float most = 0;
    for (const float height : engine->exportMap("water-height", kSize, {{point - 0.3F, point + 0.3F}}).values) {
      most = std::max(most, std::abs(height));
    }
    return most;
  };
  CHECK(highestNear({-8, 1.2F}) > 0.003F);
  CHECK(highestNear({8, -1.2F}) > 0.003F);
  CHECK(highestNear({8, 1.2F}) == 0);
  CHECK(highestNear({0, 0}) == 0);
  const Shot shot(engine);
  for (const vec3 point : {vec3(-8, 0, -1.5F), vec3(8, -1, -1.5F)})
    CHECK(shot.colorAt(point).g > 2 * shot.colorAt(point).r);
}

TEST_CASE("A body's screen bounds hold all the water that any camera sees", "[water]") {
  const Engine engine = pond("");
  const scene::WaterBody& body = engine->scene().water()[0];
  const render::Outline outline(engine->scene().terrain(), body);
  std::mt19937 random(7);
  const auto within = [&](float reach) { return std::uniform_real_distribution(-reach, reach)(random); };
  int seen = 0;
  int missed = 0;
  for (int camera = 0; camera < 200; ++camera) {
    const vec3 eye{within(12), 0.3F + std::pow(within(3), 2.0F), within(12)};
    const render::View view({eye, {within(8), within(3), within(8)}, 60 + within(45)}, kSize);
    const render::ScreenBounds bounds(view, body, outline, 0.1F);
    for (int i = 0; i < 300; ++i) {
      const vec3 point{within(9), within(0.1F), within(9)};
      const vec4 clip = view.viewProjection() * vec4(point, 1);
      if (engine->scene().bodyAt(xz(point)) == nullptr || std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w)
        continue;
      const vec2 pixel = (vec2(clip) / clip.w * 0.5F + 0.5F) * vec2(kSize);
      const gl::Rect rect = bounds.pixels;
      ++seen;
      missed += glm::clamp(pixel, vec2(rect.origin), vec2(rect.origin + rect.size)) == pixel ? 0 : 1;
    }
  }
  REQUIRE(seen > 3000);
  CHECK(missed == 0);
}

TEST_CASE("A picture of water holds nothing of the pictures before it", "[water]") {
  const Engine engine = pond(R"("weather.wind_speed": 8)", kRedPost);
  set(engine, "quality", std::string(GENERATE("high", "low")));
  const std::vector<scene::Camera> cameras{
      {{0, 4, 9}, vec3(0)}, {{0, -0.6F, 3}, {0, -0.5F, 0}}, {{3, 0.01F, 1}, vec3(0)}, {{9, 0.5F, 0}, {0, 2, 5}}};
  const auto from = [&](const scene::Camera& camera, ivec2 size = {97, 55}) {
    engine->camera() = camera;
    return engine->linearPicture(size).values;
  };
  for (const scene::Camera& camera : cameras) {
    from(camera, {16, 16});  // Another size makes the next textures new.
    const std::vector<float> fresh = from(camera);
    for (const scene::Camera& other : cameras) from(other);
    const std::vector<float> again = from(camera);
    float most = 0;
    for (std::size_t i = 0; i < fresh.size(); ++i) most = std::max(most, std::abs(fresh[i] - again[i]));
    CHECK(most < 0.02F);
  }
}

TEST_CASE("A red post over ripples puts no red in the water", "[water]") {
  const Engine engine = pond(R"("water.reflection": 0, "water.clarity": 20, "water.interact_refraction": 4)", kRedPost);
  set(engine, "quality", std::string(GENERATE("high", "low")));
  engine->camera() = {{0, 5, 4}, {0, 0.8F, 0}};
  const auto post = redOfObjects(engine);
  engine->apply(scene::Splash{{0, -1}, 0.3F, 1});
  test::play(*engine, 0.8);
  const auto leaks = [&] {
    const auto red = redOfObjects(engine);
    return countPixels([&](ivec2 p) { return red(p) && !post(p); });
  };
  CHECK(leaks() == 0);
  set(engine, "water.refraction_guard", false);
  CHECK(leaks() > 10);
}

TEST_CASE("A post's reflection touches it in a swell", "[water]") {
  const Engine engine = pool(R"("weather.wind_speed": 8, "water.foam_distance": 0, "water.shore_lines": 0,
                                "water.reflection": 2, "water.deep_color": [0, 0, 0], "water.refraction_blend": 0)",
                             R"("objects": [{"shape": "box", "size": [0.5, 4, 0.5], "position": [0, 0, 0],
                                 "color": [1, 0, 0], "params": {"toon.snow_amount": 0, "toon.outline_width": 0}}])");
  engine->camera() = {{0, 0.9F, 4}, vec3(0)};
  for (const double seconds : {0.0, 0.7, 1.4, 2.1}) {
    test::play(*engine, seconds);
    const Shot shot(engine);
    const auto red = redOfObjects(engine);
    int gaps = 0;
    for (int y = shot.pixelOf({0, 0.3F, 0.25F}).y; y < shot.pixelOf({0, -0.3F, 0.25F}).y; ++y) {
      gaps += red({kSize.x / 2, y}) ? 0 : 1;
    }
    CHECK(gaps == 0);
  }
}

TEST_CASE("An open hull is dry, however low it lies", "[water]") {
  const Engine engine = pool("", R"("objects": [{"shape": "boat", "position": [0, 0.04, 0]}])");
  engine->camera() = {{0.5F, 3, 1}, vec3(0)};
  const Shot before(engine);
  set(engine, "water.view", std::string("normals"));
  const Shot after(engine);
  for (const vec3 inside : {vec3(0, 0, 0.3F), vec3(0.2F, 0, -0.4F), vec3(-0.3F, 0, -1)}) {
    CHECK_FALSE(differ(before.colorAt(inside), after.colorAt(inside)));
  }
  CHECK(differ(before.colorAt({0.8F, 0, 0}), after.colorAt({0.8F, 0, 0})));
}

TEST_CASE("Snell's window has a half-angle of 48.6 degrees", "[water]") {
  const Engine engine = pool(R"("water.clarity": 40, "water.deep_color": [0, 0, 0], "water.reflection": 0)");
  engine->camera() = {{0, -1, 0}, {0, 0, 1e-6F}, 100};
  const Shot shot(engine);
  const auto brightness = [&](float degrees) { return shot.colorAt({std::tan(glm::radians(degrees)), 0, 0}).g; };
  CHECK(brightness(47.6F) > 0.1F);
  CHECK(brightness(49.6F) < 0.01F);
}

TEST_CASE("The waterline is one clean edge as the camera passes through", "[water]") {
  // Opaque, unlit water from above and from below, against a bright sky.
  const Engine engine = pool(R"("water.deep_color": [1, 0, 0], "water.shallow_color": [1, 0, 0], "water.clarity": 0.1,
                                "water.reflection": 0, "water.glints": 0, "water.view": "normals")");
  for (const float fov : {10.0F, 45.0F, 100.0F}) {
    for (const float share : {-0.7F, -0.2F, 0.0F, 0.3F, 0.8F}) {
      const float height = share * render::View::kNear * std::tan(glm::radians(fov / 2));
      engine->camera() = {{0, height, 0}, {0, height, -1}, fov};
      const Shot shot(engine);
      // The line is where the near plane meets the water, and nothing under it is drawn as seen from the air.
      const int line = shot.pixelOf({0, 0, -render::View::kNear}).y;
      const int horizon = kSize.y / 2;
      CAPTURE(fov, share, line);
      CHECK(countPixels([&](ivec2 p) { return p.y > std::max(line, horizon) + 1 && !isRed(shot.color(p)); }) == 0);
      CHECK(countPixels([&](ivec2 p) { return p.y < line - 2 && isRed(shot.color(p)); }) == 0);
    }
  }
}

TEST_CASE("Rain rings the water, but not under a roof", "[water]") {
  const Engine engine = pool(R"("water.view": "normals")",
                             R"("objects": [{"shape": "box", "size": [4, 0.1, 8], "position": [2, 6, 0]}])");
  engine->camera() = {{0, 3, 0.01F}, vec3(0)};
  const Shot dry(engine);
  set(engine, "weather.rain", 1.0F);
  const Shot wet(engine);
  // Streaks in the air are pale; a tilted normal trades one colour for another.
  const auto ringed = [&](ivec2 p) { return wet.color(p).r < 0.93F * dry.color(p).r; };
  CHECK(countPixels([&](ivec2 p) { return p.x < 150 && ringed(p); }) > 500);
  CHECK(countPixels([&](ivec2 p) { return p.x > 170 && ringed(p); }) == 0);
}

TEST_CASE("Only ripples cast caustics", "[water]") {
  const Engine engine = pond(R"("water.clarity": 20)");
  engine->camera() = {{0, 5, 0.01F}, vec3(0)};
  const auto lit = [&] {
    set(engine, "water.caustics", 0.0F);
    const Shot plain(engine);
    set(engine, "water.caustics", 1.0F);
    const Shot shot(engine);
    return countPixels([&](ivec2 p) { return shot.color(p).g > 1.1F * plain.color(p).g; });
  };
  CHECK(lit() == 0);
  engine->apply(scene::Splash{{0, 0}, 0.2F, 1});
  test::play(*engine, 1);
  CHECK(lit() > 200);
}

TEST_CASE("Refraction follows the ripple's slope, and favours no diagonal", "[water]") {
  const Engine engine =
      pool(R"("water.clarity": 40, "water.reflection": 0, "water.caustics": 0, "water.trail_foam": 0,
                                "toon.snow_amount": 0, "water.interact_refraction": 3)",
           R"("objects": [{"shape": "box", "size": [1, 0.05, 1], "position": [0, -1.5, 0], "color": [1, 0, 0]}])");
  engine->camera() = {{0, 3, 1e-6F}, vec3(0)};
  const Shot calm(engine);
  engine->apply(scene::Splash{{0, 0}, 0.6F, 0.3F});
  engine->step();
  const Shot dented(engine);
  const auto redPixels = [](const Shot& shot, vec2 quadrant) {
    return countPixels([&](ivec2 p) {
      const vec2 side = (vec2(p) + 0.5F - vec2(kSize) / 2.0F) * quadrant;
      return side.x > 0 && side.y > 0 && isRed(shot.color(p));
    });
  };
  // A dent is a concave lens: it shrinks the plate alike on every side.
  const int first = redPixels(dented, {1, 1});
  CHECK(first < 0.8 * redPixels(calm, {1, 1}));
  for (const vec2 quadrant : {vec2(-1, 1), vec2(1, -1), vec2(-1, -1)}) {
    CHECK(redPixels(dented, quadrant) == Approx(first).epsilon(0.15));
  }
}

TEST_CASE("Refraction is plain to see in the valley and in the recipe", "[water]") {
  const auto [name, share] = GENERATE(std::pair("valley", 0.01F), std::pair("recipe-water", 0.03F));
  const Engine engine = test::start(fmt::format(R"({{"base": "{}", "preroll": 2}})", name));
  const Image bent = engine->picture(kSize);
  for (const char* key : {"water.refraction_strength", "water.interact_refraction"}) {
    set(engine, key, 0.0F);
    const Image straight = engine->picture(kSize);
    const int changed = countPixels([&](ivec2 p) {
      const std::size_t first = (static_cast<std::size_t>(p.y) * kSize.x + p.x) * 4;
      return std::ranges::any_of(std::array{first, first + 1, first + 2}, [&](std::size_t i) {
        return std::abs(bent.values[i] - straight.values[i]) > 0.04 * 255;
      });
    });
    CHECK(static_cast<float>(changed) >= share * kSize.x * kSize.y);
  }
}

TEST_CASE("A post that slants through calm water breaks upwards at the surface", "[water]") {
  const Engine engine = pool(R"("water.clarity": 40, "water.reflection": 0, "toon.snow_amount": 0)",
                             R"("objects": [{"shape": "box", "size": [0.2, 4, 0.2], "position": [0, 0, 0],
                                 "rotation": [0, 0, 60], "color": [1, 0, 0]}])");
  engine->camera() = {{0, 2, 4}, vec3(0)};
  const auto topOfPost = [&](vec3 point) {
    const Shot shot(engine);
    ivec2 pixel(shot.pixelOf(point).x, 0);
    while (pixel.y < kSize.y && shot.color(pixel).r < shot.color(pixel).g) ++pixel.y;
    return pixel.y;
  };
  const vec3 inAir(-0.87F, 0.5F, 0);
  const ivec2 bent(topOfPost(inAir), topOfPost(-inAir));
  set(engine, "water.refraction_strength", 0.0F);
  CHECK(topOfPost(inAir) == bent.x);
  CHECK(topOfPost(-inAir) >= bent.y + 4);
}

TEST_CASE("A normal map tilts the surface as its texels say", "[water]") {
  const test::TempFolder folder;
  const vec3 normal = glm::normalize(vec3(0.3F, 0, 1));
  const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(127.5F + 127.5F * part)); };
  io::writePng(folder / "tilt.png", {{1, 1}, 4, {byte(normal.x), byte(normal.y), byte(normal.z), 255}});
  const Engine engine = pool(R"("water.view": "normals", "weather.wind_direction": 90)");
  engine->camera() = {{0, 2, 0.01F}, vec3(0)};
  set(engine, "water.normal_map", io::textFromPath(folder / "tilt.png"));
  const vec3 shown = 2.0F * glm::pow(Shot(engine).colorAt(vec3(0)), vec3(1 / 2.2F)) - 1.0F;
  CHECK(glm::distance(shown, normal) < 0.02F);
}

TEST_CASE("Leaving out foam and refraction gives the picture of having next to none", "[water]") {
  const Engine engine = pond(R"("water.shore_lines": 0, "water.trail_foam": 0, "water.interact_refraction": 0,
                                "water.foam_distance": 1e-7, "water.foam_softness": 0, "water.refraction_strength": 1e-7)");
  engine->camera() = {{0, 9, 9}, vec3(0)};
  engine->apply(scene::Splash{{0, 0}, 0.6F, 1});
  engine->step();
  const Shot faint(engine);
  set(engine, "water.foam_distance", 0.0F);
  set(engine, "water.refraction_strength", 0.0F);
  const Shot none(engine);
  CHECK(countPixels([&](ivec2 p) { return differ(faint.color(p), none.color(p)); }) < 20);
  set(engine, "water.trail_foam", 1.0F);
  set(engine, "water.foam_distance", 0.3F);
  const Shot foamy(engine);
  CHECK(countPixels([&](ivec2 p) { return differ(foamy.color(p), none.color(p)); }) > 500);
}

TEST_CASE("A floater rides a passing wave, and the water then goes calm", "[water]") {
  const Engine engine = pond(R"("water.resolution": 256, "water.damping": 2, "water.foam_seconds": 1)",
                             R"("objects": [{"shape": "ball", "at": [1.2, 0]}])");
  test::play(*engine, 0.5);
  REQUIRE(engine->waterInteraction().calm());
  const auto height = [&] { return engine->scene().objects()[0].transform[3].y; };
  const float rest = height();
  engine->apply(scene::Splash{{0, 0}, 0.5F, 2});
  float swing = 0;
  for (int i = 0; i < 300; ++i) {
    engine->step();
    swing = std::max(swing, std::abs(height() - rest));
  }
  CHECK(swing > 0.005F);
  CHECK(engine->waterInteraction().calm());
}

TEST_CASE("Each number of the water gives finite pixels at both ends, from above and below", "[water]") {
  const Engine engine = pond(R"("water.resolution": 256, "weather.wind_speed": 4)", kRedPost);
  const params::Values usual = engine->values();
  for (const params::Spec& spec : usual.table().specs()) {
    if (spec.group() != "water" || spec.type != params::Type::Float) continue;
    for (const float end : {spec.min, spec.max}) {
      set(engine, spec.key, end);
      engine->apply(scene::Splash{{0, 0}, 0.3F, 0.3F});
      engine->step();
      engine->camera() = {{0, end == spec.min ? 0.01F : -0.01F, 2}, vec3(0), 90};
      CAPTURE(spec.key, end);
      CHECK(std::ranges::all_of(engine->linearPicture({32, 32}).values, [](float x) { return std::isfinite(x); }));
    }
    engine->setValues(usual);
  }
}
