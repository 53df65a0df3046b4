// Shades a floe's top as the sheet that it broke from, and its sides and underside as broken ice.
#include "render/ice/light.glsl"

in vec3 vPosition;
in vec4 vPattern;
flat in vec4 vIce;
flat in vec2 vSlope;
in float vOverWater;
out vec4 oColor;

void main() {
  const float kClouding = 0.22;
  const float kWashedUpTo = 0.007;  // Metres over the water.
  const float kChamfer = 0.025;
  const float kChamferSlope = 0.35;
  const float kStillness = 0.5;
  Screen screen = screenOfView();
  vec3 toEye = normalize(view.eye - vPosition);
  float eyeDepth = dot(vPosition - view.eye, view.forward);
  vec3 facing = normalize(cross(dFdx(vPosition), dFdy(vPosition)));
  // The metres in from the rim rise inwards, which gives the chamfer its direction.
  vec2 inwards = dFdx(vPattern.z) * vec2(dFdy(vPosition.z), -dFdy(vPosition.x)) - dFdy(vPattern.z) * vec2(dFdx(vPosition.z), -dFdx(vPosition.x));
  inwards = -normalize(inwards + 1e-12) * sign(toEye.y);

  float sun = sunOnIceAt(vPosition);
  IcePixel pixel = IcePixel(IcePoint(vIce.x, vIce.y, vPattern.z), vPattern.xy, turned(slantInIce(toEye), -vIce.w),
                            metresOfPixel(eyeDepth, toEye), vIce.z, kNothingNear, 0.0, 0.0, 0.0);
  IceTop top = iceTop(ice, pixel, crystalsAt(pixel), IceEdge(1.0, 0.0), uNoise);
  // The end that has dipped is wet, and all of it is cloudier than the sheet was.
  float washed = ramp(kWashedUpTo, 0.0, vOverWater);
  top.wet = max(top.wet, washed);
  top.white *= 1.0 - 0.7 * washed;
  top.milk = mix(top.milk, 1.0, kClouding * (1.0 - 0.6 * top.wet));
  vec2 slope = vSlope + turned(top.slope, vIce.w) + inwards * kChamferSlope * ramp(kChamfer, 0.0, vPattern.z);
  WaterPixel seen = WaterPixel(gl_FragCoord.xy / view.size, eyeDepth, vPosition.y, sun, false, 1.0, kNothingNear, kNothingNear, 1.0);
  vec3 color = iceFromAbove(ice, water, light, screen, seen, stillSurface(vPosition, toEye, pixel.metres, slope), pixel, top,
                            lightOfSnow(vPosition, toEye, vSlope + top.facets, sun), uSceneColor, uSceneDepth, uMirror, uNoise);

  vec3 face = faceOfIce(ice, light, pixel, sun) * (1.05 + 0.3 * dot(facing, light.sunDirection)) * mix(1.25, 0.8, vPattern.w);
  oColor = vec4(vPattern.w > 0.0 ? applyHaze(face, vPosition - view.eye) : color, kStillness);
}
