// The wind's long waves: see water::Wind.
layout(std140) uniform WaterWind {
  vec2 direction;
  float swell;
  float ripples;
  float seconds;
  float rain;
  float dropStrength;
} wind;

// Columns are downwind and crosswind.
mat2 windAxes() { return mat2(wind.direction, -wind.direction.y, wind.direction.x); }

vec3 swellWave(vec2 point, vec2 k, float share) {
  float phase = dot(k, point) - sqrt(9.81 * length(k)) * 0.6 * wind.seconds;
  return share * vec3(sin(phase), k * cos(phase));
}

// Height, and slope along X and Z.
vec3 swellAt(vec2 point) {
  point *= windAxes();
  vec3 sum = swellWave(point, vec2(1.3, 0.25), 0.5) + swellWave(point, vec2(1.75, -1.2), 0.3) +
             swellWave(point, vec2(2.3, 1.9), 0.2);
  return wind.swell * vec3(sum.x, windAxes() * sum.yz);
}
