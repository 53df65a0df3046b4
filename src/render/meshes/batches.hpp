#pragma once

#include "render/meshes/props.hpp"
#include "render/stillness.hpp"
#include "render/view.hpp"

namespace thaw::render {

class LodFades;

/// The props that one instanced draw can hold.
struct Batch {
  /// Neighbours that are culled, and given a level of detail, together.
  struct Chunk {
    std::size_t first;
    std::size_t count;
    Box bounds;
    float scale = 0;    ///< The most metres to a unit of the mesh.
    mat4 transform{1};  ///< Of its last member. Each piece of a level is a chunk by itself.
  };

  std::shared_ptr<const PreparedMesh> mesh;
  std::shared_ptr<const PropMaterial> material;
  bool mirrored;
  bool posed;
  bool moves;
  float sway;         ///< See scene::Shape.
  float stillness;    ///< See render/stillness.hpp.
  bool bare = false;  ///< No member has any cover.
  float margin = 0;   ///< The metres that cover, outline and sway may add to a member's bounds.
  std::vector<std::size_t> members;
  std::vector<Chunk> chunks;
  std::size_t firstChunk = 0;  ///< How many chunks the batches before it have.
  std::vector<vec4> states;    ///< Each member's aState, in render/meshes/vertex.glsl.
  gl::Buffer instances{"toon instances"};
  gl::Buffer stateBuffer{"toon instance states"};
  gl::VertexArray array;
};

/// Consecutive members of a batch that a view sees at one level of detail.
struct MeshDraw {
  static constexpr float kNoLips = 1e30F;

  const Batch* batch;
  std::size_t first;
  std::size_t count;
  const toon::CoverMesh::Level* level;
  float shallowestLip;  ///< toon::Lips that cannot be deeper than this, in the mesh's units, are left out.
  bool outline = false;
  float thinnestLine = 0;   ///< In pixels.
  bool perPixel = false;    ///< Some of it is too near to be lit at its vertices.
  float perPixelReach = 0;  ///< What is nearer than this times its scale is lit at each pixel.
  float distance = 0;
  Box bounds;
  float allowedError = 0;  ///< How far its triangles may stray from the mesh, in the mesh's units.
  float opacity = 1;       ///< See LodFades.
};

/// The props, sorted into instanced draws.
class Batches {
 public:
  void rebuild(const scene::Scene& scene, const std::vector<Prop>& props);
  /// Uploads what has moved or grown.
  void refresh(std::span<const scene::Object> objects, const std::vector<Prop>& props);
  /// Those lit for each pixel come first, and then the nearest. `moving` picks those that move, or the rest. `fades` is
  /// null for a picture that stands alone.
  [[nodiscard]] std::vector<MeshDraw> seenBy(const View& view, Quality quality, std::optional<bool> moving,
                                             LodFades* fades) const;
  /// Those with see-through parts, chunk by chunk, the farthest first.
  [[nodiscard]] std::vector<MeshDraw> blendedSeenBy(const View& view, Quality quality) const;
  /// For a view from the sun that has `texel` metres to a texel: those that are `moving`, or the rest.
  [[nodiscard]] std::vector<MeshDraw> castersIn(const View& sunView, float texel, bool moving) const;
  [[nodiscard]] const gl::Texture& joints() const { return joints_.texture(); }

 private:
  std::vector<Batch> batches_;
  Followed followed_;
  gl::JointTexture joints_;
};

}  // namespace thaw::render
