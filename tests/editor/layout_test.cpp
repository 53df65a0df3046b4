// Dropping models, and laying them out with the gizmo, the path tool and the scatter brush.
#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/noise.hpp"
#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"
#include "editor/kit.hpp"
#include "editor/rig.hpp"
#include "editor/tools/camera_rig.hpp"

using namespace thaw;
using namespace thaw::test;
using editor::Key;
using editor::keyOf;
using editor::Role;

namespace {

using Handle = editor::Gizmo::Handle;

/// Level snow, seen from above and from one side, so that every handle of a gizmo shows.
class Yard : public Rig {
 public:
  explicit Yard(std::string_view more = "")
      : Rig(fmt::format(R"({{"base": "flat", "params": {{"snow.decay_seconds": 0, "snow.texel_size": 0.04}},
            "camera": {{"position": [4, 8, 9], "target": [0, 0, 0], "fov": 60}} {}}})",
                        more)) {}

  vec2 pixelOf(vec3 point) { return editor::project(document().camera(), view(), point).value(); }
  const scene::Object& object(std::uint32_t id) { return *document().scene().find(id); }
  const scene::Object& chosen() {
    REQUIRE(session.selected() != nullptr);
    return *session.selected();
  }
  void dropAt(vec3 point, const auto&... files) {
    moveTo(pixelOf(point));
    drop(files...);
  }
  /// A point on a handle of the selected object's gizmo, clear of the other handles.
  vec3 gripOf(Handle::Kind kind, int axis) {
    const editor::Gizmo gizmo = session.tools.select.gizmo(document()).value();
    for (const Handle& handle : gizmo.handles()) {
      if (handle.kind == kind && handle.axis == axis) return handle.line[(handle.line.size() + 1) * 3 / 8];
    }
    FAIL("no such handle");
    return {};
  }
  void pull(int axis, float metres) {
    const vec3 grip = gripOf(Handle::Kind::Move, axis);
    drag(pixelOf(grip), pixelOf(grip + mat3(metres)[axis]));
  }
  void hold(Key key, const std::function<void()>& work) {
    send({{Kind::Press, key}});
    work();
    send({{Kind::Release, key}});
  }
  std::vector<scene::ObjectSpec> specs() {
    std::vector<scene::ObjectSpec> all;
    for (const scene::Object& each : document().scene().objects()) all.push_back(each.spec);
    return all;
  }
  bool reopensTheSame() { return reopened(document().describe()).objects == specs(); }
};

bool isNear(vec3 a, vec3 b, float metres = 0.002F) { return glm::distance(a, b) < metres; }

}  // namespace

TEST_CASE("a dropped model keeps units that are plausible, and takes the role that its shape suggests",
          "[ui][layout]") {
  struct Case {
    std::vector<Block> blocks;
    float metres;
    Role role;
  };
  Yard yard;
  const std::map<std::string, Case> cases{
      {"coin", {{{"Coin", {0, 0, 0}, {0.024F, 0.002F, 0.024F}}}, 0.024F, Role::Fixed}},
      {"wall", {{{"Wall", {50, 10, 50}, {54, 13, 50.3F}}}, 4, Role::Fixed}},
      {"level", {{{"Floor", {0, 0, 0}, {24, 0.3F, 16}}, {"Tower", {0, 0, 0}, {3, 9, 3}}}, 24, Role::Ground}},
      {"landscape", {{{"Land", {0, 0, 0}, {900, 40, 900}}}, 900, Role::Ground}},
      {"wardrobe-in-centimetres", {{{"Wardrobe", {0, 0, 0}, {120, 200, 60}}}, 2, Role::Fixed}}};
  for (const auto& [name, expected] : cases) {
    CAPTURE(name);
    yard.dropAt({1, 0, -2}, writeBlocks(yard.folder, name + ".obj", expected.blocks));
    CHECK(editor::longestSide(yard.chosen()) == Approx(expected.metres));
    CHECK(editor::roleOf(yard.chosen()) == expected.role);
    CHECK(isNear(editor::footOf(yard.chosen().bounds()), {1, 0, -2}, 0.02F));
    CHECK(mentions(yard.messages(), name) == (name == "wardrobe-in-centimetres"));
    CHECK(yard.reopensTheSame());
    yard.ctrl('Z');
    REQUIRE(yard.specs().empty());
  }
}

