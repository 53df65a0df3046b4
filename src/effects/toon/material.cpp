#include "effects/toon/material.hpp"

#include "params/block.hpp"

namespace thaw::toon {

vec3 coverDirection(const Params& params, vec2 wind) {
  constexpr float kMostTiltDegrees = 60;
  const vec3 calm = glm::length(params.snowDirection) > 1e-4F ? glm::normalize(params.snowDirection) : vec3(0, 1, 0);
  const float speed = glm::length(wind);
  const float tilt = glm::radians(std::min(params.windTilt * speed, kMostTiltDegrees));
  const vec3 upwind = -atHeight(wind / std::max(speed, 1e-6F), 0);
  return glm::normalize(calm + upwind * std::tan(tilt) * std::max(calm.y, 0.0F));
}

Material::Material(const params::Values& values, vec2 wind) : params{values}, direction(coverDirection(params, wind)) {
  block.upload(params::packBlock(values, "toon"));
}

bool Material::settlesLike(const Material& other) const {
  const auto key = [](const Material& material) {
    const Params& own = material.params;
    return std::tie(material.direction, own.threshold, own.shelter, own.snowByHeight, own.snowReach, own.snowOrigin);
  };
  return key(*this) == key(other);
}

}  // namespace thaw::toon
