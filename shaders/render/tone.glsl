// Leaves all below the knee as it is, and bends the rest towards white without ever reaching it. The brightest channel
// sets the scale, which keeps hues, as in Khronos's PBR Neutral (2024).
vec3 toneMap(vec3 color) {
  const float kKnee = 0.68;
  float peak = max(max(color.r, color.g), max(color.b, 1e-6));
  float over = max(peak - kKnee, 0.0);
  float mapped = min(peak, kKnee) + over * inversesqrt(1.0 + over * over / ((1.0 - kKnee) * (1.0 - kKnee)));
  return mix(color * (mapped / peak), vec3(mapped), 1.0 - 1.0 / (1.0 + 0.55 * (peak - mapped)));
}

vec3 srgbFromLinear(vec3 color) {
  return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308)));
}
