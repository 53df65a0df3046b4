#include "world/props/shapes.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "support/catch.hpp"
#include "world/motion/gait.hpp"

using namespace thaw;
using namespace thaw::scene;

namespace {

constexpr float kStep = 1.0F / 60;

bool isUnit(vec3 v) { return std::abs(glm::length(v) - 1) < 1e-3F; }

float volumeOf(const Mesh& mesh) {
  float sum = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t n) { return mesh.vertices[mesh.indices[i + n]].position; };
    sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
  }
  return sum;
}

/// Whether every edge is crossed as often one way as the other, as in closed and consistently wound surfaces.
bool isClosed(const Mesh& mesh) {
  std::uint32_t balance = 0;
  const auto key = [&](std::size_t corner) {
    const glm::uvec3 bits = glm::floatBitsToUint(mesh.vertices[mesh.indices[corner]].position);
    return hashBits(bits.x + hashBits(bits.y + hashBits(bits.z)));
  };
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const std::uint32_t from = key(i);
    const std::uint32_t to = key(i % 3 == 2 ? i - 2 : i + 1);
    balance += hashBits(from + 3 * to) - hashBits(to + 3 * from);
  }
  return balance == 0;
}

bool isSame(const Mesh& a, const Mesh& b) {
  return a.indices == b.indices && std::ranges::equal(a.vertices, b.vertices, [](const auto& u, const auto& v) {
           return u.position == v.position && u.normal == v.normal && u.color == v.color;
         });
}

/// A walker on a floor, moved and drawn as the scene does it.
struct Walk {
  Gait::Floor floor = [](vec2) { return 0.0F; };
  Gait::Body body{vec2(0), 0, vec2(0), 1};
  Gait gait;
  std::vector<Footfall> footfalls;
  Mesh mesh = findShape("walker").build(0);

  void step(float speed, float turnRate = 0) {
    body.heading += turnRate * kStep;
    body.velocity = headingVector(body.heading) * speed;
    body.at += body.velocity * kStep;
    gait.step(kStep, body, floor, footfalls);
  }

  void go(float seconds, float speed) {
    for (int i = 0; i < static_cast<int>(seconds / kStep); ++i) step(speed);
  }

  [[nodiscard]] mat4 transform() const {
    const vec2 ahead = headingVector(body.heading) * body.scale;
    return {vec4(ahead.y, 0, -ahead.x, 0), vec4(0, body.scale, 0, 0), vec4(ahead.x, 0, ahead.y, 0),
            vec4(atHeight(body.at, floor(body.at)), 1)};
  }

  /// The vertices under one boot.
  [[nodiscard]] std::vector<std::size_t> sole(Footfall::Kind foot) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      const Vertex& vertex = mesh.vertices[i];
      if (vertex.position.y == 0 && vertex.normal.y < -0.9F &&
          (vertex.position.x > 0) == (foot == Footfall::Kind::Left))
        found.push_back(i);
    }
    return found;
  }

  [[nodiscard]] std::vector<vec3> skinned(const std::vector<std::size_t>& vertices) const {
    const mat4 toWorld = transform();
    const std::vector<mat4> joints = gait.joints(toWorld);
    std::vector<vec3> points;
    for (const std::size_t vertex : vertices) {
      vec3 sum(0);
      for (int i = 0; i < 4; ++i) {
        const SkinWeights& skin = mesh.skin[vertex];
        sum += skin.weights[i] * transformPoint(joints.at(skin.joints[i]), mesh.vertices[vertex].position);
      }
      points.push_back(transformPoint(toWorld, sum));
    }
    return points;
  }

  [[nodiscard]] std::vector<Footfall> landings() const {
    std::vector<Footfall> found = footfalls;
    std::erase_if(found, [](const Footfall& footfall) { return footfall.kind == Footfall::Kind::Toe; });
    return found;
  }
};

}  // namespace

