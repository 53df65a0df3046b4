#pragma once

#include "params/group.hpp"

namespace thaw::render {

struct SkyParams : params::Group {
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

  void explainIdle(params::Idle& idle) const { idle.when(backdrop, "The backdrop hides the sky.", {"sky.clouds"}); }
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

  params::Section edges = section({1, "Edges and resolution"});
  AntiAliasing antiAliasing =
      choice({"render.anti_aliasing", "Anti-aliasing"}, AntiAliasing::Temporal, {"off", "fxaa", "temporal"},
             "Temporal blends each of the window's frames into the last, which keeps edges "
             "still. FXAA smooths each frame alone; stills use it for both.");
  float scale = number({"render.scale", "Resolution scale"}, 1, {0.5F, 1},
                       "With temporal anti-aliasing, the window draws this share of its pixels each way and builds the "
                       "rest up over time.");
  int stillSamples = integer({"render.still_samples", "Samples in stills"}, 2, {1, 4},
                             "Screenshots and renders take this many samples a pixel each way.");

  void explainIdle(params::Idle& idle) const {
    idle.when(antiAliasing != AntiAliasing::Temporal, "It needs temporal anti-aliasing.", {"render.scale"});
  }
};

inline void declareParams(params::Table& table) { params::declare<SkyParams, FrameParams>(table); }

}  // namespace thaw::render
