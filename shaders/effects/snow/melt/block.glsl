// The state of the melt, which snow::MeltTexture gives. Lengths are in full depths of snow.
layout(std140) uniform SnowMelt {
  vec3 state;  // The members of a MeltState.
  float thaw;  // How far the melt has gone, on the scale of weather.thaw.
  vec3 sun;
  float snowLine;
  vec2 mapScale;
  vec2 mapOffset;
  float unweathered;
  float inverseDepth;
} snowMelt;
