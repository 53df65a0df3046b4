// How a blade pushes snow. The CPU compiles this file, and it is plain GLSL too.

// Where snow in a blade's way goes, in the blade's frame: X is to its left and Y is ahead. `place` runs from -1 at its
// right end to 1 at its left. The further from the middle, the more the snow spills to the side.
vec2 pushDirection(float place, float spill, float angle) { return normalize(vec2(spill * place + angle, 1.0f)); }
