#include "effects/toon/shelter.hpp"

#include <algorithm>

#include "effects/toon/constants.hpp"

namespace thaw::toon {

mat4 ShelterView::fromWorld() const {
  const vec3 across =
      glm::normalize(glm::cross(direction, std::abs(direction.z) < 0.9F ? vec3(0, 0, 1) : vec3(1, 0, 0)));
  mat4 matrix(glm::transpose(mat3(across, glm::cross(direction, across), direction)));
  matrix[3] = vec4(mat3(matrix) * -bounds.centre(), 1);
  const vec3 size = bounds.transformed(matrix).size();
  mat4 fit(1);
  fit[0][0] = fit[1][1] = 2 * kShelterFill / std::max({size.x, size.y, 1e-4F});
  return fit * matrix;
}

gl::Rect ShelterMap::tile(std::size_t index) const {
  const int across = texture_.size().x / tileSide_;
  return {ivec2(index % across, index / across) * tileSide_, ivec2(tileSide_)};
}

void ShelterMap::draw(gl::Device& device, std::size_t count, int tileSide, const DrawOccluders& drawOccluders) {
  constexpr float kNothingAbove = -1e6F;
  tileSide_ = tileSide;
  gl::Pass pass(device, "cover shelter", {.color = &texture_, .clearColor = vec4(kNothingAbove)},
                {.blend = gl::Blend::Max});
  pass.use({"effects/toon/shelter.vert", "effects/toon/shelter.frag"});
  for (std::size_t i = 0; i < count; ++i) drawOccluders(pass.setViewport(tile(i)), i);
}

}  // namespace thaw::toon
