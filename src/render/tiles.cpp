#include "render/tiles.hpp"

#include <array>

#include "gl/per_pixel.hpp"
#include "gl/texel_list.hpp"

namespace thaw::render {

void Tiles::blank(gl::Pass& pass, const gl::Texture& color) {
  gl::dispatchOver(pass.use({"render/blank.comp"}).set("uColor", color), {{0, 0}, color.size()});
}

void Tiles::find(gl::Pass& pass, gl::Rect rect, int lists) {
  // As in common/tile_lists.glsl.
  constexpr ivec2 kTile{8, 4};
  constexpr int kRow = 4096;
  std::array<ivec4, kMostLists> heads{};
  heads.fill({16, 0, 1, 0});
  const ivec2 tiles = (rect.size + kTile - 1) / kTile;
  listRoom_ = tiles.x * tiles.y;
  gl::reserveList(tiles_, label_, kRow, listRoom_ * lists);
  heads_.upload(&heads, sizeof heads);
  gl::dispatchOver(bind(pass).set("uEnd", rect.origin + rect.size), {rect.origin, tiles});
}

void Tiles::shade(gl::Pass& pass, int list) const {
  bind(pass).set("uList", list).dispatch(heads_, list * sizeof(ivec4));
}

gl::Pass& Tiles::bind(gl::Pass& pass) const {
  return pass.set("TileHeads", heads_).set("uTiles", tiles_).set("uListRoom", listRoom_);
}

}  // namespace thaw::render
