#include "engine/auto_quality.hpp"

#include <algorithm>
#include <functional>

#include "base/noise.hpp"
#include "support/catch.hpp"

using namespace thaw;
using engine::AutoQuality;
using render::Detail;
using render::Quality;

namespace {

constexpr double kTarget = 1.0 / 30;

/// A made-up computer. Its times do not follow the model that AutoQuality has of them.
struct Computer {
  double fullLoad;  ///< The time at full detail, over the target.
  double shareOfPixels = 0.65;
  double ofLow = 0.65;
  float noise = 0.05F;
  double fixedLoad = 0;

  [[nodiscard]] double loadAt(Detail detail) const {
    const double ofQuality = detail.quality == Quality::High ? 1 : detail.quality == Quality::Medium ? 0.9 : ofLow;
    return fixedLoad + fullLoad * ofQuality * (1 - shareOfPixels + shareOfPixels * detail.scale * detail.scale);
  }
};

struct Played {
  std::vector<double> loads;  ///< Sorted.
  int changes = 0;

  [[nodiscard]] double percentile(std::size_t percent) const { return loads[loads.size() * percent / 100]; }
};

struct Player {
  AutoQuality choice;
  Random random;

  explicit Player(std::uint32_t seed, Detail first = {}) : choice(first), random(seed) { choice.setTarget(kTarget); }

  /// `factor` scales the load, by the time since the call.
  Played play(const Computer& computer, double seconds, const std::function<double(double)>& factor = {}) {
    Played played;
    for (double time = 0; time < seconds;) {
      const Detail detail = choice.detail();
      const double load = computer.loadAt(detail) * (1 + random.around(computer.noise)) * (factor ? factor(time) : 1);
      choice.noteFrame({load * kTarget, computer.fixedLoad * kTarget});
      played.loads.push_back(load);
      played.changes += choice.detail() != detail ? 1 : 0;
      time += std::max(load, 1.0) * kTarget;
    }
    std::ranges::sort(played.loads);
    return played;
  }
};

}  // namespace

TEST_CASE("Auto quality settles within the target on any computer, wastes little of it, and then stays", "[auto]") {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Computer computer{0, random.between(0.45F, 0.9F), random.between(0.55F, 0.75F), random.between(0, 0.2F)};
    // From a computer that is twice too fast, to one that only just manages the least detail.
    computer.fullLoad = 1;
    computer.fullLoad = random.between(0.5F, static_cast<float>(0.85 / computer.loadAt({Quality::Low, 0.2F})));
    Player player(seed, seed % 2 == 0 ? Detail{} : Detail{Quality::Low, 0.5F});
    CAPTURE(seed, computer.fullLoad, computer.noise);
    player.play(computer, 8);
    const Played settled = player.play(computer, 120);
    CHECK(settled.percentile(50) <= 1);
    CHECK(settled.percentile(95) <= 1.3);
    CHECK((settled.percentile(50) > 0.6 || player.choice.detail() == Detail{}));
    CHECK(settled.changes <= 4);
  }
}

TEST_CASE("Auto quality gives up on a step that looks cheap and is not", "[auto]") {
  // Here the first rung above low quality takes more than twice as long.
  const Computer cliff{.fullLoad = 2.6, .ofLow = 0.3};
  Player player(1);
  player.play(cliff, 20);
  const Played played = player.play(cliff, 600);
  CHECK(played.changes <= 8);
  CHECK(played.percentile(99) <= 1);
  CHECK(player.choice.detail() == Detail{Quality::Low, 0.6F});

  // It climbs at once when the scene really is lighter.
  player.play({.fullLoad = 0.6, .ofLow = 0.3}, 4);
  CHECK(player.choice.detail() == Detail{});
}

TEST_CASE("Auto quality ignores stalls, and recovers from heavy spells", "[auto]") {
  const Computer computer{0.7};
  Player player(2);
  const auto stalls = [&](double) { return player.random.between(0, 1) < 0.05F ? 8 : 1; };
  CHECK(player.play(computer, 60, stalls).changes == 0);

  const auto heavy = [](double) { return 3; };
  for (int spell = 0; spell < 3; ++spell) {
    player.play(computer, 1.5, heavy);
    CHECK(player.play(computer, 5, heavy).percentile(95) <= 1);
    player.play(computer, 4);
    CHECK(player.choice.detail() == Detail{});
    player.play(computer, 2);
  }
}

TEST_CASE("Auto quality does not pump with a load that comes and goes", "[auto]") {
  const double period = GENERATE(1.0, 4.0, 12.0);
  const auto swaying = [&](double time) { return 1 + 0.2 * std::sin(2 * kPi * time / period); };
  const Computer computer{1.6};
  Player player(3);
  player.play(computer, 30, swaying);
  const Played played = player.play(computer, 120, swaying);
  CAPTURE(period);
  CHECK(played.changes <= 6);
  CHECK(played.percentile(50) <= 1);
  CHECK(played.percentile(95) <= 1.3);
}

TEST_CASE("Auto quality keeps the detail where the steps take the time", "[auto]") {
  Player player(4);
  CHECK(player.play({.fullLoad = 0.3, .fixedLoad = 2}, 30).changes == 0);
}

TEST_CASE("Auto quality gives a still view full detail, and goes back to what it had", "[auto]") {
  const Computer computer{2.4};
  Player player(5);
  player.play(computer, 10);
  const Detail moving = player.choice.detail();
  REQUIRE(moving.scale < 1);
  player.choice.noteView(false, 0.1);
  CHECK(player.choice.detail() == moving);
  player.choice.noteView(false, 0.3);
  CHECK(player.choice.detail() == Detail{});
  player.play(computer, 5);
  player.choice.noteView(true, kTarget);
  CHECK(player.choice.detail() == moving);
  CHECK(player.play(computer, 5).changes == 0);
}
