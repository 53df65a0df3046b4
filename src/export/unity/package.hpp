#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting {

/// A package for Unity's package manager: the effects as HLSL, and the scene's values and textures.
Bundle unityPackage(const scene::Description& scene, const params::Values& values);

}  // namespace thaw::exporting
