// Marks are drawn again from their history: after a change of shape or resolution, and after an undo.
#include "base/noise.hpp"
#include "editor/rig.hpp"
#include "effects/snow/maps.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

constexpr const char* kLips = R"("snow.berm": 0.28, "snow.crumble": 0.7)";

/// Painted marks, a walker's prints, and the trails of a ball and of a crate that turns.
std::string busyGround(const std::string& moreEvents = {}) {
  return fmt::format(R"("objects": [{{"shape": "walker", "path": [[-1.5, -1.5], [-1.5, 1.5]], "speed": 2}},
      {{"shape": "sphere", "size": 0.5, "path": [[-0.6, -1.5], [-0.4, 1.5]], "speed": 2}},
      {{"shape": "box", "size": 0.4, "path": [[0.3, -1.5], [0.8, -0.5], [0.3, 0.5]], "speed": 1.5, "smooth": true}}],
      "events": [{{"type": "line", "from": [1.5, -1], "to": [1.6, 1], "radius": 0.15}},
                 {{"type": "line", "from": [1, 0], "to": [2, 0], "radius": 0.2, "strength": -0.5}},
                 {{"type": "stamp", "at": [0.8, 1.4], "brush": "paw", "radius": 0.2, "strength": 0.7}} {}])",
                     moreEvents);
}

FloatImage middleOf(engine::Engine& engine) { return depthMap(engine, vec2(-2), vec2(2)); }

float meanDifference(const FloatImage& a, const FloatImage& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) sum += std::abs(a.values[i] - b.values[i]);
  return static_cast<float>(sum / static_cast<double>(a.values.size()));
}

}  // namespace

TEST_CASE("A change of shape gives old marks the shape that they would have been made with", "[snow]") {
  const std::string change = GENERATE(R"("snow.berm": 0.7)", R"("snow.berm_width": 0.25)", R"("snow.wall_angle": 45)",
                                      R"("snow.crumble": 0.1)", R"("snow.clumps": 1)");
  CAPTURE(change);
  const auto reshaped =
      onFlat(kLips, busyGround(fmt::format(R"(, {{"time": 1, "type": "set", "params": {{{}}}}})", change)));
  const auto madeSo = onFlat(kLips, busyGround(fmt::format(R"(, {{"type": "set", "params": {{{}}}}})", change)));
  reshaped->advanceTo(0.99);
  const FloatImage before = middleOf(*reshaped);
  madeSo->advanceTo(0.99);
  CHECK(largestDifference(before, middleOf(*madeSo)) > 0.01F);
  for (const auto* engine : {&reshaped, &madeSo}) (*engine)->advanceTo(1);
  // Joined steps stray by 2 mm, which is 5 mm of depth on a wall, and as much again between a sweep's samples.
  CHECK(largestDifference(middleOf(*reshaped), middleOf(*madeSo)) < 0.015F);
  CHECK(meanDifference(middleOf(*reshaped), middleOf(*madeSo)) < 1e-4F);
}

TEST_CASE("Reshaped marks keep their age", "[snow]") {
  const auto engine = onFlat(R"("snow.decay_seconds": 4)");
  engine->apply(scene::Stamp{});
  play(*engine, 1);
  engine->apply(scene::Stamp{{2, 0}});
  play(*engine, 2);
  engine->apply(scene::Set{{{"snow.berm", 0.5F}}});
  CHECK(depthAt(*engine, {0, 0}) == Approx(0.1F * kFullDepth).epsilon(0.01));
  CHECK(depthAt(*engine, {2, 0}) == Approx(std::sqrt(0.1F) * kFullDepth).epsilon(0.01));
  CHECK(lowest(depthMap(*engine, vec2(-1), vec2(1))) == Approx(-0.05F * kFullDepth).epsilon(0.25));
}

TEST_CASE("An animated mesh's imprints are gathered into a few, with the same shape", "[snow]") {
  const auto engine = onFlat(kLips);
  snow::Field& field = engine->snowField();
  gl::Buffer corners("triangle");
  corners.upload(std::vector<vec3>{{-0.1F, 0, -0.1F}, {0.1F, 0, -0.1F}, {0, 0, 0.2F}});
  gl::Buffer indices("triangle");
  indices.upload(std::vector<std::uint32_t>{0, 1, 2});
  gl::VertexArray triangle;
  triangle.attach(0, corners, sizeof(vec3), {{0, 3, 0}});
  triangle.attachIndices(indices);
  const snow::Imprint::Underside foot{
      mat4(1), {vec3(-0.2F), vec3(0.2F)}, 0.6F, 0.1F, [&](gl::Pass& pass) { pass.drawIndexed(triangle, 0, 3); }};
  for (int step = 0; step < 90; ++step) {
    const vec2 at(0.6F * std::floor(static_cast<float>(step) / 18) - 1.2F, 0);
    field.add(snow::Sweep{snow::Imprint::ofMesh(device(), foot, 0.01F), at, at, at.x, 1, 1, true});
    field.flush();
  }
  const FloatImage live = middleOf(*engine);
  for (const float clumps : {1.0F, 0.5F}) engine->apply(scene::Set{{{"snow.clumps", clumps}}});
  const FloatImage redrawn = middleOf(*engine);
  CHECK(field.usage().marks == 3);
  CHECK(highest(redrawn) == Approx(0.6F * kFullDepth).epsilon(0.01));
  // Gathering resamples each imprint, which can move a sharp corner by up to two texels: 5 cm of depth on a wall.
  CHECK(largestDifference(live, redrawn) < 0.05F);
  CHECK(meanDifference(live, redrawn) < 3e-4F);
}

