#pragma once

#include "render/ice/icicle_spikes.hpp"
#include "render/splash/spray.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// Draws the water that has left the surface: waterfalls and their icicles, splashes, and the spray of both.
class Splashes {
 public:
  Splashes();

  /// Takes the step's bursts of droplets.
  void step(const SceneState& world, const std::vector<scene::Burst>& bursts, float length);
  /// `surroundings` holds the shadow map and the noise texture. Without `withSpray`, it draws only the sheets.
  void draw(gl::Device& device, const gl::Target& target, const SceneState& world, const View& view,
            const gl::Inputs& surroundings, bool withSpray);

  [[nodiscard]] std::span<const Crown> crowns() const { return crowns_; }
  [[nodiscard]] const Spray& spray() const { return spray_; }

 private:
  std::vector<Crown> crowns_;
  std::uint32_t crownCount_ = 0;
  Spray spray_;
  Sheets sheets_;
  std::optional<IcicleSpikes> icicles_;
  gl::Buffer vertices_{"water sheets"};
  gl::Buffer indices_{"water sheet indices"};
  gl::VertexArray array_;
  gl::Quads<Spray::Speck> afloat_{"rings and foam"};
  gl::Quads<Spray::Speck> aloft_{"water spray"};
};

}  // namespace thaw::render
