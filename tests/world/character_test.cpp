// Characters among steps, slopes, walls and levels.
#include "editor/tools/camera_dodge.hpp"
#include "editor/tools/camera_rig.hpp"
#include "engine/engine.hpp"
#include "io/image.hpp"
#include "support/files.hpp"
#include "world/files/scene_file.hpp"
#include "world/motion/route.hpp"
#include "world/solid_rig.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr vec2 kEastwards{1.4F, 0};

/// The built-in walker, and then a loaded character if there is one to load.
scene::ObjectSpec eachCharacterAt(vec2 at) {
  const std::optional<io::Path> data = GENERATE(false, true) ? dataFolder() : std::nullopt;
  if (!data) return {.shape = "walker", .at = at};
  return {.model = io::textFromPath(*data / "models/CesiumMan.glb"), .at = at};
}

float distanceFrom(const Box& box, vec2 point) {
  return glm::distance(point, glm::clamp(point, xz(box.min), xz(box.max)));
}

}  // namespace

TEST_CASE("A model's own origin goes to its `origin`, however it is turned and scaled", "[solid]") {
  const scene::ObjectSpec spec{.shape = "cabin", .scale = 2, .origin = vec3(3, -1, 7), .rotation = {10, 70, -20}};
  const Yard yard({spec, movedBy(spec, {1, 2})});
  CHECK(glm::distance(yard.foot(0), vec3(3, -1, 7)) < 1e-4F);
  CHECK(glm::distance(yard.foot(1), vec3(4, -1, 9)) < 1e-4F);
  CHECK(placeOf(yard.object(1).spec) == vec2(4, 9));
}

TEST_CASE("A wall stops a character, who slides along it at the speed that is left", "[solid]") {
  Yard yard({eachCharacterAt({-1, 0}), wall({0, 0, -9}, {0.02F, 2, 9})});
  yard.world.steer(0, {1, 0.5F});
  yard.run(2);
  const vec3 before = yard.centre(0);
  yard.run(2);
  CHECK(yard.centre(0).x == Approx(-0.25).margin(0.1));
  CHECK(yard.centre(0).z - before.z == Approx(1).epsilon(0.02));
}

TEST_CASE("Built-in scenery stops a character, and reeds do not", "[solid]") {
  const std::string shape = GENERATE("cabin", "fence", "pine", "boulder", "log-pile", "snowman", "reeds");
  CAPTURE(shape);
  Yard yard({{.shape = "walker", .at = {0, -5}}, {.shape = shape, .scale = shape == "boulder" ? 2.0F : 1}});
  yard.world.setSnowDepth(0.2F);
  yard.world.steer(0, {0, 3});
  float nearest = 1e9F;
  for (int i = 0; i < 150; ++i) {
    yard.run(1 / 60.0F);
    nearest = std::min(nearest, glm::length(xz(yard.foot(0))));
  }
  CHECK((nearest < 0.1F) == (shape == "reeds"));
}

TEST_CASE("A character climbs stairs, with its feet on the treads, and falls off the top", "[solid]") {
  std::vector objects{eachCharacterAt({-1, 0})};
  for (int i = 0; i < 8; ++i) objects.push_back(wall({0.3F * i, 0, -2}, {4, 0.25F * (i + 1), 2}));
  Yard yard(objects);
  yard.world.steer(0, kEastwards);
  float jolt = 0;
  for (int i = 0; i < 180; ++i) {
    const float before = yard.centre(0).y;
    yard.run(1 / 60.0F);
    jolt = std::max(jolt, std::abs(yard.centre(0).y - before));
  }
  CHECK(jolt < 0.1F);
  yard.world.steer(0, vec2(0));
  yard.run(1);
  yard.world.pose();
  const scene::Object& walker = yard.object(0);
  float sole = 1e9F;
  for (std::size_t i = 0; i < walker.mesh().vertices.size(); i += 3) {
    const mat4 pose = walker.transform * io::blendJoints(walker.joints, walker.mesh().skin[i]);
    sole = std::min(sole, transformPoint(pose, walker.mesh().vertices[i].position).y);
  }
  CHECK(sole == Approx(2).margin(0.02));

  yard.world.steer(0, kEastwards);
  int falling = 0;
  for (int i = 0; i < 120; ++i) {
    yard.run(1 / 60.0F);
    falling += walker.base > 1e-3F && walker.base < 2 - 1e-3F ? 1 : 0;
  }
  CHECK(falling / 60.0F == Approx(std::sqrt(2 * 2 / kGravity)).margin(0.03));
  CHECK(walker.base == 0);
}

