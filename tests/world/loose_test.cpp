// Loose things, against the values of mechanics.
#include "editor/rig.hpp"
#include "world/solid_rig.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

scene::ObjectSpec dropped(const std::string& shape, float size, vec3 from) {
  return {.shape = shape, .size = size, .position = from, .falls = true};
}

float lowestPointOf(const scene::Object& object) {
  float lowest = 1e9F;
  for (const Vertex& vertex : object.mesh().vertices)
    lowest = std::min(lowest, transformPoint(object.transform, vertex.position).y);
  return lowest;
}

}  // namespace

TEST_CASE("Dropped things fall freely, and come to rest on a table and on each other", "[solid]") {
  Yard yard({dropped("box", 0.8F, {0, 3, 0}), dropped("box", 0.5F, {0.1F, 5, 0}), wall({-1, 0.98F, -1}, {1, 1, 1}),
             dropped("sphere", 0.1F, {0.8F, 30, 0.8F})});
  yard.run(0.5F);
  CHECK(5 - yard.centre(1).y == Approx(kGravity * 0.25F / 2).epsilon(0.02));
  yard.run(6);
  CHECK(yard.centre(0).y == Approx(1.4).margin(0.01));
  CHECK(yard.centre(1).y == Approx(2.05).margin(0.01));
  CHECK(yard.centre(3).y == Approx(1.05).margin(0.01));
  yard.contacts = {};
  yard.world.remove(2);
  yard.run(2);
  CHECK(lowestPointOf(yard.object(0)) == Approx(0).margin(0.01));
}

TEST_CASE("A box slides down a ramp as Coulomb's law has it", "[solid]") {
  const float degrees = GENERATE(15.0F, 35.0F);
  const float angle = glm::radians(degrees);
  const vec3 start = vec3(std::cos(angle), std::sin(angle), 0) * 17.0F +
                     vec3(-std::sin(angle), std::cos(angle), 0) * 0.15F + vec3(0, 0, 8.5F);
  Yard yard({{.shape = "box", .size = vec3(1, 0.3F, 1), .position = start, .rotation = {0, 0, degrees}, .falls = true},
             ramp(degrees)});
  std::array<float, 3> slid{};
  for (float& metres : slid) {
    yard.run(1);
    metres = glm::distance(yard.centre(0), start);
  }
  const float acceleration = std::max(kGravity * (std::sin(angle) - 0.4F * std::cos(angle)), 0.0F);
  CHECK(slid[2] - 2 * slid[1] + slid[0] == Approx(acceleration).epsilon(0.05).margin(0.01));
}

TEST_CASE("A character pushes a load more slowly the heavier it is, and not at all past twice its own mass",
          "[solid]") {
  const auto [mass, speed] = GENERATE(std::pair(10.0F, 1.0F), std::pair(120.0F, 0.5F), std::pair(200.0F, 0.0F));
  CAPTURE(mass);
  Yard yard({{.shape = "walker", .at = {-1, 0}, .mass = 80}, {.shape = "box", .size = vec3(1, 0.8F, 1), .mass = mass}});
  yard.world.steer(0, {1, 0});
  yard.run(2);
  const float before = yard.centre(1).x;
  yard.run(1);
  CHECK(yard.centre(1).x - before == Approx(speed).margin(0.08));
  CHECK(yard.centre(1).x - yard.foot(0).x == Approx(0.75).margin(0.1));
  CHECK(yard.object(1).moves == (speed > 0));
}

TEST_CASE("Nothing on a path squeezes a crate through a wall", "[solid]") {
  const std::string shape = GENERATE("walker", "box", "sledge");
  CAPTURE(shape);
  scene::ObjectSpec scenery = wall({2, 0, -3}, {2.1F, 2, 3});
  scenery.fixed = false;
  Yard yard({{.shape = shape, .path = {{-2, 0}, {5, 0}}}, {.shape = "box", .size = 0.6F}, scenery});
  yard.run(10);
  CHECK(xz(yard.foot(0)).x == Approx(5).margin(0.1));
  CHECK(yard.centre(1).x > 1);
  CHECK(yard.centre(1).x < 2);
}

TEST_CASE("A ball that rolls into a resting one passes its momentum on", "[solid]") {
  Yard yard({dropped("ball", 0.5F, {3, 2.1F, 0}), {.shape = "ball", .size = 0.5F, .at = {-1.5F, 0}}, ramp(30)});
  yard.run(1);
  CHECK_FALSE(yard.object(1).moves);
  yard.run(12);
  CHECK(yard.centre(1).x < -2);
  CHECK(yard.centre(0).x > yard.centre(1).x + 0.49F);
  const vec3 rest = yard.centre(1);
  yard.run(1);
  CHECK(glm::distance(yard.centre(1), rest) < 1e-3F);
}

