// The kinds of speck in render::Spray. Both its C++ and its GLSL include this file.
const int kDrop = 0;
const int kFroth = 1;  // A lump of white water that wells up where a fall lands.
const int kSpume = 2;  // The same, thrown off what stands in a fall.
const int kMist = 3;
const int kRing = 4;  // These two lie on the water.
const int kFoam = 5;
