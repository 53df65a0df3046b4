#include "effects/water/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <random>

#include "effects/water/probes.hpp"
#include "effects/water/wind.hpp"
#include "support/catch.hpp"
#include "support/gpu.hpp"

using namespace thaw;

namespace {

constexpr float kStep = 1.0F / 60;

water::Params defaults() {
  params::Table table;
  return water::Params{table};
}

/// A square of deep water centred on the origin, with no shores until some are given.
struct Tank {
  water::Params params;
  water::Grid grid;
  gl::Device& device = test::device();
  water::Simulation simulation{device, grid, params};
  gl::Texture openness{"tank", ivec2(grid.resolution), gl::Format::R32F};
  std::vector<vec4> texels;

  explicit Tank(float side, const water::Params& given = defaults(), int resolution = 256)
      : params(given), grid{vec2(-side / 2), side, 100, resolution} {
    openness.fill(vec4(1));
  }

  /// Makes the water `depth` metres deep wherever x > 0.
  void addShelf(float depth) {
    const float tooFast =
        test::probe(fmt::format("#include \"effects/water/solver.glsl\"\n"
                                "vec4 probe(int i) {{ return vec4(shoaling({:f}, {:f})); }}",
                                depth, grid.depth))[0]
            .x;
    std::vector<vec4> values(static_cast<std::size_t>(grid.resolution) * grid.resolution);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = {1, 0, 0, pointOf(i).x > 0 ? tooFast : 1};
    openness = gl::Texture("tank", ivec2(grid.resolution), gl::Format::Rgba32F);
    openness.upload(values.data());
  }

  void step(const water::Touches& touches = {}, float seconds = kStep) {
    simulation.step(params, touches, openness, seconds);
  }
  void run(float seconds, float each = kStep) {
    for (long i = std::lround(seconds / each); i > 0; --i) step({}, each);
    texels = simulation.read();
  }
  void splash(vec2 at, float radius = 0.2F) { step({.splashes = {{at, radius, 1}}}); }
  /// Draws a hull 1 m long along the X axis.
  void tow(float from, float to, float speed, float each) {
    const int steps = static_cast<int>(std::lround((to - from) / speed / each));
    const auto at = [&](int i) { return vec2(to - speed * each * static_cast<float>(steps - i), 0); };
    for (int i = 0; i < steps; ++i) step({.hulls = {{at(i), at(i + 1), vec2(0.5F), kPi / 2, 0.1F}}}, each);
    texels = simulation.read();
  }

  [[nodiscard]] vec2 pointOf(std::size_t index) const {
    return grid.origin + (vec2(index % grid.resolution, index / grid.resolution) + 0.5F) * grid.texel();
  }
  [[nodiscard]] vec4 at(vec2 point) const {
    const vec2 place = (point - grid.origin) / grid.texel() - 0.5F;
    const std::size_t first = static_cast<std::size_t>(place.y) * grid.resolution + static_cast<std::size_t>(place.x);
    const auto row = [&](std::size_t i) { return glm::mix(texels[i], texels[i + 1], glm::fract(place.x)); };
    return glm::mix(row(first), row(first + grid.resolution), glm::fract(place.y));
  }
  [[nodiscard]] float highest(int channel = 0) const {
    float most = 0;
    for (const vec4& texel : texels)
      most = std::isfinite(texel[channel]) ? std::max(most, std::abs(texel[channel])) : 1e9F;
    return most;
  }
  /// Where the height changes sign along the X axis.
  [[nodiscard]] std::vector<float> crossings(float from, float to) const {
    constexpr float kStride = 0.005F;
    std::vector<float> found;
    for (int i = 0; static_cast<float>(i) * kStride < to - from; ++i) {
      const float x = from + static_cast<float>(i) * kStride;
      if ((at({x, 0}).x > 0) != (at({x + kStride, 0}).x > 0)) found.push_back(x);
    }
    return found;
  }
  template <class Where>
  [[nodiscard]] float energy(Where where) const {
    float sum = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) sum += where(pointOf(i)) ? texels[i].x * texels[i].x : 0;
    return sum;
  }
};

