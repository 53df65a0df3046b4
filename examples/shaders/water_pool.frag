// The opaque scene, traced: a deck with a square pit in it, and a ball.
#include "examples/water_pool.glsl"

in vec2 vUv;
out vec4 oColor;

const float kDeckHeight = 0.2;

// The distance along `ray`, in its own lengths, to the ball; or a negative number.
float toBall(vec3 from, vec3 ray) {
  vec3 offset = pool.ball - from;
  float along = dot(offset, ray) / dot(ray, ray);
  float inside = square(pool.ballRadius) - dot(offset - along * ray, offset - along * ray);
  return inside < 0.0 ? -1.0 : along - sqrt(inside / dot(ray, ray));
}

vec3 tileColor(vec3 position, vec3 normal, bool deck) {
  vec3 place = (position - 0.01 * normal) * (deck ? 1.0 : 2.0);
  vec3 toJoint = abs(fract(place + 0.5) - 0.5) + abs(normal);
  bool dark = mod(dot(floor(place), vec3(1.0)), 2.0) > 0.5;
  vec3 color = deck ? vec3(0.72, 0.62, 0.52) : dark ? vec3(0.2, 0.42, 0.55) : vec3(0.85);
  return color * mix(0.7, 1.0, ramp(0.0, 0.03, min(toJoint.x, min(toJoint.y, toJoint.z))));
}

void main() {
  Lighting lighting = afternoon();
  vec3 ray = rayFromUv() * vec3(vUv, 1.0);
  float eyeDepth = (kDeckHeight - camera.eye.y) / min(ray.y, -1e-4);
  vec3 normal = vec3(0.0, 1.0, 0.0);
  bool deck = any(greaterThan(abs(camera.eye + ray * eyeDepth).xz, vec2(pool.halfSide)));
  if (!deck) {
    vec3 toWalls = (sign(ray) * vec3(pool.halfSide, pool.depth, pool.halfSide) - camera.eye) / ray;
    eyeDepth = min(toWalls.x, min(toWalls.y, toWalls.z));
    normal = -sign(ray) * vec3(equal(toWalls, vec3(eyeDepth)));
  }
  vec3 position = camera.eye + ray * eyeDepth;
  vec3 albedo = tileColor(position, normal, deck);
  float sun = toBall(position, lighting.sunDirection) > 0.0 ? 0.0 : 1.0;

  float ballDepth = toBall(camera.eye, ray);
  if (ballDepth > 0.0) {
    eyeDepth = ballDepth;
    normal = normalize(camera.eye + ray * eyeDepth - pool.ball);
    albedo = vec3(0.9, 0.12, 0.06);
    sun = 1.0;
  }
  oColor = vec4(albedo * (ambientLight(lighting, normal) + lighting.sunColor * sun * saturate(0.15 + dot(normal, lighting.sunDirection))), 1.0);
  gl_FragDepth = nearPlane() / eyeDepth;
}
