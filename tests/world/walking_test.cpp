// The prints that imported characters leave.
#include "effects/snow/maps.hpp"
#include "io/writers.hpp"
#include "world/motion/animator.hpp"

using namespace thaw;

namespace {

/// A character 1.5 m tall, made of boxes. Its feet are 0.24 m long.
struct Character {
  struct Clip {
    std::string name;
    float stride;               ///< The ground that one cycle covers.
    float plantedShare = 0.6F;  ///< Of a cycle, for each foot.
  };
  std::vector<Clip> clips{{"Walk", 1}};
  float swordRests = 0.5F;   ///< The height of its sword's tip at rest.
  float swordSwings = 0.5F;  ///< The same in its clips.

  [[nodiscard]] io::Path write(const test::TempFolder& folder) const {
    test::GltfWriter file;
    file.primitive() = {
        {"attributes",
         {{"POSITION",
           file.add<float>({-1, 0, -1, 1, 0, -1, -1, 1, -1, 1, 1, -1, -1, 0, 1, 1, 0, 1, -1, 1, 1, 1, 1, 1}, "VEC3")}}},
        {"indices", file.add<std::uint8_t>({0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                            2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
                                           "SCALAR")}};
    file.set("/scenes/0/nodes", "[0, 1, 2, 3]");
    file.set("/nodes", fmt::format(R"([{{"mesh": 0, "translation": [0.15, 0, 0], "scale": [0.05, 0.1, 0.12]}},
      {{"mesh": 0, "translation": [-0.15, 0, 0], "scale": [0.05, 0.1, 0.12]}},
      {{"mesh": 0, "translation": [0, 0.3, 0], "scale": [0.45, 1.2, 0.2]}},
      {{"mesh": 0, "translation": [0.4, {}, 0], "scale": [0.03, 0.6, 0.03]}}])",
                                   swordRests));
    nlohmann::json animations;
    for (const Clip& clip : clips) {
      for (int foot = 0; foot < 2; ++foot) {
        std::vector<float> seconds;
        std::vector<float> places;
        for (int key = 0; key <= 40; ++key) {
          seconds.push_back(static_cast<float>(key) / 40);
          const float phase = glm::fract(seconds.back() + 0.5F * static_cast<float>(foot));
          const float swing = std::max(phase - clip.plantedShare, 0.0F) / (1 - clip.plantedShare);
          places.insert(places.end(), {foot == 0 ? 0.15F : -0.15F, 0.04F * clip.stride * std::sin(kPi * swing),
                                       clip.stride * (clip.plantedShare / 2 - phase + swing)});
        }
        file.animate(foot, "translation", seconds, file.add(places, "VEC3"));
      }
      file.animate(3, "translation", {0, 1}, file.add<float>({0.4F, swordSwings, 0, 0.4F, swordSwings, 0}, "VEC3"));
      file.json["animations"][0]["name"] = clip.name;
      animations.push_back(file.json["animations"][0]);
      file.json.erase("animations");
    }
    file.json["animations"] = animations;
    return file.write(folder, "character.glb");
  }
};

/// The bounds of each separate print that a model leaves on its way along +Z, leaving out those at either end.
std::vector<Box> printsOf(const io::Path& model, const std::string& clip, float metres) {
  const auto engine = test::onFlat(
      {}, fmt::format(R"("objects": [{{"model": "{}", "animation": "{}", "path": [[0, 0], [0, 20]], "speed": 2}}])",
                      io::textFromPath(model), clip));
  test::play(*engine, (metres + 0.5F) / 2);
  FloatImage depth = test::depthMap(*engine, {-1, 0}, {1, metres});
  const vec2 texel = vec2(2, metres) / vec2(depth.size);
  std::vector<Box> prints;
  for (int start = 0; start < std::ssize(depth.values); ++start) {
    Box print;
    for (std::vector<ivec2> open{{start % depth.size.x, start / depth.size.x}}; !open.empty();) {
      const ivec2 at = open.back();
      open.pop_back();
      if (at != glm::clamp(at, ivec2(0), depth.size - 1) ||
          std::exchange(depth.values[at.y * depth.size.x + at.x], 0) < 0.02F)
        continue;
      print.add(atHeight(vec2(at) * texel, 0));
      open.insert(open.end(), {at + ivec2(1, 0), at - ivec2(1, 0), at + ivec2(0, 1), at - ivec2(0, 1)});
    }
    if (print.empty()) continue;
    // A groove reaches both ends.
    REQUIRE(print.size().z < 0.5F);
    if (print.min.z > 0 && print.max.z < metres - 1.5F * texel.y) prints.push_back(print);
  }
  return prints;
}

/// Checks that the prints are of one size, in two rows, and that the rows take turns.
void checkTwoRows(const std::vector<Box>& prints) {
  REQUIRE(prints.size() >= 3);
  for (std::size_t i = 1; i < prints.size(); ++i) {
    CHECK(prints[i].size().z == Approx(prints[0].size().z).epsilon(0.2));
    CHECK(std::abs(prints[i].centre().x - prints[i - 1].centre().x) > 0.1F);
    CHECK(prints[i].centre().x == Approx(prints[i % 2].centre().x).margin(0.02));
  }
}

}  // namespace

TEST_CASE("A model with no clip called walk travels in one that has a stride", "[model]") {
  const test::TempFolder folder;
  const auto strideWith = [&](std::vector<Character::Clip> clips) {
    scene::Animator animator(std::make_shared<io::Model>(io::readModel(Character{std::move(clips)}.write(folder))), "");
    animator.step(0.01F, 0.1F);
    return 0.1F / animator.moment().x;
  };
  CHECK(strideWith({{"idle", 0}, {"run", 2, 0.3F}}) == Approx(2).epsilon(0.1));
  CHECK(strideWith({{"walk_pose", 0}, {"Sprint", 2, 0.3F}}) == Approx(2).epsilon(0.1));
  CHECK(strideWith({{"待机", 0}, {"跑", 2, 0.3F}, {"后退", -0.7F, 0.7F}, {"走", 1}}) == Approx(1).epsilon(0.1));
}

TEST_CASE("A character leaves separate prints, from its feet only", "[model][snow]") {
  const test::TempFolder folder;
  Character character;
  SECTION("with a sword that drags") { character.swordSwings = -0.02F; }
  SECTION("with a sword that hangs below its feet") { character.swordRests = character.swordSwings = -0.15F; }
  SECTION("with steps shorter than its feet") { character.clips[0].stride = 0.2F; }
  checkTwoRows(printsOf(character.write(folder), "Walk", 2.4F));
}

TEST_CASE("Other people's characters leave one print a step", "[model][snow]") {
  const auto data = test::dataFolder();
  if (!data) return;
  SECTION("Rogue") { checkTwoRows(printsOf(*data / "models/Rogue.glb", "Walking_B", 1.5F)); }
  SECTION("Robot") { checkTwoRows(printsOf(*data / "models/Robot.fbx", "Walking", 2.6F)); }
}
