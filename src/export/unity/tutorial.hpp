#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting::unity {

/// Adds Values/Tutorial.json and the textures that it names: the values for the shaders and scripts of the three
/// tutorials, converted so that those give what Thaw shows. docs/unity.md lists the conversions. The bundle must
/// already have the image of each parameter that has one.
void addTutorialValues(Bundle& bundle, const scene::Description& scene, const params::Values& values);

}  // namespace thaw::exporting::unity
