// What ice bears, how it breaks, and how things move on it and among its floes.
#include "support/ice.hpp"

using namespace thaw;
using test::Rink;
using MarkKind = water::IceMark::Kind;

namespace {

constexpr std::string_view kWalkerOnIce = R"({"shape": "walker", "at": [0, 0], "mass": 80})";

bool isOnTopOfIce(const Rink& rink) { return rink.foot().y > Rink::kLevel - 0.02F; }

}  // namespace

TEST_CASE("The load that breaks ice is its strength times the square of its thickness", "[engine][ice]") {
  Rink rink(R"("ice.strength": 10)");
  const auto breakingLoad = [&](float thickness) {
    rink.engine->apply(scene::Set{{{"ice.thickness", thickness}}});
    float mass = 20;
    for (; mass < 1e4F && rink.ice().floes().empty(); mass *= 1.04F) {
      rink.engine->apply(scene::Put{0, scene::SharedSpec({.shape = "box", .size = vec3(0.5F), .mass = mass})});
      rink.run(0.05F);
    }
    rink.engine->apply(scene::Remove{0});
    return mass / 1.04F;
  };
  const float thin = breakingLoad(0.02F);
  const float thick = breakingLoad(0.12F);
  CHECK(thin == Approx(10 * 2 * 2).epsilon(0.05));
  CHECK(std::log(thick / thin) / std::log(6.0F) == Approx(2).margin(0.05));
}

TEST_CASE("A walker slides on thick ice and scratches it", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.1)", kWalkerOnIce);
  rink.engine->apply(scene::Steer{0, {2, 0}});
  rink.run(1.5F);
  rink.engine->apply(scene::Steer{0, {0, 0}});
  const float stoppedAt = rink.foot().x;
  rink.run(5);
  CHECK(rink.foot().y == Approx(Rink::kLevel + 0.0083F).margin(0.001));
  CHECK(rink.foot().x - stoppedAt > 0.8F);
  CHECK(rink.count(MarkKind::Scratch) > 4);
  CHECK(rink.count(MarkKind::Crack) == 0);
  CHECK(rink.ice().atRest());
}

TEST_CASE("A crate that is let go skids far over ice", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.1)",
            R"({"shape": "walker", "at": [-4.5, 0]}, {"shape": "crate", "scale": 0.6, "at": [-3, 0]})");
  rink.engine->apply(scene::Steer{0, {1.5F, 0}});
  rink.run(1.6F);
  rink.engine->apply(scene::Steer{0, {0, 1}});
  const vec3 from = rink.foot(1);
  rink.run(6);
  CHECK(glm::distance(rink.foot(1), from) > 1.5F);
  CHECK(rink.foot(1).y == Approx(Rink::kLevel + 0.0083F).margin(0.01));
  CHECK(std::ranges::any_of(
      rink.ice().marks(), [&](const water::IceMark& mark) { return glm::distance(mark.to, xz(rink.foot(1))) < 0.6F; }));
}

TEST_CASE("Near its limit ice cracks from underfoot, and holds", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.026)", kWalkerOnIce);
  rink.run(2);
  CHECK(isOnTopOfIce(rink));
  CHECK(rink.ice().floes().empty());
  REQUIRE(rink.count(MarkKind::Crack) > 8);
  CHECK(glm::length(rink.ice().marks()[0].from) < 0.05F);
}

TEST_CASE("A walker goes through thin ice with a splash, and climbs out", "[engine][ice]") {
  const float thickness = GENERATE(0.02F, 0.008F);
  CAPTURE(thickness);
  Rink rink(fmt::format(R"("ice.thickness": {})", thickness), kWalkerOnIce);
  rink.run(2);
  CHECK(rink.foot().y < -1);
  CHECK(rink.bursts > 0);
  CHECK(rink.ice().floes().size() > 6);
  CHECK_FALSE(rink.ice().fixedAt({0, 0}));

  // It crawls onto ice that nearly bears it, and breaks its way through any thinner.
  rink.engine->apply(scene::Steer{0, {1.5F, 0}});
  bool hasClimbed = false;
  for (int look = 0; look < 150 && rink.foot().x < 7.5F; ++look) {
    rink.run(0.1F);
    hasClimbed |= isOnTopOfIce(rink) && rink.foot().x < 3;
  }
  CHECK(hasClimbed == (thickness > 0.015F));
  CHECK(rink.foot().x >= 7.5F);
}

