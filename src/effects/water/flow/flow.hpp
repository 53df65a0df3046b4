#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

#include "effects/water/flow/basin.hpp"
#include "effects/water/flow/page.hpp"

namespace thaw::water {

struct FlowWindow;

/// Water that has gone over a brink in one step, from one face of a cell.
struct Spill {
  ivec2 cell;     ///< The one that it left.
  ivec2 side;     ///< The unit step from there towards the drop.
  vec3 at;        ///< The middle of the face, half way up the water.
  vec2 velocity;  ///< Along the ground.
  float volume;
};

/// The water over one point.
struct FlowSample {
  float level;  ///< World Y of the surface.
  float depth;  ///< Metres of liquid water.
  vec2 velocity;
  float foam;
};

/// Water that runs over the ground, by the shallow-water equations. Only the pages that hold water exist, and only
/// those in which it moves are stepped.
///
/// Like the snowpack it lives on the CPU, because what floats, freezes or is washed away needs it in the same step.
class Flow {
 public:
  /// This is 19,000 m². Water that runs beyond so many pages is gone, as it is at the field's edge.
  static constexpr std::size_t kMostPages = 1180;

  struct Settings {
    float friction = 0.03F;  ///< Manning's n.
    float soak = 0;          ///< Metres a second that thin water loses to the ground.
    Region field{vec2(-1e4F), vec2(1e4F)};
  };
  /// Fills in the ground of the page at `place`: the beds, and for each shore its basin and `joinsAt`.
  using GroundSource = std::function<void(ivec2 place, FlowGround& ground)>;

  explicit Flow(GroundSource source) : source_(std::move(source)) {}

  void configure(const Settings& settings);
  /// Forgets all water, and starts again with these basins.
  void reset(std::vector<Basin> basins);
  /// Call it when what the source gives has changed in a region. The pages there take their new beds a few in each
  /// step, and their water keeps its volume.
  void forgetGround(const Region& region);
  /// Makes sure that the water in a region is stepped, so that a basin can spill there.
  void wake(const Region& region);

  /// Puts still water on a rectangle. Returns the cubic metres that there was room for.
  double pour(const Region& region, float depth);
  /// Adds moving water over a disc, or with a negative volume takes water out. Returns the cubic metres that it did.
  double add(vec2 at, float radius, double volume, vec2 velocity = vec2(0), float foam = 0);
  /// Keeps the water from crossing a disc in the next step, as a leg does.
  void block(vec2 at, float radius);
  /// Advances by at most 1/60 s.
  void step(float seconds);

  /// The page at a place, which is made if need be. Null outside the field, or if there is no room for another.
  FlowPage* open(ivec2 place);
  [[nodiscard]] FlowPage* find(ivec2 place);
  [[nodiscard]] const FlowPage* find(ivec2 place) const;
  /// Call it after changing a page's water or ice.
  void touch(FlowPage& page);
  /// In the order in which they were opened.
  [[nodiscard]] const std::vector<std::unique_ptr<FlowPage>>& pages() const { return pages_; }
  /// The pages that the last step worked on.
  [[nodiscard]] std::span<FlowPage* const> stepped() const { return stepped_; }
  /// What went over a brink in the last step. It is no longer a part of the flow.
  [[nodiscard]] std::span<const Spill> spills() const { return spills_; }
  [[nodiscard]] std::span<const Basin> basins() const { return basins_; }
  Basin& basin(std::size_t index) { return basins_[index]; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// The water at a point, blended between the wet cells round it.
  [[nodiscard]] std::optional<FlowSample> sampleAt(vec2 point) const;
  /// The cubic metres in the cells and those that the basins have gained, frozen or not.
  [[nodiscard]] double volume() const;
  [[nodiscard]] bool atRest() const { return stepped_.empty() && !woken_; }
  /// Changes whenever any page does, and when one comes or goes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  struct Disc {
    vec2 at;
    float radius;
  };
  struct Outcome;

  // flow.cpp
  void refreshGround();
  [[nodiscard]] bool hasRoomFor(ivec2 place) const;
  void close(const std::function<bool(const FlowPage&)>& isUnwanted);
  // flow_step.cpp
  void gather(const FlowPage& page, FlowWindow& window) const;
  /// These two may run for many pages at once.
  void substep(FlowPage& page, float seconds, Outcome& outcome) const;
  void finish(FlowPage& page, float seconds, Outcome& outcome) const;
  void settleAccounts(std::span<const Outcome> outcomes);
  void keepAwake(FlowPage& page, int reach);
  void followLevels();

  GroundSource source_;
  Settings settings_;
  std::vector<Basin> basins_;
  std::vector<std::unique_ptr<FlowPage>> pages_;
  std::unordered_map<std::uint64_t, FlowPage*> index_;
  std::vector<FlowPage*> stepped_;
  std::deque<ivec2> stale_;  ///< The pages whose beds are out of date.
  std::vector<Disc> blocks_;
  std::vector<Spill> spills_;
  std::uint64_t revision_ = 0;
  bool woken_ = false;  ///< Some page has steps left.
};

}  // namespace thaw::water
