#include "stage/tiles.hpp"

#include "gl/per_pixel.hpp"

namespace thaw::stage {

ivec2 emptyTileList(gl::Buffer& list, ivec2 pixels) {
  constexpr ivec2 kTile{8, 4};
  constexpr ivec4 kEmpty{0, 0, 1, 0};
  const ivec2 tiles = (pixels + kTile - 1) / kTile;
  list.upload(nullptr, sizeof kEmpty + sizeof(ivec2) * tiles.x * tiles.y);
  list.upload(&kEmpty, sizeof kEmpty);
  return tiles;
}

void Tiles::blank(gl::Pass& pass, const gl::Texture& color) {
  gl::dispatchOver(pass.use({"stage/blank.comp"}).set("uColor", color), {{0, 0}, color.size()});
}

void Tiles::find(gl::Pass& pass, const gl::Texture& color, const gl::Texture& depth, gl::Rect rect) {
  ivec2 tiles(0);
  for (gl::Buffer& list : lists_) tiles = emptyTileList(list, rect.size);
  color_ = &color;
  depth_ = &depth;
  pass.use({"stage/find_tiles.comp"}).set("uColor", color).set("uDepth", depth).set("uEnd", rect.origin + rect.size);
  pass.set("GroundTiles", lists_[0]).set("PlainTiles", lists_[1]).set("SkyTiles", lists_[2]);
  gl::dispatchOver(pass, {rect.origin, tiles});
}

void Tiles::shade(gl::Pass& pass, Kind kind) const {
  const gl::Buffer& list = lists_[static_cast<std::size_t>(kind)];
  pass.set("uColor", *color_).set("uDepth", *depth_).set("Tiles", list).dispatch(list);
}

}  // namespace thaw::stage
