#pragma once

#include "effects/toon/ramps.hpp"
#include "params/group.hpp"

namespace thaw::toon {

enum class RampInput : std::uint8_t { Gradient, Thresholded };
enum class OutlineUnits : std::uint8_t { Metres, Screen };
enum class LayerSide : std::uint8_t { Above, Below };
enum class Threshold : std::uint8_t { Corrected, Tutorial };
enum class DebugView : std::uint8_t { Shaded, Mask, Weight, Normals };

/// An object's own `params` override any of these.
struct Params : params::Group {
  params::Section coverSection = section({0, "Cover"});
  float snowAmount =
      number("toon.snow_amount", 0.5F, {0, 1}, "How much cover there is. Changing it sets it at once.", "_SnowAmount");
  float targetSnowAmount =
      number({"toon.target_snow_amount", "Target amount"}, 1, {0, 1}, "The amount that the cover grows or melts to.");
  float growthSpeed =
      number("toon.growth_speed", 0.2F, {0, 2, "/s"}, "How fast the amount moves and wiped cover returns; 0 holds it.");
  float snowCoverage = number("toon.snow_coverage", 0.2F, {0, 1},
                              "The snow line at amount 1: 0 is underneath, 0.5 the sides, 1 the top.", "_SnowCoverage");
  float snowHardness = number("toon.snow_hardness", 3, {1, 10}, "How sharp the cover's edge is.", "_SnowHardness");
  vec3 snowColor = color("toon.snow_color", {0.9F, 0.92F, 0.95F}, "The cover's colour.", "_SnowColor");
  vec3 snowDirection = vector("toon.snow_direction", {0, 1, 0}, {-1, 1},
                              "Where the cover comes from. Zero means straight up.", "_SnowDirection");

  params::Section lightSection = section({1, "Colour and light"});
  vec3 baseColor = color("toon.base_color", vec3(1), "Multiplies the object's colour.", "_BaseColor");
  std::string baseMap = image("toon.base_map", "An image that multiplies the object's colour.", "_BaseMap");
  std::string ramp = gradient("toon.ramp", kRamps,
                              "Replaces the bands, with shade on the left and light on the right: a ramp's name, a "
                              "list of colour stops, or an image.",
                              "_RampMap");
  RampInput rampInput = choice("toon.ramp_input", RampInput::Gradient, {"gradient", "thresholded"},
                               "Spreads a ramp over the whole form, or only across the shadow's edge.");
  float shadowThreshold =
      number("toon.shadow_threshold", 0.5F, {0, 1}, "The N·L at which full light ends.", "_ShadowThreshold");
  float shadowSmoothness = number("toon.shadow_smoothness", 0.02F, {0, 0.1F},
                                  "Half the width of a band's edge, in N·L.", "_ShadowSmoothness");

  params::Section outlineSection = section({2, "Outline"});
  bool outline = flag("toon.outline", true, "Draws a line round each object, as an inverted hull.");
  vec3 outlineColor = color("toon.outline_color", vec3(0), "The line's colour.", "_OutlineColor");
  float outlineWidth = number("toon.outline_width", 0.03F, {0, 0.1F, "m"},
                              "The line's width, when its units are metres.", "_OutlineWidth");
  OutlineUnits outlineUnits = choice("toon.outline_units", OutlineUnits::Metres, {"metres", "screen"},
                                     "A width in the world, or one that is the same on screen at any distance.");
  float outlineScreenWidth = number("toon.outline_screen_width", 0.003F, {0, 0.03F},
                                    "The line's width as a share of the picture's height, when its units are screen.");
  float outlineTint = number("toon.outline_tint", 0.25F, {0, 1}, "Mixes a dark shade of the surface into the line.");
  float outlineFade =
      number("toon.outline_fade", 0, {0, 300, "m"}, "The line thins to nothing at this distance; 0 means never.");

  params::Section coverLightSection = section({3, "Light on the cover"});
  std::string snowRamp =
      gradient("toon.snow_ramp", kRamps, "Lights the cover: a ramp's name, a list of colour stops, or an image.",
               "_SnowRampMap");
  float snowShadowThreshold = number({"toon.snow_shadow_threshold", "Snow shadow edge"}, 0.45F, {0, 1},
                                     "The N·L at which the cover's full light ends.");
  float snowShadowSmoothness = number({"toon.snow_shadow_smoothness", "Snow shadow blur"}, 0.05F, {0, 0.3F},
                                      "Half the width of a band's edge on the cover, in N·L.");
  float snowSoftness =
      number("toon.snow_softness", 0.75F, {0, 1}, "At 0 the cover is lit in bands; at 1, as smoothly as the ground.");
  float snowGlow = number("toon.snow_glow", 0, {0, 10}, "Makes the cover shine, most of all at its edge.");
  float snowPulse = number("toon.snow_pulse", 0, {0, 5, "Hz"}, "Sends waves through the glow.");

