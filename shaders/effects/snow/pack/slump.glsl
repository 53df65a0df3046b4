// How snow slides. The CPU compiles this file, and it is plain GLSL too.

// The metres of snow that slide down across the face between two cells in one step, after Sumner, O'Brien and Hodgins,
// "Animating Sand, Mud, and Snow" (1999). `drop` is the fall across the face, `dropAlong` the fall along it, and
// `steepest` the fall that the snow can keep. Using the whole gradient makes a pile a cone, and not a pyramid.
//
// Snow that gives way slides towards a slope a little gentler than the one that it could keep, as grains do. So a pile
// stops in a last small slide, and does not creep on.
float slumpFlux(float drop, float dropAlong, float steepest) {
  const float kRate = 0.22f;  // Above a quarter, the surface would ring.
  const float kGivesWay = 1.08f;  // These are shares of the steepest slope's square.
  const float kSlidesTo = 0.8f;
  float kept = steepest * steepest / (drop * drop + dropAlong * dropAlong + 1e-12f);
  return kept < 1.0f / kGivesWay ? abs(drop) * (kRate - kRate * kSlidesTo * kept) : 0.0f;
}
