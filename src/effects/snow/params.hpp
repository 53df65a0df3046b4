#pragma once

#include <tuple>

#include "effects/snow/constants.hpp"
#include "params/group.hpp"

namespace thaw::snow {

/// The panel's groups, the most used first.
namespace sections {
inline constexpr params::Section kMarks{0, "Marks"};
inline constexpr params::Section kPack{1, "Snowpack"};
inline constexpr params::Section kLip{2, "Lip"};
inline constexpr params::Section kFootprints{3, "Footprints"};
inline constexpr params::Section kSoil{4, "Soil"};
inline constexpr params::Section kSurface{5, "Surface"};
inline constexpr params::Section kLight{6, "Light"};
inline constexpr params::Section kRelief{7, "Relief and sparkle"};
inline constexpr params::Section kSnowMaps{8, "Snow maps"};
inline constexpr params::Section kSoilMaps{9, "Soil maps"};
inline constexpr params::Section kShoreMaps{10, "Shore maps"};
inline constexpr params::Section kNoiseFloor{11, "Noise floor"};
inline constexpr params::Section kField{12, "Field and mesh"};
inline constexpr params::Section kPitfalls{13, "Pitfalls and views"};
}  // namespace sections

/// How marks are made, kept and forgotten.
struct FieldParams : params::Group {
  enum class Filter : std::uint8_t { Bilinear, Point };
  enum class Blend : std::uint8_t { Max, Add, Alpha };
  enum class Storage : std::uint8_t { Exact, HalfFloat, Byte };
  enum class ObjectBrush : std::uint8_t { Underside, Line };

  params::Section marksSection = section(sections::kMarks);
  float displacement =
      number("snow.displacement", 0.14F, {0, 1, "m"}, "How far a press of strength 1 sinks.", "_Displacement");
  float decaySeconds = number({"snow.decay_seconds", "Refill time"}, 0, {0, 600, "s"},
                              "Marks refill to 1% of their depth in this time; 0 is never.", "_Decay");
  float wallAngle =
      number("snow.wall_angle", 69, {25, 90, "°"}, "The steepest that a wall stands. Dry sand holds about 35°.");
  float refillSoftening =
      number("snow.refill_softening", 0.8F, {0, 1}, "How much marks lose their edges as they refill.");
  float snowfallRefill = number({"snow.snowfall_refill_seconds", "Refill in snowfall"}, 40, {1, 600, "s"},
                                "Under the heaviest snowfall, marks refill to 1% of their depth in this time.");
  ObjectBrush objectBrush =
      choice("snow.object_brush", ObjectBrush::Underside, {"underside", "line"},
             "What a rolled or dragged object presses from now on: its own underside, or the tutorial's line from its "
             "last position.");

  params::Section lipSection = section(sections::kLip);
  float berm = number("snow.berm", 0.28F, {0, 1}, "Height of the lip round a mark, as a share of its depth; 0 is off.");
  float bermWidth = number("snow.berm_width", 0.1F, {0.02F, 0.3F, "m"}, "How far the lip spreads from the rim.");
  float crumble = number("snow.crumble", 0.7F, {0, 1}, "How ragged lips and edges are.");
  float clumps = number("snow.clumps", 0.5F, {0, 1}, "How many loose lumps lie along a lip.");

  params::Section fieldSection = section(sections::kField);
  float texelSize =
      number("snow.texel_size", 0.01F, {0.005F, 0.2F, "m"}, "The field's resolution. Boot prints need 0.02 or finer.");
  float fieldSize =
      number("snow.field_size", 200, {10, 400, "m"},
             "The side of the square that shows marks: round the origin, or on a larger heightmap round the view.",
             "_SnowFieldSize");
  int poolMib = integer({"snow.pool_mib", "Memory"}, 256, {1, 512, "MiB"},
                        "The GPU memory for marks. Past it, the oldest marks lose their fine detail, but they stay.");

  params::Section pitfallsSection = section(sections::kPitfalls);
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
    const float rise = std::tan(glm::radians(std::min(wallAngle, kSteepestWallAngle)));
    return std::min(rise / std::max(displacement, kLeastDisplacement), kSteepestWallSlope);
  }
  /// How far beyond its rim a press of `strength` changes the surface, in metres.
  [[nodiscard]] float bermReach(float strength) const {
    return berm > 0 ? berm * strength / wallSlope() + bermWidth * kBermSpread : kBareRimReach;
  }
  /// The values that the shape of a drawn mark depends on.
  [[nodiscard]] auto shape() const {
    return std::tuple(displacement, wallAngle, berm, bermWidth, crumble, clumps, blend);
  }
  /// The values that the pages depend on.
  [[nodiscard]] auto layout() const { return std::tuple(fieldSize, texelSize, poolMib); }

