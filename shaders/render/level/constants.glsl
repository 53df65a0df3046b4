// The layout of a level's height field. scene::SnowPage includes this file too.
const int kLevelPageSide = 128;                   // In texels.
const int kLevelPageStride = kLevelPageSide + 3;  // With the border that filtering and slopes need.
const float kNoLevel = -1e6f;                     // The height where there is no level.
const float kBuriedLevel = -2e6f;                 // The height where it lies under the terrain.
const float kDeepestShare = 1.5f;                 // The most snow that a texel can hold, as a share of the full depth.
const float kShareOfWholePack = 0.6f;             // Thinner snow, at a rim, has only a part of the pack and the drifts.
// A face holds all its snow while its normal's Y is above the second of these, and none below the first.
const float kBareUpness = 0.58f;
const float kSnowyUpness = 0.78f;
const float kWhiteUpness = 0.52f;  // A face that is too steep for any depth of snow is still white down to this.