water::Params lasting() {
  water::Params params = defaults();
  params.damping = 0.05F;
  return params;
}

}  // namespace

TEST_CASE("The waves behind a hull are 2 pi U² / g long", "[water]") {
  const float speed = GENERATE(1.5F, 2.0F, 3.0F);
  const float expected = 2 * kPi * speed * speed / kGravity;
  Tank tank(16 * expected, lasting());
  tank.tow(-7 * expected, 7 * expected, speed, 0.125F);
  const std::vector<float> zeros = tank.crossings(2 * expected, 6 * expected);
  REQUIRE(zeros.size() >= 7);
  CHECK((zeros[6] - zeros[0]) / 3 == Approx(expected).epsilon(0.05));
}

TEST_CASE("A wake narrows with speed, within Kelvin's angle", "[water]") {
  const auto [froude, degrees] = GENERATE(std::pair(0.5F, 18.5F), std::pair(1.0F, 14.5F), std::pair(2.0F, 6.5F));
  Tank tank(51.2F, defaults(), 512);
  tank.tow(-16, 20, froude * std::sqrt(kGravity), 0.1F / froude);
  float best = 0;
  float bestAngle = 0;
  for (int tenths = 0; tenths < 450; tenths += 2) {
    const float angle = static_cast<float>(tenths) / 10;
    const vec2 ray(-std::cos(glm::radians(angle)), std::sin(glm::radians(angle)));
    float sum = 0;
    for (int i = 100; i < 400; ++i)
      sum += std::pow(tank.at(vec2(20, 0) + ray * (0.05F * static_cast<float>(i))).x, 2.0F);
    if (sum > best) std::tie(best, bestAngle) = std::pair(sum, angle);
  }
  CHECK(bestAngle == Approx(degrees).margin(3));
  CHECK(bestAngle < 19.47F);
}

TEST_CASE("A splash spreads as round rings, the long waves in front", "[water]") {
  const int resolution = GENERATE(256, 512, 1024);
  Tank tank(25.6F, defaults(), resolution);
  tank.splash({0, 0}, 0.2F);
  constexpr float kSeconds = 6;
  tank.run(kSeconds, 1);
  // Cauchy and Poisson: the phase at radius r is g t² / 4 r, so each change of sign takes pi from it.
  const std::vector<float> zeros = tank.crossings(2.8F, 5);
  REQUIRE(zeros.size() >= 3);
  for (std::size_t i = 1; i < zeros.size(); ++i) {
    CHECK(kGravity * kSeconds * kSeconds / 4 * (1 / zeros[i - 1] - 1 / zeros[i]) == Approx(kPi).epsilon(0.08));
  }
  for (const float radius : {3.0F, 3.7F, 4.4F}) {
    CHECK(tank.at(headingVector(0.7F) * radius).x == Approx(tank.at({radius, 0}).x).margin(0.08 * tank.highest()));
  }
}

