// Lays one imprint on another, as two triangles: see snow::Imprint::ofMany().
uniform vec2 uCorner;  // In metres from the target's corner.
uniform vec4 uSides;
uniform vec2 uTargetMetres;

out vec2 vUv;

void main() {
  int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;
  vUv = vec2(corner & 1, corner >> 1);
  gl_Position = vec4((uCorner + uSides.xy * vUv.x + uSides.zw * vUv.y) / uTargetMetres * 2.0 - 1.0, 0.0, 1.0);
}
