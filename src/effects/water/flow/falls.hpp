#pragma once

#include <deque>

#include "effects/water/flow/flow.hpp"
#include "effects/water/flow/icicles.hpp"

namespace thaw::water {

/// The water that is in the air below a brink. It flies as parcels, and each gives its volume back to the flow where it
/// lands.
///
/// In each tick, every cell of a brink launches one parcel. Those form a row, and the rows form a curtain. All rows
/// move on by a whole tick at once, so under a steady flow each takes the place of the one before, and the shape stands
/// still.
class Falls {
 public:
  /// A tick ends with the first step that makes it this long, so at 60 steps a second it is two steps.
  static constexpr float kShortestTick = 0.03F;
  /// While there are this many, what goes over a brink lands at its foot at once.
  static constexpr std::size_t kMostParcels = 30'000;
  static constexpr int kNone = -1;
  /// The `gap` of a parcel that is clear of any hole.
  static constexpr float kWhole = -1.0F / kFlowCellsPerMetre;

  struct Parcel {
    vec3 at;
    vec3 velocity;
    float volume;
    float launched = 0;  ///< The volume that it started with. It lends that to its neighbours while it is in a hole.
    ivec2 cell{0};       ///< The one that it left.
    vec3 lip{0};         ///< Where it started, on the bed.
    vec2 forward{0};     ///< The unit direction in which it left.
    float gap = kWhole;  ///< Metres to the edge of a hole in the curtain. It is positive inside the hole.
    float churn = 0;     ///< From 0 to 1: how much air it has taken in by striking things.
    float foam = 0;      ///< That of the water which it left.
    int left = kNone;    ///< These two are indices into its own row,
    int right = kNone;
    int above = kNone;  ///< and this is an index into the next younger row.
    bool landed = false;
    bool struck = false;  ///< It met an obstacle in the last tick.
  };

  struct Row {
    std::vector<Parcel> parcels;  ///< In the order of their cells.
    float seconds = 0;            ///< The length of the tick whose water it holds.
    float age = 0;
  };

  struct Strike {
    vec3 at;
    vec3 normal;
  };
  /// Something that stands in the water's way, and is not a part of the bed.
  struct Obstacle {
    std::uint32_t id;
    Box bounds;
    std::function<std::optional<Strike>(vec3 from, vec3 to)> cast;
  };
  /// Lists the obstacles that reach into a box.
  using Obstacles = std::function<std::vector<Obstacle>(const Box&)>;

  /// Where a parcel came down, or met an obstacle.
  struct Impact {
    vec3 at;
    vec3 velocity;
    vec3 normal;
    float flow;  ///< Cubic metres a second.
    std::optional<std::uint32_t> obstacle;
  };

  /// Takes the flow's last spills. At the end of a tick it moves every parcel, lands those that have come down, and
  /// launches a row.
  void step(Flow& flow, float seconds, const Obstacles& obstacles = {});
  /// `warmth` is the air's temperature in °C, times the seconds of weather that pass in each second.
  void setWarmth(float warmth) { warmth_ = warmth; }
  /// Without parting, the water passes through every obstacle.
  void setParting(bool parting) { parting_ = parting; }
  /// Takes another's water and icicles, and keeps its own settings.
  void takeWaterOf(Falls other);

  /// The youngest comes first, and is still at the brink.
  [[nodiscard]] const std::deque<Row>& rows() const { return rows_; }
  /// Those of the last tick.
  [[nodiscard]] std::span<const Impact> impacts() const { return impacts_; }
  [[nodiscard]] const Icicles& icicles() const { return icicles_; }
  Icicles& icicles() { return icicles_; }
  /// The cubic metres that are in the air or in icicles.
  [[nodiscard]] double volume() const;

 private:
  class Bed;

  // falls.cpp
  void meetObstacles(const Obstacles& obstacles, float seconds);
  void fly(Parcel& parcel, const Row& row, float seconds, Bed& bed);
  void land(Parcel& parcel, const Row& row, vec3 normal, Flow& flow);
  void launch(Flow& flow, float seconds);
  // falls_rows.cpp
  /// One parcel for each cell that spilled, linked to those beside it.
  static std::vector<Parcel> parcelsOf(std::vector<Spill>& spills, const Flow& flow);
  static void linkAbove(Row& older, const Row& younger);
  /// Opens a hole where the row was struck, and lets older holes close from their edges.
  static void part(Row& row, float seconds);

  std::vector<Spill> waiting_;  ///< This tick's.
  float tick_ = 0;              ///< The seconds that it has lasted.
  float warmth_ = 0;
  bool parting_ = true;
  std::deque<Row> rows_;
  std::vector<Impact> impacts_;
  Icicles icicles_;
};

}  // namespace thaw::water
