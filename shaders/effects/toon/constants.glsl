// The constants that the toon effect's C++ and GLSL share.

// The weights of all objects fill one texture, in rows of 2 to the power of this.
const int kWeightRowBits = 12;
// An object's weights start at a multiple of this, so that a float can say where.
const int kWeightBlock = 16;
// The vertices that one work group of settle.comp updates.
const int kSettleGroupSize = 128;
// What settle.comp does to an object's weights.
const int kActionSettle = 0;
const int kActionGrow = 1;
const int kActionPaint = 2;
// The most spots of paint that one run of settle.comp applies.
const int kMostSpotsAtOnce = 256;
// Cover that would be thinner on screen than this many pixels lies flat.
const float kThinnestCoverPixels = 1.5f;
// An outline starts to thin at this share of toon.outline_fade.
const float kOutlineFadeStart = 0.2f;
// The bounds of a toon::ShelterView fill this share of its tile's width, which leaves room to blur the lookups.
const float kShelterFill = 0.9f;
// A vertex with this alpha is packed snow, and is opaque.
const int kPackedSnowAlpha = 0;
