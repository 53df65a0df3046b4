// The part that all vertex shaders which draw into the pages share: each instance covers one rectangle of texels.
#include "common/quad.glsl"

layout(location = 0) in vec4 aTexels;  // The rectangle's two corners.
uniform vec2 uTargetSize;

vec2 cornerTexel() { return mix(aTexels.xy, aTexels.zw, quadCorner()); }
vec4 cornerPosition() { return vec4(cornerTexel() / uTargetSize * 2.0 - 1.0, 0.0, 1.0); }
