// The toon parameters of the objects being drawn. The options say what a draw can leave out, and the compiler then
// drops the material's code for it.
#pragma option MAPS
#pragma option EXTRAS
#include "params/toon_block.glsl"

uniform sampler2D uBaseMap;
uniform sampler2D uRamp;
uniform sampler2D uSnowRamp;
uniform sampler2D uGuideMap;

ToonParams paramsInUse() {
  ToonParams used = toon;
  if (MAPS == 0) used.baseMapGiven = used.rampGiven = used.snowRampGiven = used.guideMapGiven = false;
  if (EXTRAS == 0) {
    used.layer1Amount = used.layer2Amount = used.snowGlow = 0.0;
    used.outlineColor = vec3(0.0);
    used.bands = toon.bands > 2 ? 3 : 2;
  }
  return used;
}