TEST_CASE("A character climbs a slope of up to 50 degrees", "[solid]") {
  const float degrees = GENERATE(20.0F, 47.0F, 54.0F, 80.0F);
  CAPTURE(degrees);
  Yard yard({{.shape = "walker", .at = {-1, 0}}, ramp(degrees)});
  yard.world.steer(0, kEastwards);
  yard.run(3);
  if (degrees < 50) {
    CHECK(yard.foot(0).x > 3);
    CHECK(yard.foot(0).y == Approx(yard.foot(0).x * std::tan(glm::radians(degrees))).margin(0.01));
  } else {
    CHECK(yard.foot(0).x < 0.05F);
    CHECK(yard.foot(0).y < 0.05F);
  }
}

TEST_CASE("A heightmap's cliff stops a character, steered or on a path", "[solid]") {
  const TempFolder folder;
  const float rise = GENERATE(0.8F, 2.0F);
  FloatImage heights{{65, 65}, 1, {}};
  for (int i = 0; i < 65 * 65; ++i) heights.values.push_back(std::max(i % 65 - 32, 0) / 32.0F);
  io::writePng16(folder / "cliff.png", heights, {0, 1});
  Yard yard(scene::Description{
      .terrain = scene::Heightmap{io::textFromPath(folder / "cliff.png"), vec2(16), vec2(0, 8 * rise)},
      .objects = {{.shape = "walker", .at = {-1, 1}}, {.shape = "walker", .path = {{-1, -1}, {6, -1}}}}});
  yard.world.steer(0, kEastwards);
  yard.run(3);
  for (const std::uint32_t id : {0, 1}) CHECK(yard.foot(id).x == Approx(rise < 1 ? 3.1 : 0).margin(0.3));
}

TEST_CASE("One character crosses a bridge of planks as another passes under it", "[solid]") {
  scene::ObjectSpec over{.shape = "walker", .position = vec3(0, 2.5F, 0), .path = {{-2, 0}, {2, 0}}};
  std::vector objects{over, scene::ObjectSpec{.shape = "walker", .path = {{0, -2}, {0, 2}}}};
  for (int i = -8; i < 8; ++i) objects.push_back(slab({0.3F * i + 0.04F, 2.4F, -1}, {0.3F * i + 0.26F, 2.5F, 1}));
  Yard yard(objects);
  for (int i = 0; i < 200; ++i) {
    yard.run(1 / 60.0F);
    REQUIRE(yard.foot(0).y == Approx(2.5).margin(0.01));
    REQUIRE(yard.foot(1).y == 0);
  }
  CHECK(xz(yard.foot(0)) == vec2(2, 0));
  CHECK(xz(yard.foot(1)) == vec2(0, 2));
}

TEST_CASE("A beam at the height of its head stops a character", "[solid]") {
  Yard yard({{.shape = "walker", .at = {-1, 0}}, wall({0, 1.1F, -3}, {2, 1.3F, 3})});
  yard.world.steer(0, kEastwards);
  yard.run(2);
  CHECK(yard.foot(0).x < 0);
}

TEST_CASE("Things are set down on a level's floor and not on its roof, whichever comes first", "[solid]") {
  const scene::Landscape land = GENERATE(scene::Landscape::Flat, scene::Landscape::None);
  const float floor = land == scene::Landscape::None ? -3 : 3;
  Yard yard(scene::Description{.terrain = land,
                               .objects = {{.shape = "walker"},
                                           {.shape = "crate", .at = {2, 0}},
                                           {.shape = "post", .at = {-2, 0}},
                                           slab({-4, -5, -4}, {4, floor, 4}),
                                           slab({-4, floor + 3, -4}, {4, floor + 3.2F, 4})}});
  for (const std::uint32_t id : {0, 1, 2}) CHECK(yard.foot(id).y == Approx(floor));
  yard.world.put(slab({-4, -5, -4}, {4, floor - 1, 4}), 3);
  for (const std::uint32_t id : {0, 1, 2}) CHECK(yard.foot(id).y == Approx(floor - 1));

  const auto hit = yard.world.pick({{3, floor + 1, 3}, {0, -1, 0}}, false);
  REQUIRE(hit);
  CHECK((hit->kind == scene::Hit::Kind::Ground && hit->onLevel && hit->object == 3));
  CHECK(hit->point.y == Approx(floor - 1));
}