TEST_CASE("Waves keep their frequency in the shallows, so they shorten and turn by Snell's law", "[water][flow]") {
  constexpr float kDeepLength = 1;
  constexpr float kDepth = 0.08F;
  constexpr float kIncidence = 0.6F;
  const float frequency = std::sqrt(2 * kPi * kGravity / kDeepLength);
  float shallow = 2 * kPi / kDeepLength;  // The root of ω² = g k tanh(k d).
  for (int i = 0; i < 50; ++i)
    shallow = std::sqrt(shallow * frequency * frequency / kGravity / std::tanh(shallow * kDepth));

  // A row of paddles makes a beam of plane waves, which meets the shelf at the origin.
  water::Params params = defaults();
  params.damping = 0.3F;
  Tank tank(16, params);
  tank.addShelf(kDepth);
  const vec2 ahead{std::cos(kIncidence), std::sin(kIncidence)};
  for (int step = 0; step < 270; ++step) {
    water::Touches touches;
    for (int paddle = -12; paddle <= 12; ++paddle) {
      const vec2 at = -2.5F * ahead + vec2(-ahead.y, ahead.x) * (0.25F * static_cast<float>(paddle));
      touches.splashes.push_back({at, 0.2F, 0.02F * std::sin(frequency * static_cast<float>(step) / 30)});
    }
    tank.step(touches, 1.0F / 30);
  }
  tank.run(0);

  // The wave vector is the one that matches the heights best, in a window round a point.
  const auto waveAt = [&](vec2 middle) {
    std::vector<vec3> samples;
    for (int i = 0; i < 11 * 11; ++i) {
      const vec2 offset = 0.17F * vec2(i % 11 - 5, i / 11 - 5);
      samples.emplace_back(offset, tank.at(middle + offset).x * std::exp(-2 * glm::dot(offset, offset)));
    }
    std::pair<float, vec2> best{};
    for (int i = 0; i < 50 * 25; ++i) {
      const vec2 wave = vec2(3, 2) + 0.15F * vec2(i % 50, i / 50);
      std::complex<float> sum;
      for (const vec3& sample : samples) sum += sample.z * std::polar(1.0F, wave.x * sample.x + wave.y * sample.y);
      if (std::abs(sum) > best.first) best = {std::abs(sum), wave};
    }
    return best.second;
  };
  const vec2 before = waveAt(-1.2F * ahead);
  const vec2 after = waveAt({1.1F, 0.45F});
  CHECK(glm::length(before) == Approx(2 * kPi / kDeepLength).epsilon(0.05));
  CHECK(glm::length(after) == Approx(shallow).epsilon(0.05));
  CHECK(after.y / glm::length(after) == Approx(std::sin(kIncidence) * 2 * kPi / kDeepLength / shallow).epsilon(0.1));
}

TEST_CASE("A drag throws up steep ripples at once and little foam, however fast it is", "[water]") {
  const int steps = GENERATE(1, 10, 120);
  Tank tank(19.2F);
  const auto at = [&](int step) { return vec2(6.0F * static_cast<float>(step) / static_cast<float>(steps) - 3, 0); };
  for (int i = 0; i < steps; ++i) tank.step({.stirs = {{at(i), at(i + 1), 0.25F, 1}}});
  tank.run(0);
  CHECK(tank.highest(3) > 0.3F);
  CHECK(tank.highest(1) < 0.6F);
}

TEST_CASE("The radius widens what a splash draws", "[water]") {
  water::Params params = defaults();
  params.radius = GENERATE(1.0F, 2.0F);
  Tank tank(12.8F, params);
  tank.splash({0, 0}, 0.4F);
  tank.run(0);
  CHECK(tank.crossings(0, 1).at(0) == Approx(0.4F * params.radius).epsilon(0.05));
}

TEST_CASE("A wall sends waves back", "[water]") {
  const auto energies = [](bool wall) {
    Tank tank(25.6F, lasting());
    const std::vector<float> land(256UL * 8, wall ? 0.0F : 1.0F);
    tank.openness.upload({{143, 0}, {8, 256}}, land.data());  // From x = 1.5 to 2.3.
    tank.splash({0, 0}, 0.3F);
    tank.run(6);
    return vec2(tank.energy([](vec2 p) { return p.x < 1.5F; }), tank.energy([](vec2 p) { return p.x >= 1.5F; }));
  };
  const vec2 open = energies(false);
  const vec2 walled = energies(true);
  REQUIRE(open.y > 0.4F * open.x);
  CHECK(walled.y < 0.05F * open.y);
  CHECK(walled.x - open.x > 0.7F * open.y);
}

