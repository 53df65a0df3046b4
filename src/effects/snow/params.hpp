#pragma once

#include "params/group.hpp"

namespace thaw::snow {

/// How marks are made, kept and forgotten.
struct FieldParams : params::Group {
  enum class Filter : std::uint8_t { Bilinear, Point };
  enum class Blend : std::uint8_t { Max, Add, Alpha };
  enum class Storage : std::uint8_t { Exact, HalfFloat, Byte };

  float displacement =
      number("snow.displacement", 0.14F, {0, 1, "m"}, "How far a press of strength 1 sinks.", "_Displacement");
  float berm = number("snow.berm", 0.28F, {0, 1}, "Height of the lip round a mark, as a share of its depth; 0 is off.");
  float bermWidth = number("snow.berm_width", 0.1F, {0.02F, 0.3F, "m"}, "How far the lip spreads from the rim.");
  float wallAngle =
      number("snow.wall_angle", 69, {25, 90, "°"}, "The steepest that a wall stands. Dry sand holds about 35°.");
  float crumble = number("snow.crumble", 0.7F, {0, 1}, "How ragged lips and edges are.");
  float clumps = number("snow.clumps", 0.5F, {0, 1}, "How many loose lumps lie along a lip.");
  float decaySeconds = number("snow.decay_seconds", 0, {0, 600, "s"},
                              "Marks refill to 1% of their depth in this time; 0 is never.", "_Decay");
  float snowfallRefill =
      number("snow.snowfall_refill_seconds", 40, {1, 600, "s"}, "The same, under the heaviest snowfall.");
  float refillSoftening =
      number("snow.refill_softening", 0.8F, {0, 1}, "How much marks lose their edges as they refill.");
  float noiseFloor = number("snow.noise_floor", 0.002F, {0, 0.1F},
                            "The pressed depth never falls under noise times this.", "_NoiseTex");
  float fieldSize = number("snow.field_size", 200, {10, 400, "m"},
                           "The side of the square, round the origin, that takes marks.", "_SnowFieldSize");
  float texelSize =
      number("snow.texel_size", 0.01F, {0.005F, 0.2F, "m"}, "The field's resolution. Boot prints need 0.02 or finer.");
  int poolMib =
      integer("snow.pool_mib", 256, {1, 512, "MiB"}, "The most GPU memory for marks. Past it, the faintest go first.");
  Filter filter =
      choice("snow.filter", Filter::Bilinear, {"bilinear", "point"}, "How the field is read between texels.");
  Blend blend = choice("snow.blend", Blend::Max, {"max", "add", "alpha"},
                       "How a brush meets older marks. Only max is right: add digs deeper, and alpha lets a light "
                       "press fill a deep one.",
                       "BlendOp");
  Storage decayStorage = choice(
      "snow.decay_storage", Storage::Exact, {"exact", "half-float", "8-bit"},
      "Exact halves the field once each half-life. The others multiply it every step, and rounding bends the result.");

  /// The strength lost for each metre out from the foot of a wall.
  [[nodiscard]] float wallSlope() const {
    return std::min(std::tan(glm::radians(std::min(wallAngle, 89.0F))) / std::max(displacement, 0.01F), 200.0F);
  }
  /// How far beyond its rim a press of `strength` changes the surface, in metres.
  [[nodiscard]] float bermReach(float strength) const {
    return berm > 0 ? berm * strength / wallSlope() + bermWidth * 1.15F : 0.012F;
  }
};

/// How the ground is drawn.
struct GroundParams : params::Group {
  enum class View : std::uint8_t { Lit, Height, Normals, Wireframe, Pages };

  vec3 snowColor = color("snow.color", {0.95F, 0.96F, 0.98F}, "The colour of untouched ground.", "_SnowColor");
  std::string snowMap = image("snow.map", "An image that multiplies the colour of untouched ground.", "_SnowTex");
  float patches =
      number("snow.patches", 0, {0, 1}, "How much of the untouched ground has the patch colour, such as grass.");
  vec3 patchColor = color("snow.patch_color", {0.42F, 0.52F, 0.24F}, "The colour of those patches.");
  vec3 dirtColor =
      color("snow.dirt_color", {0.84F, 0.89F, 0.96F}, "What a press uncovers: packed snow, or soil.", "_DirtColor");
  std::string dirtMap = image("snow.dirt_map", "An image that multiplies the uncovered colour.", "_DirtTex");
  float mapSize = number("snow.map_size", 2, {0.1F, 50, "m"}, "The side of one repeat of the two images.");
  float dirtStart =
      number("snow.dirt_start", 0.15F, {0, 1}, "The pressed depth at which the uncovered colour starts to show.");
  float dirtEnd = number("snow.dirt_end", 0.45F, {0, 1}, "The pressed depth at which it shows fully.");
  float dirtVisibility =
      number("snow.dirt_visibility", 0.8F, {0, 1}, "How strongly it shows there.", "_DirtVisibility");
  vec3 shoreColor = color("snow.shore_color", {0.7F, 0.66F, 0.58F}, "The bare ground at the shore and under water.");
  vec3 subsurfaceColor =
      color("snow.subsurface_color", {0.36F, 0.68F, 1}, "The tint of light that has passed through the snow.");
  float subsurface = number("snow.subsurface", 1, {0, 2}, "How much light glows through walls and into hollows.");
  float smoothness = number("snow.smoothness", 0.6F, {0, 1}, "Smoothness of untouched ground.", "_SnowSmoothness");
  float packedSmoothness =
      number("snow.packed_smoothness", 0.85F, {0, 1}, "Smoothness of pressed ground.", "_DirtSmoothness");
  float rim = number("snow.rim", 0.5F, {0, 1}, "How much brighter the rim of a mark is.");
  float normalStrength = number("snow.normal_strength", 1, {0, 3},
                                "Scales the slopes of marks in shading; 1 is the true surface.", "_HeightScale");
  float ridges = number("snow.ridges", 1, {0, 2}, "Strength of the wind ridges.");
  float grain = number("snow.grain", 1, {0, 2}, "Strength of the fine grain.");
  float glints = number("snow.glints", 1, {0, 2}, "Strength of the sparkles.");
  float spray = number("snow.spray", 1, {0, 2}, "How much loose snow feet and fast things kick up.");
  bool flat = flag("snow.flat_fallback", false, "The flat fallback: marks change colour and normal, but not the mesh.");
  bool displaceShadows =
      flag("snow.displace_shadows", true, "Marks cast shadows: the shadow pass displaces the ground too.", "addshadow");
  float meshEdge =
      number("snow.mesh_edge", 10, {2, 64, "px"}, "The longest triangle edge in marked ground, on screen.", "_Tess");
  float uniformMesh =
      number("snow.uniform_mesh", 0, {0, 2, "m"},
             "Above 0, the middle 100 m are an even grid of this spacing (at least 0.1 m), as in the tutorial.");
  View view = choice("snow.view", View::Lit, {"lit", "height", "normals", "wireframe", "pages"},
                     "Shows the ground's inner workings.");
};

inline void declareParams(params::Table& table) { params::declare<FieldParams, GroundParams>(table); }

}  // namespace thaw::snow
