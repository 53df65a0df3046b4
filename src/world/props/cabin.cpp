#include <algorithm>

#include "world/props/builders.hpp"
#include "world/props/parts.hpp"

namespace thaw::scene::kit {
namespace {

constexpr vec2 kHalf{2.35F, 1.9F};  ///< To the middle of the walls.
constexpr float kLogRadius = 0.17F;
constexpr float kCourse = 0.28F;
constexpr float kFloor = 0.36F;
constexpr int kCourses = 7;
constexpr float kDoorX = -1.0F;
constexpr Color kShingle = rgb(0x8c4238);
constexpr Color kIce = rgb(0xc4e6f8);

/// A gabled roof whose ridge runs along Z.
struct Roof {
  vec3 ridge;  ///< The middle of it.
  vec2 half;
  float pitch;
  float thickness;
  ivec2 cells;

  /// Bends a flat slab about the origin into place, with a soft ridge, flared eaves and a sagging back.
  [[nodiscard]] vec3 bent(vec3 p) const {
    const vec2 out = xz(p) / half;
    const float fall = pitch * (std::sqrt(p.x * p.x + 0.05F) - 0.1F * half.x * out.x * out.x * std::abs(out.x));
    return ridge + p + vec3(0, 0.035F * half.y * out.y * out.y - fall, 0);
  }
};

constexpr Roof kMainRoof{{0, 4.62F, 0.05F}, {3.0F, 2.6F}, 0.88F, 0.24F, {18, 9}};
constexpr Roof kPorchRoof{{kDoorX, 3.1F, 2.72F}, {1.22F, 0.82F}, 0.62F, 0.14F, {8, 4}};

void addIcicles(Mesh& mesh, Random& random, const Roof& roof, vec2 from, vec2 to, int count) {
  for (int i = 0; i < count; ++i) {
    const float along = (static_cast<float>(i) + random.between(0.1F, 0.9F)) / static_cast<float>(count);
    const float size = random.between(0.35F, 1);
    const vec3 root = roof.bent(atHeight(glm::mix(from, to, along) * (roof.half - 0.06F), -roof.thickness / 2));
    lathe({{0, -size * size * (0.2F + 0.14F * roof.half.x) - 0.08F, kIce}, {0.025F + 0.035F * size, 0.04F}}, 4)
        .move(root)
        .crease(1.7F)
        .glow(0.12F)
        .bare()
        .addTo(mesh);
  }
}

void addRoof(Mesh& mesh, Random& random, const Roof& roof) {
  const float bevel = roof.thickness * 0.12F;
  const float seed = random.between(0, 100);
  const auto shingles = [&](vec3 p) {
    if (p.y < roof.thickness / 2 - bevel * 0.9F) return kDarkTimber;
    const ivec2 cell(glm::floor((xz(p) / (roof.half - bevel) * 0.5F + 0.5F) * vec2(roof.cells)));
    Random tone(static_cast<std::uint32_t>(cell.x * 64 + cell.y + 128));
    return varied(kShingle, tone, 0.08F) * (cell.x % 2 == 0 ? 1.0F : 0.88F);
  };
  pad(atHeight(roof.half * 2.0F, roof.thickness), bevel, roof.cells)
      .paintFaces(shingles)
      .warp([&](vec3 p) {
        // Square edges let the snow keep its whole depth out to the eaves.
        if (p.y > 0) p.y = roof.thickness / 2 + 0.035F * noise(xz(p) * 1.1F + seed);
        return roof.bent(p);
      })
      .addTo(mesh);

  // Barge boards, and the ends of the purlins behind them.
  const float depth = roof.thickness * 0.5F;
  for (const float end : {-1.0F, 1.0F}) {
    for (const float side : {-1.0F, 1.0F}) {
      std::vector<Ring> board;
      for (const float out : {0.0F, 0.12F, 0.5F, 0.78F, 0.98F}) {
        const vec3 at = roof.bent({side * out * roof.half.x, -roof.thickness * 0.75F, end * (roof.half.y - 0.07F)});
        board.push_back({{at + vec3(0, depth, 0.04F), at + vec3(0, depth, -0.04F), at - vec3(0, depth, 0.04F),
                          at - vec3(0, depth, -0.04F)}});
      }
      loft(board).paint(varied(rgb(0xc8935a), random, 0.05F)).move({0, 0, side * 0.004F}).bare().addTo(mesh);
    }
  }
}

void addWalls(Mesh& mesh, Random& random) {
  // Darker undersides keep the courses apart where the light is flat.
  const auto shadedUnder = [](float y) {
    return [y](vec3 p, Color color) { return color * (1.04F - 0.3F * glm::smoothstep(0.02F, kLogRadius, y - p.y)); };
  };
  const auto overhang = [&] { return random.between(0.3F, 0.44F); };
  for (const float side : {-1.0F, 1.0F}) {
    for (int course = 0; course < kCourses; ++course) {
      const float y = kFloor + kCourse * (static_cast<float>(course) + 0.75F);
      const vec3 from(side * kHalf.x, y, -kHalf.y - overhang());
      const vec3 to(side * kHalf.x, y, kHalf.y + overhang());
      sawnLog(from, to, kLogRadius * random.between(0.95F, 1.08F), kTimber, random)
          .shade(shadedUnder(y))
          .bare()
          .addTo(mesh);
    }
    for (int course = 0; course < 14; ++course) {
      const float y = kFloor + kCourse * (static_cast<float>(course) + 0.25F);
      const float underRoof = (kMainRoof.ridge.y - 0.2F - y) / kMainRoof.pitch;
      const vec3 from(-std::min(kHalf.x + overhang(), underRoof), y, side * kHalf.y);
      const vec3 to(std::min(kHalf.x + overhang(), underRoof), y, side * kHalf.y);
      sawnLog(from, to, kLogRadius, kTimber, random).shade(shadedUnder(y)).bare().addTo(mesh);
    }
  }
  for (const float x : {-1.5F, 0.0F, 1.5F}) {
    const float y = kMainRoof.bent({x, x == 0 ? -0.34F : -0.3F, 0}).y;
    sawnLog({x, y, -2.4F}, {x, y, 2.5F}, 0.13F, kDarkTimber, random).shade(shadedUnder(y)).bare().addTo(mesh);
  }
}

/// Two courses of rough stones round a dark core.
void addFoundation(Mesh& mesh, Random& random) {
  for (int wall = 0; wall < 4; ++wall) {
    const vec2 half = (wall % 2 == 0 ? kHalf : vec2(kHalf.y, kHalf.x)) + 0.1F;
    for (int course = 0; course < 2; ++course) {
      const int count = 5 + 2 * course;
      const float height = course == 0 ? 0.6F : 0.32F;
      for (int i = 0; i < count; ++i) {
        block({2 * half.x / static_cast<float>(count) - 0.02F, 0.24F, height}, 0.07F)
            .turnX(kPi / 2)
            .roughen(random, vec3(0.03F))
            .move({half.x * (share(2 * i + 1, count) - 1), course == 0 ? -0.28F : 0.2F, half.y - 0.03F})
            .turnY(kPi / 2 * static_cast<float>(wall))
            .paint(varied(kStone, random, 0.17F))
            .bare()
            .addTo(mesh);
      }
    }
  }
  block(atHeight(kHalf * 2.0F + 0.1F, kFloor + 1.2F))
      .move({0, kFloor / 2 - 0.6F, 0})
      .paint(kStone * 0.55F)
      .bare()
      .addTo(mesh);
}

/// Built facing +Z about the origin, then turned by `heading` and moved to `at`.
void addWindow(Mesh& mesh, vec3 at, float heading, vec2 size, bool shutters) {
  const auto add = [&](Solid solid) { solid.turnY(heading).move(at).bare().addTo(mesh); };
  const auto warmth = [&](vec3 p, Color) { return glm::mix(rgb(0xffcc48), rgb(0xec9420), p.y / size.y + 0.5F); };
  for (const float side : {-1.0F, 1.0F}) {
    add(block({0.09F, size.y, 0.2F}).move({side * size.x / 2, 0, 0.15F}).paint(kCream));
    const auto fold = [&](float y, float width) {
      const vec3 edge(side * size.x / 2, y * size.y, 0.18F);
      return Ring{{edge, edge + vec3(0, 0, 0.03F), edge - vec3(side * width * size.x, 0, -0.012F)}};
    };
    add(loft({fold(-0.5F, 0.16F), fold(-0.2F, 0.12F), fold(0.15F, 0.28F), fold(0.5F, 0.4F)})
            .paint(rgb(0xe8702c))
            .glow(1));
    if (!shutters) continue;
    for (const float board : {0.125F, 0.28F}) {
      add(block({0.145F, size.y + 0.04F, 0.05F})
              .move({side * (size.x / 2 + board), 0, 0.195F})
              .paint(kTeal * (1.1F - board * 0.6F)));
    }
    for (const float y : {-0.28F, 0.28F}) {
      add(block({0.3F, 0.06F, 0.03F}).move({side * (size.x / 2 + 0.2F), y * size.y, 0.225F}).paint(kTeal * 0.7F));
    }
  }
  add(block({size, 0.1F}).shade(warmth).move({0, 0, 0.14F}).glow(1.5F));
  add(block({0.045F, size.y, 0.04F}).move({0, 0, 0.205F}).paint(kDarkTimber));
  add(block({size.x, 0.045F, 0.036F}).move({0, 0.04F * size.y, 0.205F}).paint(kDarkTimber));
  add(block({size.x + 0.2F, 0.1F, 0.22F}).move({0, size.y / 2 + 0.04F, 0.155F}).paint(kCream));
  add(block({size.x + 0.26F, 0.09F, 0.3F}, 0.025F).move({0, -size.y / 2 - 0.04F, 0.19F}).paint(kCream));
}

void addDoor(Mesh& mesh, Random& random) {
  const auto add = [&](Solid solid) { solid.move({kDoorX, kFloor, kHalf.y + 0.17F}).bare().addTo(mesh); };
  for (const float x : {-0.33F, -0.11F, 0.11F, 0.33F}) {
    add(block({0.21F, 1.72F, 0.08F}).move({x, 0.86F, 0}).paint(varied(rgb(0xb23a30), random, 0.07F)));
  }
  for (const float side : {-1.0F, 1.0F}) {
    add(block({0.13F, 1.74F, 0.2F}).move({side * 0.5F, 0.87F, 0}).paint(kDarkTimber));
    add(block({0.42F, 0.06F, 0.02F}).move({-0.23F, 0.8F + side * 0.45F - 0.1F, 0.045F}).paint(kIron));
  }
  add(block({1.3F, 0.15F, 0.24F}).move({0, 1.79F, 0}).paint(kDarkTimber));
  add(geode(0).scale(vec3(0.045F)).move({0.32F, 0.8F, 0.07F}).paint(kGold).crease(kPi));
  const auto wreath = [&](Solid solid) { add(solid.move({0, 1.3F, 0.08F})); };
  for (int sprig = 0; sprig < 11; ++sprig) {
    wreath(lathe({{0, -0.09F, varied(rgb(0x3b7d4a), random, 0.2F)}, {0.062F, 0.03F}, {0, 0.12F}}, 4)
               .crease(kPi)
               .turnZ(-0.3F)
               .move({0.165F, 0, 0})
               .turnZ(2 * kPi * share(sprig, 11)));
  }
  for (const float turn : {-2.7F, -1.4F, 1.4F, 2.7F})
    wreath(lathe({{0, 0, kGold}, {0.045F, 0.1F}}, 4).scale({1, 1, 0.4F}).turnZ(turn).move({0, -0.16F, 0.06F}));
}

/// Wooden steps, swept down the middle, between two newel posts.
void addSteps(Mesh& mesh, Random& random) {
  const auto add = [&](Solid solid) { solid.move({kDoorX, kFloor, 3.28F}).addTo(mesh); };
  for (const float down : {1.0F, 2.0F, 3.0F}) {
    const vec3 at(random.around(0.03F), -0.17F * down, 0.27F * down - 0.13F);
    const Color wood = varied(kWeathered * 1.08F, random);
    add(block({1.5F, 0.07F, 0.32F}, 0.015F).move(at - vec3(0, 0.035F, 0)).paint(wood).bare());
    add(block({1.3F, 0.7F, 0.24F}).move(at - vec3(0, 0.41F, 0.01F)).paint(kDarkTimber).bare());
    for (const float side : {-1.0F, 1.0F}) {
      const float length = 0.1F + 0.05F * down + side * (0.07F - 0.06F * down) + random.around(0.03F);
      add(lathe({{1, -0.01F, wood}, {1, 0.002F}, {0, 0.03F}}, 8)
              .scale({length, 1, 0.085F})
              .move(at + vec3(side * (0.7F - length), 0, 0.04F)));
    }
  }
  for (const float side : {-1.0F, 1.0F}) {
    const vec3 top(side * 0.84F, 0.36F, 0.78F);
    add(stake({top.x, -1.1F, top.z}, top, 0.07F, kTimber));
    add(beam({side * 0.9F, 0.69F, -0.15F}, top - vec3(0, 0.14F, 0), vec2(0.08F)).paint(kWeathered));
  }
}

void addPorch(Mesh& mesh, Random& random) {
  addRoof(mesh, random, kPorchRoof);
  for (int plank = 0; plank < 4; ++plank) {
    const vec3 at(kDoorX + random.around(0.04F), kFloor - 0.05F, 2.2F + 0.31F * static_cast<float>(plank));
    block({2.1F, 0.1F, 0.295F}, 0.02F).move(at).paint(varied(kWeathered, random)).bare().addTo(mesh);
  }
  block({1.7F, 1.4F, 1.05F}).move({kDoorX, kFloor - 0.8F, 2.55F}).paint(kStone * 0.55F).bare().addTo(mesh);
  for (const float side : {-1.0F, 1.0F}) {
    for (const float z : {2.3F, 2.66F, 3.04F})
      cobble({0.25F, 0.55F, 0.27F}, 7, kStone, random).move({kDoorX + side * 0.82F, -0.1F, z}).bare().addTo(mesh);
  }
  for (const float side : {-1.0F, 1.0F}) {
    const float x = kDoorX + side * 0.9F;
    stake({x, kFloor - 0.1F, 3.13F}, {x, 2.42F, 3.13F}, 0.085F, kTimber).bare().addTo(mesh);
    beam({x, 1.88F, 3.13F}, {x - side * 0.42F, 2.32F, 3.13F}, vec2(0.08F)).paint(kDarkTimber).bare().addTo(mesh);
    beam({x, 2.4F, 2}, {x, 2.4F, 3.36F}, vec2(0.13F)).paint(kDarkTimber).bare().addTo(mesh);
    beam({x, 1.05F, 2}, {x, 1.05F, 3.13F}, vec2(0.09F)).paint(kWeathered).bare().addTo(mesh);
    for (const float z : {2.38F, 2.72F})
      beam({x, kFloor, z}, {x, 1.03F, z}, vec2(0.06F)).paint(kWeathered).bare().addTo(mesh);
  }
  beam({kDoorX - 0.95F, 2.34F, 3.13F}, {kDoorX + 0.95F, 2.34F, 3.13F}, vec2(0.12F)).paint(kTimber).bare().addTo(mesh);
  beam({kDoorX, 2.34F, 3.13F}, {kDoorX, 2.92F, 3.13F}, vec2(0.1F)).paint(kTimber).bare().addTo(mesh);
  addHangingLamp(mesh, {kDoorX + 0.72F, 1.85F, 2.3F}, 0.7F);
}

/// Courses of rough stones, two to a course, laid crosswise on the one below, round a core of dark mortar.
void addChimney(Mesh& mesh, Random& random) {
  constexpr vec2 kAt{2.62F, -0.75F};
  constexpr float kRise = 0.36F;
  constexpr int kLayers = 14;
  for (int layer = 0; layer < kLayers; ++layer) {
    const float y = kRise * (static_cast<float>(layer) - 0.5F);
    const vec2 size = glm::mix(vec2(1.0F, 1.4F), vec2(0.72F, 0.8F), glm::smoothstep(1.2F, 2.3F, y));
    const vec2 split = layer % 2 == 0 ? vec2(1, 0) : vec2(0, 1);
    const float joint = layer % 2 == 0 ? random.between(0.4F, 0.6F) : random.between(0.3F, 0.7F);
    for (const vec2 span : {vec2(0, joint), vec2(joint, 1)}) {
      const vec2 extent = size * (1.0F - split * (1 - span.y + span.x));
      block(atHeight(extent - 0.03F * split + random.between(0, 0.06F) * (1.0F - split), kRise - 0.025F))
          .roughen(random, vec3(0.02F))
          .paint(varied(glm::mix(kStone, kWeathered, random.between(0, 0.45F)), random, 0.2F))
          .shade([](vec3 p, Color color) { return color * (0.92F + 0.5F * p.y); })
          .move(atHeight(kAt + size * split * ((span.x + span.y - 1) / 2), y))
          .bare()
          .addTo(mesh);
    }
  }
  const float top = kRise * (kLayers - 1);
  lathe({{0.65F, -0.4F, kStone * 0.45F}, {0.65F, 1.25F}, {0.44F, 2.1F}, {0.44F, top}}, 4)
      .warp([](vec3 p) { return p * vec3(1, 1, p.y < 2 ? 1.4F : 1.1F); })
      .move(atHeight(kAt, 0))
      .bare()
      .addTo(mesh);
  pad({0.94F, 0.17F, 1.02F}, 0.04F, {2, 2}).move(atHeight(kAt, top + 0.06F)).paint(kStone * 0.85F).addTo(mesh);
  lathe({{0.2F, 0, rgb(0xb5613c)}, {0.16F, 0.42F}, {0.2F, 0.46F}, {0.19F, 0.54F, kIron}, {0.13F, 0.52F}, {0, 0.1F}}, 8)
      .move(atHeight(kAt, top + 0.1F))
      .bare()
      .addTo(mesh);
}

}  // namespace

void cabin(Mesh& mesh, Random& random) {
  addSteps(mesh, random);
  addPorch(mesh, random);
  addRoof(mesh, random, kMainRoof);
  addChimney(mesh, random);
  addDoor(mesh, random);
  addWindow(mesh, {1.15F, 1.5F, kHalf.y}, 0, {0.95F, 0.9F}, true);
  addWindow(mesh, {0.25F, 3.2F, kHalf.y}, 0, {0.55F, 0.55F}, false);
  addWindow(mesh, {0, 1.5F, -kHalf.y}, kPi, {0.95F, 0.9F}, true);
  addWindow(mesh, {-kHalf.x, 1.4F, 0}, -kPi / 2, {1.2F, 0.8F}, true);
  addWindow(mesh, {kHalf.x, 1.4F, 0.85F}, kPi / 2, {0.8F, 0.8F}, false);
  for (const float side : {-1.0F, 1.0F}) {
    addIcicles(mesh, random, kMainRoof, {side, side > 0 ? -0.05F : -1}, {side, 1}, side > 0 ? 9 : 16);
    addIcicles(mesh, random, kPorchRoof, {side, -0.6F}, {side, 1}, 5);
  }
  addWalls(mesh, random);
  addFoundation(mesh, random);
}

}  // namespace thaw::scene::kit
