#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "app/bench/tutorial_field.hpp"
#include "base/noise.hpp"
#include "engine/engine.hpp"
#include "engine/snow_contacts.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

constexpr auto kStep = static_cast<float>(engine::Engine::kStepSeconds);
constexpr float kDecaySeconds = 60;
constexpr float kFieldMetres = 48;
constexpr Stopwatch kBaselineWatch{.seconds = 1, .fewestRuns = 3, .mostRuns = 100, .warmUps = 1};

scene::Description flatSnow() {
  scene::Description flat = scene::loadScene("flat", engine::parameters());
  flat.params["snow.decay_seconds"] = kDecaySeconds;
  return flat;
}

/// Brushes of radius 0.3 m that go round circles all over the field at 3 m/s.
class Orbits {
 public:
  explicit Orbits(int count) {
    Random random(7);
    for (int i = 0; i < count; ++i)
      circles_.emplace_back(random.around(14), random.around(14), random.between(3, 9), random.around(kPi));
  }

  std::vector<snow::Line> step() {
    std::vector<snow::Line> lines;
    for (vec4& circle : circles_) {
      const vec2 from = vec2(circle) + headingVector(circle.w) * circle.z;
      circle.w += 3 * kStep / circle.z;
      lines.push_back({from, vec2(circle) + headingVector(circle.w) * circle.z, 0.3F, 1});
    }
    return lines;
  }

 private:
  std::vector<vec4> circles_;  ///< Centre, radius and angle.
};

double timeTutorial(gl::Device& device, int texels, int brushes, const snow::FieldParams& params) {
  TutorialField tutorial(device, texels, kFieldMetres, params);
  Orbits orbits(brushes);
  return kBaselineWatch.time(device, [&] { tutorial.update(orbits.step(), kStep); }).medianMs;
}

BenchResult timeBrushes(gl::Device& device, int texels, int brushes) {
  scene::Description flat = flatSnow();
  flat.params["snow.field_size"] = kFieldMetres;
  flat.params["snow.texel_size"] = kFieldMetres / static_cast<float>(texels);
  engine::Engine engine(device, flat);
  snow::Field& field = engine.snowField();
  Orbits orbits(brushes);
  BenchResult result = Stopwatch{.seconds = 4}.time(device, [&] {
    field.decay(kStep);
    for (const snow::Line& line : orbits.step()) field.add(line);
    field.flush();
  });
  result.baselineMs = timeTutorial(device, texels, brushes, field.params());
  return result;
}

/// Walkers on loops all over the field.
void addWalkers(scene::Description& scene, int count) {
  Random random(3);
  for (int i = 0; i < count; ++i) {
    const auto place = [&] { return vec2(random.around(95), random.around(95)); };
    scene.objects.push_back(
        {.shape = "walker", .path = {place(), place(), place()}, .speed = random.between(1.1F, 1.7F), .loop = true});
  }
}

/// Ten walkers leave 100 m of prints each, which do not refill.
scene::Description kilometreOfPrints() {
  scene::Description flat = scene::loadScene("flat", engine::parameters());
  addWalkers(flat, 10);
  for (scene::ObjectSpec& walker : flat.objects) walker.speed = 1.4F;
  flat.preroll = 100 / 1.4F;
  return flat;
}

BenchResult timeIdle(gl::Device& device) {
  engine::Engine engine(device, kilometreOfPrints());
  engine.apply(scene::Set{{{"snow.decay_seconds", kDecaySeconds}}});
  snow::Field& field = engine.snowField();
  const int steps = static_cast<int>(std::ceil(kDecaySeconds / std::log2(100.0F) / kStep));
  BenchResult result = Stopwatch{.seconds = 0, .fewestRuns = 3, .warmUps = 1}.time(device, [&] {
    for (int step = 0; step < steps; ++step) field.decay(kStep);
  });
  for (double* time : {&result.medianMs, &result.p99Ms, &result.meanMs}) *time /= steps;
  const BenchResult each = Stopwatch{.seconds = 0, .fewestRuns = steps, .mostRuns = steps, .warmUps = 0}.time(
      device, [&] { field.decay(kStep); });
  result.note = fmt::format("the mean over a half-life; 99% of its steps take under {:.2f} ms; {} pages", each.p99Ms,
                            field.usage().pages);
  result.baselineMs = timeTutorial(device, 2048, 0, field.params());
  return result;
}