TEST_CASE("a dropped model lands on what is under the pointer", "[ui][layout]") {
  Yard yard(R"(, "water": [{"centre": [-3, 0], "size": [4, 4], "level": -0.3}],
      "objects": [{"shape": "box", "size": 1.5, "origin": [2, 0, 0], "fixed": true}])");
  const io::Path crate = writeBlocks(yard.folder, "crate.obj", {{"Crate", vec3(-0.25F), vec3(0.25F)}});
  yard.dropAt({2, 1.5F, 0}, crate);
  CHECK(isNear(editor::footOf(yard.chosen().bounds()), {2, 1.5F, 0}, 0.02F));
  yard.dropAt({-3, -0.3F, 0}, crate);
  yard.run(10);
  CHECK(editor::roleOf(yard.chosen()) == Role::Loose);
  CHECK(yard.chosen().bounds().min.y < -0.35F);
  CHECK(yard.chosen().bounds().max.y > -0.3F);
}

TEST_CASE("a kit arrives side by side in one undo step, and a broken file costs only itself", "[ui][layout]") {
  Yard yard;
  for (int i = 0; i < 7; ++i)
    writeBlocks(yard.folder, fmt::format("kit/{}.obj", i),
                {{"Piece", vec3(i), vec3(i) + vec3(0.5F + 0.2F * i, 1, 0.6F)}});
  yard.dropAt({0, 0, 0}, yard.folder / "kit", yard.folder.write("broken.glb", "no model"),
              yard.folder.write("0.mtl", ""));
  const std::span<const scene::Object> pieces = yard.document().scene().objects();
  REQUIRE(pieces.size() == 7);
  for (const scene::Object& piece : pieces) {
    CHECK(std::abs(piece.bounds().min.y) < 0.002F);
    CHECK(glm::length(piece.bounds().centre()) < 4);
    for (const scene::Object& other : pieces) CHECK(overlap(piece.bounds(), other.bounds()) == (&piece == &other));
  }
  CHECK(mentions(yard.messages(), "broken.glb"));
  CHECK_FALSE(mentions(yard.messages(), "0.mtl"));
  yard.ctrl('Z');
  CHECK(yard.specs().empty());
}

TEST_CASE("a rigged model becomes the character, and takes a dropped file of clips", "[ui][layout]") {
  Yard yard(R"(, "objects": [{"shape": "walker", "at": [-3, 0], "character": true}])");
  const io::Path clips = writeFigure(yard.folder, "march.glb", false);
  yard.drop(clips);
  CHECK(mentions(yard.messages(), "select the character"));
  CHECK_FALSE(yard.document().canUndo());

  yard.dropAt({1, 0, 0}, clips, writeFigure(yard.folder, "figure.glb"));
  CHECK(yard.document().scene().character() == &yard.chosen());
  CHECK_FALSE(yard.object(0).spec.character);
  CHECK(yard.chosen().sides().y == Approx(1.6));
  CHECK(yard.chosen().model->rig.clips.size() == 2);
  CHECK(yard.reopensTheSame());
  yard.ctrl('Z');
  CHECK(yard.document().scene().character() == &yard.object(0));
}

TEST_CASE("nothing leaves a trench while it is being placed", "[ui][layout]") {
  Yard yard(R"(, "objects": [{"shape": "crate", "at": [-2, -2]}])");
  const auto carry = [&](vec3 grip) {
    yard.moveTo(yard.pixelOf(grip));
    yard.hold(Key::MouseLeft, [&] {
      for (int i = 1; i <= 8; ++i) {
        yard.moveTo(yard.pixelOf(grip + vec3(0.5F * i, 0, 0)));
        yard.run(2);
      }
    });
    yard.run(2);
    CHECK(yard.chosen().bounds().centre().x == Approx(2).margin(0.3));
    CHECK(depthAt(yard.document().engine(), {0, yard.chosen().bounds().centre().z}) < kHairline);
  };
  yard.dropAt({-2, 0, 0}, writeFigure(yard.folder, "figure.glb"));
  yard.tap(Key::Escape);
  carry({-2, 1.55F, 0});
  CHECK(editor::roleOf(yard.chosen()) == Role::Loose);
  yard.session.select(0);
  carry(yard.gripOf(Handle::Kind::Move, 0));
  CHECK(depthAt(yard.document().engine(), xz(yard.centreOf(0))) > 0.01F);
}

