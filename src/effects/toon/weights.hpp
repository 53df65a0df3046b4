#pragma once

#include "effects/toon/shelter.hpp"

namespace thaw::toon {

/// The cover that each object carries: one weight for each vertex of its form. effects/toon/settle.comp has the rules.
class Weights {
 public:
  /// A prop's weights start at a multiple of this, so that a float can say where.
  static constexpr int kBlock = 16;

  Weights(gl::Device& device, render::Meshes& meshes) : device_(device), shelter_(device, meshes, 512) {}

  /// Gives new props their place, and settles the cover afresh on those that need it.
  void settle(const render::SceneState& world, std::vector<Prop>& props);
  /// Lets cover grow on a few of the props that have moved or been disturbed, each in its turn.
  void grow(const render::SceneState& world, std::vector<Prop>& props);
  void paint(const render::SceneState& world, std::vector<Prop>& props, const scene::Dust& dust);

  [[nodiscard]] const gl::Texture& texture() const { return texture_; }

 private:
  void allocate(std::vector<Prop>& props);
  void update(const render::SceneState& world, std::vector<Prop>& props, const std::vector<std::size_t>& chosen);
  void updateBatch(const render::SceneState& world, std::vector<Prop>& props, std::span<const Sky> skies, int tileSide);
  void dab(gl::Pass& pass, const scene::Object& object, const Prop& prop, std::span<const Prop::Dab> dabs);
  /// Runs some of the uploaded jobs, whose props all look like `prop`.
  void run(gl::Pass& pass, const scene::Object& object, const Prop& prop, int firstJob, int jobs);

  gl::Device& device_;
  render::ShelterMap shelter_;
  render::JointTexture joints_;
  gl::Buffer jobs_{"cover jobs"};
  gl::Texture texture_;
  std::size_t turn_ = 0;
};

}  // namespace thaw::toon
