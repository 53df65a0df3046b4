// What the window does from frame to frame: between steps, under quality auto, and during a slow frame.
#include <glm/ext/matrix_transform.hpp>

#include "base/noise.hpp"
#include "base/waiting.hpp"
#include "editor/rig.hpp"
#include "gl/interruption.hpp"
#include "support/engine.hpp"
#include "world/scene/tween.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr std::string_view kPassingBox = R"({"base": "flat",
    "params": {"render.shadows": false, "render.particles": false, "snow.decay_seconds": 0},
    "camera": {"position": [0, 0.4, 3], "target": [0, 0.4, 0], "fov": 30},
    "objects": [{"shape": "box", "size": 0.5, "color": [1, 0, 0], "path": [[-3, 0], [9, 0]], "speed": 6,
                 "params": {"toon.snow_amount": 0}}]})";

/// The middle of what is red, in pixels from the left.
double middleOfRed(const gl::Texture& picture) {
  const Image image{picture.size(), 4, picture.readBytes()};
  double sum = 0;
  double weights = 0;
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const int red = std::max(image.at(x, y, 0) - image.at(x, y, 2) - 20, 0);
      sum += red * x;
      weights += red;
    }
  }
  REQUIRE(weights > 0);
  return sum / weights;
}

/// The most that a frame's move differs from the move before it, as a share of that move.
float judderOf(const std::vector<vec3>& places) {
  float most = 0;
  for (std::size_t i = 2; i < places.size(); ++i) {
    const float before = glm::distance(places[i - 2], places[i - 1]);
    most = std::max(most, std::abs(glm::distance(places[i - 1], places[i]) - before) / std::max(before, 1e-9F));
  }
  return most;
}

double meanOf(const Image& image) {
  double sum = 0;
  for (std::size_t i = 1; i < image.values.size(); i += 4) sum += image.values[i];
  return sum * 4 / static_cast<double>(image.values.size());
}

}  // namespace

TEST_CASE("a character and the camera that follows it move evenly at any frame rate, and in slow motion",
          "[ui][pace]") {
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 0}, "objects": [{"shape": "sphere", "character": true}],
              "camera": {"position": [0, 2, 4], "target": [0, 0.5, 0]}})");
  editor::Session& session = rig.session;
  session.clock.paused = false;
  rig.send({{Rig::Kind::Press, editor::keyOf('D')}});
  for (int frame = 0; frame < 20; ++frame) session.update(0.1);
  for (const auto& [rate, speed] : {std::pair(75.0, 1.0F), std::pair(144.0, 1.0F), std::pair(60.0, 0.1F)}) {
    session.clock.speed = speed;
    std::vector<vec3> places;
    std::vector<vec3> eyes;
    for (int frame = -60; frame < 30; ++frame) {
      session.update(1 / rate);
      if (frame < 0) continue;
      const scene::Object& ball = *rig.document().scene().character();
      const vec3 centre = transformPoint(rig.document().engine().shownTransform(ball), ball.mesh().bounds.centre());
      places.emplace_back(centre.x, 0, 0);
      eyes.emplace_back(rig.document().camera().target.x, 0, 0);
    }
    CAPTURE(rate, speed);
    CHECK(places.back().x - places.front().x == Approx(1.4 * speed * 29 / rate).epsilon(0.03));
    CHECK(judderOf(places) < 0.03F);
    CHECK(judderOf(eyes) < 0.06F);
  }
}

TEST_CASE("a picture between two steps shows things, and the touring camera, between their places", "[pace]") {
  constexpr ivec2 kSize{128, 48};
  const bool tours = GENERATE(false, true);
  const auto engine = start(tours ? R"({"base": "flat", "params": {"render.shadows": false, "toon.snow_amount": 0},
      "camera": {"position": [0, 0.4, 3], "target": [0, 0.4, 0], "fov": 30},
      "objects": [{"shape": "box", "size": 0.5, "color": [1, 0, 0]}],
      "tour": [{"position": [40, 0.4, 3], "target": [40, 0.4, 0], "fov": 30, "seconds": 9}],
      "events": [{"type": "tour"}]})"
                                  : std::string(kPassingBox));
  engine->showBetweenSteps(1);
  engine->advanceTo(tours ? 0.25 : 0.5);
  const double from = middleOfRed(engine->draw(kSize));
  engine->step();
  const double to = middleOfRed(engine->draw(kSize));
  const Image still = engine->picture(kSize);
  REQUIRE(std::abs(to - from) > 2);
  for (const float share : {0.0F, 0.3F, 0.7F}) {
    engine->showBetweenSteps(share);
    CHECK(middleOfRed(engine->draw(kSize)) == Approx(glm::mix(from, to, share)).margin(0.5));
  }
  CHECK(largestDifference(engine->picture(kSize), still) == 0);
}

