// Leaves colours below the knee as they are, and compresses the rest towards white without ever reaching it. The
// brightest channel sets the scale, which keeps hues, as in Khronos's PBR Neutral (2024).
vec3 toneMap(vec3 color) {
  const float kKnee = 0.68;
  float peak = max(max(color.r, color.g), max(color.b, 1e-6));
  float over = max(peak - kKnee, 0.0);
  float mapped = min(peak, kKnee) + over * inversesqrt(1.0 + over * over / ((1.0 - kKnee) * (1.0 - kKnee)));
  return mix(color * (mapped / peak), vec3(mapped), 1.0 - 1.0 / (1.0 + 0.55 * (peak - mapped)));
}

// Takes colours from 0 to 1. A polynomial in the fourth root replaces pow(): it is within 0.01 of an 8-bit step, and
// far quicker on a software renderer.
vec3 srgbFromLinear(vec3 color) {
  vec3 root = sqrt(sqrt(color));
  vec3 curved = -0.064800 + root * (0.197810 + root * (1.117557 + root * (-0.329044 + root * 0.078478)));
  return mix(curved, 12.92 * color, lessThan(color, vec3(0.0031308)));
}
