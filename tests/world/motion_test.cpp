#include <set>

#include "effects/snow/maps.hpp"
#include "support/files.hpp"
#include "world/props/variation.hpp"
#include "world/scene/scene.hpp"

using namespace thaw;

namespace {

/// Steps a scene, and returns all that touched anything.
scene::Contacts contactsOver(scene::Scene& world, float seconds, float stepsPerSecond = 60) {
  scene::Contacts contacts;
  for (int i = 0; i < std::lround(seconds * stepsPerSecond); ++i) world.step(1 / stepsPerSecond, contacts);
  return contacts;
}

float widthOf(const scene::Object& ball) { return 0.8F * glm::length(vec3(ball.transform[0])); }

}  // namespace

TEST_CASE("Wet feet leave prints that fade over fourteen steps", "[scene]") {
  scene::ObjectSpec walker{.shape = "walker", .path = {{-9, 0}, {30, 0}}};
  if (GENERATE(false, true)) {
    const auto data = test::dataFolder();
    if (!data) return;
    walker = {.model = io::textFromPath(*data / "models/CesiumMan.glb"), .path = walker.path};
  }
  scene::Scene world({.water = {{.size = {5, 5}, .level = -0.1F, .depth = 0.3F}}, .objects = {walker}});
  CHECK(contactsOver(world, 3).wetPrints.empty());
  const std::vector<scene::Stamp> prints = contactsOver(world, 22).wetPrints;
  REQUIRE(prints.size() == 14);
  for (std::size_t i = 0; i < prints.size(); ++i) {
    CHECK(prints[i].strength == Approx(1 - static_cast<float>(i) / 14));
    CHECK(prints[i].at.x > 1.5F);
    CHECK(world.bodyAt(prints[i].at) == nullptr);
  }
}

TEST_CASE("A snowball grows with the distance that it rolls on snow, up to twice its size", "[scene]") {
  scene::Scene world({.objects = {{.shape = "snowball", .size = 0.5F, .path = {{0, 0}, {90, 0}}, .speed = 2}}});
  world.setSnowDepth(0.2F);
  const float rate = GENERATE(15.0F, 240.0F);
  contactsOver(world, 2, rate);
  // It takes up a strip, and packs that to 2/3 of its volume. The strip's width is a measured 0.52 of its own. It is
  // cut from cells of 6.25 cm with ragged edges, so the growth holds only to 5%; the mass is held to 0.1% in
  // snowpack_test.cpp.
  CHECK(widthOf(world.objects()[0]) == Approx(std::sqrt(0.25F + 4 / kPi * 0.52F * 0.2F * 2 / 3 * 4)).epsilon(0.05));
  const float rolled = widthOf(world.objects()[0]);
  world.drag(0, {4, 2});
  contactsOver(world, 2, rate);
  CHECK(widthOf(world.objects()[0]) > std::sqrt(rolled * rolled + 0.035F * 2));
  world.steer(0, {0, 2.5F});
  contactsOver(world, 4, rate);
  CHECK(widthOf(world.objects()[0]) == Approx(1).epsilon(1e-3));
}

TEST_CASE("A snowball's trench widens as it grows", "[scene]") {
  const auto engine =
      test::onFlat({}, R"("objects": [{"shape": "snowball", "size": 0.4, "path": [[0, 0], [0, 14]], "speed": 14}])");
  test::play(*engine, 1);
  const auto widthAt = [&](float z) {
    const FloatImage section = engine->exportMap("snow-pack", {}, Region{{-1, z}, {1, z + 0.01F}});
    return static_cast<float>(
        std::ranges::count_if(section.values, [](float depth) { return depth < test::kFullDepth - 0.02F; }));
  };
  // In snow this deep it is full grown after about 5 m, and then takes up no more.
  CHECK(widthAt(3) > 1.25F * widthAt(0.5F));
}

TEST_CASE("A rope runs from the sledge to a hand, and lies loose once that has gone", "[scene]") {
  const std::vector<vec2> path{{0, 0}, {4, 0}, {4, 9}};
  scene::Scene world({.objects = {{.name = "child", .shape = "walker", .path = path, .start = 2},
                                  {.name = "sledge", .shape = "sledge", .path = path},
                                  {.shape = "rope", .from = "sledge", .to = "child"}}});
  const auto ropeEnd = [&](float z) { return transformPoint(world.find(2)->transform, {0, 0.12F, z}); };
  const auto gapTo = [&](std::uint32_t id, vec3 point) {
    const scene::Object& object = *world.find(id);
    float nearest = 1e9F;
    for (std::size_t i = 0; i < object.mesh().vertices.size(); ++i) {
      const mat4 pose = object.joints.empty() ? mat4(1) : io::blendJoints(object.joints, object.mesh().skin[i]);
      nearest = std::min(
          nearest, glm::distance(point, transformPoint(object.transform * pose, object.mesh().vertices[i].position)));
    }
    return nearest;
  };
  for (int i = 0; i < 8; ++i) {
    contactsOver(world, 0.4F);
    world.pose();
    CHECK(gapTo(1, ropeEnd(-0.5F)) < 0.3F);
    CHECK(gapTo(0, ropeEnd(0.5F)) < 0.06F);
  }
  world.remove(0);
  contactsOver(world, 0.1F);
  CHECK(gapTo(1, ropeEnd(-0.5F)) < 0.3F);
  CHECK(ropeEnd(0.5F).y < 0.15F);
}

TEST_CASE("No two of the valley's trees have the same form", "[scene]") {
  const auto engine = test::start(R"({"preroll": 0})");
  std::set<std::array<float, 4>> forms;
  std::size_t trees = 0;
  for (const scene::Object& object : engine->scene().objects()) {
    if (!object.spec.shape.ends_with("pine")) continue;
    const scene::Variation habit = scene::variationOf(object);
    forms.insert({habit.form[1].x, habit.form[1].y, habit.form[1].z, habit.tint.x});
    CHECK(glm::normalize(habit.form[1]).y > 0.99F);
    ++trees;
  }
  CHECK(trees > 500);
  CHECK(forms.size() == trees);
}