TEST_CASE("A dropped ball breaks thin ice, and bounces on thick", "[engine][ice]") {
  constexpr std::string_view kBall = R"({"shape": "sphere", "size": 0.5, "position": [0, 2.5, 0], "falls": true})";
  Rink thick(R"("ice.thickness": 0.1)", kBall);
  thick.run(3);
  CHECK(thick.ice().floes().empty());
  CHECK(thick.foot().y == Approx(Rink::kLevel + 0.0083F).margin(0.01));

  Rink thin(R"("ice.thickness": 0.025)", kBall);
  float steepest = 0;
  for (int look = 0; look < 30; ++look) {
    thin.run(0.05F);
    for (const water::Floe& floe : thin.ice().floes()) steepest = std::max(steepest, glm::length(floe.slope));
  }
  CHECK(steepest > 0.05F);
  thin.run(15);
  REQUIRE(thin.ice().floes().size() > 6);
  CHECK(thin.foot().y < Rink::kLevel - 0.1F);
  CHECK(thin.ice().atRest());
}

TEST_CASE("Floes float with 8.3% of their thickness out of the water, and freeze in again", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.2)");
  const double whole = rink.volumeOf("ice-thickness");
  rink.ice().breakUp({{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}, 1);
  rink.run(12);
  REQUIRE(rink.ice().floes().size() > 8);
  CHECK(rink.ice().atRest());
  for (const water::Floe& floe : rink.ice().floes()) {
    CHECK((floe.top - Rink::kLevel) / floe.thickness == Approx(0.083).margin(0.002));
    CHECK(rink.thicknessAt(floe.at) == Approx(0.2));
  }
  CHECK(rink.volumeOf("ice-thickness") == Approx(whole).epsilon(0.02));

  const vec2 middle = rink.ice().floes()[4].at;
  rink.weather(-10, 0.4F, 2);
  CHECK(rink.ice().floes().empty());
  CHECK(rink.thicknessAt(middle) == Approx(std::hypot(0.2, 0.027 * 2)).epsilon(0.02));
  CHECK(std::ranges::min(rink.map("ice-thickness", 3).values) > 0.03F);
}

TEST_CASE("Floes drift with the current, and jam without passing through each other", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.03)", "",
            R"("water": [{"centre": [0, 0], "size": [10, 10], "level": -0.1, "depth": 0.5}])");
  scene::SavedIce saved{.sheets = {0, 0, 0, 0}};
  for (int i = 0; i < 12; ++i) {
    const vec2 at = vec2(i % 4, i / 4) * 0.7F - vec2(2, 0.7F);
    saved.floes.push_back(
        {at.x, at.y, 0.1F * i, 0.03F, 1, at.x, at.y, -0.2F, -0.2F, 0.2F, -0.2F, 0.2F, 0.2F, -0.2F, 0.2F});
  }
  rink.engine->apply(saved);
  rink.engine->apply(scene::Springs{{{.at = {-3, 0}, .flow = 0.5F}, {.at = {2, 0}, .flow = -0.5F}}});
  rink.run(20);
  REQUIRE(rink.ice().floes().size() == 12);
  float meanX = 0;
  for (const water::Floe& floe : rink.ice().floes()) {
    meanX += floe.at.x / 12;
    for (const water::Floe& other : rink.ice().floes()) {
      for (const vec2 corner : floe.outlineInWorld())
        CHECK((&other == &floe || water::distanceTo(other.outlineInWorld(), corner) > -0.03F));
    }
  }
  CHECK(meanX > 0.8F);
}

TEST_CASE("Thick ice holds the boat, and its bow breaks thin ice", "[engine][ice]") {
  constexpr std::string_view kBoat = R"({"shape": "boat", "path": [[-2.5, 0], [2.5, 0]], "speed": 1.3})";
  Rink held(R"("ice.thickness": 0.1)", kBoat);
  held.run(3);
  CHECK(held.foot().x == Approx(-2.5).margin(0.1));
  CHECK(held.foot().y < Rink::kLevel - 0.03F);
  held.weather(20, 3);
  held.run(5);
  CHECK(held.foot().x == Approx(2.5).margin(0.1));

  Rink thin(R"("ice.thickness": 0.015)", kBoat);
  thin.run(5);
  CHECK(thin.foot().x == Approx(2.5).margin(0.1));
  CHECK(thin.ice().floes().size() > 15);
  CHECK_FALSE(thin.ice().fixedAt({0, 0}));
  CHECK(thin.ice().fixedAt({0, 3}));
}

TEST_CASE("What stands on ice goes in when it melts", "[engine][ice]") {
  Rink rink(R"("ice.thickness": 0.1, "snow.displacement": 0)",
            fmt::format(R"({}, {{"shape": "crate", "at": [2, 0]}})", kWalkerOnIce));
  rink.run(0.5F);
  REQUIRE(rink.foot(1).y > Rink::kLevel);
  rink.weather(10, 3, 3);
  rink.run(2);
  CHECK(rink.ice().empty());
  CHECK(rink.foot(0).y < -1);
  CHECK(rink.foot(1).y < Rink::kLevel - 0.1F);
}
