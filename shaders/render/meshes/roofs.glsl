// What keeps off flakes and rain: see render::Roofs. A fine height map round the camera and a coarse one of the
// distance lie side by side in one texture.
#include "effects/toon/constants.glsl"

uniform sampler2D uRoofs;
layout(std140) uniform Roofs {
  mat4 nearRoofsFromWorld;
  mat4 farRoofsFromWorld;
};

bool underRoof(vec3 position) {
  vec3 near = (nearRoofsFromWorld * vec4(position, 1.0)).xyz;
  bool isNear = max(abs(near.x), abs(near.y)) < kShelterFill;
  vec3 point = isNear ? near : (farRoofsFromWorld * vec4(position, 1.0)).xyz;
  vec2 uv = (point.xy * 0.5 + 0.5 + vec2(isNear ? 0.0 : 1.0, 0.0)) * vec2(0.5, 1.0);
  return textureLod(uRoofs, uv, 0.0).r > point.z && max(abs(point.x), abs(point.y)) < 1.0;
}
