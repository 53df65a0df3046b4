#pragma once

#include <utility>

#include "world/motion/animator.hpp"
#include "world/motion/gait.hpp"
#include "world/motion/path_follower.hpp"
#include "world/motion/stance.hpp"
#include "world/physics/rigid_bodies.hpp"

namespace thaw::scene {

/// Places and moves one object, and says what it touches.
///
/// An object is held where it was set down, and costs nothing, until something moves it. Then it is either driven, by
/// a path or by the user, through a Controller (mover_driven.cpp), or it is a rigid body (mover_loose.cpp).
class Mover {
 public:
  /// Throws BadInput for an unknown clip.
  explicit Mover(const Object& object);

  /// Puts the object at `index` in place, or fits it again to a scene that has changed round it.
  void place(Scene& scene, std::size_t index);
  /// Advances the object by `seconds`. For a rigid body, it takes up the result of RigidBodies::step().
  void step(Scene& scene, std::size_t index, float seconds, Contacts& contacts);
  /// Works out a walker's joints, which only drawing needs.
  void pose(Object& object) const;
  /// Where a rope is tied to it, or held by it.
  [[nodiscard]] vec3 hitch(const Object& object) const;
  [[nodiscard]] physics::Role role() const;
  /// Whether it may move or touch something in the next step.
  [[nodiscard]] bool restless() const {
    return kind_ != physics::Role::Ground && (mode_ != Mode::Held || floating_ || animator_ || stuckOn_ || isOnIce());
  }
  /// Whether Bullet moves it.
  [[nodiscard]] bool isRigid() const { return role() == physics::Role::Loose && (mode_ != Mode::Held || floating_); }

  /// Makes it a ghost, which only lays a track: it meets no wall, and nothing meets it.
  void makeGhost() { ghost_ = true; }
  /// Makes the next step, which takes no time, put the object at `at` in one of a Track's poses.
  void retrace(vec2 at, vec3 pose);
  void steer(Scene& scene, std::size_t index, vec2 velocity) { takeOver(scene, index, Mode::Steered, velocity); }
  void drag(Scene& scene, std::size_t index, vec2 point) { takeOver(scene, index, Mode::Dragged, point); }
  /// Makes a rigid body of a loose object, unless it is one.
  void loosen(Scene& scene);
  /// Loosens what this rigid body may run into within `seconds`.
  void loosenAhead(Scene& scene, float seconds) const;
  /// Applies buoyancy and rolling resistance to this rigid body for one substep.
  void applyForces(Scene& scene, float seconds);
  /// Scrapes up the snow that its blade has met since the last call.
  void pushBlade(Scene& scene, const mat4& worldFromMesh);
  /// Call it when all the ice has been replaced. True if it belongs on top of that, and has to be placed again.
  bool leaveWaterForIce(Scene& scene);
  void setWave(const WaveSample& wave) { wave_ = wave; }
  [[nodiscard]] std::optional<WaveProbe> probe() const;

 private:
  enum class Mode : std::uint8_t { Held, OnPath, Steered, Dragged, Loose };

  /// The time constant with which water slows what floats in it.
  static constexpr float kDriftSeconds = 0.7F;
  static constexpr float kWaterDensity = 1000;
  static constexpr float kSpeedKeptInSplash = 0.5F;

  void takeOver(Scene& scene, std::size_t index, Mode mode, vec2 goal);
  [[nodiscard]] float mass() const;
  /// The share of its height that is under water when it floats. From 1 on, it sinks.
  [[nodiscard]] float draftShare() const;
  [[nodiscard]] Figure figure() const;
  [[nodiscard]] Floors floors(const Scene& scene) const;
  [[nodiscard]] physics::Solid solidOf(const Object& object) const;
  void setDown(const Scene& scene);
  /// See Object::perched.
  [[nodiscard]] bool isPerched(const Scene& scene) const;

  // mover_snow.cpp
  /// The metres of snow that it pushes aside where it is, rather than packing them down.
  [[nodiscard]] float cutDepth(const Scene& scene) const;
  /// The share of its speed that it keeps as it wades.
  [[nodiscard]] float paceInSnow(const Scene& scene) const;
  void pushSnow(Scene& scene, vec2 moved);
  /// Adds the snow that a ball has rolled over to it. False if it is full grown.
  bool gather(Scene& scene, vec2 moved);
  /// Sets a snowball on top of `other`, if that is a snowball too and `at` lies over it.
  bool stickTo(Scene& scene, const physics::Solid* other, vec2 at);
  /// Lets it fall if the ball under it has gone.
  void checkSupport(Scene& scene);

  // mover_driven.cpp
  void drive(Scene& scene, float seconds, Contacts& contacts);
  /// Where the user would move it in `seconds` if nothing were in its way, at a share of its usual pace.
  vec2 aim(float seconds, float pace);
  /// `velocity` is the one that it is trying to keep.
  void push(Scene& scene, const Controller::Bump& bump, vec2 velocity, float seconds) const;
  /// Keeps it on its footing, or lets it fall or bob. `moved` is how far it has come in this step.
  void settle(const Scene& scene, vec2 moved, float seconds, Contacts& contacts);
  void poseUpright(vec2 moved);

