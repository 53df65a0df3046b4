// One vertex for each square patch of the ground: its corner.
uniform int uColumns;
uniform float uPatchSide;
uniform vec2 uGroundCorner;

out vec2 vCorner;

void main() { vCorner = uGroundCorner + vec2(gl_VertexID % uColumns, gl_VertexID / uColumns) * uPatchSide; }
