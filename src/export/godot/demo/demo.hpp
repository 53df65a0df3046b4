#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting::godot {

/// Adds the main scene, which is assets/godot/demo.json under the user's values, and the add-on's light.
void addDemo(Bundle& bundle, const params::Values& values);

/// Whether the parameter goes into the exported light, sky or tone, rather than being carried as it is.
bool isBakedIntoLight(const params::Spec& spec);

}  // namespace thaw::exporting::godot
