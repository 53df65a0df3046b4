#pragma once

#include "params/group.hpp"

namespace thaw::water {

enum class Solver : std::uint8_t { Waves, Blur };
enum class Resolution : std::uint8_t { Coarse, Medium, Fine };
enum class Storage : std::uint8_t { Half, Byte };
enum class FoamMeasure : std::uint8_t { Waterline, LinearDepth, RawDepth };
enum class DebugView : std::uint8_t { Shaded, DepthDifference, Foam, Height, Normals };

struct Params : params::Group {
  Solver solver = choice("water.solver", Solver::Waves, {"waves", "blur"},
                         "Waves gives true rings and wakes. Blur is the tutorial's: it spreads and fades a blob.");
  Resolution resolution = choice("water.resolution", Resolution::Medium, {"256", "512", "1024"},
                                 "Texels along a side of the interaction texture. Quality low uses 256.");
  Storage storage = choice("water.storage", Storage::Half, {"half", "8-bit"},
                           "The interaction texture's format. 8-bit halves its size and terraces faint ripples.");
  float waveHeight = number("water.wave_height", 0.08F, {0, 0.3F, "m"},
                            "How far a disturbance of strength 1 moves the surface.", "_WaveHeight");
  float damping = number("water.damping", 0.22F, {0.02F, 3, "1/s"}, "How quickly waves die away.");
  float blurRadius =
      number("water.blur_radius", 3, {0, 8, "texels"}, "How far the blur solver spreads in each 1/60 s.");
  float fade = number("water.fade", 0.97F, {0.8F, 0.999F}, "What the blur solver keeps after each 1/60 s.");
  int grid = integer("water.grid", 128, {8, 512, "cells"}, "Cells along a side of each body's displaced mesh.");

  float windWaves = number("water.wind_waves", 1, {0, 3}, "Scales the swell and the ripples that the wind raises.");
  float flowSpeed =
      number("water.flow_speed", 0.08F, {0, 2, "m/s"}, "How fast the wind's ripples drift.", "_FlowSpeed");
  float interactNormalStrength =
      number("water.interact_normal_strength", 1.5F, {0, 8},
             "How much disturbances tilt the normal. 1 is the true slope.", "_InteractNormalStrength");

  vec3 shallowColor = color("water.shallow_color", {0.58F, 0.98F, 0.92F},
                            "The tint of a white bed seen through a third of the clarity.", "_ShallowColor");
  vec3 deepColor =
      color("water.deep_color", {0.01F, 0.43F, 0.52F}, "The colour of water too deep to see into.", "_DeepColor");
  float clarity = number("water.clarity", 2.6F, {0.1F, 40, "m"}, "How far one sees into the water.");
  float reflection =
      number("water.reflection", 1, {0, 2}, "Scales the Fresnel reflection. 0 skips the mirrored scene.");
  float glints = number("water.glints", 1, {0, 4}, "Brightness of the sun's highlights.");
  float caustics = number("water.caustics", 1, {0, 3}, "Brightness of the light that ripples focus under water.");

  float refractionStrength = number("water.refraction_strength", 1, {0, 4},
                                    "How much wind ripples and rain bend the view of the bed.", "_RefractionStrength");
  float interactRefraction = number("water.interact_refraction", 1, {0, 4},
                                    "How much disturbances bend the view of the bed.", "_InteractRefraction");
  float refractionBlend =
      number("water.refraction_blend", 1, {0, 1}, "How much of the bed shows. 0 is opaque water.", "_RefractionBlend");
  bool refractionGuard = flag("water.refraction_guard", true,
                              "Keeps what stands above the water out of the refraction. Off, it leaks in.");

  vec3 foamColor = color("water.foam_color", {0.96F, 0.99F, 1}, "The colour of all foam.", "_FoamColor");
  FoamMeasure foamMeasure =
      choice("water.foam_measure", FoamMeasure::Waterline, {"waterline", "linear-depth", "raw-depth"},
             "How contact foam finds the scene: by distance along the surface, by the tutorial's depth difference in "
             "metres, or by the difference of non-linear depths, which changes with distance.");
  float foamDistance =
      number("water.foam_distance", 0.12F, {0, 1, "m"}, "The width of contact foam. 0 turns it off.", "_FoamDistance");
  float foamSoftness = number("water.foam_softness", 0.25F, {0, 1},
                              "The share of its width over which foam fades out. 0 is a hard edge.", "_FoamSoftness");
  float foamNoise = number("water.foam_noise", 1, {0, 1}, "How much moving noise breaks up the foam's edge.");
  float shoreLines = number("water.shore_lines", 0.6F, {0, 1}, "Broken lines of foam that drift in to the shore.");
  float trailFoam = number("water.trail_foam", 1, {0, 3}, "How much foam trails, splashes and crests carry.");
  float foamSeconds = number("water.foam_seconds", 5, {0.1F, 20, "s"}, "How long the thickest trail foam lasts.");

  DebugView view = choice("water.view", DebugView::Shaded, {"shaded", "depth-difference", "foam", "height", "normals"},
                          "Shows one of the surface's inputs in place of its colour.");
};

}  // namespace thaw::water
