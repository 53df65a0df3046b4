// The object and its cover, each toon-shaded, mixed by the mask. With distance it fades to the light at the vertices.
#include "common/view.glsl"
#include "effects/toon/bands.glsl"
#include "effects/toon/far.glsl"
#include "effects/toon/near.glsl"

in vec4 vHazeAndHighlight;
in float vAboveGround;

uniform sampler2D uBaseMap;
uniform sampler2D uRamp;
uniform sampler2D uSnowRamp;

out vec4 oColor;

// A layer with no thickness, under the cover.
float layerMask(float amount, int side, float noise) {
  float weight = side == 0 ? vWanderNoiseUpnessPacked.z : 1.0 - vWanderNoiseUpnessPacked.z;
  return edgeMask(weight - coverThreshold(amount, 0.0) + 2.5 * noise * wander(amount)) * saturate(50.0 * amount);
}

void main() {
  vec3 position = vPositionAndClear.xyz;
  vec3 normal = normalize(vNormalAndWeight.xyz + 1e-6) * (gl_FrontFacing ? 1.0 : -1.0);
  vec4 noise = surfaceNoise();
  float margin = coverMargin(noise);
  float mask = coverMask(margin);
  float packedSnow = vWanderNoiseUpnessPacked.w;
  vec3 snowNormal = normalize(vSnowNormalAndLumps.xyz - vSnowNormalAndLumps.w * vec3(noise.y, 0.0, noise.z) + 1e-6);
  vec3 seenNormal = mix(normal, snowNormal, mask);

  vec4 texel = modelTexture(vUvAndNoiseUv.xy);
  vec3 albedo = vAlbedoAndGlow.rgb * texel.rgb;
  if (MAPS == 1) albedo *= texture(uBaseMap, vUvAndNoiseUv.xy).rgb;
  if (EXTRAS == 1) {
    albedo = mix(albedo, toon.layer1Color, layerMask(toon.layer1Amount, toon.layer1SideChoice, -noise.w));
    albedo = mix(albedo, toon.layer2Color, layerMask(toon.layer2Amount, toon.layer2SideChoice, noise.w));
  }

  // Derivatives come first, so that a GPU can skip the branches below.
  float change = facingChange();
  float snowChange = fwidth(dot(snowNormal, light.sunDirection));
  float turn = dot(fwidth(seenNormal), vec3(1.0));
  // Where the cover ends on a slope with no lip, it is shaded as one: it curls under, and darkens what is just below.
  float curls = hasThickness() * saturate(0.16 * vMarginPresenceFacingDetail.y) * saturate(fwidth(vNormalAndWeight.w) * 1e4);
  float overhang = smoothstep(-0.075, -0.05, margin) * curls;
  float underside = square(1.0 - saturate(margin / 0.1)) * curls;
  float sun = sunAt(position, seenNormal);
  float baseSun = sun * (1.0 - 0.7 * overhang);
  float snowy = max(mask, packedSnow);

  Palette palette = paletteFor(seenNormal);
  vec3 baseLight = vec3(0.0);
  vec3 snowLight = vec3(0.0);
  if (snowy < 1.0) baseLight = bandedLight(palette, normal, change, baseSun, toon.shadowThreshold, toon.shadowSmoothness);
  if (snowy > 0.0) {
    snowLight = bandedLight(palette, snowNormal, snowChange, sun, toon.snowShadowThreshold, toon.snowShadowSmoothness);
    snowLight = mix(snowLight, softLight(snowNormal, sun), toon.snowSoftness);
  }
  if (MAPS == 1) {
    if (toon.rampGiven) baseLight = rampedLight(uRamp, normal, baseSun, toon.shadowThreshold, toon.shadowSmoothness);
    if (toon.snowRampGiven) {
      snowLight = rampedLight(uSnowRamp, snowNormal, sun, toon.snowShadowThreshold, toon.snowShadowSmoothness);
    }
  }
  float foot = (1.0 - 0.4 * square(1.0 - saturate(vAboveGround / 0.45))) * (1.0 - 0.3 * overhang);
  baseLight = mix(keepHue(baseLight, albedo) * foot, snowLight, packedSnow);
  vec3 extra = lampLight(position, seenNormal);
  vec3 base = albedo * vAlbedoAndGlow.w;
  // The rim and the highlight of a flat face would flash all at once.
  float gloss = saturate(1400.0 * turn) * (1.0 - snowy * toon.snowSoftness);
  if (gloss > 0.0) {
    vec3 toEye = normalize(view.eye - position);
    extra += (0.5 * light.skyAmbient + sun * light.sunColor) * (rimLight(seenNormal, toEye, turn) * gloss);
    float highlight = steppedHighlight(normal, toEye, turn, vHazeAndHighlight.w) * gloss * baseSun;
    base += light.sunColor * mix(albedo, vec3(1.0), 0.4) * highlight;
  }
  base += albedo * (baseLight + extra) * litShare(vAlbedoAndGlow.w);
  vec3 snow = toon.snowColor * (mix(snowLight, 0.62 * palette.shade, 0.8 * underside) + extra);
  if (EXTRAS == 1) {
    float cycles = 4.0 * margin + toon.snowPulse * light.seconds;
    float wave = toon.snowPulse > 0.0 ? 0.6 + 0.4 * sin(2.0 * kPi * cycles) : 1.0;
    snow += toon.snowColor * toon.snowGlow * (0.15 * wave + square(1.0 - saturate(margin / 0.08)));
  }
  vec3 color = mix(base, snow, mask) * vPositionAndClear.w + vHazeAndHighlight.rgb;
  float detail = vMarginPresenceFacingDetail.w;
  if (detail < 0.999) color = mix(vertexLitColor(mask, change), color, detail);
  oColor = vec4(color, uStill);
  cutHoles(texel);
}
