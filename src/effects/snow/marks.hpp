#pragma once

#include "effects/snow/constants.hpp"
#include "effects/snow/imprint.hpp"

/// What can be pressed into the field. Strengths run from 0 to 1, and headings are radians about +Y.
namespace thaw::snow {

/// Presses an image's imprint. At heading 0 the top of the image points to +Z.
struct Stamp {
  std::shared_ptr<Imprint> imprint;
  vec2 at;
  float radius;
  float strength;
  float heading = 0;
};

/// Presses all within `radius` of a segment. A negative strength smooths marks away.
struct Line {
  vec2 from;
  vec2 to;
  float radius;
  float strength;
  std::uint32_t maker = 0;  ///< Not 0 for a moving thing, whose short lines are then kept as fewer, longer ones.
};

/// Sweeps a mesh's imprint along a segment.
struct Sweep {
  std::shared_ptr<Imprint> imprint;
  vec2 from;
  vec2 to;
  float heading;
  float share = 1;          ///< Of the imprint's depth.
  std::uint32_t maker = 0;  ///< As for a line.
  bool animated = false;    ///< The maker has another imprint in every step.
};

/// What the marks of one step of undo share.
struct StrokeState {
  bool undone = false;
  bool settled = false;  ///< It can no longer be undone or redone.
};

/// Any of the above, as the field remembers it. It says what was pressed, and nothing of walls or lips.
struct Mark {
  enum class Kind : std::uint8_t { Line = kPressLine, Imprint = kPressImprint, Smooth = kSmoothAway, Clear };

  Kind kind;
  bool animated = false;
  std::uint32_t maker = 0;
  vec2 from{0};
  vec2 to{0};
  float size = 1;      ///< A line's radius, or an imprint's scale.
  float strength = 0;  ///< Of its deepest point. A mark of strength 0 has been taken into another.
  float heading = 0;   ///< At `to`.
  float turn = 0;      ///< How much the heading grew on the way there.
  double born = 0;     ///< The field's half-lives when it was made.
  std::shared_ptr<Imprint> imprint;
  std::shared_ptr<StrokeState> stroke;  ///< Null unless it was painted.

  /// Holds all that the mark changes.
  [[nodiscard]] Region bounds(const FieldParams& params) const;
};

/// A mark, or a stretch of a long one, as shaders/effects/snow/brush.frag draws it.
struct Brush {
  const Mark* mark;
  /// All that the brush changes is within `reach` of the segment between these two.
  vec2 from;
  vec2 to;
  float reach;
  /// brush.vert unpacks these three, and brush.frag says what each number is.
  vec4 place;
  vec4 press;
  vec4 sweep;

  /// Adds the brushes that draw a mark with the walls and lips of `params`.
  static void of(const Mark& mark, const FieldParams& params, std::vector<Brush>& brushes);
};

/// The part of a brush that lies in one slot, for shaders/effects/snow/brush.vert.
struct BrushQuad {
  vec4 texels;
  vec4 ground;
  vec4 place;
  vec4 press;
  vec4 sweep;
  vec4 fade;
};

}  // namespace thaw::snow
