#include "export/targets.hpp"

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "export/godot/project.hpp"
#include "export/unity/package.hpp"

namespace thaw::exporting {

std::span<const Target> targets() {
  static constexpr std::array kTargets{
      Target{"godot", "Godot", godotProject},
      Target{"unity", "Unity", unityPackage},
  };
  return kTargets;
}

const Target& targetNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Target& target : targets()) {
    if (equalInAnyCase(target.name, name)) return target;
    names.push_back(target.name);
  }
  throwUnknown("engine", name, names);
}

}  // namespace thaw::exporting
