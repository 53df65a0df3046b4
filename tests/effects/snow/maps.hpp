#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "effects/snow/field.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

namespace thaw::test {

/// Metres that a full press sinks in the scenes of onFlat().
inline constexpr float kFullDepth = 0.2F;

/// Level snow with exact marks: no noise floor, berm, crumbling or pushing, unless `params` turns them on.
inline std::unique_ptr<engine::Engine> onFlat(const std::string& params = {}, const std::string& fields = {}) {
  // A scene file may give each key only once.
  std::string all = params;
  const auto unlessGiven = [&](const std::string& key, float value) {
    if (all.find('"' + key + '"') == std::string::npos)
      all += fmt::format(R"({}"{}": {})", all.empty() ? "" : ", ", key, value);
  };
  unlessGiven("snow.displacement", kFullDepth);
  for (const char* key : {"snow.noise_floor", "snow.berm", "snow.crumble", "snow.push"}) unlessGiven(key, 0);
  return start(fmt::format(R"({{"base": "flat", "params": {{{}}} {}{} }})", all, fields.empty() ? "" : ",", fields));
}

inline FloatImage depthMap(engine::Engine& engine, vec2 min, vec2 max) {
  return engine.exportMap("snow-depth", {}, Region{min, max});
}

inline float depthAt(engine::Engine& engine, vec2 point) {
  return depthMap(engine, point - 1e-3F, point + 1e-3F).values[0];
}

inline float highest(const FloatImage& image) { return *std::max_element(image.values.begin(), image.values.end()); }
inline float lowest(const FloatImage& image) { return *std::min_element(image.values.begin(), image.values.end()); }

inline float largestDifference(const FloatImage& a, const FloatImage& b) {
  REQUIRE(a.size == b.size);
  float largest = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i) largest = std::max(largest, std::abs(a.values[i] - b.values[i]));
  return largest;
}

/// The runs of values above `threshold`.
inline int countRuns(const std::vector<float>& values, float threshold) {
  int runs = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    runs += values[i] > threshold && (i == 0 || values[i - 1] <= threshold);
  return runs;
}

/// The deepest value in each row.
inline std::vector<float> deepestByRow(const FloatImage& image) {
  std::vector<float> rows;
  for (auto row = image.values.begin(); row != image.values.end(); row += image.size.x)
    rows.push_back(*std::max_element(row, row + image.size.x));
  return rows;
}

}  // namespace thaw::test
