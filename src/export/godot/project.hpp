#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting {

/// A Godot 4 project: addons/thaw/, and a main scene that shows it. The files of assets/godot/project/ are copied as
/// they are, and the shaders, the parameters' classes and the tuned values are generated round them.
Bundle godotProject(const scene::Description& scene, const params::Values& values);

}  // namespace thaw::exporting
