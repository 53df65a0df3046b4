// The layout of the current's textures: see water::FlowTextures. The C++ includes this file too.

const int kFlowSlotSide = kFlowPageSide + 2;  // A page, and one cell of its neighbours all round.
const int kFlowTableSide = 256;               // In pages. The table repeats beyond that.
const int kFlowBlockSide = 8;                 // A block is this many cells wide.

// Each of these is stored as the signed square root of its share of this much, so that small values keep their detail.
const float kFastestFlow = 8.0f;
const float kSteepestFlow = 1.0f;
const float kDeepestFlow = 16.0f;
const float kThickestFlowIce = 0.5f;