TEST_CASE("Laps of a loop do not lengthen the history", "[snow]") {
  const auto marksAfter = [](int seconds) {
    const auto engine =
        onFlat(R"("snow.texel_size": 0.04)", fmt::format(R"("preroll": 0, "objects": [{{"shape": "sphere", "size": 0.5,
        "path": [[-1, 0], [0, 1], [1, 0], [0, -1]], "speed": 1.5, "loop": true, "smooth": true}}])"));
    engine->advanceTo(seconds);
    const FloatImage live = middleOf(*engine);
    engine->apply(scene::Set{{{"snow.clumps", 1.0F}}});
    CHECK(largestDifference(live, middleOf(*engine)) < 0.015F);
    return engine->snowField().usage().marks;
  };
  CHECK(marksAfter(24) < 2 * marksAfter(4));
}

TEST_CASE("A window reshapes the marks that it looks at first, and then the rest", "[snow]") {
  const auto engine = onFlat();
  for (const float x : {4.0F, 40.0F, -40.0F}) engine->apply(scene::Stamp{{x, 4}});
  engine->apply(scene::Set{{{"snow.berm", 1.0F}, {"snow.berm_width", 0.3F}}});
  snow::Field& field = engine->snowField();
  const auto reaches = [&](float x) { return field.pages().anyIn({x, 4.62F}, {x, 4.62F}, 0); };
  field.refresh({40, 0}, 1);
  CHECK(reaches(40));
  CHECK_FALSE(reaches(-40));
  CHECK(engine->busy());
  for (int frame = 0; frame < 2; ++frame) field.refresh({40, 0}, 1);
  CHECK(reaches(-40));
  CHECK_FALSE(engine->busy());
}

TEST_CASE("Undoing a change of the field's resolution or size restores the prints", "[snow][fault]") {
  const params::Overrides change =
      GENERATE(params::Overrides{{"snow.texel_size", 0.2F}}, params::Overrides{{"snow.field_size", 10.0F}});
  Rig rig(R"({"base": "flat", "params": {"snow.decay_seconds": 0}})");
  editor::Document& document = rig.document();
  document.apply(scene::Stamp{{8, 0}, "boot-left", 0.16F, 0.6F});
  document.commit();
  const auto print = [&] { return depthMap(document.engine(), {7.5F, -0.5F}, {8.5F, 0.5F}); };
  const FloatImage before = print();
  document.setParams(change);
  document.commit();
  CHECK(print().values != before.values);
  document.undo();
  CHECK(largestDifference(before, print()) == 0);
}

TEST_CASE("After any run of painting, reshaping and undoing, the field is that of the strokes that are left",
          "[snow][property]") {
  Random random(GENERATE(1, 2, 3));
  const auto edited = onFlat(R"("snow.berm": 0.3, "snow.texel_size": 0.02)");
  std::vector<std::pair<scene::Action, std::shared_ptr<snow::Stroke>>> strokes;
  for (int i = 0; i < 14; ++i) {
    const vec2 at(random.around(1.2F), random.around(1.2F));
    const float pick = random.between(0, 1);
    scene::Action action =
        scene::Line{at, at + random.around(0.5F), random.between(0.1F, 0.3F), random.between(-0.6F, 1)};
    if (pick < 0.4F) action = scene::Stamp{at, "hoof", random.between(0.1F, 0.3F), 0.7F, random.around(180)};
    if (pick > 0.9F) action = scene::Clear{};
    edited->snowField().beginUndo();
    edited->apply(action);
    strokes.emplace_back(action, edited->snowField().endUndo());
    if (i % 5 == 0) edited->apply(scene::Set{{{"snow.berm_width", random.between(0.05F, 0.2F)}}});
    if (random.between(0, 1) < 0.3F) {
      edited->snowField().exchange(*strokes.back().second);
      strokes.pop_back();
    }
    if (i % 3 == 0) edited->snowField().refresh();
  }
  const auto plain = onFlat();
  plain->setValues(edited->values());
  for (const auto& stroke : strokes) plain->apply(stroke.first);
  CHECK(largestDifference(middleOf(*edited), middleOf(*plain)) < 3e-4F);
}

TEST_CASE("A trench that was reshaped after it was painted reopens with the same shape", "[snow][fault]") {
  Rig rig(R"({"base": "flat"})");
  editor::Document& document = rig.document();
  document.apply(scene::Line{{-1, 0}, {1, 0.4F}});
  document.apply(scene::Stamp{{0, 1}, "boot-left", 0.16F, 0.6F});
  document.commit();
  document.setParams({{"snow.berm", 0.8F}, {"snow.wall_angle", 40.0F}, {"snow.berm_width", 0.2F}});
  document.commit();
  const FloatImage shown = middleOf(document.engine());
  CHECK(lowest(shown) < -0.6F * document.engine().snowField().params().displacement);
  rig.save();
  rig.open("start.json");
  CHECK(largestDifference(shown, middleOf(rig.document().engine())) < 3e-4F);
}