TEST_CASE("the gizmo moves along each axis, turns and scales, one undo step a drag", "[ui][layout]") {
  Yard yard;
  yard.dropAt({0, 0, 0}, writeTile(yard.folder));
  const scene::ObjectSpec dropped = yard.chosen().spec;
  const vec3 origin = dropped.origin.value();
  for (int axis = 0; axis < 3; ++axis) {
    yard.hold(Key::Ctrl, [&] { yard.pull(axis, 1.37F); });
    CHECK(isNear(yard.chosen().spec.origin.value(), origin + mat3(1.37F)[axis]));
    yard.ctrl('Z');

    const vec3 grip = yard.gripOf(Handle::Kind::Turn, axis);
    const mat3 turn = editor::rotationAxes({.rotation = {0, 40, 0}});
    const vec3 arm = grip - origin;
    const vec3 turned = arm * turn[0].x - glm::cross(mat3(1)[axis], arm) * turn[0].z;
    yard.drag(yard.pixelOf(grip), yard.pixelOf(origin + turned));
    CHECK(yard.chosen().spec.rotation == mat3(45)[axis]);
    CHECK(yard.chosen().spec.origin == dropped.origin);
    yard.ctrl('Z');
    REQUIRE(yard.chosen().spec == dropped);
  }
  const vec2 corner = yard.pixelOf(yard.gripOf(Handle::Kind::Scale, 0));
  yard.drag(corner, glm::mix(yard.pixelOf(origin), corner, 1.5F));
  CHECK(editor::longestSide(yard.chosen()) == Approx(3));
  yard.pull(1, 2);
  yard.tap(Key::End);
  CHECK(std::abs(yard.chosen().bounds().min.y) < 0.002F);
  CHECK(yard.reopensTheSame());
}

TEST_CASE("pieces of any size and turn snap together with no gap", "[ui][layout]") {
  Yard yard;
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    const vec3 sides = rounded(vec3(random.between(1.2F, 3), 0.2F, random.between(1.2F, 3)), 100);
    const scene::ObjectSpec first{.shape = "box",
                                  .size = sides,
                                  .origin = vec3(random.between(-5, -4), 1, random.around(1)),
                                  .rotation = {0, std::round(random.around(40)), 0},
                                  .fixed = true};
    const vec3 along = editor::rotationAxes(first)[0];
    const vec3 joined = *first.origin + along * sides.x;
    yard.document().put(first, 0);
    yard.document().put(editor::shifted(first, along * 4.0F + vec3(0, 0.15F, 0)), 1);
    yard.session.select(1);
    const vec3 grip = yard.gripOf(Handle::Kind::Move, 0);
    yard.drag(yard.pixelOf(grip), yard.pixelOf(grip + along * (sides.x - 4 + random.around(0.01F) + 0.01F)));
    CAPTURE(round, sides.x);
    // A side that is within a hair of the grid cannot be told from it.
    CHECK(isNear(yard.chosen().spec.origin.value(), joined,
                 std::abs(std::remainder(sides.x, 0.25F)) < 0.03F ? 0.03F : 0.001F));
  }
}

TEST_CASE("a duplicate of a kit's piece joins it, and a change of role moves nothing", "[ui][layout]") {
  Yard yard;
  yard.dropAt({0, 0, 0}, writeTile(yard.folder));
  yard.ctrl('D');
  CHECK(yard.object(1).bounds().min.x == Approx(yard.object(0).bounds().max.x).margin(1e-3));
  const vec2 middle = xz(yard.centreOf(1));
  for (const Role role : {Role::Fixed, Role::Loose, Role::Ground}) {
    yard.document().put(editor::withRole(yard.object(1), yard.object(1).spec, role), 1);
    CHECK(editor::roleOf(yard.object(1)) == role);
    CHECK(glm::distance(xz(yard.centreOf(1)), middle) < 0.002F);
    CHECK(yard.reopensTheSame());
  }
}

TEST_CASE("a path is drawn, its points are moved, added and deleted, and its object follows it", "[ui][layout]") {
  Yard yard(R"(, "objects": [{"shape": "crate", "at": [-3, 0]}])");
  const auto isPath = [&](const std::vector<vec2>& points) {
    return std::ranges::equal(yard.object(0).spec.path, points,
                              [](vec2 a, vec2 b) { return glm::distance(a, b) < 0.05F; });
  };
  yard.tap(keyOf('P'));
  for (const vec3 point : {yard.centreOf(0), vec3(0, 0, 3), vec3(3, 0, 3)}) yard.click(yard.pixelOf(point));
  CHECK(isPath({{-3, 0}, {0, 3}, {3, 3}}));
  yard.drag(yard.pixelOf({3, 0, 3}), yard.pixelOf({3, 0, 0}));
  yard.drag(yard.pixelOf({1.5F, 0, 1.5F}), yard.pixelOf({0, 0, -2}));
  CHECK(isPath({{-3, 0}, {0, 3}, {0, -2}, {3, 0}}));
  yard.hold(Key::Shift, [&] { yard.click(yard.pixelOf({0, 0, 3})); });
  CHECK(isPath({{-3, 0}, {0, -2}, {3, 0}}));
  yard.drag(yard.pixelOf({3, 0, 3}), yard.pixelOf({-3, 0, 3}), 40);
  CHECK(yard.object(0).spec.path.size() > 6);
  yard.ctrl('Z');
  CHECK(yard.reopensTheSame());
  scene::Scene played(yard.document().describe());
  for (int i = 0; i < 360; ++i) {
    scene::Contacts contacts;
    played.step(1.0F / 60, contacts);
  }
  CHECK(glm::distance(xz(played.objects()[0].bounds().centre()), vec2(3, 0)) < 0.1F);
}

