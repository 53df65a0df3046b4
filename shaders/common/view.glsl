// The view being drawn: see render::View.
layout(std140) uniform View {
  mat4 clipFromWorld;
  vec4 clipPlane;  // Vertex shaders write dot(clipPlane, vec4(world, 1)) to gl_ClipDistance[0].
  vec3 eye;
  float nearPlane;
  vec3 forward;
  float focalPixels;  // The pixels that 1 m covers at a distance of 1 m.
  vec2 size;
  float upsampling;  // How many pixels of the display, each way, one of these becomes.
  vec3 corner;      // The ray through the picture's lower left corner, and how it changes from pixel to pixel.
  vec3 across;
  vec3 up;
} view;

// Metres along the view's axis. Depth is reversed, and the sky's is 0.
float linearDepth(float depth) { return view.nearPlane / max(depth, 1e-7); }

// The ray through a point of the picture, scaled to advance 1 m along the view's axis.
vec3 viewRay(vec2 uv) { return view.corner + view.across * (uv.x * view.size.x) + view.up * (uv.y * view.size.y); }

vec3 worldFromDepth(vec2 uv, float depth) { return view.eye + viewRay(uv) * linearDepth(depth); }
