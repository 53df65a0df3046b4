// A floe does not ride each ripple, so the water is wiped away where the floe stands above its calm level.
in float vOverWater;
out float oSurfaceDepth;  // See render/water/mesh.frag.

void main() {
  oSurfaceDepth = 0.0;
  if (vOverWater < 0.0) discard;
}