  void explainIdle(params::Idle& idle) const {
    idle.when(berm == 0, "Berm is 0, so marks have no lip.", {"snow.berm_width", "snow.clumps"});
  }
  /// The same for the parameters that depend on the weather.
  void explainIdle(params::Idle& idle, float snowfall) const {
    idle.when(snowfall == 0, "No snow is falling.", {"snow.snowfall_refill_seconds"});
    idle.when(snowfall == 0 && decaySeconds == 0, "Marks do not refill: the refill time is 0 and no snow is falling.",
              {"snow.refill_softening", "snow.decay_storage"});
  }
};

/// How the snow is pushed, piled and drifted.
struct PackParams : params::Group {
  static constexpr float kDriftingWind = 4;  ///< No gentler wind lifts snow.

  params::Section packSection = section(sections::kPack);
  float push = number("snow.push", 0.7F, {0, 1},
                      "The share of deep snow in a thing's way that is pushed aside rather than packed down. 0 is the "
                      "tutorial.");
  float repose = number("snow.repose", 40, {0, 90, "°"}, "The steepest slope that loose snow keeps.");
  float drift = number("snow.drift", 0.5F, {0, 1}, "How readily the wind moves snow; 0 is never.");
  float density = number("snow.density", 0.2F, {0.05F, 1},
                         "Of fresh snow, as a share of water's. A ball grows faster in denser snow.");
};

/// The prints that a walker leaves.
struct FootprintParams : params::Group {
  params::Section footprintsSection = section(sections::kFootprints);
  float interval = number({"snow.footprint_interval", "Footprint interval"}, 0, {0, 1.2F, "m"},
                          "The distance from one print to the next, for a walker and for the Footprints tool. At 0 it "
                          "suits the walker's speed, or the tool's radius.",
                          "_footprintInterval");
  float radius = number({"snow.footprint_radius", "Footprint radius"}, 0.16F, {0.05F, 0.5F, "m"},
                        "Half the length of a walker's print. Its boots fit 0.16 m.", "_footprintRadius");
  float strength = number({"snow.footprint_strength", "Footprint strength"}, 0.6F, {0, 1},
                          "How far a walker sinks, as a share of the displacement.", "_footprintStrength");
  float turn = number({"snow.footprint_turn", "Footprint random turn"}, 3, {0, 180, "°"},
                      "Each print is turned at random by up to this much. The tutorial's 180° points them every way.",
                      "_PaintAngle");
};

/// How the ground is drawn.
struct GroundParams : params::Group {
  enum class View : std::uint8_t { Lit, Height, Normals, Wireframe, Pages };

  params::Section marksSection = section(sections::kMarks);
  float normalStrength = number("snow.normal_strength", 1, {0, 3},
                                "Scales the slopes of marks in shading; 1 is the true surface.", "_HeightScale");

  params::Section footprintsSection = section(sections::kFootprints);
  float spray = number("snow.spray", 1, {0, 2}, "How much loose snow feet and fast things kick up.");

  params::Section soilSection = section(sections::kSoil);
  float dirtVisibility = number({"snow.dirt_visibility", "Soil visibility"}, 0.8F, {0, 1},
                                "How strongly the soil shows in a mark.", "_DirtVisibility");
  vec3 dirtColor = color({"snow.dirt_color", "Soil colour"}, {0.84F, 0.89F, 0.96F},
                         "What a press uncovers: soil, or packed snow.", "_DirtColor");
  float dirtStart = number({"snow.dirt_start", "Soil starts at depth"}, 0.15F, {0, 1},
                           "The pressed depth at which the soil starts to show.");
  float dirtEnd = number({"snow.dirt_end", "Soil full at depth"}, 0.45F, {0, 1},
                         "The pressed depth at which the soil shows fully.");

  params::Section surfaceSection = section(sections::kSurface);
  vec3 snowColor =
      color({"snow.color", "Snow colour"}, {0.95F, 0.96F, 0.98F}, "The colour of untouched ground.", "_SnowColor");
  float patches =
      number("snow.patches", 0, {0, 1}, "How much of the untouched ground has the patch colour, such as grass.");
  vec3 patchColor = color("snow.patch_color", {0.42F, 0.52F, 0.24F}, "The colour of those patches.");
  vec3 shoreColor = color("snow.shore_color", {0.7F, 0.66F, 0.58F}, "The bare ground at the shore and under water.");

