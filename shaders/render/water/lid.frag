// No surface here: see render/water/mesh.frag.
out float oSurfaceDepth;

void main() { oSurfaceDepth = 0.0; }
