#pragma once

#include <fmt/format.h>

#include "support/engine.hpp"

/// Small scenes that the tests of cover and outlines measure.
namespace thaw::test::studio {

using Engine = std::unique_ptr<engine::Engine>;

inline constexpr ivec2 kSize(160, 160);
// Nearly parallel views of the 2 m round the origin, at 80 pixels a metre.
inline const std::string kFront = R"({"position": [0, 0, 38.2], "target": [0, 0, 0], "fov": 3})";
inline const std::string kTop = R"({"position": [0, 38.2, 0], "target": [0, 0, 0], "fov": 3})";
inline const std::string kBall = R"({"shape": "sphere", "size": 1.6, "position": [0, 0, 0]})";
inline const std::string kSlab = R"({"shape": "box", "size": [2, 0.1, 2], "position": [0, 0, 0]})";
inline const std::string kFlat = R"("toon.snow_thickness": 0, "toon.snow_unevenness": 0, "toon.outline": false)";

inline Engine start(const std::string& camera, const std::string& objects, const std::string& params,
                    const std::string& base = "studio") {
  return test::start(fmt::format(R"({{"base": "{}", "camera": {}, "objects": [{}], "params": {{{}}}}})", base, camera,
                                 objects, params));
}

inline void set(Engine& engine, params::Overrides params) { engine->apply(scene::Set{std::move(params)}); }
inline FloatImage maskOf(Engine& engine) { return engine->exportMap("cover-mask", kSize); }

/// At a point in metres, right and up from the picture's middle.
inline float at(const FloatImage& image, float x, float y, int channel = 0) {
  return image.at(static_cast<int>(80 + 80 * x), static_cast<int>(80 - 80 * y), channel);
}

}  // namespace thaw::test::studio
