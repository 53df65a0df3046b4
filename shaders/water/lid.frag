// No surface here: see water/mesh.frag.
out float oDistance;

void main() { oDistance = 0.0; }
