// Writes an entry of the page table, which atlasUv() in field.glsl reads.
flat in vec4 vPageEntry;
out vec4 oEntry;

void main() { oEntry = vPageEntry; }