TEST_CASE("A walker prints in the snow of a level, and a fixed thing prints nowhere", "[solid]") {
  Yard yard(scene::Description{.terrain = scene::Landscape::None,
                               .objects = {{.shape = "walker", .path = {{-2, 0}, {2, 0}}},
                                           {.shape = "crate", .at = {0, 2}, .fixed = true},
                                           slab({-4, 0, -4}, {4, 1, 4})}});
  yard.world.setSnowDepth(0.2F);
  yard.world.drag(1, {2, 2});
  yard.run(2);
  CHECK(yard.foot(0).y == Approx(1 + 0.2 * (1 - scene::Footprints().strength)).margin(0.005));
  CHECK(yard.contacts.stamps.size() > 6);
  CHECK(yard.foot(1).x > 1.9F);
  CHECK(yard.contacts.presses.empty());
}

TEST_CASE("A path leads round scenery to its end, and waits at a fixed wall", "[solid]") {
  const scene::ObjectSpec walker{.shape = "walker", .path = {{-7, 0.3F}, {7, 0.3F}}, .speed = 2};
  SECTION("round") {
    const std::string shape = GENERATE("cabin", "pine", "box");
    CAPTURE(shape);
    Yard yard(
        {walker, {.shape = shape, .at = {0, 0.3F}, .mass = shape == "box" ? std::optional(900.0F) : std::nullopt}});
    for (int i = 0; i < 120; ++i) {
      yard.run(0.1F);
      REQUIRE(glm::distance(xz(yard.foot(0)), vec2(0, 0.3F)) > (shape == "cabin" ? 2 : 0.3F));
    }
    CHECK(xz(yard.foot(0)) == walker.path.back());
  }
  SECTION("through, if it ends inside") {
    Yard yard({walker, {.shape = "box", .size = 3.0F, .position = vec3(7, 1, 0)}});
    yard.run(22);
    CHECK(xz(yard.foot(0)) == walker.path.back());
  }
  SECTION("waiting") {
    Yard yard({walker, wall({0, 0, -2}, {0.1F, 2, 2})});
    yard.run(9);
    CHECK(yard.foot(0).x == Approx(-0.25).margin(0.1));
    yard.world.remove(1);
    yard.run(4);
    CHECK(xz(yard.foot(0)) == walker.path.back());
  }
}

TEST_CASE("All that follows a path in a built-in scene keeps to it, and knocks nothing", "[solid]") {
  const std::string name = GENERATE("valley", "beach", "mud", "dust", "paint", "recipe-snow", "recipe-water");
  const int version = GENERATE(1, 2);
  CAPTURE(name, version);
  Yard yard(scene::parseScene("{\"version\": " + std::to_string(version) + ", \"base\": \"" + name + "\"}", {},
                              engine::parameters()));
  yard.world.setSnowDepth(0.15F);
  std::map<std::uint32_t, scene::Route> routes;
  for (const scene::Object& object : yard.world.objects()) {
    const scene::ObjectSpec& spec = object.spec;
    if (!spec.path.empty()) routes[object.id] = scene::Route(spec.path, spec.loop, spec.smooth);
  }
  std::map<std::string, float> strayed;
  constexpr float kStep = 0.125F;
  for (int step = 1; step <= 480; ++step) {
    yard.world.step(kStep, yard.contacts = {});
    for (const auto& [id, route] : routes) {
      const scene::Object& object = yard.object(id);
      if (object.spec.shape != "walker") continue;
      const vec2 due = route.at(object.spec.start + object.spec.speed * kStep * step);
      strayed[object.spec.name] = std::max(strayed[object.spec.name], glm::distance(xz(yard.foot(id)), due));
    }
  }
  for (const auto& entry : strayed) {
    CAPTURE(entry.first);
    CHECK(entry.second < 0.01F);
  }
  for (const scene::Object& object : yard.world.objects()) CHECK_FALSE(object.knocked);
}

