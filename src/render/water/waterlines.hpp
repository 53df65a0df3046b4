#pragma once

#include "render/meshes.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// A top-down map of where the water meets the shore and what stands in it, across the interaction's area: see
/// render/water/waterlines.glsl.
class Waterlines {
 public:
  Waterlines(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes) {}

  /// Brings the map of `area` up to date. It holds distances up to `reach`, on `side` texels each way. `inputs` holds
  /// the terrain and the interaction's area.
  gl::Inputs draw(const scene::Scene& scene, const std::vector<Outline>& outlines, const gl::Inputs& inputs,
                  const Region& area, float reach, int side);

 private:
  /// All that the map of still things depends on.
  struct Key {
    std::uint64_t sceneRevision;
    vec4 area;
    float reach;
    int side;
    bool operator==(const Key&) const = default;
  };

  void drawShores(const scene::Scene& scene, const std::vector<Outline>& outlines, const gl::Inputs& inputs);
  /// Draws the cuts of the objects that move, or else of those that do not.
  void drawCuts(const gl::Texture& target, const scene::Scene& scene, const gl::Inputs& inputs, bool moving);

  gl::Device& device_;
  Meshes& meshes_;
  BodyBlock body_;
  gl::Buffer reach_{"waterlines"};
  gl::Texture still_;  ///< Only what does not move.
  gl::Texture all_;
  std::optional<Key> stillFor_;
  LevelWatch levels_;
};

}  // namespace thaw::render
