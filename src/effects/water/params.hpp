#pragma once

#include "params/group.hpp"

namespace thaw::water {

enum class Solver : std::uint8_t { Waves, Blur };
enum class Resolution : std::uint8_t { Coarse, Medium, Fine };
enum class Storage : std::uint8_t { Half, Byte };
enum class FoamMeasure : std::uint8_t { Waterline, LinearDepth, RawDepth };
enum class DebugView : std::uint8_t { Shaded, DepthDifference, Foam, Height, Normals };

struct Params : params::Group {
  params::Section ripplesSection = section({0, "Ripples"});
  Solver solver = choice("water.solver", Solver::Waves, {"waves", "blur"},
                         "Waves gives true rings and wakes. Blur is the tutorial's: it spreads and fades a blob.");
  float waveHeight = number("water.wave_height", 0.08F, {0, 0.3F, "m"},
                            "How far a disturbance of strength 1 moves the surface.", "_WaveHeight");
  float interactNormalStrength =
      number({"water.interact_normal_strength", "Normal strength"}, 1.5F, {0, 8},
             "How much disturbances tilt the normal. 1 is the true slope.", "_InteractNormalStrength");
  float radius = number("water.radius", 1, {0.25F, 4},
                        "The radius of the round gradient that each thing draws, as a multiple of its own.", "_Radius");
  float damping = number("water.damping", 0.22F, {0.02F, 3, "1/s"}, "How quickly waves die away.");
  float blurRadius =
      number("water.blur_radius", 3, {0, 8, "texels"}, "How far the blur solver spreads in each 1/60 s.");
  float fade = number("water.fade", 0.97F, {0.8F, 0.999F}, "What the blur solver keeps after each 1/60 s.");

  params::Section refractionSection = section({1, "Refraction"});
  float refractionStrength =
      number({"water.refraction_strength", "Refraction"}, 1, {0, 4},
             "How much the surface, with its wind ripples and rain, bends the view of the bed.", "_RefractionStrength");
  float interactRefraction = number({"water.interact_refraction", "Refraction by ripples"}, 1, {0, 4},
                                    "How much disturbances bend the view of the bed.", "_InteractRefraction");
  float refractionBlend = number({"water.refraction_blend", "Bed visibility"}, 1, {0, 1},
                                 "How much of the bed shows. 0 is opaque water.", "_RefractionBlend");
  float clarity = number("water.clarity", 2.6F, {0.1F, 40, "m"}, "How far one sees into the water.");

  params::Section foamSection = section({2, "Foam"});
  float foamDistance = number({"water.foam_distance", "Contact foam width"}, 0.12F, {0, 1, "m"},
                              "The width of contact foam. 0 turns it off.", "_FoamDistance");
  float foamSoftness = number({"water.foam_softness", "Foam softness"}, 0.25F, {0, 1},
                              "The share of its width over which foam fades out. 0 is a hard edge.", "_FoamSoftness");
  float foamNoise =
      number({"water.foam_noise", "Foam noise"}, 1, {0, 1}, "How much moving noise breaks up the foam's edge.");
  float trailFoam = number("water.trail_foam", 1, {0, 3}, "How much foam trails, splashes and crests carry.");
  float foamSeconds = number({"water.foam_seconds", "Trail foam lifetime"}, 5, {0.1F, 20, "s"},
                             "How long the thickest trail foam lasts.");
  float shoreLines = number("water.shore_lines", 0.6F, {0, 1}, "Broken lines of foam that drift in to the shore.");
  vec3 foamColor = color("water.foam_color", {0.96F, 0.99F, 1}, "The colour of all foam.", "_FoamColor");

  params::Section lightSection = section({3, "Colour and light"});
  vec3 shallowColor = color("water.shallow_color", {0.58F, 0.98F, 0.92F},
                            "The tint of a white bed seen through a third of the clarity.", "_ShallowColor");
  vec3 deepColor =
      color("water.deep_color", {0.01F, 0.43F, 0.52F}, "The colour of water too deep to see into.", "_DeepColor");
  float reflection =
      number("water.reflection", 1, {0, 2}, "Scales the Fresnel reflection. 0 skips the mirrored scene.");
  float glints = number("water.glints", 1, {0, 4}, "Brightness of the sun's highlights.");
  float caustics = number("water.caustics", 1, {0, 3}, "Brightness of the light that ripples focus under water.");

