// How light leaves snow.
#include "common/light.glsl"
#include "params/snow_block.glsl"

struct Snow {
  vec3 albedo;
  vec3 normal;
  float baseFacing;  // How the ground faces the sun, without its ridges and grain.
  float smoothness;
  float lean;    // How far its ridges and grain lean away from the sun, as a slope.
  float hollow;  // 0 in the open and 1 deep in a mark.
  float glow;    // How much light passes through it.
  float hidden;  // The share of the sky that objects hide.
};

// GGX (Walter et al., 2007) with Hammon's visibility term (2017), for a non-metal; times N.L.
float specular(vec3 normal, vec3 toEye, vec3 toLight, float smoothness) {
  vec3 halfway = normalize(toEye + toLight + 1e-6);
  float alpha = max(square(1.0 - smoothness), 0.02);
  float lit = saturate(dot(normal, toLight));
  float seen = max(dot(normal, toEye), 0.05);
  float lobe = square(alpha / (square(saturate(dot(normal, halfway))) * (alpha * alpha - 1.0) + 1.0));
  return lobe * fresnelSchlick(0.02, dot(halfway, toEye)) * lit * 0.5 / mix(2.0 * lit * seen + 1e-4, lit + seen, alpha);
}

// Snow scatters so often that it is bright even under a low sun, so its response rises early and then levels off.
float brightness(float facing) { return max(facing, 0.0) * 1.55 / (max(facing, 0.0) + 0.58); }

vec3 shadeSnow(Snow surface, vec3 toEye, float sunlit) {
  float facing = dot(surface.normal, light.sunDirection);
  // The eye adapts to a bright slope. Without that, tone mapping would flatten the relief on it.
  float level = max(light.sunDirection.y - 0.03, 0.1);
  float glare = max(surface.baseFacing - level, 0.0);
  float adapted = facing - glare * glare / (glare + 0.04);
  // A high sun would show no drifts, so what leans away from it counts as steeper, down to half the light.
  adapted = min(adapted, max(level + (adapted - level) * (1.0 + 5.0 * max(level - 0.26, 0.0)), 0.5 * adapted));
  float direct = brightness(adapted) * sunlit;
  // With the sun behind the eye, each grain hides its own shadow, so the snow is whiter.
  direct *= 1.0 + 0.1 * surface.glow * ramp(0.3, 1.0, dot(toEye, light.sunDirection)) * ramp(0.3, 0.05, toEye.y);
  // Light that went in nearby comes out tinted: past the terminator, inside the edge of a shadow, and in hollows.
  float through = 0.9 * ramp(-0.4, 0.1, facing) * ramp(0.35, 0.0, facing) * (0.25 + 0.75 * sunlit) * saturate(1.0 - direct) +
                  0.8 * sunlit * (1.0 - sunlit) + 1.1 * surface.hollow * saturate(1.0 - direct);
  vec3 scattered = snow.subsurfaceColor * (0.1 * snow.subsurface * surface.glow * through * luminance(light.sunColor));
  // In shade, a slope that faces the sun's side of the sky still gets more light: this keeps relief readable.
  vec3 sunward = vec3(light.sunDirection.x, 0.0, light.sunDirection.z);
  vec3 ambient = light.skyAmbient * (1.0 + 0.4 * dot(surface.normal, sunward) - clamp(surface.lean, -0.3, 0.3) * ramp(0.6, 0.2, sunlit)) * (0.68 + 0.32 * square(surface.normal.y));
  ambient *= mix(vec3(1.0), 0.5 + 0.36 * snow.subsurfaceColor, surface.hollow) * (1.0 - 0.2 * min(direct, 1.0));

  // What hides the sky sends some light back, and snow adds its own blue.
  ambient *= 1.0 - surface.hidden * (0.85 - 0.45 * snow.subsurfaceColor);
  direct *= square(1.0 - 0.7 * surface.hidden);

  float sheen = specular(surface.normal, toEye, light.sunDirection, surface.smoothness) * sunlit;
  sheen /= 1.0 + 5.0 * sheen;  // A shoulder, so that the glare towards the sun keeps its detail.
  direct *= 1.0 - 1.3 * sheen * surface.glow * min(snow.subsurface, 1.0);
  float mirror = fresnelSchlick(0.02, dot(surface.normal, toEye)) * square(square(surface.smoothness) * surface.smoothness) * (1.0 - 0.7 * surface.hollow);
  // A warm sun and a blue sky would meet in grey, so grazing light comes out with some of the snow's blue.
  vec3 sun = light.sunColor * direct * mix(vec3(1.0), 0.72 + 0.5 * snow.subsurfaceColor, ramp(1.16, 0.62, direct / brightness(max(level, 0.26))) * surface.glow * min(snow.subsurface, 1.0));
  return surface.albedo * (sun + ambient + scattered) * (1.0 - mirror) + light.sunColor * sheen + light.horizon * mirror;
}
