#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "base/math.hpp"

namespace thaw::snow {
class Drifts;
class Pack;
}  // namespace thaw::snow

namespace thaw::scene {

class Scene;

/// Makes the ice of a scene's bodies ground for its snowpack. The lift over a body lies on the ice, so it is the same
/// snow as the land's. This tells the drifts where that ice is, and takes the snow off where it has gone.
class SnowOnIce {
 public:
  /// Fresh snow that has fallen into a body.
  struct Sunk {
    vec2 at;
    double volume;
  };

  explicit SnowOnIce(const Scene& scene) : scene_(scene) {}

  /// World Y of a body's ice, where that is thick enough to bear snow.
  [[nodiscard]] std::optional<float> topAt(vec2 point) const;
  /// Whether any lift at a point lies on a body's ice, or has just lost it, and so is no part of the bed.
  [[nodiscard]] bool isAfloat(vec2 point) const;
  /// Whether there is ice, or snow may be left from some.
  [[nodiscard]] bool matters() const;
  /// It follows the ice's, a few times a second.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Call it when the drifts have been given their sites, or have been settled afresh.
  void forgetSites();
  /// Call it before the weather sweeps over the drifts, which must have their sites.
  void tellDrifts(snow::Drifts& drifts);
  /// Whether step() has work to do, for which the drifts must have their sites.
  bool isDue(const snow::Drifts& drifts, const snow::Pack& pack);
  /// Looks over a part of the snow, and takes off what has lost its ice. A pond is done in a few steps.
  void step(snow::Drifts& drifts, snow::Pack& pack);
  /// What step() has taken off since the last call.
  std::vector<Sunk> takeSunk() { return std::exchange(sunk_, {}); }

 private:
  /// A node of the drifts, in a body or on its bare shore.
  struct Node {
    int index;
    int inWater;  ///< The nearest node in the body. The shore holds snow while there is ice on that.
  };

  const std::vector<Node>& nodesOf(const snow::Drifts& drifts);
  [[nodiscard]] bool hasLostIce(vec2 point) const { return isAfloat(point) && !topAt(point); }
  /// Whether any of a page of the pack may lie on ice that has gone.
  [[nodiscard]] bool mayHaveLostIce(ivec2 place) const;
  void sinkNextPage(snow::Pack& pack);
  void sinkLostNodes(snow::Drifts& drifts);

  const Scene& scene_;
  std::optional<std::vector<Node>> nodes_;
  std::size_t told_ = 0;                    ///< The next node that the drifts are told of.
  std::optional<std::uint64_t> toldOfIce_;  ///< The ice's revision, if they have been told of all of it.
  std::size_t nextNode_ = 0;                ///< These two are how far a round of step() has got.
  std::size_t nextPage_ = 0;
  std::vector<int> lost_;                    ///< The nodes that this round has found without ice, in order.
  std::optional<std::uint64_t> roundOfIce_;  ///< The ice's revision when the round began.
  std::uint64_t checkedIce_ = 0;             ///< The same for the last whole round.
  std::vector<Sunk> sunk_;
  std::uint64_t revision_ = 0;
  int steps_ = 0;
  bool hadIce_ = false;
};

}  // namespace thaw::scene