TEST_CASE("TAA follows a thing between steps as closely as at the steps", "[pace]") {
  constexpr ivec2 kSize{128, 48};
  const auto engine = start(std::string(kPassingBox));
  engine->advanceTo(0.4);
  editor::Clock clock;
  for (int frame = 0; frame < 24; ++frame) {
    for (int steps = clock.stepsFor(1 / 144.0); steps > 0; --steps) engine->step();
    engine->showBetweenSteps(clock.betweenSteps());
    const double blended = middleOfRed(engine->drawLive(kSize));
    if (frame >= 16) CHECK(blended == Approx(middleOfRed(engine->draw(kSize))).margin(0.5));
  }
}

TEST_CASE("poses between steps are halfway, and leave the walk as it would have been", "[pace]") {
  const scene::Description description =
      scene::parseScene(R"({"base": "flat", "objects": [{"shape": "walker", "path": [[0, 0], [3, 0], [3, 3]]}]})", {},
                        engine::parameters());
  scene::Scene shown(description);
  scene::Scene plain(description);
  scene::Tween tween;
  scene::Contacts contacts;
  const scene::Object& walker = shown.objects()[0];
  for (int step = 0; step < 40; ++step) {
    tween.remember(shown);
    const std::vector<mat4> before = walker.joints;
    for (scene::Scene* each : {&shown, &plain}) {
      each->step(1.0F / 60, contacts);
      each->pose();
    }
    const std::vector<mat4> after = walker.joints;
    const scene::Tween::Shown between(tween, shown, 0.5F);
    if (step < 39) continue;
    REQUIRE(before != after);
    for (std::size_t i = 0; i < after.size(); ++i)
      CHECK(glm::distance(walker.joints[i][3], (before[i][3] + after[i][3]) / 2.0F) < 1e-6F);
  }
  CHECK(walker.transform == plain.objects()[0].transform);
  CHECK(walker.joints == plain.objects()[0].joints);
}

TEST_CASE("an interpolated transform keeps the size and the shape of what it turns", "[pace]") {
  Random random(7);
  const auto anyVector = [&] { return vec3(random.around(1), random.around(1), random.around(1)); };
  for (int i = 0; i < 100; ++i) {
    const mat4 shape(mat3(1.5F) + mat3(anyVector(), anyVector(), anyVector()) / 2.0F);
    const mat4 mirrored = glm::scale(shape, {i % 2 == 0 ? 1 : -1, 1, 1});
    const vec3 axis = anyVector();
    const vec3 pivot = anyVector();
    const vec3 move = anyVector();
    const auto at = [&](float time) {
      return glm::translate(glm::rotate(glm::translate(mat4(1), move * time), 2 * time, axis) * mirrored, -pivot);
    };
    const float share = random.between(0, 1);
    const vec3 point = anyVector();
    CHECK(glm::distance(transformPoint(scene::interpolate(at(0), at(1), share, pivot), point),
                        transformPoint(at(share), point)) < 1e-4F);
  }
}

TEST_CASE("the times of frames are evened out, and none is lost", "[pace]") {
  const double frame = 1 / GENERATE(60.0, 144.0);
  Random random(3);
  editor::SteadyTime steady;
  double lateness = 0;
  double real = 0;
  double played = 0;
  for (int i = 0; i < 600; ++i) {
    const double earlier = std::exchange(lateness, frame * random.around(0.2F));
    const double seconds = (i == 300 ? 4 * frame : frame) + lateness - earlier;
    const double next = steady.next(seconds);
    real += seconds;
    played += next;
    CHECK(std::abs(played - real) < (i < 100 ? 1 / 60.0 : frame));
    if (i > 100 && (i < 300 || i > 340)) CHECK(next == Approx(frame).epsilon(0.08));
  }
}

