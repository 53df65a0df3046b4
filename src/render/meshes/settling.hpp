#pragma once

#include "effects/toon/weights.hpp"
#include "render/meshes/props.hpp"

namespace thaw::render {

/// The level of the water that reaches under a box, or far below it.
float waterLevelUnder(const scene::Scene& scene, const Box& box);

/// Keeps the weights of the props' cover up to date: it chooses whose turn it is, and draws what shelters them.
class Settling {
 public:
  Settling(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes), weights_(device) {}

  /// Gives new props their weights, and settles the cover afresh on those that need it.
  void settle(const scene::Scene& scene, std::vector<Prop>& props);
  /// Lets cover grow on a few of the props that have moved or been disturbed, each in its turn.
  void grow(const scene::Scene& scene, std::vector<Prop>& props);
  void paint(const scene::Scene& scene, std::vector<Prop>& props, const scene::Dust& dust);

  [[nodiscard]] const gl::Texture& weights() const { return weights_.texture(); }

 private:
  static constexpr int kShelterSide = 512;

  void update(const scene::Scene& scene, std::vector<Prop>& props, std::vector<std::size_t> chosen);

  gl::Device& device_;
  Meshes& meshes_;
  toon::Weights weights_;
  toon::ShelterMap shelter_{ivec2(kShelterSide)};
  std::size_t turn_ = 0;  ///< The prop that grow() looked at last.
};

}  // namespace thaw::render
