#pragma once

#include <optional>
#include <vector>

#include "effects/toon/constants.hpp"
#include "effects/toon/params.hpp"

namespace thaw::toon {

/// How one object's cover grows.
struct Growth {
  float amount = 0;  ///< Where it starts.
  float target = 0;
  float speed = 0;  ///< In amount a second.
  bool snowing = false;

  /// Snowfall, from 0 to 1, raises both the target and the speed.
  static Growth of(const Params& params, float snowfall);
};

/// One touch of the brush: a soft ball in which cover is painted on, or with a negative strength wiped off.
struct alignas(16) PaintSpot {
  vec3 at;       ///< In the mesh's space.
  float radius;  ///< In metres.
  float strength;
};

/// The cover on one object. It moves the amount as the tutorial's DynamicSnowController does, and tells Weights when
/// the object's weights are out of date.
struct Cover {
  static constexpr int kNoWeights = -1;

  /// A new starting amount takes hold at once. A new amount or target cancels the last grow(), melt() or set().
  void setGrowth(const Growth& next);
  /// The weights of a moving object are updated for as long as it moves.
  void setMoving(bool moving);
  /// Moves the amount linearly towards its target. Returns how much the cover may have changed anywhere, as an amount.
  float step(float seconds);

  void grow();
  /// Paint melts too.
  void melt();
  /// The cover slides off within a second, and stays off until snow falls or it is told to grow.
  void shed();
  /// Holds the amount at `held`, with fresh cover and no paint.
  void set(float held);
  /// Returns to the starting amount, with fresh cover and no paint.
  void reset();
  /// Takes all paint off, and lets the cover settle afresh.
  void removePaint();

  /// Keeps the weights updating for as long as a bare place would take to grow over.
  void keepUpdating();
  /// The same, for an edit that is likely to have left bare places.
  void disturb();
  /// Notes which ways the cover's direction and the world's up point in the mesh's space.
  void noteDirections(const mat4& worldFromMesh, vec3 direction);

  /// Whether there is cover that could change, because the object moves or was disturbed.
  [[nodiscard]] bool isUpdating(const Params& params) const;
  [[nodiscard]] bool hasGrownSinceUpdate() const { return grownSinceUpdate > 0 || amount != amountAtUpdate; }
  [[nodiscard]] float target() const { return orderedAmount.value_or(growth.target); }
  /// grow() and melt() move the cover even if the speed of its growth is 0.
  [[nodiscard]] float speed() const;

  Growth growth;
  float amount = 0;
  std::optional<float> orderedAmount;  ///< Where grow(), melt() or set() sent it.
  float regrowthLeft = 0;              ///< The weight that a bare place may still gain.
  float amountAtUpdate = 0;            ///< The amount when the weights were last updated.
  float grownSinceUpdate = 0;          ///< The weight that has grown since then.
  bool moves = false;
  bool slides = false;   ///< From shed() until the cover is gone.
  bool wasShed = false;  ///< From shed() until the next order.
  bool regrows = false;  ///< An edit has left places where cover is still growing.
  bool settled = false;  ///< If not, the next update starts the weights afresh.
  bool painted = false;
  bool paintMelts = false;       ///< From melt() until the next order or the next paint.
  bool borrowsWeights = false;   ///< Past the memory limit, it shows the cover of another object with its mesh.
  int firstWeight = kNoWeights;  ///< Where Weights keeps its weights.
  vec3 settledFrom{0};           ///< The cover's direction when it settled, in the mesh's space.
  vec3 settledUp{0};             ///< The world's up at that time, in the mesh's space.
  std::vector<PaintSpot> paint;  ///< It is painted on again whenever the cover settles afresh.
};

}  // namespace thaw::toon