TEST_CASE("Every shape is a sound, closed mesh within its budget", "[shapes]") {
  const std::map<std::string_view, std::size_t> budgets{{"pine", 1400},     {"far-pine", 45}, {"snowman", 3700},
                                                        {"snowball", 5200}, {"cabin", 7000},  {"walker", 2700}};
  for (const Shape& shape : shapes()) {
    for (const std::uint32_t seed : {0U, 1U, 7U, 1234U, 0xffffffffU}) {
      CAPTURE(shape.name, seed);
      const Mesh mesh = shape.build(seed);
      REQUIRE(mesh.indices.size() % 3 == 0);
      REQUIRE(std::ranges::max(mesh.indices) < mesh.vertices.size());
      CHECK(mesh.indices.size() / 3 < (budgets.contains(shape.name) ? budgets.at(shape.name) : 2500));
      CHECK(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
        return glm::length(vertex.position) < 8 && isUnit(vertex.normal) && isUnit(vertex.weldedNormal);
      }));
      CHECK(volumeOf(mesh) > 0);
      CHECK(isClosed(mesh) == !shape.name.ends_with("pine"));  // Their skirts are open underneath.
      CHECK(mesh.skin.size() == (shape.motion == Shape::Motion::Walks ? mesh.vertices.size() : 0));
      if (shape.rooted) {
        CHECK(mesh.bounds.min.y < -0.05F);
      } else {
        CHECK(mesh.bounds.min.y == Approx(0).margin(1e-3));
      }
      if (seed == 7) CHECK(isSame(mesh, shape.build(seed)));
    }
  }
}

TEST_CASE("The primitives are white, 1 m long and of their textbook volume", "[shapes]") {
  const std::map<std::string_view, float> volumes{
      {"box", 1},         {"sphere", kPi / 6},       {"cylinder", kPi / 4},
      {"cone", kPi / 12}, {"capsule", kPi * 5 / 96}, {"torus", 2 * kPi * kPi * 0.35F * 0.15F * 0.15F}};
  for (const auto& [name, volume] : volumes) {
    INFO(name);
    const Mesh mesh = findShape(name).build(0);
    const vec3 size = mesh.bounds.size();
    CHECK(std::max({size.x, size.y, size.z}) == Approx(1));
    CHECK(volumeOf(mesh) == Approx(volume).epsilon(0.03));
    CHECK(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) { return vertex.color == Vertex().color; }));
  }
}

TEST_CASE("Seeds vary the trees and stones", "[shapes]") {
  for (const char* name : {"pine", "far-pine", "bare-tree", "boulder"}) {
    CHECK(glm::distance(findShape(name).build(1).bounds.size(), findShape(name).build(2).bounds.size()) > 0.02F);
  }
}

TEST_CASE("An unknown shape is refused, with the nearest name", "[shapes]") {
  CHECK(test::mentions(test::messageOf<BadInput>([] { findShape("cabbin"); }), "\"cabin\""));
}

TEST_CASE("A planted sole neither slides nor leaves the floor", "[gait]") {
  const float speed = GENERATE(0.3F, 1.4F, 2.4F, 6.0F);
  const vec2 slope = GENERATE(vec2(0), vec2(0.25F, -0.35F));
  const auto foot = GENERATE(Footfall::Kind::Left, Footfall::Kind::Right);
  CAPTURE(speed, slope.x, foot);
  Walk walk;
  walk.floor = [&](vec2 p) { return 2 + glm::dot(slope, p); };
  const std::vector<std::size_t> sole = walk.sole(foot);
  const auto clearance = [&](vec3 p) { return p.y - walk.floor(xz(p)); };

  std::vector<vec3> before;
  vec3 print(0);
  int stepsPlanted = 0;
  float slide = 0;
  float gap = 0;
  for (int i = 0; i < 300; ++i) {
    walk.footfalls.clear();
    walk.step(i < 240 ? speed : 0, i > 90 && i < 200 ? 1.5F : 0);
    const std::vector<vec3> now = walk.skinned(sole);
    if (!before.empty()) {
      ++stepsPlanted;
      float lowest = 1;
      float stillest = 1;
      for (std::size_t n = 0; n < now.size(); ++n) {
        const float moved = glm::distance(now[n], before[n]);
        lowest = std::min(lowest, clearance(now[n]));
        stillest = std::min(stillest, moved);
        if (clearance(now[n]) < 1e-5F && clearance(before[n]) < 1e-5F) slide = std::max(slide, moved);
      }
      slide = std::max(slide, stillest);
      gap = std::max(gap, std::abs(lowest));
      before = now;
    }
    for (const Footfall& footfall : walk.footfalls) {
      if (footfall.kind == Footfall::Kind::Toe && footfall.at == print) before.clear();
      if (footfall.kind != foot) continue;
      before = now;
      print = footfall.at;
    }
  }
  CHECK(stepsPlanted > 60);
  CHECK(slide < 1e-4F);
  CHECK(gap < 1e-3F);
}

