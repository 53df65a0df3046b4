// Step 5 of the toon material: the colour of a pixel. The object and its cover are each toon-shaded, and the mask mixes
// them, as in the tutorial's frag(). Call coverAtPixel() and then toonColor(). Both take derivatives.
#include "effects/toon/material/surface_vertex.glsl"

// The cover at one pixel.
struct CoverPixel {
  CoverEdge edge;
  float mask;
  vec4 noise;
  vec3 baseNormal;
  vec3 snowNormal;
  vec3 seenNormal;  // That of whichever of the two shows.
};

// `detail` runs from 1 down to 0, which leaves out all that is finer than the vertices. A back face has no cover.
CoverPixel coverAtPixel(ToonParams toon, ToonSurface surface, CoverEdge edge, bool frontFacing, float detail,
                        sampler2D noiseTexture, sampler2D guideMap) {
  CoverPixel cover;
  // Before the noise can shimmer, it fades to its value at the vertices.
  vec2 noisePerPixel = fwidth(surface.noiseUv);
  float resolved = saturate(1.5 - 2.0 * (noisePerPixel.x + noisePerPixel.y)) * detail;
  cover.noise = mix(vec4(surface.vertexNoise, 0.0, 0.0, 0.0), noiseAt(noiseTexture, surface.noiseUv), resolved);

  cover.edge = edge;
  cover.edge.margin += (cover.noise.x - surface.vertexNoise) * surface.wander;
  if (toon.guideMapGiven) cover.edge.margin = min(cover.edge.margin, guidedMargin(texture(guideMap, surface.uv)));
  cover.mask = coverMask(toon, cover.edge, fwidth(cover.edge.margin)) * float(frontFacing);

  cover.baseNormal = normalize(surface.normal + 1e-6) * (frontFacing ? 1.0 : -1.0);
  cover.snowNormal = normalize(surface.snowNormal - surface.lumpiness * vec3(cover.noise.y, 0.0, cover.noise.z) + 1e-6);
  cover.seenNormal = mix(cover.baseNormal, cover.snowNormal, cover.mask);
  return cover;
}

// The mask of a layer, such as moss, that lies under the cover and has no thickness.
float layerMask(ToonParams toon, float amount, float weight, float noise) {
  const float kLayerWander = 2.5;  // A layer's edge wanders this many times as far as the cover's.
  float margin = weight - correctedThreshold(amount, 0.0, toon.snowHardness) + kLayerWander * noise * edgeWander(toon.snowUnevenness, amount);
  return coverMask(toon, CoverEdge(margin, kPresenceRate * amount), fwidth(margin));
}

vec3 withLayers(ToonParams toon, vec3 albedo, float upWeight, float noise) {
  float lower = toon.layer1SideChoice == kToonLayer1SideAbove ? upWeight : 1.0 - upWeight;
  float upper = toon.layer2SideChoice == kToonLayer2SideAbove ? upWeight : 1.0 - upWeight;
  if (toon.layer1Amount > 0.0) albedo = mix(albedo, toon.layer1Color, layerMask(toon, toon.layer1Amount, lower, -noise));
  if (toon.layer2Amount > 0.0) albedo = mix(albedo, toon.layer2Color, layerMask(toon, toon.layer2Amount, upper, noise));
  return albedo;
}

// bandedLight(), with the deep shade of a fourth band if there is one.
vec3 lightInBands(ToonParams toon, Bands bands, vec3 ambient, float facing, ShadowEdge edge, float sun) {
  if (toon.bands > 3) {
    float aboveDeepShade = bandEdge(facing, edge.threshold - 2.0 * toon.bandSpacing, edge.smoothness, edge.change);
    bands.shade = mix(ambient * toon.deepShadeColor, bands.shade, aboveDeepShade);
  }
  return bandedLight(bands, facing, edge, toon.bandSpacing, sun);
}

