#pragma once

#include "effects/water/ice/cover.hpp"
#include "effects/water/ice/floes.hpp"
#include "effects/water/ice/fracture.hpp"
#include "effects/water/ice/marks.hpp"
#include "world/scene/scene.hpp"

namespace thaw::water {

/// The ice over one point.
struct IceSample {
  float top;  ///< World Y.
  float thickness;
  float age;                   ///< Days.
  const Floe* floe = nullptr;  ///< Null on fixed ice. It is valid until the ice changes.
};

}  // namespace thaw::water

namespace thaw::scene {

/// All the ice of a scene: what is frozen in place, the floes, and the marks on it. It floats, so it is a part of the
/// water that Waters counts, and neither freezing nor melting changes a level.
class Ice {
 public:
  struct Settings {
    float thickness = 0;
    float growth = 2.7F;
    float strength = 14;
    float temperature = 0;
    float sun = 0;  ///< From 0 at night to 1 overhead.
    float timeLapse = 1;
    vec2 wind{0};
  };
  /// Something that bears on the ice.
  struct Load {
    vec2 at;
    float radius;
    float mass;         ///< The kilograms that would press as hard at rest.
    float impulse = 0;  ///< Downwards, in kg·m/s.
  };

  Ice(Scene& scene, water::Flow& flow);

  /// A new thickness replaces all the ice.
  void configure(const Settings& settings);
  /// No weather passes between these two calls, and the scene then starts with fresh ice.
  void beginPreroll() { prerolling_ = true; }
  void endPreroll();
  /// Call it when the terrain or its bodies have changed, or the flow's pages have been replaced.
  void takeGround();
  void step(float seconds);

  // ice_breaking.cpp
  /// The kilograms that break ice of this thickness.
  [[nodiscard]] float limitOf(float thickness) const;
  /// Whether there is ice at a point that would not break or sink under so many kilograms.
  [[nodiscard]] bool bears(vec2 point, float mass) const;
  /// Puts a load on the ice for one step. Near the limit it cracks. True if it breaks.
  bool bear(const Load& load, Contacts& contacts);
  /// Makes floes meet something that is in the water, for one step.
  void addObstacle(const water::FloeObstacle& obstacle);
  /// The change of velocity that floes gave an obstacle in the last step.
  [[nodiscard]] vec2 shoveOn(std::uint32_t id) const;
  void scratch(vec2 from, vec2 to, float strength);
  /// Turns the fixed ice within a convex outline into floes of about `area` square metres.
  void breakUp(const water::Polygon& outline, float area);

  // ice_saving.cpp
  /// What would bring it back as it is. A blank one stands for the ice that Settings::thickness lays.
  [[nodiscard]] SavedIce save() const;
  void apply(const SavedIce& saved);

  [[nodiscard]] std::optional<water::IceSample> fixedAt(vec2 point) const;
  /// The same, with floes.
  [[nodiscard]] std::optional<water::IceSample> at(vec2 point) const;
  /// The ice that something of this mass would stand on, even if only until it breaks.
  [[nodiscard]] std::optional<water::IceSample> floorAt(vec2 point, float mass) const;
  /// The metres of snow on the ice.
  [[nodiscard]] float snowOn(vec2 point) const;

  [[nodiscard]] bool empty() const { return cover_.empty() && floes_.all().empty(); }
  /// Whether a step would change nothing.
  [[nodiscard]] bool atRest() const;
  /// One for each body of water.
  [[nodiscard]] std::span<const water::Sheet> sheets() const { return cover_.sheets(); }
  [[nodiscard]] const std::vector<std::unique_ptr<water::IcePage>>& pages() const { return cover_.pages(); }
  [[nodiscard]] std::span<const water::Floe> floes() const { return floes_.all(); }
  [[nodiscard]] std::span<const water::IceMark> marks() const { return marks_.all(); }
  /// Changes with the sheets and the pages.
  [[nodiscard]] std::uint64_t revision() const { return cover_.revision(); }
  [[nodiscard]] std::uint64_t floesRevision() const { return floes_.revision(); }
  [[nodiscard]] std::uint64_t marksRevision() const { return marks_.revision(); }
  /// Whether it is anything but the ice that Settings::thickness lays.
  [[nodiscard]] bool hasHistory() const;
  /// Whether all the ice has been replaced since the last call.
  bool takeReplaced() { return std::exchange(replaced_, false); }

 private:
  /// What is kept for each body of water.
  struct Hold {
    float level = 0;  ///< The level at which its ice is frozen to the shore.
    float snow = 0;   ///< The mean depth on its ice.
    bool hasRotted = false;
  };
  struct Strain {
    vec2 at;
    float share;  ///< Of the load that would have broken it.
  };

  // ice.cpp
  void lay();
  /// Forgets all but the cover.
  void startAfresh();
  void sampleGround(ivec2 place, water::IceGround& ground) const;
  [[nodiscard]] std::optional<WaterColumn> waterAt(vec2 point) const;
  [[nodiscard]] std::optional<water::IceSample> fixedOn(const WaterColumn& water, vec2 point) const;
  [[nodiscard]] std::optional<water::Floes::Sounding> sound(vec2 point) const;
  void findStandingThings();
  void measureSnow();
  void weather(float seconds);

  // ice_breaking.cpp
  [[nodiscard]] bool isFixedAt(vec2 point) const;
  [[nodiscard]] bool liesOnBed(vec2 point, float thickness) const;
  void crack(vec2 at, float thickness, float share);
  void breakFloe(const water::Floe& floe, const Load& load);
  /// Cuts a fracture out of the fixed ice, and sets its pieces afloat.
  void release(const water::Fracture& fracture, const Load& load);
  void watchForBreakUp(float seconds);
  void queueBreakUp(std::size_t body);

  Scene& scene_;
  water::Flow& flow_;
  Settings settings_;
  water::IceCover cover_;
  water::Floes floes_;
  water::IceMarks marks_;
  std::vector<Hold> holds_;
  std::vector<water::FloeObstacle> standing_;  ///< Posts, stones and reeds in the water. A reed has no corners.
  std::optional<std::uint64_t> standingRevision_;
  std::vector<water::FloeObstacle> obstacles_;  ///< Those of this step, and those of the last.
  std::vector<water::FloeObstacle> shoved_;
  std::vector<Strain> strains_;  ///< Where it has lately cracked.
  std::vector<ivec2> breaking_;  ///< The tiles that are yet to break up, from the last to the next.
  float untilNextTile_ = 0;
  Random random_{7};
  std::uint64_t steps_ = 0;
  std::size_t laidPages_ = 0;  ///< How many pages the flow had when the ice was laid.
  bool prerolling_ = false;
  bool shelterOpened_ = false;  ///< The pages round the standing things have been opened for this frost.
  bool hasHistory_ = false;
  bool replaced_ = false;
};

}  // namespace thaw::scene
