// Records the surface's depth in metres along the view's axis. It is negative from below, and 0 stands for no surface.
in float vEyeDepth;
out float oSurfaceDepth;

void main() { oSurfaceDepth = gl_FrontFacing ? vEyeDepth : -vEyeDepth; }
