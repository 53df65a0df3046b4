#pragma once

#include "world/scene/scene.hpp"

namespace thaw::editor {

/// The keys of the parameters that decide how a mark is pressed into the snow, and leave earlier marks as they are.
std::span<const std::string_view> pressingKeys();

/// Follows the opened scene's own events as they play. A reopened scene starts at time 0 and plays them again, so an
/// edit that overrules one of them has to be saved after it. This class says when that is.
class Script {
 public:
  /// The time of what a file says outside its events, which comes before them all.
  static constexpr double kBeforeEvents = -1;

  /// A parameter's value as the file last gave it.
  struct Setting {
    double time;
    params::Value value;
  };
  /// A dust event of time 0 that names no object, with a dab for each object that it landed on.
  struct LooseDust {
    std::size_t event;
    std::vector<scene::Dust> dabs;
  };

  explicit Script(std::shared_ptr<const scene::Description> opened) : opened_(std::move(opened)) {}

  /// Takes note of the events up to `seconds`, which `scene` has just played.
  void followTo(double seconds, const scene::Scene& scene);

  /// None unless an event has set the parameter.
  [[nodiscard]] std::optional<Setting> lastSet(const std::string& key) const;
  /// When an event last put or removed the object, or else kBeforeEvents.
  [[nodiscard]] double lastChangeOf(std::uint32_t id) const;
  /// The earliest time at which a mark that the user makes now has the same result. Marks stay in their order.
  double timeForMark(const scene::Action& action);
  /// The same for a change to the way that marks are pressed, which must follow those of the file.
  double timeForPressing() { return timeForMark(scene::Clear{}); }
  /// The same for a saved snowpack or saved water, which must follow all that has moved either.
  [[nodiscard]] double timeForPack() const { return std::max(lastSnowEvent_, snowTime_); }
  /// When an event last replaced the springs, or else kBeforeEvents.
  [[nodiscard]] double lastChangeOfSprings() const { return springsTime_; }
  [[nodiscard]] bool hasMovedWater() const { return hasMovedWater_; }
  [[nodiscard]] bool looksAtStart() const { return looksAtStart_; }
  [[nodiscard]] bool hasErasedSnow() const { return hasErasedSnow_; }

  /// What has been done to the cover: see cover_history.hpp.
  [[nodiscard]] const std::vector<scene::Action>& cover() const { return cover_; }
  [[nodiscard]] const std::vector<LooseDust>& looseDust() const { return looseDust_; }

 private:
  void note(std::size_t index, const scene::Scene& scene);

  std::shared_ptr<const scene::Description> opened_;
  std::size_t next_ = 0;
  std::map<std::string, Setting> settings_;
  std::map<std::uint32_t, double> objectChanges_;
  double lastSnowEvent_ = 0;
  double snowTime_ = 0;   ///< For the user's next mark in the snow.
  double coverTime_ = 0;  ///< For the user's next change to the cover.
  double springsTime_ = kBeforeEvents;
  bool hasMovedWater_ = false;
  bool looksAtStart_ = false;
  bool hasErasedSnow_ = false;
  std::vector<scene::Action> cover_;
  std::vector<LooseDust> looseDust_;
};

}  // namespace thaw::editor
