// Ground that is not snow.
struct BareGround {
  vec3 color;
  float share;  // How much of the pixel it covers.
};

const float kBareSmoothness = 0.3;