// A band of light along the silhouette, widest towards the sun. `turn` is the normal's change across a pixel.
float rimLight(ToonParams toon, vec3 normal, vec3 toEye, vec3 toSun, float turn) {
  const float kSmoothness = 0.01;
  const float kChangePerTurn = 0.6;
  float grazing = 1.0 - abs(dot(normal, toEye));
  float sunward = saturate(0.5 + dot(normal, toSun));
  return toon.rim * bandEdge(grazing, 1.0 - toon.rimWidth * sunward, kSmoothness, kChangePerTurn * turn) * sunward;
}

// Blinn's highlight, cut to a disc.
float steppedHighlight(float sizeCosine, vec3 normal, vec3 toEye, vec3 toSun, float turn) {
  const float kChangePerTurn = 0.2;
  return bandEdge(dot(normal, normalize(toEye + toSun + 1e-6)), sizeCosine, 0.0, kChangePerTurn * turn);
}

// The cover's own light, as a multiple of its colour: a bright edge, and faint waves that run towards it.
float coverGlow(ToonParams toon, float margin, float seconds) {
  const float kInnerGlow = 0.15;
  const float kEdgeMargin = 0.08;
  const float kWavesPerMargin = 4.0;
  const float kWaveDepth = 0.4;
  float phase = 2.0 * kPi * (kWavesPerMargin * margin + toon.snowPulse * seconds);
  float waves = toon.snowPulse > 0.0 ? 1.0 + kWaveDepth * (sin(phase) - 1.0) : 1.0;
  return toon.snowGlow * (kInnerGlow * waves + square(1.0 - saturate(margin / kEdgeMargin)));
}

