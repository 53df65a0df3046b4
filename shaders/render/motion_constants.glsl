// The numbers that moving things write into the picture's alpha: see render/stillness.hpp.
const int kFirstJointNumber = 16;
const int kLastJointNumber = 120;  // Those above it are near the 0.5 of what sways.
