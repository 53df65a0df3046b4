// The ice's material, in the order in which it is called:
//
//   pixel.glsl   what the caller knows about a pixel
//   edge.glsl    crystals, and where the ice ends
//   inside.glsl  bubbles and cracks, which are seen in depth
//   top.glsl     frost, blown snow, melt pools and the normal
//   above.glsl   the light that leaves it into the air, and below.glsl into the water
#include "effects/water/material/optics.glsl"
#include "params/ice.glsl"

const float kIceIndex = 1.31;

// The ice over one point.
struct IcePoint {
  float thickness;  // Metres, and 0 on open water.
  float age;        // Days.
  float toBreak;    // Metres to a broken edge. It is negative in a hole.
};

struct IcePixel {
  IcePoint ice;
  vec2 point;     // Where it froze, so that a floe takes its pattern with it.
  vec2 slant;     // How far the eye's ray moves across that pattern for each metre that it sinks into the ice.
  float metres;   // How much of the ice the pixel covers.
  float thaw;     // From 0 on cold ice to 1 on rotten ice.
  float toShore;  // Metres to the shore, or to what is frozen in.
  float snow;     // Metres of it that lie here.
  float crack;    // These two are how much of the pixel a load's cracks and scratches take.
  float scratch;
};

// IcePixel.slant, by Snell's law, for ice that has not turned since it froze.
vec2 slantInIce(vec3 toEye) {
  vec3 ray = refract(vec3(-toEye.x, -abs(toEye.y), -toEye.z), vec3(0.0, 1.0, 0.0), 1.0 / kIceIndex);
  return ray.xz / -ray.y;
}

// Real ice is too thin to show much depth from eye height, so what is in it is drawn as if it were thicker.
float shownThickness(float thickness) {
  const float kLeast = 0.05;
  const float kMost = 1.0;
  const float kHalfwayAt = 0.09;
  return kLeast + (kMost - kLeast) * thickness / (thickness + kHalfwayAt);
}

// The light inside the ice, where `sun` of the sunlight reaches it. Ice takes the warmth out of a low sun.
vec3 lightInIce(Lighting lighting, float sun) {
  vec3 arriving = daylight(lighting, sun);
  return mix(arriving, luminance(arriving) * vec3(0.85, 1.0, 1.2), 0.7);
}

// 1 where pixels are much smaller than `size` metres, and 0 where they are as large.
float shownAt(IcePixel pixel, float size) { return ramp(size, 0.25 * size, pixel.metres); }

vec2 turned(vec2 point, float angle) { return vec2(cos(angle) * point.x - sin(angle) * point.y, sin(angle) * point.x + cos(angle) * point.y); }
