#pragma once

#include "effects/toon/cover.hpp"
#include "effects/toon/gpu_mesh.hpp"
#include "effects/toon/material.hpp"
#include "effects/toon/shelter.hpp"
#include "gl/skinning.hpp"

namespace thaw::toon {

/// One object as it stands now.
struct CoveredObject {
  static constexpr float kNoWater = -1e6F;

  Cover* cover;
  const GpuMesh* mesh;
  const Material* material;
  mat4 worldFromMesh{1};
  Box bounds;                    ///< In the world.
  std::span<const mat4> joints;  ///< The pose in which cover falls on it; empty for none.
  float waterLevel = kNoWater;   ///< Cover below it is washed off.
  ShelterView shelter;           ///< Its direction is the material's, and its bounds hold the object in any pose.
  gl::Rect shelterTile;          ///< Where that view has been drawn, if the material has shelter on.
};

/// The cover that objects carry, as one weight for each vertex. Since the weights are stored, cover turns and travels
/// with its object, and can be painted. effects/toon/settle.comp has the rules.
class Weights {
 public:
  explicit Weights(gl::Device& device) : device_(device) {}

  /// Finds room for the covers that have no weights yet. `all` is every cover in use, with its mesh.
  void allocate(std::span<const std::pair<Cover*, const GpuMesh*>> all);
  /// Settles afresh each cover that is not settled, and lets the others grow by what is due. Neighbours in the list
  /// that share a mesh and a material are done together.
  void update(std::span<const CoveredObject> objects, const gl::Texture& shelterMap);
  void paint(const CoveredObject& object, const PaintSpot& spot);

  /// For `uWeights` of effects/toon/vertex_inputs.glsl.
  [[nodiscard]] const gl::Texture& texture() const { return texture_; }

 private:
  void applyPaint(const CoveredObject& object, std::span<const PaintSpot> spots);
  /// Runs some of the uploaded jobs, whose objects all have the mesh and the material of this one.
  void run(gl::Pass& pass, const CoveredObject& object, std::ptrdiff_t firstJob, std::ptrdiff_t jobs);

  gl::Device& device_;
  gl::JointTexture joints_;
  gl::Buffer jobs_{"cover jobs"};
  gl::Buffer spots_{"cover paint"};
  gl::Texture texture_;
};

}  // namespace thaw::toon
