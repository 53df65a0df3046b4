// The object and its cover, each toon-shaded, mixed by the mask.
#pragma option EXTRAS
#include "common/shadow.glsl"
#include "common/view.glsl"
#include "toon/bands.glsl"
#include "toon/mask.glsl"

uniform sampler2D uBaseMap;
uniform sampler2D uRamp;
uniform sampler2D uSnowRamp;

out vec4 oColor;

// A layer with no thickness, under the cover.
float layerMask(float amount, int side, float noise) {
  float weight = side == 0 ? vAmountAndUpness.y : 1.0 - vAmountAndUpness.y;
  return edgeMask(weight - coverThreshold(amount, 0.0) + 2.5 * noise * wander(amount)) * saturate(50.0 * amount);
}

void main() {
  vec3 fromEye = vPosition - view.eye;
  vec3 toEye = -normalize(fromEye);
  vec3 normal = normalize(vNormalAndWeight.xyz + 1e-6) * (gl_FrontFacing ? 1.0 : -1.0);
  vec4 noise = surfaceNoise();
  float margin = coverMargin(noise);
  float mask = coverMask(margin);
  float lumps = 1.4 * toon.snowUnevenness * min(vSnowNormalAndDepth.w / toon.snowLumpSize, 0.3);
  vec3 snowNormal = normalize(vSnowNormalAndDepth.xyz - lumps * vec3(noise.y, 0.0, noise.z) + 1e-6);
  vec3 seenNormal = normalize(mix(normal, snowNormal, mask) + 1e-6);

  vec4 texel = modelTexture(vUvAndNoiseUv.xy);
  vec3 albedo = vAlbedoAndGlow.rgb * texel.rgb;
#if MAPS
  albedo *= texture(uBaseMap, vUvAndNoiseUv.xy).rgb;
#endif
#if EXTRAS
  albedo = mix(albedo, toon.layer1Color, layerMask(toon.layer1Amount, toon.layer1SideChoice, -noise.w));
  albedo = mix(albedo, toon.layer2Color, layerMask(toon.layer2Amount, toon.layer2SideChoice, noise.w));
#endif

  float sun = smoothstep(0.2, 0.8, sunShadow(vPosition, seenNormal * 2.5 + light.sunDirection));
  // A lip shades the surface just below it.
  float overhang = ramp(-0.075, -0.05, margin) * hasThickness() * saturate(8.0 * vAmountAndUpness.x) *
                   saturate(fwidth(vNormalAndWeight.w) * 1e4);
  float baseSun = sun * (1.0 - 0.7 * overhang);
  vec3 baseLight = bandedLight(normal, baseSun, toon.shadowThreshold, toon.shadowSmoothness);
  vec3 snowLight = bandedLight(snowNormal, sun, toon.snowShadowThreshold, toon.snowShadowSmoothness);
#if MAPS
  if (toon.rampGiven) baseLight = rampedLight(uRamp, normal, baseSun, toon.shadowThreshold, toon.shadowSmoothness);
  if (toon.snowRampGiven) {
    snowLight = rampedLight(uSnowRamp, snowNormal, sun, toon.snowShadowThreshold, toon.snowShadowSmoothness);
  }
#endif
  baseLight = keepHue(baseLight, albedo);
  vec3 rim = rimLight(seenNormal, toEye) * (0.5 * light.skyAmbient + sun * light.sunColor);
  vec3 extra = lampLight(vPosition, seenNormal) + rim;
  vec3 base = albedo * (baseLight + extra + vAlbedoAndGlow.w);
  base += light.sunColor * mix(albedo, vec3(1.0), 0.4) * steppedHighlight(normal, toEye) * baseSun;
  vec3 snow = toon.snowColor * (snowLight + extra);
#if EXTRAS
  float cycles = 4.0 * margin + toon.snowPulse * light.seconds;
  float wave = toon.snowPulse > 0.0 ? 0.6 + 0.4 * sin(2.0 * kPi * cycles) : 1.0;
  snow += toon.snowColor * toon.snowGlow * (0.15 * wave + square(1.0 - saturate(margin / 0.08)));
#endif
  oColor = vec4(applyHaze(mix(base, snow, mask), fromEye), 1.0);
  cutHoles(texel);
}
