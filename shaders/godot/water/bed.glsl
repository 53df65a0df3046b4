// The bed, from the two views that survey it: see water/shore_map.gd.
#include "godot/water/constants.glsl"

uniform sampler2D uUnder;  // What lies under the level.
uniform sampler2D uOver;   // What stands over it: the land, but also bridges and trees.

bool covered(vec2 uv) { return textureLod(uOver, uv, 0.0).x < 0.0; }

// Metres of water, which are negative on land. Whatever has a bed under it is not land.
float depthAt(vec2 uv) {
  float under = textureLod(uUnder, uv, 0.0).x;
  return under < kSurveyMetres || !covered(uv) ? under : -kBankMetres;
}
