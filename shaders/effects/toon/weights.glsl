// Where toon::Weights keeps each vertex's weight.
#include "effects/toon/constants.glsl"

ivec2 texelOfWeight(int index) { return ivec2(index & ((1 << kWeightRowBits) - 1), index >> kWeightRowBits); }