  params::Section lightSection = section(sections::kLight);
  float smoothness = number("snow.smoothness", 0.6F, {0, 1}, "Smoothness of untouched ground.", "_SnowSmoothness");
  float packedSmoothness =
      number("snow.packed_smoothness", 0.85F, {0, 1}, "Smoothness of pressed ground.", "_DirtSmoothness");
  float rim = number({"snow.rim", "Bright rim"}, 0.5F, {0, 1}, "How much brighter the rim of a mark is.");
  float subsurface = number("snow.subsurface", 1, {0, 2}, "How much light glows through walls and into hollows.");
  vec3 subsurfaceColor =
      color("snow.subsurface_color", {0.36F, 0.68F, 1}, "The tint of light that has passed through the snow.");

  params::Section reliefSection = section(sections::kRelief);
  float ridges = number({"snow.ridges", "Wind ridges"}, 1, {0, 2}, "Strength of the wind ridges.");
  float ridgeScale = number({"snow.ridge_scale", "Wind ridge scale"}, 1, {0.2F, 8},
                            "Scales the wind ridges in all directions. At 1 they lie about half a metre apart.");
  float grain = number("snow.grain", 1, {0, 2}, "Strength of the fine grain.");
  float glints = number("snow.glints", 1, {0, 2}, "Strength of the sparkles.");

  params::Section snowMapsSection = section(sections::kSnowMaps);
  std::string snowMap =
      image({"snow.map", "Snow image"}, "An image that multiplies the colour of untouched ground.", "_SnowTex");
  std::string normalMap = image({"snow.normal_map", "Snow normal map"}, "Relief for untouched ground.");
  std::string roughnessMap =
      image({"snow.roughness_map", "Snow roughness map"}, "Replaces the smoothness of untouched ground.");
  float mapSize =
      number({"snow.map_size", "Snow map size"}, 2, {0.1F, 50, "m"}, "The side of one repeat of the snow's maps.");
  float normalMapStrength = number({"snow.normal_map_strength", "Normal map strength"}, 1, {0, 3},
                                   "Scales the slopes in the normal maps of the snow, the soil and the shore.");
  bool flipGreen = flag({"snow.flip_green", "DirectX normal maps"}, false,
                        "Green points down in the three normal maps, as for Unreal. Off, it points up, as for Unity, "
                        "Godot and Blender.");

  params::Section soilMapsSection = section(sections::kSoilMaps);
  std::string dirtMap =
      image({"snow.dirt_map", "Soil image"}, "An image that multiplies the soil's colour.", "_DirtTex");
  std::string dirtNormalMap = image({"snow.dirt_normal_map", "Soil normal map"}, "Relief for pressed ground.");
  std::string dirtRoughnessMap =
      image({"snow.dirt_roughness_map", "Soil roughness map"}, "Replaces the smoothness of pressed ground.");
  float dirtMapSize = number({"snow.dirt_map_size", "Soil map size"}, 0, {0, 50, "m"},
                             "The side of one repeat of the soil's maps. At 0 it is that of the snow's.");

  params::Section shoreMapsSection = section(sections::kShoreMaps);
  std::string shoreMap = image({"snow.shore_map", "Shore image"},
                               "An image that multiplies the shore's colour, in place of the built-in pebbles.");
  std::string shoreNormalMap =
      image({"snow.shore_normal_map", "Shore normal map"}, "Relief for the shore, in place of the built-in pebbles.");
  std::string shoreRoughnessMap =
      image({"snow.shore_roughness_map", "Shore roughness map"}, "Replaces the shore's smoothness.");
  float shoreMapSize = number({"snow.shore_map_size", "Shore map size"}, 2, {0.1F, 50, "m"},
                              "The side of one repeat of the shore's maps.");

  params::Section noiseSection = section(sections::kNoiseFloor);
  float noiseFloor = number({"snow.noise_floor", "Noise floor"}, 0.002F, {0, 0.1F},
                            "The pressed depth never falls under the noise times this.");
  std::string noiseMap =
      image({"snow.noise_map", "Noise image"},
            "An image whose red channel is the noise. With none, a built-in noise is used.", "_NoiseTex");
  float noiseScale = number({"snow.noise_scale", "Noise scale"}, 1, {0.1F, 16},
                            "How many times the noise repeats in 16 m.", "_NoiseScale");
  float noiseRelief = number({"snow.noise_relief", "Noise relief"}, 1, {0, 100},
                             "Scales the noise floor's slopes in shading. At 1 they are true, and so very faint.");

