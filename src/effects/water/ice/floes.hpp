#pragma once

#include <functional>
#include <optional>

#include "effects/water/flow/flow.hpp"
#include "effects/water/ice/floe.hpp"
#include "effects/water/ice/sheet.hpp"

namespace thaw::water {

/// Something else that is in the water, and that floes cannot pass through.
struct FloeObstacle : Slab {
  std::uint32_t id = 0;
  float mass = 0;  ///< Kilograms, or 0 if no floe can move it.
  vec2 shove{0};   ///< The change of velocity that the floes gave it.
};

/// An obstacle that is oval, with its halves across and along a heading.
FloeObstacle hullOfOval(vec2 at, vec2 halfSize, float heading);

/// The floes, as rigid bodies in the plane of the water. Each also bobs and tilts on a spring of its own.
///
/// Collisions are by separating axes and sequential impulses (Catto 2005). The whole set sleeps once none of it moves.
class Floes {
 public:
  /// The water at a point.
  struct Sounding {
    float level;
    float depth;
    float fixedIce;  ///< Its thickness.
  };
  using Sounder = std::function<std::optional<Sounding>(vec2)>;

  Floes(const Flow& flow, Sounder sound) : flow_(flow), sound_(std::move(sound)) {}

  /// Sets a convex piece afloat where it lies. Null if it is too little, lies on dry land, or there are too many. The
  /// pointer is valid until the next change.
  Floe* add(Polygon outline, float thickness, float age);
  /// The same, for a floe that has its outline, place, thickness, age and origin.
  Floe* add(Floe floe);
  void remove(const Floe& floe);
  void clear();
  /// Puts so many kilograms on a floe for the next step.
  void load(const Floe& floe, vec2 point, float mass);
  /// Gives a floe a downward impulse, in kg·m/s.
  void strike(const Floe& floe, vec2 point, float impulse);
  /// The same, with the impulse that would press all of it down at `speed`.
  void jolt(const Floe& floe, vec2 point, float speed);
  /// Returns the floes that young ice has closed round. They are floes no longer.
  std::vector<Floe> weather(const Exposure& exposure);
  void step(float seconds, vec2 wind, std::span<FloeObstacle> obstacles);
  void wake() { stepsAwake_ = kStepsToSleep; }

  /// The floe whose outline is nearest to a point, if that is within `margin`.
  [[nodiscard]] const Floe* at(vec2 point, float margin = 0) const;
  /// A run of the floes, among which are all that come within `reach` of a point.
  [[nodiscard]] std::span<const Floe> around(vec2 point, float reach) const;
  /// In order of X.
  [[nodiscard]] std::span<const Floe> all() const { return floes_; }
  [[nodiscard]] bool atRest() const { return floes_.empty() || stepsAwake_ == 0; }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  static constexpr int kStepsToSleep = 60;
  /// Each floe sounds the water round it in one step of so many.
  static constexpr std::uint32_t kStepsBetweenSoundings = 6;

  Floe& edit(const Floe& floe) { return floes_[static_cast<std::size_t>(&floe - floes_.data())]; }
  /// False if the floe is lost, as over a fall.
  bool soundUnder(Floe& floe) const;
  void findWalls(Floe& floe, float lookAhead) const;
  void checkRest();
  /// In floe_contacts.cpp. It changes only velocities.
  void collide(float seconds, std::span<FloeObstacle> obstacles);

  const Flow& flow_;
  Sounder sound_;
  std::vector<Floe> floes_;
  float widest_ = 0;  ///< No floe has a greater radius.
  vec2 wind_{0};
  Exposure owed_;  ///< Weather that has not yet been given to the floes.
  int stepsAwake_ = 0;
  std::uint32_t steps_ = 0;
  std::uint32_t nextId_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace thaw::water
