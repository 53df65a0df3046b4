// A bell, exp(-4 r²), averaged over its path, so that no speed breaks a wake into rings.
in vec2 vPoint;
flat in float vHalfPath;
flat in vec3 vAmount;

out vec2 oSource;  // Height and foam to add.

// The error function as a tanh, good to 4e-4.
float erfApprox(float x) { return tanh(clamp(x * (1.1284 + 0.1009 * x * x), -9.0, 9.0)); }

void main() {
  vec2 p = 2.0 * vPoint;
  float reach = max(2.0 * vHalfPath, 0.02);
  float bell = exp(-p.y * p.y) * (erfApprox(p.x + reach) - erfApprox(p.x - reach)) * 0.4431 / reach;
  // A crater's rim holds the water that left its middle.
  oSource = vec2(vAmount.x * bell * (1.0 - vAmount.z * dot(p, p)), vAmount.y * bell);
}