// Linear light, before haze. `sun` is 1 in the sun and 0 in a cast shadow.
vec3 toonColor(ToonParams toon, Lighting lighting, ToonSurface surface, CoverPixel cover, vec3 eye, float sun,
               sampler2D baseMap, sampler2D baseRamp, sampler2D snowRamp) {
  vec3 albedo = surface.albedo;
  if (toon.baseMapGiven) albedo *= texture(baseMap, surface.uv).rgb;
  albedo = withLayers(toon, albedo, surface.upWeight, cover.noise.w);

  // Derivatives come first, because the branches below differ from pixel to pixel.
  float baseFacing = dot(cover.baseNormal, lighting.sunDirection);
  float snowFacing = dot(cover.snowNormal, lighting.sunDirection);
  ShadowEdge baseEdge = ShadowEdge(toon.shadowThreshold, toon.shadowSmoothness, fwidth(baseFacing));
  ShadowEdge snowEdge = ShadowEdge(toon.snowShadowThreshold, toon.snowShadowSmoothness, fwidth(snowFacing));
  float turn = dot(fwidth(cover.seenNormal), vec3(1.0));
  float curved = saturate(fwidth(surface.weight) * 1e4);

  // Where the cover ends on a slope with no lip, it is shaded as if it had one: it curls under, and shades a strip below.
  const float kCurlPerPresence = 0.16;
  const vec2 kStripMargins = vec2(-0.075, -0.05);
  const float kCurlMargin = 0.1;
  const float kStripSunLoss = 0.7;
  float curls = solidity(toon.snowThickness) * saturate(kCurlPerPresence * cover.edge.presence) * curved;
  float strip = smoothstep(kStripMargins.x, kStripMargins.y, cover.edge.margin) * curls;
  float underside = square(1.0 - saturate(cover.edge.margin / kCurlMargin)) * curls;
  float baseSun = sun * (1.0 - kStripSunLoss * strip);

  // The light on the object and on its cover: in bands, or through a ramp.
  vec3 baseAmbient = flatAmbient(lighting, cover.baseNormal, toon.ambientFlatness);
  vec3 snowAmbient = flatAmbient(lighting, cover.snowNormal, toon.ambientFlatness);
  Bands bands = bandsFor(toon, flatAmbient(lighting, cover.seenNormal, toon.ambientFlatness), lighting.sunColor);
  float snowy = max(cover.mask, surface.packedSnow);
  vec3 baseLight = vec3(0.0);
  vec3 snowLight = vec3(0.0);
  if (snowy < 1.0) baseLight = lightInBands(toon, bands, baseAmbient, baseFacing, baseEdge, baseSun);
  if (snowy > 0.0) {
    snowLight = lightInBands(toon, bands, snowAmbient, snowFacing, snowEdge, sun);
    snowLight = mix(snowLight, softLight(lighting, cover.snowNormal, sun), toon.snowSoftness);
  }
  vec3 sunlight = flatSunlight(lighting.sunColor);
  if (toon.rampGiven) baseLight = rampColor(baseRamp, toon.rampInputChoice, baseFacing, baseEdge, baseSun) * (baseAmbient + sunlight);
  if (toon.snowRampGiven) snowLight = rampColor(snowRamp, toon.rampInputChoice, snowFacing, snowEdge, sun) * (snowAmbient + sunlight);

  // Less light reaches the foot of an object, and the strip under its cover.
  const float kFootHeight = 0.45;
  const float kFootOcclusion = 0.4;
  const float kStripOcclusion = 0.3;
  float open = (1.0 - kFootOcclusion * square(1.0 - saturate(surface.heightAboveGround / kFootHeight))) * (1.0 - kStripOcclusion * strip);
  baseLight = mix(keepHue(baseLight, albedo) * open, snowLight, surface.packedSnow);

  // Lamps, the rim and the highlight. A flat face has neither of the last two, which would flash all at once.
  const float kGlossPerTurn = 1400.0;
  const float kRimFromSky = 0.5;
  const float kHighlightWhiteness = 0.4;
  vec3 addedLight = lampLight(lighting, surface.position, cover.seenNormal);
  vec3 base = albedo * surface.glow;
  float gloss = saturate(kGlossPerTurn * turn) * (1.0 - snowy * toon.snowSoftness);
  if (gloss > 0.0) {
    vec3 toEye = normalize(eye - surface.position);
    float rim = rimLight(toon, cover.seenNormal, toEye, lighting.sunDirection, turn);
    float highlight = toon.highlight * steppedHighlight(surface.highlightCosine, cover.baseNormal, toEye, lighting.sunDirection, turn);
    addedLight += (kRimFromSky * lighting.skyAmbient + sun * lighting.sunColor) * (rim * gloss);
    base += lighting.sunColor * mix(albedo, vec3(1.0), kHighlightWhiteness) * (highlight * gloss * baseSun);
  }
  base += albedo * (baseLight + addedLight) * litShare(surface.glow);

  const float kUndersideLight = 0.62;  // As a share of the shade.
  const float kCurlStrength = 0.8;
  vec3 snow = toon.snowColor * (mix(snowLight, kUndersideLight * bands.shade, kCurlStrength * underside) + addedLight);
  if (toon.snowGlow > 0.0) snow += toon.snowColor * coverGlow(toon, cover.edge.margin, lighting.seconds);
  return mix(base, snow, cover.mask);
}

// Cover hides what is behind a see-through surface, except where that fades to nothing.
float alphaUnderCover(float alpha, float mask) {
  const float kHoldsCoverFromAlpha = 0.1;
  return mix(alpha, saturate(alpha / kHoldsCoverFromAlpha), mask);
}

// The cover's mask, the weight behind it, or the normals. `shown` is one of the choices of toon.view.
vec3 toonDebugColor(int shown, ToonSurface surface, CoverPixel cover) {
  vec3 normal = normalize(mix(surface.normal, surface.snowNormal, cover.mask) + 1e-6);
  float grey = shown == kToonViewWeight ? max(surface.weight, 0.0) : cover.mask;
  return shown == kToonViewNormals ? normal * 0.5 + 0.5 : vec3(grey);
}
