// Records the surface's distance along the view's axis, negative where it is seen from below.
in float vDistance;
out float oDistance;

void main() { oDistance = gl_FrontFacing ? vDistance : -vDistance; }
