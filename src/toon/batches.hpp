#pragma once

#include "stage/view.hpp"
#include "toon/props.hpp"

namespace thaw::toon {

/// The props that one instanced draw can hold.
struct Batch {
  /// Neighbours that are culled, and given a level of detail, together.
  struct Chunk {
    std::size_t first;
    std::size_t count;
    Box bounds;
    float scale = 0;  ///< The most metres to a unit of the mesh.
  };

  std::shared_ptr<const GpuForm> form;
  std::shared_ptr<const Material> material;
  bool mirrored;
  bool posed;
  bool moves;
  bool bare = false;  ///< No member has any cover.
  std::vector<std::size_t> members;
  std::vector<Chunk> chunks;
  std::vector<vec2> states;  ///< Each member's amount of cover, and its first joint.
  gl::Buffer instances{"toon instances"};
  gl::Buffer stateBuffer{"toon instance states"};
  gl::VertexArray array;
};

/// Consecutive members of a batch that a view sees at one level of detail.
struct Draw {
  const Batch* batch;
  std::size_t first;
  std::size_t count;
  std::size_t level;
  float shallowest;  ///< Lips that cannot be deeper than this, in the mesh's units, are left out.
  bool outline;
  float distance;
};

/// What a list of draws is for.
struct Sight {
  const stage::View& view;
  stage::Quality quality;
  bool forShadow;
  std::optional<mat4> finerShadow;  ///< The projection of the next finer cascade.
};

/// The props, sorted into instanced draws.
class Batches {
 public:
  void rebuild(std::span<const scene::Object> objects, const std::vector<Prop>& props);
  /// Uploads what has moved or grown.
  void refresh(std::span<const scene::Object> objects, const std::vector<Prop>& props);
  /// Nearest first.
  [[nodiscard]] std::vector<Draw> seenBy(const Sight& sight) const;
  [[nodiscard]] const gl::Texture& joints() const { return joints_.texture(); }

 private:
  std::vector<Batch> batches_;
  stage::JointTexture joints_;
};

}  // namespace thaw::toon
