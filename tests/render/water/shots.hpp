// Small ponds, and pictures of them that are read by the points of the world.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "render/view.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

namespace thaw::test::shots {

using Engine = std::unique_ptr<engine::Engine>;
inline constexpr ivec2 kSize{320, 180};

/// The pool, with more of a scene file.
inline Engine pool(const std::string& params, const std::string& rest = R"("objects": [])") {
  return test::start(fmt::format(R"({{"base": "pool", "params": {{{}}}, {}}})", params, rest));
}

/// A pond 14 m across in level ground.
inline Engine pond(const std::string& params, const std::string& rest = R"("objects": [])") {
  return test::start(fmt::format(
      R"({{"base": "flat", "water": [{{"size": [14, 14], "depth": 1.4}}], "params": {{{}}}, {}}})", params, rest));
}

inline void set(const Engine& engine, std::string_view key, const params::Value& value) {
  params::Values values = engine->values();
  values.set(key, value);
  engine->setValues(values);
}

/// A picture or a map of one, read by the world's points.
struct Shot {
  render::View view;
  FloatImage image;

  explicit Shot(const Engine& engine, std::string_view map = {})
      : view(engine->camera(), kSize),
        image(map.empty() ? engine->linearPicture(kSize) : engine->exportMap(map, kSize)) {}

  [[nodiscard]] ivec2 pixelOf(vec3 point) const {
    const vec4 clip = view.viewProjection() * vec4(point, 1);
    return glm::clamp(ivec2((vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F) * vec2(kSize)), ivec2(0), kSize - 1);
  }
  [[nodiscard]] vec3 color(ivec2 p) const {
    return {image.at(p.x, p.y, 0), image.at(p.x, p.y, 1), image.at(p.x, p.y, 2)};
  }
  [[nodiscard]] vec3 colorAt(vec3 point) const { return color(pixelOf(point)); }
  [[nodiscard]] float valueAt(vec3 point) const { return image.at(pixelOf(point).x, pixelOf(point).y); }
  /// The metres of foam along a line.
  [[nodiscard]] float along(vec3 from, vec3 to) const {
    float sum = 0;
    for (int i = 0; i < 400; ++i) sum += valueAt(glm::mix(from, to, static_cast<float>(i) / 400));
    return sum / 400 * glm::distance(from, to);
  }
};

template <class Test>
int countPixels(Test test) {
  int count = 0;
  for (int y = 0; y < kSize.y; ++y) {
    for (int x = 0; x < kSize.x; ++x) count += test(ivec2(x, y)) ? 1 : 0;
  }
  return count;
}

inline bool isRed(vec3 color) { return color.r > 2 * color.g && color.r > 0.02F; }
inline bool differ(vec3 a, vec3 b) { return glm::distance(a, b) > 0.02F * glm::length(a); }
inline float largest(const FloatImage& image) { return std::ranges::max(image.values); }

inline const std::string kPlainFoam = R"("water.foam_noise": 0, "water.shore_lines": 0, "water.foam_distance": 0.3)";

}  // namespace thaw::test::shots
