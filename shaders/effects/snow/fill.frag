// Writes an entry of the page table.
flat in vec4 vValue;
out vec4 oValue;

void main() { oValue = vValue; }
