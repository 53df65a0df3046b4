// The shallow-water equations on a staggered grid, one face at a time. The CPU compiles this file, and it is plain GLSL too.
// Momentum is advected as in Stelling and Duinmeijer (2003), which keeps it through bores and jumps. Wet and dry cells are handled
// as in Chentanez and Müller (2010).

// Two cells, and the face between them. Velocities across it are positive from the first cell to the next.
struct Face {
  float depth;
  float nextDepth;
  float rise;  // Of the bed, from the first cell to the next.
};

// The depth of the water that crosses the face: what the upstream cell holds above the higher of the two beds.
float crossingDepth(Face face, float velocity) {
  float forwards = face.depth - max(face.rise, 0.0f);
  float backwards = face.nextDepth + min(face.rise, 0.0f);
  return max(velocity > 0.0f ? forwards : backwards, 0.0f);
}

// Whether water that crosses the face falls through the air.
bool isBrink(Face face) { return max(-face.rise - face.nextDepth, face.rise - face.depth) > kBrinkDrop; }

// How far the surface drops across the face. Water at a brink is pushed by its own depth alone.
float surfaceDrop(Face face) {
  float overBrink = face.rise < 0.0f ? face.depth : -face.nextDepth;
  return isBrink(face) ? overBrink : face.depth - face.nextDepth - face.rise;
}

// The water that comes to a face from the four faces round it, in metres of depth over one step.
struct Inflow {
  float depth;
  float momentum;  // Each part of that depth, times how much faster it moves than the water that is there.
};

Inflow withInflow(Inflow sum, float depth, float extraVelocity) {
  sum.depth += max(depth, 0.0f);
  sum.momentum += max(depth, 0.0f) * extraVelocity;
  return sum;
}

struct FlowStep {
  float seconds;
  float friction;  // Manning's n.
};

// The velocity across a face after one step: the inflow brings its momentum, the surface's slope speeds it up, and the bed slows it.
// `along` is the velocity along the face.
float nextVelocity(Face face, float velocity, float along, Inflow inflow, FlowStep step) {
  // A wave may not cross more than this share of a cell in a step. In deeper water, gravity is weakened to match.
  const float kMostWaveCourant = 0.62f;
  const float kMostCourant = 0.9f;
  // Manning's friction hardly slows slow water, which would then slosh for ever.
  const float kSlowSpeed = 0.1f;
  const float kSlowDamping = 0.6f;
  // Surface tension holds the edge of a puddle until it is this many metres deep.
  const float kBeadDepth = 0.004f;

  float gridSpeed = 1.0f / (float(kFlowCellsPerMetre) * step.seconds);  // One cell in a step.
  float depth = max(max(crossingDepth(face, 1.0f), crossingDepth(face, -1.0f)), kFilmDepth);
  float root = inverseCubeRoot(depth);
  float inverseDepth = root * root * root;
  float gravity = min(kGravity, kMostWaveCourant * kMostWaveCourant * gridSpeed * gridSpeed * inverseDepth);
  float advected = inflow.momentum / max(max(0.5f * (face.depth + face.nextDepth), inflow.depth), kFilmDepth);
  float pushed = velocity + advected + gravity * surfaceDrop(face) * (1.0f / gridSpeed);

  float speed = sqrt(velocity * velocity + along * along);
  float drag = kGravity * step.friction * step.friction * speed * inverseDepth * root + kSlowDamping * max(1.0f - speed * (1.0f / kSlowSpeed), 0.0f);
  float slowed = min(max(pushed / (1.0f + drag * step.seconds), -kMostCourant * gridSpeed), kMostCourant * gridSpeed);
  float leastDepth = min(face.depth, face.nextDepth) > 0.0f ? kFilmDepth : kBeadDepth;
  return crossingDepth(face, slowed) > leastDepth ? slowed : 0.0f;
}

// How fast water turns white, as a share in each second. It does so where fast water runs into slow: in a jump, against a stone and
// along the edge of a jet. `convergence` and `shear` are in 1/s.
float whitening(float speed, float depth, float convergence, float shear) {
  const float kCalmStrain = 2.5f;
  const float kShearWeight = 0.35f;
  const float kSlowest = 0.3f;
  const float kFullDepth = 0.03f;
  const float kRate = 0.7f;
  float strain = max(convergence + kShearWeight * abs(shear) - kCalmStrain, 0.0f);
  return kRate * strain * min(max(speed - kSlowest, 0.0f), 1.0f) * min(depth * (1.0f / kFullDepth), 1.0f);
}
