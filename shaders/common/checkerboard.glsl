// On a checkerboard, one pixel of each pair is shaded, and the other gets a copy. The copy has a little less alpha than
// the 1 or 0.5 that its surface writes (see render/stillness.hpp), which is still so in 8 bits.
const float kCopyMark = 4.0 / 255.0;

float alphaOfCopy(float alpha) { return alpha - kCopyMark; }

bool isCopy(float alpha) { return abs(abs(alpha + kCopyMark - 0.75) - 0.25) < 0.25 * kCopyMark; }
