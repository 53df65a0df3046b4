#pragma once

#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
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
  const snow::Pack* pack = nullptr;    ///< It displaces the mesh wherever marks could.
  const snow::Drifts* drifts = nullptr;
};

/// The mesh of the snow on a scene's levels, for one view at a time. Each page is the root of a quadtree of chunks,
/// which are made when they are first seen and kept while they are in use.
class SnowMesh {
 public:
  SnowMesh();

  /// Chooses the chunks that `view` sees.
  void select(const scene::LevelSnow& snow, const SnowLod& lod, const View& view);
  /// Draws them with the program in use.
  void draw(gl::Pass& pass) const { pass.drawIndexed(array_, runs_); }
  /// Draws those of them that have marks. They lie within markedBounds().
  void drawMarked(gl::Pass& pass) const { pass.drawIndexed(array_, std::span(runs_).first(markedRuns_)); }
  [[nodiscard]] const Box& markedBounds() const { return markedBounds_; }

 private:
  /// The page, the corner's X and Z, the side, whether it is marked, and its widest merged block.
  using Key = std::tuple<std::shared_ptr<const scene::SnowPage>, int, int, int, bool, int>;
  struct Kept {
    SnowChunk chunk;
    std::uint64_t usedAt = 0;
    gl::IndexRun uploaded;  ///< Its place in the buffers. It is empty until the chunk is there.
  };
  struct Search;

  void visit(Search& search, ivec2 corner, int side, bool parentMarked);
  /// Appends those of the chunks that the buffers lack. Full buffers start again with these chunks alone.
  void upload(const std::vector<Kept*>& chunks);

  std::map<Key, Kept> kept_;
  std::uint64_t selections_ = 0;
  std::uint64_t revision_ = 0;      ///< Of the snow that the chunks were made from.
  std::vector<gl::IndexRun> runs_;  ///< Of the chosen chunks. The marked ones come first.
  std::size_t markedRuns_ = 0;
  Box markedBounds_;
  std::size_t vertexCount_ = 0;  ///< In the buffers so far.
  std::size_t indexCount_ = 0;
  gl::Buffer vertices_{"level snow vertices"};
  gl::Buffer indices_{"level snow indices"};
  gl::VertexArray array_;
};

}  // namespace thaw::render
