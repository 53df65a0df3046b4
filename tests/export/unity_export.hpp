#pragma once

#include <nlohmann/json.hpp>

#include "engine/engine.hpp"
#include "export/unity/package.hpp"
#include "params/block.hpp"
#include "params/json.hpp"
#include "support/gpu.hpp"
#include "world/scene/description.hpp"

namespace thaw::test {

/// A Unity package of the default values with some `KEY=VALUE` changed.
struct UnityExport {
  params::Values values{engine::parameters()};
  exporting::Bundle bundle;

  explicit UnityExport(const std::vector<std::string>& assignments = {}, const scene::Description& scene = {}) {
    values.apply(params::readAssignments(engine::parameters(), assignments));
    bundle = exporting::unityPackage(scene, values);
  }

  [[nodiscard]] nlohmann::json json(const std::string& path) const {
    return nlohmann::json::parse(bundle.files.at(path));
  }
  [[nodiscard]] nlohmann::json tutorial(const char* effect) const { return json("Values/Tutorial.json").at(effect); }
};

/// Gives the test device's GLSL these values.
inline void useInGlsl(const params::Values& values) {
  params::declareBlocks(device(), values.table());
  device().takeGlobals(0);
  params::setGlobalBlocks(device(), values);
}

}  // namespace thaw::test
