// What keeps off flakes and rain. It is valid only while something falls.
uniform sampler2D uRoofs;
layout(std140) uniform Roofs { mat4 roofsFromWorld; };

bool underRoof(vec3 position) {
  vec3 point = (roofsFromWorld * vec4(position, 1.0)).xyz;
  return textureLod(uRoofs, point.xy * 0.5 + 0.5, 0.0).r > point.z && max(abs(point.x), abs(point.y)) < 1.0;
}
