// The view being drawn: see stage::View.
layout(std140) uniform View {
  mat4 clipFromWorld;
  mat4 worldFromClip;
  vec4 clipPlane;  // Vertex shaders write dot(clipPlane, vec4(world, 1)) to gl_ClipDistance[0].
  vec3 eye;
  float nearPlane;
  vec3 forward;
  float focalPixels;  // The pixels that 1 m covers at a distance of 1 m.
  vec2 size;
} view;

// Metres along the view's axis. Depth is reversed, and the sky's is 0.
float linearDepth(float depth) { return view.nearPlane / max(depth, 1e-7); }

// The ray through a point of the picture, scaled to advance 1 m along the view's axis.
vec3 viewRay(vec2 uv) {
  vec3 ray = (view.worldFromClip * vec4(uv * 2.0 - 1.0, 0.0, 1.0)).xyz;
  return ray / dot(ray, view.forward);
}

vec3 worldFromDepth(vec2 uv, float depth) { return view.eye + viewRay(uv) * linearDepth(depth); }
