#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/math.hpp"

namespace thaw::snow {

/// What the weather does to the snow in one second.
struct Storm {
  float snowfall = 0;   ///< Metres that fall.
  float transport = 0;  ///< How hard the wind moves snow: about 1 in a strong wind.
  vec2 wind{0, 1};      ///< The unit vector along which it blows.
};

/// How fast a storm fills a hole: the share of its depth in a second, under open sky.
float holeFillingRate(const Storm& storm);

/// The snow that the weather has laid down or carried off, on a coarse grid over the whole field. Like a Pack, it holds
/// the lift: how far the surface lies above where it started.
///
/// The wind lifts snow where the ground is exposed, and drops it in the shadow behind whatever stands in its way.
class Drifts {
 public:
  static constexpr int kSide = 512;
  static constexpr float kCell = 0.4F;

  /// The ground at one node, before any weather.
  struct Site {
    float height = 0;
    float cover = 0;        ///< From 0 where no snow lies to 1.
    float wall = 0;         ///< The height of what stands there.
    float foot = 0;         ///< The height of the bank that beds in whatever stands close by.
    float sky = 1;          ///< The share of the falling snow that reaches it.
    float room = INFINITY;  ///< The deepest drift that it keeps. 0 is a brink, which also ends the shadow of a wall.
    bool iced = false;      ///< Ice lets snow lie there, whatever its cover.
  };
  /// Bounds on the lift over some ground.
  struct Relief {
    vec2 range{0};
    float bend = 0;  ///< The most that a node lies off the line between its neighbours.
  };

  /// Where the node with this index lies. Nodes are numbered row by row.
  [[nodiscard]] vec2 pointOf(int index) const { return corner_ + vec2(index % kSide, index / kSide) * kCell; }
  [[nodiscard]] vec2 corner() const { return corner_; }
  [[nodiscard]] vec2 centre() const { return corner_ + kSide * kCell / 2; }
  /// The sites and the lifts must be set again afterwards.
  void centreOn(vec2 point) { corner_ = cornerRound(point); }
  static vec2 cornerRound(vec2 centre) { return (glm::round(centre / kCell) - kSide / 2.0F) * kCell; }

  /// What the weather has done since settle().
  struct Past {
    vec2 corner{0};
    std::vector<float> lifts;  ///< Empty if it has done nothing.
    float openLift = 0;
    float blown = 0;  ///< Seconds, at a transport of 1.
  };
  [[nodiscard]] Past past() const;
  /// After a move, lets the new ground catch up with that weather. Ground that was in the old square keeps its snow.
  void resume(const Past& past, vec2 wind);

  /// One for each node. The snow starts `depth` deep where its cover is 1.
  void setSites(std::vector<Site> sites, float depth);
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }
  void setIced(int index, bool iced);
  /// Gives some nodes, by their indices, another lift.
  void setNodes(const std::vector<std::pair<int, float>>& lifts);
  /// Starts afresh with the banks, wells and drifts that a few windy days would have left.
  void settle(vec2 wind);
  /// Lets `seconds` of the storm pass. They are saved up until they would make a difference, and the work is then
  /// spread over several calls. `needSites` is called before any work, and must see that the sites are up to date.
  void step(const Storm& storm, float seconds, const std::function<void()>& needSites);

  [[nodiscard]] bool empty() const { return lifts_.empty(); }
  [[nodiscard]] float liftAt(vec2 point) const;
  /// The share of the falling snow that reaches a point.
  [[nodiscard]] float skyAt(vec2 point) const;
  [[nodiscard]] Relief reliefIn(const Region& region) const;
  /// That of open, level ground.
  [[nodiscard]] float openLift() const { return openLift_; }
  /// One for each node, unless it is empty().
  [[nodiscard]] const std::vector<float>& lifts() const { return lifts_; }
  void setLifts(std::vector<float> lifts);
  void clear();
  /// Changes whenever the weather has been over the whole field.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Whether it is no longer as settle() left it.
  [[nodiscard]] bool weathered() const { return weathered_; }

 private:
  /// What the weather can do at one node, in one wind.
  struct Exposure {
    float lee;           ///< The lift that drifts reach there.
    float scour;         ///< How fast the wind takes snow from it, where 1 is usual on open ground.
    float catches;       ///< The share of the snowfall that lies there.
    float deepestScour;  ///< Metres.
  };
  /// The weather of one pass over the field.
  struct Sweep {
    float fallen = 0;
    float blown = 0;  ///< Seconds, at a transport of 1.
    int line = 0;
    std::vector<float> carried;  ///< What the wind holds over each node of the last line, in metres of a cell.
  };

  void castShadows(vec2 wind);
  [[nodiscard]] Exposure exposureAt(int index) const;
  void beginSweep(Sweep weather, vec2 wind);
  [[nodiscard]] float valueAt(const std::vector<float>& values, vec2 point, float outside) const;
  void sweepLine(Sweep& sweep);
  void finishChange();

  vec2 corner_{-kSide * kCell / 2};
  std::vector<Site> sites_;
  float depth_ = 0;
  vec2 wind_{0};            ///< That which the exposures are for.
  std::vector<float> lee_;  ///< These three are what stands round each node, in that wind.
  std::vector<float> bank_;
  std::vector<float> sky_;
  std::vector<Exposure> exposures_;
  std::vector<float> lifts_;
  std::vector<std::vector<Relief>> reliefs_;  ///< A pyramid of square tiles, each level's twice as wide as the last.
  float openLift_ = 0;                        ///< Of open, level ground.
  float blown_ = 0;                           ///< In all the sweeps so far.
  Sweep saved_;
  std::optional<Sweep> sweep_;
  std::uint64_t revision_ = 0;
  bool weathered_ = false;
};

}  // namespace thaw::snow
