#pragma once

#include "base/noise.hpp"
#include "effects/water/flow/falls.hpp"
#include "world/scene/scene.hpp"
#include "world/water/wetting.hpp"

namespace thaw::scene {

class Ice;

/// All the water of a scene: its bodies, whose levels rise and fall, the current that runs between them, and what is
/// falling. It tells the flow of the scene's ground, and lets the flow wash snow away.
class Waters {
 public:
  Waters(Scene& scene, std::vector<Spring> springs);
  Waters(const Waters&) = delete;
  Waters& operator=(const Waters&) = delete;
  ~Waters();

  void configure(float friction, float soak);
  /// Call it when the terrain, its bodies or the snow's depth has changed.
  void takeTerrain();

  void apply(const Pour& pour);
  void apply(const Springs& springs) { springs_ = springs.springs; }
  /// Replaces the water on the ground. What is falling goes on.
  void apply(const SavedWater& saved);
  [[nodiscard]] SavedWater save() const;
  /// Runs the valley's brook, if the scene has it, for as long as a preroll of this many seconds falls short of filling
  /// it.
  void primeBrook(float preroll);
  /// Remembers the water as the scene opens, for clear().
  void noteOpening();
  /// Puts the water back as the scene opened. If the springs or the terrain have changed since, the ground is left dry.
  void clear();
  /// Adds cubic metres of water over a disc: to the body that is there, or else to the current.
  void add(vec2 at, float radius, double volume);
  void step(float seconds, Contacts& contacts);

  /// The terrain's bodies, at their levels now. Each is the flow's basin of the same index.
  [[nodiscard]] std::span<const WaterBody> bodies() const { return bodies_; }
  [[nodiscard]] const WaterBody* bodyAt(vec2 point) const;
  [[nodiscard]] std::optional<WaterColumn> columnAt(vec2 point) const;
  /// Whether running water has risen far enough up something to move it.
  [[nodiscard]] bool floods(const Box& box) const;
  [[nodiscard]] std::span<const Spring> springs() const { return springs_; }
  [[nodiscard]] const water::Flow& flow() const { return flow_; }
  water::Flow& flow() { return flow_; }
  [[nodiscard]] const water::Falls& falls() const { return falls_; }
  water::Falls& falls() { return falls_; }
  [[nodiscard]] const Ice& ice() const { return *ice_; }
  Ice& ice() { return *ice_; }
  Wetting& wetting() { return wetting_; }
  /// Whether there is no water of any kind.
  [[nodiscard]] bool empty() const { return bodies_.empty() && flow_.pages().empty(); }
  /// The cubic metres that have been added in all, frozen or not.
  [[nodiscard]] double volume() const { return flow_.volume() + falls_.volume(); }

 private:
  /// The edge of a body's outline, over which it may spill.
  struct Rim {
    std::vector<vec3> points;  ///< On the bed, from the lowest up.
    float checkedLevel = 0;
    bool known = false;
  };

  struct Opening {
    std::vector<Spring> springs;
    SavedWater water;
    water::Falls falls;
  };

  /// Leaves only the terrain's bodies, at their first levels.
  void startAfresh();
  void stepOnce(float seconds);
  void followGround();
  void floatThingsOff();
  [[nodiscard]] bool touchesBody(const Region& region) const;
  void followLevels();

  Scene& scene_;
  std::vector<Spring> springs_;
  std::vector<WaterBody> bodies_;
  std::vector<Rim> rims_;
  water::Flow flow_;
  water::Falls falls_;
  std::unique_ptr<Ice> ice_;
  Wetting wetting_;
  Opening opening_;
  std::uint64_t sceneRevision_ = 0;  ///< These are of the ground that the flow has.
  std::uint64_t packRevision_ = 0;
  std::uint64_t driftsRevision_ = 0;
  std::uint64_t rutsRevision_ = 0;
  std::size_t packPages_ = 0;
  std::size_t steps_ = 0;
  Random random_{3};
};

}  // namespace thaw::scene
