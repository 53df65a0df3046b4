#pragma once

#include "scene/shapes/solid.hpp"

/// Each builder adds one built-in shape to an empty mesh.
namespace thaw::scene::kit {

using Builder = void(io::Mesh& mesh, Random& random);

Builder box, sphere, cylinder, cone, capsule, torus;
Builder walker;

}  // namespace thaw::scene::kit