TEST_CASE("Long steps give the wake and foam of short ones", "[water]") {
  Tank fine(25.6F);
  Tank coarse(25.6F);
  fine.tow(-3, 3, 2, kStep);
  coarse.tow(-3, 3, 2, 0.125F);
  const auto behind = [](vec2 p) { return p.x < 2; };
  CHECK(coarse.energy(behind) == Approx(fine.energy(behind)).epsilon(0.2));
  for (const float x : {0.0F, 0.1F, 1.0F, 1.15F}) {
    REQUIRE(fine.at({x, 0}).y > 0.1F);
    CHECK(coarse.at({x, 0}).y == Approx(fine.at({x, 0}).y).margin(0.08));
  }
}

TEST_CASE("Skipping dry land, or taking one pass a step, leaves the same waves", "[water]") {
  const auto waves = [](vec2 wetFrom, vec2 wetTo, bool onePass) {
    Tank tank(25.6F);
    tank.openness.fill(vec4(0));
    const std::vector<float> pond(96UL * 64, 1.0F);
    tank.openness.upload({{64, 96}, {96, 64}}, pond.data());
    water::Simulation simulation(tank.device, {tank.grid.origin, 25.6F, 100, 256, wetFrom, wetTo}, tank.params);
    // Both ways then put the splash in after two steps, and run for 200 more.
    const water::Touches splash{.splashes = {{{0, 2}, 0.3F, 1}}};
    for (int i = onePass ? 0 : 1; i < 202; ++i) {
      simulation.step(tank.params, i == (onePass ? 0 : 1) ? splash : water::Touches{}, tank.openness, kStep, onePass);
    }
    return simulation.read();
  };
  const std::vector<vec4> whole = waves(vec2(0), vec2(1), false);
  const auto error = [&](const std::vector<vec4>& other) {
    vec2 sums(0);
    for (std::size_t i = 0; i < whole.size(); ++i)
      sums += glm::pow(glm::abs(vec2(whole[i].x - other[i].x, whole[i].x)), vec2(2));
    return std::sqrt(sums.x / sums.y);
  };
  CHECK(error(waves(vec2(64, 96) / 256.0F, vec2(160) / 256.0F, false)) < 0.002F);
  CHECK(error(waves(vec2(0), vec2(1), true)) < 0.1F);
}

TEST_CASE("Water goes calm round a resting hull, and then costs nothing", "[water]") {
  water::Params params = defaults();
  params.solver = GENERATE(water::Solver::Waves, water::Solver::Blur);
  params.damping = 1.5F;
  Tank tank(25.6F, params);
  tank.tow(-1, 0, 2, kStep);
  const water::Touches resting{.hulls = {{{0, 0}, {0, 0}, vec2(0.5F), kPi / 2, 0.1F}}};
  REQUIRE(tank.highest() > 0.01F);
  for (int i = 0; i < 80 && !tank.simulation.calm(); ++i) {
    tank.texels = tank.simulation.read();
    tank.step(resting, 0.125F);
  }
  CHECK(tank.highest() < 5e-4F);  // Nothing that could be seen was wiped away.
  CHECK(tank.highest(1) < 0.05F);
  const std::size_t draws = tank.device.profiler().draws();
  tank.step(resting);
  CHECK(tank.device.profiler().draws() == draws);
}

TEST_CASE("Trail foam lasts its own lifetime in either storage", "[water]") {
  water::Params params = defaults();
  params.storage = GENERATE(water::Storage::Half, water::Storage::Byte);
  params.foamSeconds = 8;
  params.trailFoam = 3;
  params.damping = 3;
  Tank tank(12.8F, params);
  tank.splash({0, 0}, 0.5F);
  tank.run(1);
  CHECK(tank.at({0, 0}).y == Approx(0.875).margin(0.01));
  tank.run(3, 0.125F);
  CHECK(tank.at({0, 0}).y == Approx(0.5).margin(0.01));
  CHECK(tank.highest() < 1e-3F);
}

