// A point on the water is inside an object if more of the faces over it look up than down.
uniform float uHandedness;
out float oCount;

void main() { oCount = gl_FrontFacing ? -uHandedness : uHandedness; }