  params::Section windSection = section({4, "Normal map and wind"});
  std::string normalMap =
      image("water.normal_map", "A tangent-space normal map to scroll in place of the wind's ripples.", "_NormalMap");
  float normalMapSize = number({"water.normal_map_size", "Normal map size"}, 5, {0.5F, 40, "m"},
                               "The side of one repeat of the normal map, or of the wind's ripples.");
  float flowSpeed = number("water.flow_speed", 0.08F, {0, 2, "m/s"},
                           "How fast the normal map, or the wind's ripples, drift downwind.", "_FlowSpeed");
  float windWaves = number({"water.wind_waves", "Wind waves"}, 1, {0, 3},
                           "Scales the normal map, and the swell and the ripples that the wind raises.");

  params::Section textureSection = section({5, "Texture and mesh"});
  float interactArea =
      number({"water.interact_area", "Interaction area"}, 0, {0, 200, "m"},
             "The side of the square that the interaction texture covers. It follows the camera over wider water. 0 "
             "covers all the water, with a second, finer square near the camera where that is needed.",
             "_InteractArea");
  Resolution resolution = choice("water.resolution", Resolution::Medium, {"256", "512", "1024"},
                                 "Texels along a side of the interaction texture. Quality low uses 256.");
  Storage storage = choice("water.storage", Storage::Half, {"half", "8-bit"},
                           "The interaction texture's format. 8-bit halves its size and terraces faint ripples.");
  int grid = integer({"water.grid", "Mesh cells"}, 128, {8, 512, "cells"},
                     "Cells along a side of each body's displaced mesh.");

  params::Section pitfallsSection = section({6, "Pitfalls and views"});
  FoamMeasure foamMeasure =
      choice("water.foam_measure", FoamMeasure::Waterline, {"waterline", "linear-depth", "raw-depth"},
             "How contact foam finds the scene: by distance along the surface, by the tutorial's depth difference in "
             "metres, or by the difference of non-linear depths, which changes with distance.");
  bool refractionGuard = flag("water.refraction_guard", true,
                              "Keeps what stands above the water out of the refraction. Off, it leaks in.");
  DebugView view = choice({"water.view", "Water debug view"}, DebugView::Shaded,
                          {"shaded", "depth-difference", "foam", "height", "normals"},
                          "Shows one of the surface's inputs in place of its colour.");

  [[nodiscard]] bool hasFoam() const { return foamDistance + shoreLines + trailFoam > 0; }
  [[nodiscard]] bool refracts() const { return refractionStrength + interactRefraction > 0; }

  void explainIdle(params::Idle& idle) const {
    idle.when(solver == Solver::Waves, "Only the blur solver uses this.", {"water.blur_radius", "water.fade"});
    idle.when(solver == Solver::Blur, "Only the waves solver uses this.", {"water.damping"});
    idle.when(view != DebugView::Shaded, "The view shows one of the surface's inputs, and not its colour.",
              {"water.refraction_strength", "water.interact_refraction", "water.refraction_blend",
               "water.refraction_guard", "water.foam_color", "water.reflection", "water.glints"});
    idle.when(waveHeight == 0, "The wave height is 0, so nothing disturbs the surface.",
              {"water.interact_normal_strength", "water.interact_refraction", "water.damping", "water.blur_radius",
               "water.fade"});
    idle.when(refractionBlend == 0, "The bed's visibility is 0, so there is nothing to bend.",
              {"water.refraction_strength", "water.interact_refraction", "water.refraction_guard"});
    idle.when(!refracts(), "Refraction is off.", {"water.refraction_guard"});
    idle.when(!hasFoam(), "All foam is off.", {"water.foam_softness", "water.foam_noise", "water.foam_color"});
    idle.when(foamDistance == 0, "Contact foam is off.", {"water.foam_measure"});
    idle.when(trailFoam == 0, "Trail foam is off.", {"water.foam_seconds"});
    idle.when(windWaves == 0 && solver == Solver::Waves, "The strength of the normal map and the wind is 0.",
              {"water.flow_speed", "water.normal_map_size"});
  }
};

}  // namespace thaw::water
