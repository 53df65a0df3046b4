#pragma once

#include "base/noise.hpp"
#include "render/scene_state.hpp"
#include "render/splash/sheets.hpp"
#include "world/scene/selection.hpp"

namespace thaw::render {

/// The small things that splashes, falls and wet objects give off: drops, froth and mist in the air, and rings and foam
/// on the water. Each is given a start, and its place is then a formula of the time.
class Spray {
 public:
  /// The inputs of render/splash/spray.vert.
  struct Speck {
    vec3 at;
    float start;
    vec3 velocity;
    float radius;
    float kind;  ///< One of those in render/splash/constants.glsl.
    float life;
    float seed;
    float strength;
  };

  /// Forgets what is over, and adds what the falls and wet objects give off in a step of `length` seconds.
  /// Until the next step, `amount` scales the number of things that are thrown into the air.
  void step(const SceneState& world, float length, float amount);
  void addDrops(const SceneState& world, const scene::Burst& burst);
  /// Adds the drops of a crown, and the foam that it leaves.
  void addSplash(const SceneState& world, const Crown& crown);
  void addJet(const SceneState& world, const Crown& crown);

  [[nodiscard]] const std::vector<Speck>& afloat() const { return afloat_; }
  [[nodiscard]] const std::vector<Speck>& aloft() const { return aloft_; }

 private:
  void addImpacts(const SceneState& world, float length);
  void addDrips(const SceneState& world, float length);
  void add(int kind, vec3 at, vec3 velocity, float radius, double start, float life, float strength = 1);
  /// It flies until it is down at `floor`, and if it `rings`, it rings any water that is there.
  void addDrop(const scene::Scene& scene, vec3 at, vec3 velocity, float radius, double start, float floor, bool rings);
  /// A whole number whose mean is `expected`.
  int countOf(float expected) { return static_cast<int>(expected + random_.between(0, 1)); }
  vec2 anyDirection() { return headingVector(random_.around(kPi)); }

  std::vector<Speck> afloat_;
  std::vector<Speck> aloft_;
  float amount_ = 1;
  scene::Selection moving_{[](const scene::Object& object) { return object.moves; }};
  Random random_{2};
};

}  // namespace thaw::render
