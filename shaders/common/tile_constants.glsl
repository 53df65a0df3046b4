// The layout of the lists of tiles, which render::Tiles includes too.
const int kTileWidth = 8;
const int kTileHeight = 4;
const int kTilesPerGroup = 8;
const int kGroupsPerRow = 16;
const int kTilesPerRow = 4096;  // Of the texture that holds the lists.
const int kMostLists = 6;
