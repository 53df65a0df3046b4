#pragma once

#include "effects/snow/molds.hpp"

namespace thaw::snow {

/// One touch of a brush, as shaders/effects/snow/brush.frag draws it.
struct Dab {
  enum class Kind : std::uint8_t { Line, Mold, Copy, Smooth };

  Kind kind;
  /// All that it changes is within `reach` of the segment between these two.
  vec2 from;
  vec2 to;
  float reach;
  float strength;
  vec4 a;
  vec4 b;
  vec4 c;
  const Mold* mold = nullptr;

  /// Dabs that agree in this share a draw.
  [[nodiscard]] std::pair<Kind, std::uint32_t> batch() const {
    return {kind, mold != nullptr ? mold->texture.id() : 0};
  }

  static Dab line(const scene::Line& line, const FieldParams& params);
  static Dab stamp(const scene::Stamp& stamp, const Mold& mold, const FieldParams& params);
  /// Adds the dabs that sweep an object's mold along its travel, to a `share` of its depth.
  static void sweep(const scene::Press& press, const Mold& mold, float share, const FieldParams& params,
                    std::vector<Dab>& dabs);
};

}  // namespace thaw::snow
