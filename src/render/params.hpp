#pragma once

#include "params/group.hpp"

namespace thaw::render {

struct SkyParams : params::Group {
  static constexpr const char* kPanoramaKey = "sky.panorama";
  /// What the time of day gives for the default sun, in sRGB.
  static constexpr vec3 kSunColor{1, 0.9F, 0.68F};
  static constexpr vec3 kSkyColor{0.25F, 0.5F, 0.83F};
  static constexpr vec3 kHazeColor{0.8F, 0.89F, 0.98F};

  params::Section sun = section({0, "Sun"});
  float timeOfDay =
      number("sky.time_of_day", 15, {0, 24, "h"}, "Moves the sun through the day. The next two place it at 15 h.");
  float sunElevation = number("sky.sun_elevation", 22, {-30, 90, "°"},
                              "The sun's height. Below the horizon, night falls and the moon takes over.");
  float sunDirection = number("sky.sun_direction", 250, {0, 360, "°"}, "Where the sun stands: 0 is +Z, 90 is +X.");
  float sunStrength = number("sky.sun_strength", 1, {0, 3}, "Scales the direct light.");

  params::Section air = section({1, "Air and shade"});
  float ambient = number({"sky.ambient", "Ambient light"}, 1, {0, 3}, "Scales the light in shadows.");
  float blueness = number("sky.blueness", 1, {0, 1},
                          "How blue the light in shadows is. Over sand or soil it is greyer than over snow.");
  float haze = number("sky.haze", 1, {0, 20}, "How quickly distance pales.");
  float clouds = number("sky.clouds", 0.45F, {0, 1}, "How much of the sky has clouds.");
  float lamps = number("sky.lamps", 1, {0, 4}, "Scales the light of lanterns and windows.");
  bool backdrop = flag("sky.backdrop", false, "Shows a plain backdrop in place of the sky.");

  params::Section colors = section({2, "Colours"});
  vec3 sunColor = color({"sky.sun_color", "Sun colour"}, kSunColor,
                        "The colour of direct light. Left as it is, it follows the time of day or the panorama.");
  vec3 skyColor = color({"sky.color", "Sky colour"}, kSkyColor,
                        "The sky overhead, which also lights the shadows. Left as it is, it follows the time of day.");
  vec3 hazeColor = color({"sky.haze_color", "Haze colour"}, kHazeColor,
                         "The haze and the horizon. Left as it is, it follows the time of day or the panorama.");

  params::Section picture = section({3, "Panorama"});
  std::string panorama = image(
      kPanoramaKey,
      "An equirectangular image, best in HDR, that is the sky and gives the sun, the ambient light and the haze.");
  float panoramaTurn = number({"sky.panorama_turn", "Panorama turn"}, 0, {0, 360, "°"},
                              "Turns the panorama and its sun. At 0 the image's middle lies towards -Z.");
  float panoramaStrength =
      number({"sky.panorama_strength", "Panorama strength"}, 1, {0, 8}, "Scales the panorama and all its light.");

  void explainIdle(params::Idle& idle) const {
    idle.when(backdrop, "The backdrop hides the sky.", {"sky.clouds"});
    idle.when(sunStrength == 0, "The sun's strength is 0.", {"sky.sun_color"});
    idle.when(panorama.empty(), "There is no panorama.", {"sky.panorama_turn", "sky.panorama_strength"});
    idle.when(!panorama.empty(), "The panorama gives the sky and places the sun.",
              {"sky.time_of_day", "sky.sun_elevation", "sky.sun_direction", "sky.clouds", "sky.color"});
  }
};

struct FrameParams : params::Group {
  enum class AntiAliasing : std::uint8_t { Off, Fxaa, Temporal };

  params::Section picture = section({0, "Picture"});
  float exposure = number("render.exposure", 0, {-4, 4, "EV"}, "Brightens or darkens the picture before tone mapping.");
  float bloom =
      number("render.bloom", 0.35F, {0, 2}, "The glow round what is brighter than white. The low tier has none.");
  float vignette = number("render.vignette", 0.15F, {0, 1}, "Darkens the corners.");
  bool shadows = flag("render.shadows", true, "The sun casts shadows.");
  float contactShade =
      number("render.contact_shade", 1, {0, 2}, "How much the ground darkens where things come near it.");
  bool particles = flag("render.particles", true, "Draws spray, droplets, smoke, flakes and rain.");

  static constexpr float kDaylightKelvin = 6500;
  params::Section grading = section({1, "Colour grading"});
  float whiteBalance = number("render.white_balance", kDaylightKelvin, {2500, 12000, "K"},
                              "Light of this colour temperature shows as white, so a higher one warms the picture.");
  float tint = number("render.tint", 0, {-1, 1}, "The other half of the white balance: from green to magenta.");
  float contrast =
      number("render.contrast", 1, {0.25F, 3}, "The slope of an S-curve at middle grey. Black and white stay.");
  float saturation = number("render.saturation", 1, {0, 2}, "0 is grey, and 1 leaves colours as they are.");

  params::Section edges = section({2, "Edges and resolution"});
  AntiAliasing antiAliasing =
      choice({"render.anti_aliasing", "Anti-aliasing"}, AntiAliasing::Temporal, {"off", "fxaa", "temporal"},
             "Temporal blends each of the window's frames into the last, which keeps edges "
             "still. FXAA smooths each frame alone; stills use it for both.");
  float scale = number({"render.scale", "Resolution scale"}, 1, {0.5F, 1},
                       "With temporal anti-aliasing, the window draws this share of its pixels each way and builds the "
                       "rest up over time.");
  int targetFps = integer({"render.target_fps", "Target frame rate"}, 0, {0, 360, "fps"},
                          "What quality auto holds in the window. 0 is the display's rate up to 60, or 20 on a "
                          "software renderer.");
  int stillSamples = integer({"render.still_samples", "Samples in stills"}, 2, {1, 4},
                             "Screenshots and renders take this many samples a pixel each way.");

  [[nodiscard]] bool graded() const {
    return whiteBalance != kDaylightKelvin || tint != 0 || contrast != 1 || saturation != 1;
  }

  void explainIdle(params::Idle& idle) const {
    idle.when(antiAliasing != AntiAliasing::Temporal, "It needs temporal anti-aliasing.", {"render.scale"});
  }
};

inline void declareParams(params::Table& table) { params::declare<SkyParams, FrameParams>(table); }

}  // namespace thaw::render