TEST_CASE("A box floats as deep as Archimedes says, or sinks", "[solid]") {
  const float mass = GENERATE(250.0F, 700.0F, 2000.0F);
  scene::ObjectSpec box = dropped("box", 1, {0, 2, 0});
  box.mass = mass;
  Yard yard(scene::Description{.water = {{.level = -0.5F, .depth = 3, .open = true}}, .objects = {box}});
  yard.run(8);
  const float bed = yard.world.terrain().height(xz(yard.centre(0)));
  CHECK(lowestPointOf(yard.object(0)) == Approx(mass < 1000 ? -0.5F - mass / 1000 : bed).margin(0.02));
  CHECK(yard.contacts.splashes.size() == 1);
}

TEST_CASE("A heap of things ends on the ground and inside its pen, the same in every run", "[solid][fuzz]") {
  const std::uint32_t seed = GENERATE(1U, 2U, 3U);
  CAPTURE(seed);
  Random random(seed);
  std::vector objects{wall({-2, -9, -2}, {-1.95F, 20, 2}), wall({1.95F, -9, -2}, {2, 20, 2}),
                      wall({-2, -9, -2}, {2, 20, -1.95F}), wall({-2, -9, 1.95F}, {2, 20, 2})};
  for (const char* shape : {"box", "sphere", "barrel", "crate", "cone", "sledge", "snowball", "skis"}) {
    const vec3 from{random.around(1), static_cast<float>(objects.size()), random.around(1)};
    objects.push_back(dropped(shape, random.between(0.3F, 0.9F), from));
    objects.back().rotation = {random.around(180), random.around(180), random.around(180)};
  }
  objects.push_back({.shape = "walker", .path = {{-1, -1}, {1, -1}, {0, 1}}, .loop = true});
  const scene::Description description{.terrain = scene::Landscape::Rolling, .objects = objects};
  Yard yard(description);
  Yard watched(description);
  for (int i = 0; i < 50; ++i) {
    yard.run(0.1F);
    watched.run(0.1F);
    CHECK(watched.world.pick({{random.around(1), 30, 0}, {0, -1, 0}}, true));
  }
  for (const scene::Object& object : yard.world.objects().subspan(4)) {
    CAPTURE(object.spec.shape);
    CHECK((object.transform == watched.object(object.id).transform));
    const vec3 centre = object.bounds().centre();
    CHECK(std::max(std::abs(centre.x), std::abs(centre.z)) < 1.95F);
    CHECK(centre.y > yard.world.terrain().height(xz(centre)));
  }
}

TEST_CASE("What was pushed, toppled or walked onto a bridge reopens where it was", "[solid][ui]") {
  Rig rig(R"({"base": "flat", "params": {"quality": "low"}, "objects": [
      {"shape": "walker", "position": [-1.2, 3.2, 0], "falls": true},
      {"shape": "box", "size": [0.5, 0.8, 0.6], "position": [0, 2.7, 0], "falls": true},
      {"shape": "box", "size": [4, 0.2, 2], "position": [-1, 2.1, 0], "ground": true}]})");
  editor::Document& document = rig.document();
  for (const auto& [velocity, steps] : {std::pair(0.0F, 20), std::pair(2.0F, 60), std::pair(0.0F, 160)}) {
    document.apply(scene::Steer{0, {velocity, 0}});
    for (int i = 0; i < steps; ++i) document.step();
  }
  REQUIRE(rig.centreOf(0).y > 2.5F);
  REQUIRE(rig.centreOf(1).y < 0.5F);
  engine::Engine saved(device(), document.describe(), render::Quality::Low);
  saved.advanceTo(0.5);
  for (const std::uint32_t id : {0, 1}) {
    const Box was = document.scene().find(id)->bounds();
    const Box is = saved.scene().find(id)->bounds();
    CHECK(glm::distance(is.min, was.min) + glm::distance(is.max, was.max) < 0.05F);
  }
}

TEST_CASE("Undoing a drag puts back what it pushed", "[solid][ui]") {
  Rig rig(R"({"base": "flat", "objects": [{"shape": "box", "at": [-1.5, 0]}, {"shape": "box", "size": 0.6}]})");
  editor::Document& document = rig.document();
  for (int i = 0; i < 60; ++i) {
    document.drag(0, {-1.5F + 0.04F * i, 0});
    document.step();
  }
  REQUIRE(rig.centreOf(1).x > 0.5F);
  document.undo();
  document.step();
  CHECK(rig.centreOf(0).x == Approx(-1.5));
  CHECK(rig.centreOf(1).x == Approx(0).margin(1e-4));
}
