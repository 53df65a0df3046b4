// This vertex's corner of a quad drawn by Pass::drawQuads, from (0, 0) to (1, 1).
vec2 quadCorner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
