#include "render/particle.glsl"

uniform vec3 uChimney;
uniform int uPuffs;

void main() { emitParticle(smokePuff(light, uChimney, gl_InstanceID, uPuffs)); }
