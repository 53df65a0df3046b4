// How snow slides. The CPU compiles this file, and it is plain GLSL too.

// The metres of snow that slide across the face between two cells in one step, after Sumner, O'Brien and Hodgins,
// "Animating Sand, Mud, and Snow" (1999). `drop` is the fall across the face, `dropAlong` the fall along it, and
// `steepest` the fall that the snow can keep. Using the whole gradient makes a pile a cone, and not a pyramid.
float slumpFlux(float drop, float dropAlong, float steepest) {
  const float kRate = 0.2f;  // Above a quarter, the surface would ring.
  float excess = 1.0f - steepest * steepest / (drop * drop + dropAlong * dropAlong + 1e-12f);
  return kRate * drop * max(excess, 0.0f);
}