  params::Section fieldSection = section(sections::kField);
  float meshEdge =
      number("snow.mesh_edge", 10, {2, 64, "px"}, "The longest triangle edge in marked ground, on screen.", "_Tess");
  float uniformMesh =
      number("snow.uniform_mesh", 0, {0, 2, "m"},
             "Above 0, the middle 100 m are an even grid of this spacing (at least 0.1 m), as in the tutorial.");
  bool flat = flag("snow.flat_fallback", false, "The flat fallback: marks change colour and normal, but not the mesh.");

  params::Section pitfallsSection = section(sections::kPitfalls);
  bool displaceShadows =
      flag("snow.displace_shadows", true, "Marks cast shadows: the shadow pass displaces the ground too.", "addshadow");
  View view = choice({"snow.view", "Snow debug view"}, View::Lit, {"lit", "height", "normals", "wireframe", "pages"},
                     "Shows the ground's inner workings.");

  /// Whether the noise floor is steep enough, at this displacement, to change a pixel's shade.
  [[nodiscard]] bool floorShows(float displacement) const {
    constexpr float kFaintest = 0.001F;
    return !noiseMap.empty() || noiseFloor * displacement * noiseScale * noiseRelief * normalStrength > kFaintest;
  }

  [[nodiscard]] bool snowHasMaps() const { return !(snowMap + normalMap + roughnessMap).empty(); }
  [[nodiscard]] bool soilHasMaps() const { return !(dirtMap + dirtNormalMap + dirtRoughnessMap).empty(); }
  [[nodiscard]] bool shoreHasMaps() const { return !(shoreMap + shoreNormalMap + shoreRoughnessMap).empty(); }
  [[nodiscard]] bool hasNormalMap() const { return !(normalMap + dirtNormalMap + shoreNormalMap).empty(); }

  void explainIdle(params::Idle& idle) const {
    idle.when(view == View::Height || view == View::Normals, "This view shows no colour or light.",
              {"snow.dirt_visibility", "snow.dirt_color", "snow.dirt_map", "snow.map", "snow.shore_map",
               "snow.roughness_map", "snow.dirt_roughness_map", "snow.shore_roughness_map", "snow.smoothness",
               "snow.packed_smoothness", "snow.rim", "snow.subsurface", "snow.glints"});
    idle.when(view == View::Height, "The height view shows no slopes.",
              {"snow.normal_strength", "snow.ridges", "snow.ridge_scale", "snow.grain", "snow.noise_relief",
               "snow.normal_map", "snow.dirt_normal_map", "snow.shore_normal_map", "snow.normal_map_strength",
               "snow.flip_green", "snow.map_size", "snow.dirt_map_size", "snow.shore_map_size"});
    idle.when(dirtVisibility == 0, "The soil's visibility is 0.", {"snow.dirt_color", "snow.dirt_map"});
    idle.when(!snowHasMaps() && (!soilHasMaps() || dirtMapSize > 0), "The snow has no maps.", {"snow.map_size"});
    idle.when(!soilHasMaps(), "The soil has no maps.", {"snow.dirt_map_size"});
    idle.when(!shoreHasMaps(), "The shore has no maps.", {"snow.shore_map_size"});
    idle.when(!hasNormalMap(), "There is no normal map.", {"snow.normal_map_strength", "snow.flip_green"});
    idle.when(!roughnessMap.empty(), "The snow's roughness map replaces it.", {"snow.smoothness"});
    idle.when(!dirtRoughnessMap.empty(), "The soil's roughness map replaces it.", {"snow.packed_smoothness"});
    idle.when(ridges == 0, "The wind ridges' strength is 0.", {"snow.ridge_scale"});
    idle.when(patches == 0, "Patches is 0.", {"snow.patch_color"});
    idle.when(noiseFloor == 0, "The noise floor's depth is 0.",
              {"snow.noise_map", "snow.noise_scale", "snow.noise_relief"});
    idle.when(normalStrength == 0, "Normal strength is 0.", {"snow.noise_relief"});
    idle.when(uniformMesh > 0, "The mesh is an even grid.", {"snow.mesh_edge"});
    idle.when(flat, "The flat fallback does not displace the mesh.", {"snow.displace_shadows"});
  }
};

inline void declareParams(params::Table& table) {
  params::declare<FieldParams, PackParams, FootprintParams, GroundParams>(table);
}

}  // namespace thaw::snow
