// No surface here: see effects/water/mesh.frag.
out float oDistance;

void main() { oDistance = 0.0; }