TEST_CASE("the rows of passes stay in place when only some frames have a step", "[pace]") {
  const std::vector<gl::PassTime> withStep{{"waves", 3, 2}, {"objects", 1, 1}, {"sky", 2, 1}};
  const auto namesIn = [](const editor::PassTable& table) {
    std::string names;
    for (const editor::PassTable::Row& row : table.rows()) names += row.name + " ";
    return names;
  };
  editor::PassTable table;
  int updates = 0;
  for (int frame = 1; frame <= 540; ++frame) {
    const double before = frame > 1 ? table.rows()[0].milliseconds : 0;
    table.add(std::span(withStep).subspan(frame % 3 == 0 ? 0 : 1), 1 / 180.0);
    updates += table.rows()[0].milliseconds != before ? 1 : 0;
    if (frame > 100) REQUIRE(namesIn(table) == "waves objects sky ");
  }
  CHECK(updates <= 7);
  CHECK(table.rows()[0].milliseconds == Approx(1).margin(0.05));
  CHECK(table.rows()[0].runs == 2);
  CHECK(table.rows()[2].milliseconds == Approx(2));
}

TEST_CASE("a change of resolution does not flash, and stills never take it", "[pace]") {
  constexpr ivec2 kSize{128, 48};
  const auto engine = start(std::string(kPassingBox));
  engine->advanceTo(0.5);
  const Image still = engine->picture(kSize);
  const auto live = [&] { return Image{kSize, 4, engine->drawLive(kSize).readBytes()}; };
  for (int frame = 0; frame < 10; ++frame) live();
  for (const float scale : {0.7F, 0.5F, 0.25F, 1.0F}) {
    const Image before = live();
    engine->setDetail({render::Quality::High, scale});
    CHECK(meanOf(live()) == Approx(meanOf(before)).margin(2));
  }
  engine->setDetail({render::Quality::Low, 0.25F});
  CHECK(largestDifference(engine->picture(kSize), still) == 0);
}

TEST_CASE("a paused window sharpens, and then sleeps", "[ui][pace]") {
  Rig rig;
  rig.workbench.resize({420, 60}, 1);
  const engine::AutoQuality& choice = rig.session.viewer.pacer.emplace(device(), 60).choice();
  rig.session.close();
  rig.look(0.1);
  CHECK((choice.detail() != render::Detail{}) == device().isSoftware());
  for (int frame = 0; frame < 30 && std::isfinite(rig.workbench.idleSeconds()); ++frame) rig.look(0.1);
  CHECK(std::isinf(rig.workbench.idleSeconds()));
  CHECK(choice.detail() == render::Detail{});
  CHECK(rig.messages().empty());
}

TEST_CASE("a playing scene sharpens if nothing in it moves", "[ui][pace]") {
  Rig rig;
  rig.workbench.resize({420, 60}, 1);
  const engine::AutoQuality& choice = rig.session.viewer.pacer.emplace(device(), 60).choice();
  const auto play = [&] {
    for (int frame = 0; frame < 6; ++frame) {
      rig.run(1);
      rig.look(0.1);
    }
  };
  play();
  CHECK(choice.resting());
  CHECK(choice.detail() == render::Detail{});
  rig.document().put({.shape = "ball", .path = {{0, 0}, {9, 0}}});
  play();
  CHECK_FALSE(choice.resting());
}

TEST_CASE("repainting the window at every turn of a frame leaves the picture as it would be", "[ui][pace]") {
  Rig rig;
  rig.workbench.resize({420, 60}, 1);
  const bool hasPicture = GENERATE(false, true);
  if (hasPicture) rig.look();
  const auto picture = [] {
    const auto engine = start(std::string(kPassingBox));
    engine->advanceTo(0.1);
    engine->camera().position.x = engine->camera().target.x = -2.4F;
    return engine->picture({64, 32});
  };
  const Image undisturbed = picture();
  int repaints = 0;
  const Responder responder([&] {
    const gl::Interruption interruption(device());
    rig.workbench.repaint({420, 60}, ++repaints);
  });
  CHECK(largestDifference(picture(), undisturbed) == 0);
  CHECK(repaints > 10);
}