  params::Section shapeSection = section({4, "Shape of the cover"});
  float snowThickness =
      number("toon.snow_thickness", 0.09F, {0, 0.5F, "m"}, "The cover's depth at amount 1. Small objects get less.");
  float snowUnevenness = number("toon.snow_unevenness", 0.4F, {0, 1}, "How much the cover's edge and depth wander.");
  float snowLumpSize = number("toon.snow_lump_size", 0.3F, {0.02F, 2, "m"}, "The length over which they wander.");
  bool smoothNormals = flag("toon.smooth_normals", true, "Lets the cover's edge run smoothly across a faceted mesh.");
  bool maskStep =
      flag({"toon.mask_step", "Hard edge"}, false, "Cuts the cover off with a step, whatever its hardness.");

  params::Section placeSection = section({5, "Where cover settles"});
  bool shelter = flag("toon.shelter", true, "Keeps cover from settling under a roof or under water.");
  float windTilt =
      number("toon.wind_tilt", 3, {0, 10, "° per m/s"}, "How far wind leans the cover's direction, up to 60°.");
  float snowfallGrowth =
      number("toon.snowfall_growth", 0.05F, {0, 1, "/s"}, "The growth that the heaviest snowfall adds.");
  std::string guideMap =
      image("toon.guide_map", "A painted image that guides the cover: white allows it, black keeps it off.");
  float snowByHeight = number({"toon.snow_by_height", "Fill by height"}, 0, {0, 1},
                              "At 1, the cover fills the object from the end that faces it, as mud does.");
  float snowReach = number("toon.snow_reach", 0, {0, 50, "m"},
                           "Above 0, the cover spreads this far from its origin, whichever way a surface faces.");
  vec3 snowOrigin = vector("toon.snow_origin", vec3(0), {-200, 200, "m"},
                           "The point that the cover spreads from, when it has a reach.");

  params::Section bandSection = section({6, "Bands"});
  int bands = integer("toon.bands", 3, {2, 4}, "Light and shade; with 3 a half-light too, with 4 a deep shade.");
  float bandSpacing = number("toon.band_spacing", 0.42F, {0.05F, 0.8F}, "The N·L from one band's edge to the next.");
  vec3 halfLightColor = color({"toon.half_light_color", "Half-light colour"}, {0.66F, 0.7F, 0.74F},
                              "The share of the sunlight that the half-lit band gets.");
  vec3 shadeColor = color("toon.shade_color", {0.94F, 0.97F, 1}, "Tints the shade and cast shadows.");
  vec3 deepShadeColor = color("toon.deep_shade_color", {0.76F, 0.74F, 0.88F}, "Tints the fourth, darkest band.");
  float ambientFlatness = number("toon.ambient_flatness", 0.85F, {0, 1}, "At 1, the sky lights every side alike.");

  params::Section glossSection = section({7, "Rim and highlight"});
  float rim = number("toon.rim", 0.3F, {0, 2}, "The brightness of the light along the silhouette.");
  float rimWidth = number("toon.rim_width", 0.25F, {0, 1}, "How far the rim reaches in from the silhouette.");
  float highlight = number("toon.highlight", 0.12F, {0, 2}, "The brightness of the stepped highlight.");
  float highlightSize = number("toon.highlight_size", 12, {1, 45, "°"}, "The highlight's angular radius.");

  params::Section layerSection = section({8, "Layers under the cover"});
  float layer1Amount = number({"toon.layer1_amount", "Layer 1 amount"}, 0, {0, 1},
                              "How much there is of the lowest layer, such as rock or mud.");
  vec3 layer1Color = color({"toon.layer1_color", "Layer 1 colour"}, {0.36F, 0.27F, 0.2F}, "The lowest layer's colour.");
  LayerSide layer1Side = choice({"toon.layer1_side", "Layer 1 starts from"}, LayerSide::Below, {"above", "below"},
                                "The side that the lowest layer starts from.");
  float layer2Amount = number({"toon.layer2_amount", "Layer 2 amount"}, 0, {0, 1},
                              "How much there is of the layer under the cover, such as moss.");
  vec3 layer2Color = color({"toon.layer2_color", "Layer 2 colour"}, {0.38F, 0.55F, 0.22F}, "The upper layer's colour.");
  LayerSide layer2Side = choice({"toon.layer2_side", "Layer 2 starts from"}, LayerSide::Above, {"above", "below"},
                                "The side that the upper layer starts from.");

  params::Section pitfallSection = section({9, "Pitfalls and debug views"});
  Threshold threshold = choice({"toon.threshold", "Snow threshold"}, Threshold::Corrected, {"corrected", "tutorial"},
                               "The corrected threshold starts bare and ends at the snow line. The tutorial's, "
                               "coverage − amount, whitens most of an object at amount 0.");
  bool maskAntialiasing =
      flag({"toon.mask_antialiasing", "Anti-aliased edge"}, true, "Keeps the cover's edge at least a pixel wide.");
  DebugView view = choice({"toon.view", "Toon debug view"}, DebugView::Shaded, {"shaded", "mask", "weight", "normals"},
                          "Shows the cover's mask, the weight behind it, or the normals.");

  /// Whether an object at this amount has no cover, unless some is painted on.
  [[nodiscard]] bool isBareAt(float amount) const { return amount == 0 && threshold == Threshold::Corrected; }

  void explainIdle(params::Idle& idle) const;
};

}  // namespace thaw::toon
