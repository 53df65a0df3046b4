#pragma once

#include <utility>

#include "world/motion/animator.hpp"
#include "world/motion/gait.hpp"
#include "world/motion/route.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// Places and moves one object, and says what it touches.
class Mover {
 public:
  /// Throws BadInput for an unknown clip.
  explicit Mover(const Object& object);

  /// Advances the object at `index` by `seconds`. The first call puts it in place.
  void step(Scene& scene, std::size_t index, float seconds, Contacts& contacts);
  /// Works out a walker's joints, which only drawing needs.
  void pose(Object& object) const;
  /// Where a rope is tied to it, or held by it.
  [[nodiscard]] vec3 hitch(const Object& object) const;
  /// Whether it may move or touch something in the next step.
  [[nodiscard]] bool restless() const { return mode_ != Mode::Held || floating_ || animator_.has_value(); }
  /// Makes the next step press its print again, although it has not moved.
  void disturb() { pressed_ = false; }

  /// Makes the next step, which takes no time, put the object at `at` in one of a Track's poses.
  void retrace(vec2 at, vec3 pose);
  void steer(vec2 velocity) { takeOver(Mode::Steered, velocity); }
  void drag(vec2 point) { takeOver(Mode::Dragged, point); }
  void setWave(const WaveSample& wave) { wave_ = wave; }
  [[nodiscard]] std::optional<WaveProbe> probe() const;

 private:
  enum class Mode : std::uint8_t { Held, OnRoute, Steered, Dragged, Loose };
  struct Footing {
    float height;
    vec2 slope;
    enum class Kind : std::uint8_t { Ground, Deck, Water } kind;
  };

  void takeOver(Mode mode, vec2 goal);
  void travel(float seconds);
  [[nodiscard]] Footing footingAt(const Scene& scene, vec2 point) const;
  void settle(const Scene& scene, const Footing& footing, float seconds, Contacts& contacts);
  /// Adds the snow of `distance` metres to a ball.
  void gather(const Scene& scene, float distance);
  void walk(const Scene& scene, Object& object, float seconds, Contacts& contacts);
  void press(const Scene& scene, std::size_t index, const Footing& footing, vec2 moved, Contacts& contacts);
  void animate(const Scene& scene, Object& object, float seconds, float distance, Contacts& contacts);
  /// Wets the feet if the print is in water, and else leaves some of their wetness on the ground.
  void drip(const Scene& scene, Stamp print, Contacts& contacts);
  /// The velocity head, U² / 2g: the height to which the object's speed U can pile water up.
  [[nodiscard]] float velocityHead() const;
  void wade(const Scene& scene, const std::vector<vec3>& feet, Contacts& contacts);
  void displaceWater(const Scene& scene, vec2 moved, Contacts& contacts) const;

  std::uint32_t id_;
  const Shape* shape_;
  mat4 stance_{1};  ///< From the mesh to upright on the origin, facing +Z.
  vec3 size_;       ///< In that stance, as it has grown.
  float grown_ = 1;
  float scale_;
  Mode mode_ = Mode::Held;
  bool airborne_;  ///< It keeps the height that its spec gave, until it is dropped or moved.
  Route route_;
  float speed_;
  std::optional<Gait> gait_;
  std::optional<Animator> animator_;

  vec2 at_;
  vec2 velocity_{0};
  vec2 goal_{0};
  float heading_ = 0;
  double distance_ = 0;
  float base_ = 0;  ///< The height of its underside.
  float rise_ = 0;  ///< Metres a second, upwards.
  vec2 tilt_{0};
  mat3 roll_{1};
  WaveSample wave_{};
  std::vector<vec3> feet_;
  std::vector<bool> planted_;  ///< For each foot of a model.
  int wetSteps_ = 0;           ///< The wet prints that it has yet to leave.
  bool placed_ = false;
  bool pressed_ = false;
  bool floating_ = false;
};

}  // namespace thaw::scene
