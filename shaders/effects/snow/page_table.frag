// Writes an entry of the page table, which atlasUv() in field.glsl reads.
flat in vec4 vEntry;
out vec4 oEntry;

void main() { oEntry = vEntry; }
