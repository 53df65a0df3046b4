// How strongly things disturb the water. Every host of the solver reads these: see water::sourcesFor().
const float kFewestTexels = 2.5f;  // In a bell's radius.
const float kGreatestStrength = 4.0f;
const float kBellReach = 1.6f;  // In half-sizes: where a bell is lost in rounding.

// Hulls.
const float kDeepestDraft = 0.25f;
const float kTrueWaveHeight = 0.05f;  // At this water.wave_height, a hull presses by its draft at its middle.
const float kFoamPerLength = 1.3f;
const float kFoamlessSpeed = 0.1f;
const float kFoamiestSpeed = 1.8f;
const float kBlurWidening = 1.5f;
const float kBlurHeightsPerLength = 6.0f;

// The bells of a long hull. Each radius, height, foam and place is a share of the whole hull's.
const float kBellsPerRadius = 1.6f;
const int kMostBells = 12;
const float kMiddleHeight = 0.22f;
const float kMiddleFoam = 0.5f;
const float kStemRadius = 0.3f;
const float kStemHeight = 1.2f;
const float kStemFoam = 0.9f;
const float kStemAhead = 0.88f;
const float kQuarterRadius = 0.24f;
const float kQuarterHeight = 0.5f;
const float kQuarterFoam = 1.5f;
const float kQuarterAside = 0.6f;
const float kQuarterAstern = 0.85f;

// Splashes.
const float kCraterDepth = 3.0f;  // In wave heights.

// Stirs, which lay trains of rings.
const float kFoamPerRadius = 0.45f;
const float kWavelengthInRadii = 2.2f;
const float kShortestWaveTexels = 5.5f;
const float kRingsInBell = 1.15f;
const float kWavesApart = 1.5f;
const float kTrainDepth = 2.4f;  // In wave heights.
const float kMostTrains = 256.0f;

// The wind.
const float kHalfForceSpeed = 6.0f;
const float kHighestSwell = 0.035f;
const float kSteepestRipples = 0.1f;

// The solver stops once its estimate of the highest wave is under kCalmMetres.
const float kCalmMetres = 2e-4f;
const float kHighestEstimate = 0.5f;

// The blur solver. The tutorial's values are for one blur in each frame. The taps are shares of its radius.
const float kBlursPerSecond = 60.0f;
const float kNearTap = 0.2f;
const float kFarTap = 0.62f;
