#include "world/props/variation.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "base/noise.hpp"

namespace thaw::scene {

Variation variationOf(const Object& object) {
  const ObjectSpec& spec = object.spec;
  if (!object.shape->grows || spec.position || spec.origin || !std::holds_alternative<std::monostate>(spec.size))
    return {};
  const auto trait = [&](std::uint32_t which) {
    return glm::clamp(1.6F * noise(spec.at * 0.61F + 0.37F, which), -1.0F, 1.0F);
  };
  const float slender = 0.13F * trait(1);
  const mat4 leaning = glm::rotate(glm::rotate(mat4(1), 0.06F * trait(2), {1, 0, 0}), 0.06F * trait(3), {0, 0, 1});
  return {mat3(glm::scale(leaning, 1.0F + vec3(0.07F * trait(4) - slender, slender, -slender))),
          (1 + 0.2F * trait(5)) * (1.0F + vec3(0.3F, 0, -0.22F) * trait(6))};
}

}  // namespace thaw::scene