  // mover_loose.cpp
  void addBody(Scene& scene, const physics::Motion& motion);
  void followBody(Scene& scene, Contacts& contacts);
  /// Whether it is a rigid body that does not stand upright on its footing.
  [[nodiscard]] bool isTumbled() const;
  /// Its upward speed after `seconds` more in the water, with its underside at `base`.
  [[nodiscard]] float buoyed(float rise, float base, float seconds) const;

  // mover_ice.cpp
  /// Whether it starts frozen into the ice, rather than standing on it.
  [[nodiscard]] bool isVessel() const;
  [[nodiscard]] bool climbsOntoIce() const;
  [[nodiscard]] bool isSubmerged(const Scene& scene) const;
  [[nodiscard]] bool isOnIce() const { return footing_.kind == Footing::Kind::Ice && !airborne_; }
  [[nodiscard]] bool isOnBareIce(const Scene& scene) const;
  [[nodiscard]] float weightOnIce() const;
  /// The velocity of the floe that it stands on, if it stands on one.
  [[nodiscard]] std::optional<vec2> driftOfIce(const Scene& scene) const;
  /// Whether ice keeps it from going through the water at `velocity`. It breaks what it can.
  bool isIcebound(Scene& scene, vec2 velocity, Contacts& contacts) const;
  /// How far ice carries it in `seconds`, besides where its own pace takes it.
  vec2 skid(const Scene& scene, vec2 urgeBefore, float seconds);
  void applyIceForces(Scene& scene, float seconds);
  /// Call it after each move.
  void meetIce(Scene& scene, vec2 moved, float seconds, Contacts& contacts);
  void swimAmongIce(Scene& scene, vec2 moved, float seconds, Contacts& contacts);
  void pressOnIce(Scene& scene, float seconds, Contacts& contacts);
  void scratchIce(Scene& scene, vec2 slid, float seconds) const;

  // mover_contacts.cpp
  /// Throws up snow or water as it lands at `speed`.
  void land(const Scene& scene, float speed, Contacts& contacts) const;
  /// The footing of a foot that is put down at `point`.
  [[nodiscard]] Footing foothold(const Scene& scene, vec2 point) const;
  void walk(const Scene& scene, Object& object, float seconds, Contacts& contacts);
  void press(const Scene& scene, std::size_t index, vec2 moved, Contacts& contacts);
  void animate(const Scene& scene, Object& object, float seconds, float distance, Contacts& contacts);
  /// Raises or lowers each of a model's feet to the floor under it.
  void plantFeet(const Scene& scene, const std::vector<vec3>& feet, float seconds);
  /// Wets the feet if the print is in water, and else leaves some of their wetness on the ground.
  void drip(const Scene& scene, Stamp print, Contacts& contacts);
  /// The velocity head, U² / 2g: the height to which the object's speed U through a current can pile water up.
  [[nodiscard]] float velocityHead(vec2 current) const;
  void wade(const Scene& scene, const std::vector<vec3>& feet, Contacts& contacts);
  void displaceWater(const Scene& scene, vec2 moved, Contacts& contacts) const;

  std::uint32_t id_;
  const Shape* shape_;
  Stance stance_;
  vec3 size_;  ///< In its stance, as it has grown.
  float grown_ = 1;
  std::optional<float> givenMass_;
  physics::Role kind_;  ///< Its role, until a path or the user drives it.
  bool rooted_;
  bool ghost_ = false;
  Mode mode_ = Mode::Held;
  std::optional<PathFollower> path_;
  std::optional<float> storey_;  ///< The height from which it is set down, if not on the lowest floor.
  std::optional<Gait> gait_;
  std::optional<Animator> animator_;

  vec2 at_;
  vec2 start_{0};  ///< Where it was set down.
  vec2 velocity_{0};
  vec2 urge_{0};     ///< The velocity that it would have if nothing were in its way.
  vec2 slip_{0};     ///< How fast its feet slide over ice.
  vec2 skidded_{0};  ///< How far ice carried it in the last step.
  vec2 goal_{0};
  float heading_;
  float base_ = 0;  ///< The height of its underside.
  float lag_ = 0;   ///< How far above that it is drawn, as it eases over a step.
  float rise_ = 0;  ///< Metres a second, upwards.
  vec2 tilt_{0};
  mat3 roll_{1};
  mat4 frame_{1};  ///< From its stance to the world.
  Footing footing_;
  WaveSample wave_{};
  float bodyGrown_ = 1;  ///< How far it had grown when its rigid body was made.
  std::vector<vec3> feet_;
  std::vector<vec3> wadingFeet_;  ///< Where they last pushed the snow.
  std::optional<vec2> bladeAt_;
  std::vector<bool> planted_;  ///< For each foot of a model.
  std::vector<float> lifts_;   ///< How far each of those feet is raised to meet a step, in the mesh's units.
  int wetSteps_ = 0;           ///< The wet prints that it has yet to leave.
  bool airborne_;              ///< A held object keeps the height that its spec gave.
  bool started_ = false;       ///< Time has passed since it was made.
  bool placed_ = false;
  bool pressed_ = false;
  bool floating_ = false;
  bool inWater_ = false;                  ///< It floats, wades or has sunk, so ice is no floor for it.
  bool icebound_ = false;                 ///< It is a rigid body that ice holds.
  float crawling_ = 0;                    ///< From 1, as it climbs onto the ice, to 0.
  std::optional<std::uint32_t> stuckOn_;  ///< The snowball that it sits on top of.
};

}  // namespace thaw::scene
