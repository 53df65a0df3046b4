#include "render/tiles.hpp"

#include <array>

#include "gl/per_pixel.hpp"
#include "gl/texel_list.hpp"

namespace thaw::render {

void Tiles::blank(gl::Device& device, const gl::Texture& color, const gl::Texture& depth) {
  if (!device.tuning().blanksInCompute) {
    const gl::Pass pass(device, "clear", {&color, &depth, vec4(0, 0, 0, -1), true});
    return;
  }
  gl::Pass pass(device, "clear", {.depth = &depth, .clearDepth = true});
  gl::dispatchOver(pass.use({"render/blank.comp"}).write("uColor", color), {{0, 0}, color.size()});
}

void Tiles::find(gl::Pass& pass, gl::Rect rect, int lists) {
  constexpr ivec2 kTile{kTileWidth, kTileHeight};
  std::array<ivec4, kMostLists> heads{};
  heads.fill({kGroupsPerRow, 0, 1, 0});
  const ivec2 tiles = (rect.size + kTile - 1) / kTile;
  listRoom_ = tiles.x * tiles.y;
  gl::reserveList(tiles_, label_, kTilesPerRow, listRoom_ * lists);
  heads_.upload(&heads, sizeof heads);
  pass.write("TileHeads", heads_).write("uTiles", tiles_).set("uListRoom", listRoom_);
  gl::dispatchOver(pass.set("uEnd", rect.origin + rect.size), {rect.origin, tiles});
}

void Tiles::shade(gl::Pass& pass, int list, Checkerboard checkerboard) const {
  pass.read("TileHeads", heads_).read("uTiles", tiles_).set("uListRoom", listRoom_);
  pass.set("uList", list).set("uCheckerboard", static_cast<int>(checkerboard)).dispatch(heads_, list * sizeof(ivec4));
}

}  // namespace thaw::render