TEST_CASE("the scatter brush keeps its spacing, stays out of water, and takes copies away again", "[ui][layout]") {
  Yard yard(R"(, "water": [{"centre": [0, 0], "size": [3, 3], "level": -0.3}])");
  const bool ofModel = GENERATE(false, true);
  if (ofModel)
    yard.dropAt({0, 0, -8}, writeBlocks(yard.folder, "stone.obj", {{"Stone", {7, 7, 7}, {7.5F, 7.4F, 7.3F}}}));
  yard.session.tools.scatter.shape = "post";
  yard.session.tools.scatter.radius = 2;
  yard.session.tools.scatter.spacing = 2;
  yard.tap(keyOf('B'));
  const std::size_t before = yard.specs().size();
  const auto stroke = [&] { yard.drag(yard.pixelOf({-3, 0, 0}), yard.pixelOf({3, 0, 0}), 12); };
  stroke();
  const auto copies = yard.document().scene().objects().subspan(before);
  REQUIRE(copies.size() > 10);
  float closest = 100;
  for (const scene::Object& copy : copies) {
    const vec3 foot = editor::footOf(copy.bounds());
    CHECK(copy.spec.model.empty() != ofModel);
    CHECK(std::abs(foot.z) < 2.5F);
    CHECK(yard.document().scene().bodyAt(ofModel ? xz(foot) : copy.spec.at) == nullptr);
    if (ofModel) CHECK(foot.y == Approx(yard.document().scene().terrain().height(xz(foot))).margin(0.01));
    for (const scene::Object& other : copies.first(&copy - copies.data()))
      closest = std::min(closest, glm::distance(xz(foot), xz(other.bounds().centre())));
  }
  CHECK(closest > (ofModel ? 0.99F : 0.2F));
  CHECK(yard.reopensTheSame());
  const std::vector<scene::ObjectSpec> strewn = yard.specs();
  yard.hold(Key::Shift, stroke);
  CHECK(yard.specs().size() <= before + 2);
  yard.ctrl('Z');
  CHECK((yard.specs() == strewn));
  yard.ctrl('Z');
  CHECK(yard.specs().size() == before);
}

TEST_CASE("ropes follow a renamed object, and the scene still opens once that is deleted", "[ui][layout]") {
  Yard yard(R"(, "objects": [{"name": "a", "shape": "post"}, {"name": "b", "shape": "post", "at": [2, 0]},
      {"shape": "rope", "from": "a", "to": "b"}],
      "events": [{"time": 9, "type": "put", "object": 3, "as": {"shape": "rope", "from": "a"}}])");
  CHECK_THROWS_AS(editor::renameObject(yard.document(), 0, "B"), BadInput);
  editor::renameObject(yard.document(), 0, "gate \"post\"");
  CHECK(yard.object(2).spec.from == "gate \"post\"");
  CHECK(yard.reopensTheSame());
  yard.save();
  yard.open("start.json");
  editor::removeObject(yard.document(), 0);
  CHECK(yard.reopensTheSame());
}

TEST_CASE("every built-in scene has a thumbnail, and a click on one opens its scene", "[ui][layout]") {
  std::size_t bytes = 0;
  for (const std::string& name : scene::builtInScenes()) {
    INFO("scripts/thumbnails " << name);
    const embedded::File* file = embedded::find(embedded::assets(), "assets/thumbnails/" + name + ".jpg");
    REQUIRE(file != nullptr);
    bytes += file->bytes.size();
  }
  CHECK(bytes < 200'000);
  Rig rig;
  rig.ctrl('N');
  rig.click({270, 80});
  REQUIRE(rig.session.files.busy());
  CHECK(rig.session.files.reading().label() == "Opening beach");
}
