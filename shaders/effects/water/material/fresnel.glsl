// How much light the surface reflects.

const float kWaterIndex = 1.333;

// The share of unpolarised light that a surface reflects. `ratio` is the refractive index of the far side over that of
// the near side. Past the critical angle it is 1.
float fresnelReflectance(float cosine, float ratio) {
  cosine = clamp(cosine, 1e-4, 1.0);
  float through = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ratio * ratio), 0.0));
  float across = (cosine - ratio * through) / (cosine + ratio * through);
  float along = (ratio * cosine - through) / (ratio * cosine + through);
  return 0.5 * (across * across + along * along);
}
