// An image panned and zoomed in a pane.
const vec3 kBackdrop = vec3(0.06, 0.07, 0.09);  // The window is cleared to the same.

// From the pane's uv to the image's 0 to 1. That and `rect` (corner, size) are measured from the top left.
vec2 placeIn(vec4 rect, vec2 uv) { return (vec2(uv.x, 1.0 - uv.y) - rect.xy) / rect.zw; }

bool isOnImage(vec2 at) { return all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, vec2(1.0))); }
