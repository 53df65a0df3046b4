// The tile of wind ripples that effects/water/ripples.frag draws once. Its X runs downwind, and a typical slope in it is 1.
// Each texture holds two numbers, now and a quarter of a period later, so that mixing them sets every ripple moving.
const float kTileMetres = 5.0;
const float kSlopeSpan = 6.0;
const float kCurvatureSpan = 56.0;
const float kMappedSlope = 0.25;  // The slope of a normal map that counts as 1 in the tile.
