#include "export/unity/package.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "params/json.hpp"

namespace thaw::exporting {

Bundle unityPackage(const scene::Description& /*scene*/, const params::Values& values) {
  Bundle bundle;
  params::Json all;
  for (const params::Spec& spec : values.table().specs()) {
    const params::Value& value = values.get(spec.key);
    if (spec.type != params::Type::Image) {
      all[std::string(spec.key)] = params::toJson(value);
    } else {
      addImage(bundle, fmt::format("Textures/{}.png", spec.key), spec, value);
    }
  }
  bundle.files["Values/Thaw.json"] = all.dump(2) + "\n";
  return bundle;
}

}  // namespace thaw::exporting