TEST_CASE("The blur solver fades by the clock, and makes no rings", "[water]") {
  water::Params params = defaults();
  params.solver = water::Solver::Blur;
  params.fade = 0.98F;
  const float each = GENERATE(1.0F / 30, 1.0F / 144);
  Tank tank(25.6F, params);
  const auto volume = [&] {
    float sum = 0;
    for (const vec4& texel : tank.texels) sum += texel.x;
    return sum;
  };
  tank.splash({0, 0}, 0.5F);
  tank.run(0);
  const float first = volume();
  const float firstPeak = tank.highest();
  tank.run(1, each);
  CHECK(volume() / first == Approx(std::pow(0.98, 60)).epsilon(0.02));
  CHECK(tank.highest() / firstPeak < 0.5F * volume() / first);
  CHECK(tank.crossings(0, 3).empty());
}

TEST_CASE("Ten minutes of rough use stay bounded", "[water]") {
  water::Params params = defaults();
  params.damping = 0.02F;
  params.waveHeight = 0.3F;
  Tank tank(25.6F, params);
  std::mt19937 random(7);
  const auto between = [&](float low, float high) { return std::uniform_real_distribution<float>(low, high)(random); };
  // The solver is exact at any step, so long ones stand in for the 36,000 of real play.
  for (int i = 0; i < 600; ++i) {
    const vec2 at(between(-14, 14), between(-14, 14));
    const water::Hull floater{{0, 0}, {0, 0}, {between(0, 1), between(0, 2)}, between(0, 7), between(0, 1)};
    tank.step({.hulls = {floater}, .splashes = {{at, between(0, 1), between(-2, 2)}}}, 1);
  }
  tank.run(0);
  CHECK(tank.highest() > 0.01F);
  CHECK(tank.highest() < 2);
  CHECK(tank.highest(1) <= 1);
}

TEST_CASE("Probes answer a fixed number of steps later", "[water]") {
  Tank tank(12.8F);
  tank.splash({0, 0}, 0.8F);
  tank.run(0.5F, 0.125F);
  gl::Buffer wind("no wind");
  const gl::Inputs waves = tank.simulation.inputs() + gl::Inputs{{"WaterWind", wind.uploadBlock(water::Wind())}};
  water::Probes probes(tank.device);
  const vec2 point(0.5F, -0.3F);
  CHECK(probes.measure({{42, point, 0.1F}}, waves).empty());
  for (std::size_t i = 1; i < water::Probes::kLatency; ++i) CHECK(probes.measure({}, waves).empty());
  const std::vector<water::ProbeAnswer> samples = probes.measure({}, waves);
  REQUIRE(samples.size() == 1);
  const vec4 expected = tank.at(point);
  CHECK(samples[0].id == 42);
  CHECK(samples[0].height == Approx(expected.x).margin(0.03 * tank.highest()));
  CHECK(samples[0].slope.x == Approx(expected.z).epsilon(0.1));
  CHECK(samples[0].slope.y == Approx(expected.w).epsilon(0.1));
}

TEST_CASE("Water reflects as Fresnel says, with Snell's window from below", "[water]") {
  const std::vector<vec4> values = test::probe(R"(
#include "effects/water/material/fresnel.glsl"
    vec4 probe(int i) {
      float cosine = cos(radians(float(i) / 10.0));
      return vec4(fresnelReflectance(cosine, kWaterIndex), fresnelReflectance(cosine, 1.0 / kWaterIndex), 0, 0);
    })",
                                               900);
  CHECK(values[0].x == Approx(0.0204).epsilon(0.005));
  CHECK(values[600].x == Approx(0.0597).epsilon(0.005));
  CHECK(values[800].x == Approx(0.348).epsilon(0.005));
  const auto total = std::ranges::find_if(values, [](const vec4& value) { return value.y >= 0.9999F; });
  CHECK(static_cast<double>(total - values.begin()) / 10 == Approx(48.6).margin(0.11));
}