TEST_CASE("A walk leaves even, alternating prints that scale with the figure", "[gait]") {
  const float scale = GENERATE(1.0F, 2.5F);
  Walk walk;
  walk.body.scale = scale;
  walk.go(2, 1.4F * scale);
  walk.footfalls.clear();
  walk.go(8, 1.4F * scale);
  const std::vector<Footfall> prints = walk.landings();
  REQUIRE(prints.size() >= 20);
  CHECK(walk.footfalls.size() == Approx(2 * prints.size()).margin(1));
  for (std::size_t i = 1; i < prints.size(); ++i) {
    const float side = prints[i].kind == Footfall::Kind::Left ? 1 : -1;
    CHECK(prints[i].kind != prints[i - 1].kind);
    CHECK(prints[i].at.x / scale == Approx(0.13 * side));
    CHECK((prints[i].at.z - prints[i - 1].at.z) / scale == Approx(0.55).margin(0.03));
    CHECK(prints[i].heading * side == Approx(0.1).margin(0.05));
    CHECK(prints[i].running == 0);
  }
}

TEST_CASE("A runner who stops settles into a stand and makes no more prints", "[gait]") {
  Walk walk;
  walk.go(1, 0);
  CHECK(walk.footfalls.empty());
  walk.go(2, 5);
  CHECK(walk.footfalls.back().running == 1);
  walk.go(2, 0);
  walk.footfalls.clear();
  walk.go(3, 0);
  CHECK(walk.footfalls.empty());
  for (const vec3 ankle : walk.gait.feet()) {
    CHECK(glm::distance(xz(ankle), walk.body.at) < 0.2F);
    CHECK(ankle.y == Approx(0.13).margin(0.01));
  }
}

TEST_CASE("Any steering keeps the feet alternating and under the body", "[gait]") {
  const std::uint32_t seed = GENERATE(1U, 2U, 3U, 4U);
  CAPTURE(seed);
  Random random(seed);
  Walk walk;
  int surveys = 0;
  walk.floor = [&](vec2 p) { return ++surveys, noise(p * 0.2F, seed); };
  float speed = 0;
  float turnRate = 0;
  float furthest = 0;
  bool finite = true;
  constexpr int kSteps = 3000;
  for (int i = 0; i < kSteps; ++i) {
    if (random.between(0, 1) < 0.03F) speed = std::max(random.between(-2, 6), 0.0F);
    if (random.between(0, 1) < 0.03F) turnRate = random.around(6);
    if (random.between(0, 1) < 0.005F) walk.body.heading += kPi;
    walk.step(speed, turnRate);
    for (const vec3 ankle : walk.gait.feet()) furthest = std::max(furthest, glm::distance(xz(ankle), walk.body.at));
    for (const mat4& joint : walk.gait.joints(walk.transform()))
      finite &= std::isfinite(glm::determinant(joint) + joint[3].x);
  }
  CHECK(finite);
  CHECK(furthest < 1.2F);
  CHECK(surveys < 4 * kSteps);
  const std::vector<Footfall> prints = walk.landings();
  CHECK(prints.size() > 100);
  CHECK(std::ranges::adjacent_find(prints, {}, &Footfall::kind) == prints.end());
}