TEST_CASE("The camera rises over a character whose back is to a wall, and returns when the wall has gone", "[solid]") {
  Yard yard({{.shape = "walker"}, wall({-5, 0, 0.3F}, {5, 9, 0.5F})});
  const scene::Camera free{{0, 2, 4}, yard.centre(0)};
  scene::Camera camera = free;
  editor::CameraDodge dodge;
  const auto watch = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      dodge.undo(camera);
      dodge.apply(camera, yard.object(0).bounds(), yard.world.solids(), 1 / 60.0F);
    }
    return camera.position;
  };
  const vec3 dodged = watch(30);
  CHECK(dodged.z < 0.3F);
  CHECK(dodged.y > yard.object(0).bounds().max.y);
  for (int i = 0; i < 10; ++i) CHECK(glm::distance(watch(1), dodged) < 0.02F);
  yard.world.remove(1);
  CHECK(glm::distance(watch(200), free.position) < 0.01F);
}

TEST_CASE("However a character is steered, neither it nor its camera gets into a wall", "[solid][fuzz]") {
  const std::uint32_t seed = GENERATE(range(1U, 7U));
  CAPTURE(seed);
  Random random(seed);
  std::vector<scene::ObjectSpec> objects{{.shape = "walker"},
                                         wall({-4, 0, -4}, {-3.95F, 9, 4}),
                                         wall({3.95F, 0, -4}, {4, 9, 4}),
                                         wall({-4, 0, -4}, {4, 9, -3.95F}),
                                         wall({-4, 0, 3.95F}, {4, 9, 4})};
  while (objects.size() < 14) {
    const vec2 at{random.around(3.5F), random.around(3.5F)};
    if (glm::length(at) < 1.5F) continue;
    objects.push_back(wall(atHeight(at - vec2{random.between(0.02F, 1), 0.05F}, 0), atHeight(at + 0.3F, 9)));
    objects.back().rotation.y = random.around(180);
  }
  Yard yard(objects);
  scene::Camera camera{{0, 2, 3}, {0, 1, 0}};
  editor::CameraDodge dodge;
  float nearest = 1e9F;
  float nearestCamera = 1e9F;
  vec2 extent(0);
  for (int i = 0; i < 900; ++i) {
    if (i % 40 == 0) yard.world.steer(0, headingVector(random.around(kPi)) * random.between(1, 12));
    yard.run(1 / 60.0F);
    dodge.undo(camera);
    editor::orbit(camera, {0.01F, 0});
    editor::follow(camera, yard.centre(0), 5, 1 / 60.0F);
    dodge.apply(camera, yard.object(0).bounds(), yard.world.solids(), 1 / 60.0F);
    extent = glm::max(extent, glm::max(glm::abs(xz(yard.foot(0))), glm::abs(xz(camera.position))));
    for (const scene::Object& solid : yard.world.objects().subspan(1)) {
      const auto gapTo = [&](vec3 point) {
        const vec3 local = transformPoint(glm::inverse(solid.transform), point) * solid.sides();
        return distanceFrom({-solid.sides() / 2.0F, solid.sides() / 2.0F}, xz(local));
      };
      nearest = std::min(nearest, gapTo(yard.foot(0)));
      nearestCamera = std::min(nearestCamera, gapTo(camera.position));
    }
  }
  CHECK(nearest == Approx(0.25).margin(0.08));
  CHECK(nearestCamera > 0);
  CHECK(std::max(extent.x, extent.y) < 3.95F);
  CHECK(yard.foot(0).y == 0);
}

TEST_CASE("What falls on the jetty lands on its planks", "[solid]") {
  Yard yard({{.shape = "jetty", .origin = vec3(0)}, {.shape = "walker", .position = vec3(0, 2, 0), .falls = true}});
  yard.run(1.5F);
  CHECK(yard.foot(1).y == Approx(0.45));
}
