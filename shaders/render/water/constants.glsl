// Numbers that both the C++ and the GLSL of the water's passes need.
const int kHorizonMetres = 4000;  // Open water reaches this far.
