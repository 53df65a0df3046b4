// The pictures that water and ice look things up in.
// LOW 1 is low quality, and 2 is low quality with a mirror.
#pragma option LOW 0 1 2
#include "common/view.glsl"
#include "effects/water/material/screen.glsl"

uniform sampler2D uSceneColor;
uniform sampler2D uSceneDepth;
uniform sampler2D uMirror;
uniform bool uMirrored;

Screen screenOfView() {
  return Screen(view.clipFromWorld, mat3(view.across * view.size.x, view.up * view.size.y, view.corner), view.eye, view.forward, view.size,
                view.focalPixels * view.upsampling, view.nearPlane, 0.0, LOW > 0, LOW != 1 && uMirrored);
}