BenchResult timeReshape(gl::Device& device) {
  engine::Engine engine(device, kilometreOfPrints());
  float angle = 60;
  BenchResult result = Stopwatch{.seconds = 1, .fewestRuns = 3, .warmUps = 1}.time(device, [&] {
    engine.apply(scene::Set{{{"snow.wall_angle", angle = 130 - angle}}});
    engine.snowField().refresh();
  });
  result.note = fmt::format("{} marks; a window spreads this over its frames", engine.snowField().usage().marks);
  return result;
}

BenchResult timeCrowd(gl::Device& device, int walkers) {
  scene::Description flat = flatSnow();
  addWalkers(flat, walkers);
  engine::Engine engine(device, flat);
  snow::Field& field = engine.snowField();
  scene::Contacts contacts;
  const auto update = [&] {
    field.decay(kStep);
    engine.snowContacts().add(contacts, engine.scene());
    engine.snowContacts().flush();
  };
  return Stopwatch{.seconds = 5, .mostRuns = 600, .warmUps = 60}.time(
      device, update, [&] { engine.scene().step(kStep, contacts = {}); });
}

BenchResult timeTrampled(gl::Device& device, ivec2 size) {
  scene::Description flat = flatSnow();
  addWalkers(flat, 100);
  flat.camera = {{0, 3, 12}, {0, 0, 0}};
  engine::Engine engine(device, flat);
  snow::Field& field = engine.snowField();
  // Prints that touch, in a spiral from the origin, until the pool is full.
  Random random(5);
  for (int i = 0; field.usage().coarsened == 0; ++i) {
    const auto turn = static_cast<float>(i);
    engine.snowContacts().add(scene::Stamp{headingVector(2.39996F * turn) * 0.2F * std::sqrt(turn), "boot-left", 0.16F,
                                           0.8F, random.around(180)});
    if (i % 512 == 0) field.flush();
  }
  const auto frame = [&] {
    engine.step();
    engine.draw(size);
  };
  BenchResult result = Stopwatch{.seconds = 3}.time(device, frame);
  result.note = fmt::format("{} pages", field.usage().pages);
  return result;
}

BenchResult timeGround(gl::Device& device, ivec2 size) {
  engine::Engine engine(device, scene::loadScene("recipe-snow", engine::parameters()));
  const auto frame = [&] {
    engine.step();
    engine.draw(size);
  };
  BenchResult result = Stopwatch{.seconds = 3}.time(device, frame);
  engine.apply(scene::Set{{{"snow.uniform_mesh", 0.15F}}});
  TutorialField tutorial(device, 2048, 100, engine.snowField().params());
  Orbits orbits(static_cast<int>(engine.scene().objects().size()));
  result.baselineMs = kBaselineWatch
                          .time(device,
                                [&] {
                                  tutorial.update(orbits.step(), kStep);
                                  engine.draw(size);
                                })
                          .medianMs;
  return result;
}

}  // namespace

std::vector<BenchCase> snowCases() {
  return {
      {"field-2048-8",
       "The field update: 2048² over 48 m, 8 moving brushes, berms and decay on. Baseline: the tutorial's.",
       [](gl::Device& device, ivec2 /*size*/) { return timeBrushes(device, 2048, 8); }},
      {"field-4096-64", "The same at 4096² with 64 brushes.",
       [](gl::Device& device, ivec2 /*size*/) { return timeBrushes(device, 4096, 64); }},
      {"field-idle", "1 km of decaying prints at 1 cm, nothing moving. Baseline: the tutorial's idle update at 2048².",
       [](gl::Device& device, ivec2 /*size*/) { return timeIdle(device); }},
      {"field-reshape", "Drawing 1 km of prints again, after a change of the wall angle.",
       [](gl::Device& device, ivec2 /*size*/) { return timeReshape(device); }},
      {"crowd-100", "The field update for 100 walkers.",
       [](gl::Device& device, ivec2 /*size*/) { return timeCrowd(device, 100); }},
      {"crowd-1000", "The field update for 1,000 walkers.",
       [](gl::Device& device, ivec2 /*size*/) { return timeCrowd(device, 1000); }},
      {"trampled", "A step and a frame of a field whose whole pool is full of prints, with 100 walkers on it.",
       timeTrampled},
      {"ground",
       "A step and a frame of recipe-snow. Baseline: the tutorial's update and an even 0.15 m mesh over 100 m.",
       timeGround}};
}

}  // namespace thaw::app
