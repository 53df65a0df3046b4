#pragma once

#include "effects/snow/pages.hpp"
#include "render/level/snow_chunk.hpp"
#include "render/view.hpp"
#include "world/level/level_snow.hpp"

namespace thaw::render {

/// How fine the mesh of a level's snow is in one view.
struct SnowLod {
  vec2 edge;    ///< The longest that a triangle's edge may be: in metres, and for each metre from the eye.
  float depth;  ///< The snow's full depth.
  float farthest = 1e30F;
  const snow::Pages* marks = nullptr;  ///< Null where marks do not displace the mesh.
};

/// The mesh of the snow on a scene's levels, for one view at a time. Each page is the root of a quadtree of chunks,
/// which are made when they are first seen and kept while they are in use.
class SnowMesh {
 public:
  SnowMesh();

  /// Chooses the chunks that `view` sees.
  void select(const scene::LevelSnow& snow, const SnowLod& lod, const View& view);
  /// Draws them with the program in use.
  void draw(gl::Pass& pass) const { pass.drawIndexed(array_, 0, indexCount_, indexCount_ > 0 ? 1 : 0); }
  /// Draws those of them that have marks. They lie within markedBounds().
  void drawMarked(gl::Pass& pass) const { pass.drawIndexed(array_, 0, markedIndexCount_); }
  [[nodiscard]] const Box& markedBounds() const { return markedBounds_; }

 private:
  /// The page, the corner's X and Z, the side, and whether it is marked.
  using Key = std::tuple<std::shared_ptr<const scene::SnowPage>, int, int, int, bool>;
  struct Kept {
    SnowChunk chunk;
    std::uint64_t usedAt = 0;
  };
  struct Search;

  void visit(Search& search, ivec2 corner, int side, bool parentMarked);
  void upload(std::size_t marked);

  std::map<Key, Kept> kept_;
  std::uint64_t selections_ = 0;
  std::uint64_t revision_ = 0;            ///< Of the snow that the chunks were made from.
  std::vector<const SnowChunk*> chosen_;  ///< The marked ones come first.
  Box markedBounds_;
  std::size_t indexCount_ = 0;
  std::size_t markedIndexCount_ = 0;
  gl::Buffer vertices_{"level snow vertices"};
  gl::Buffer indices_{"level snow indices"};
  gl::VertexArray array_;
};

}  // namespace thaw::render
