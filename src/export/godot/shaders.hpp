#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting::godot {

/// Adds each of these files that a script or a shader in the bundle names, from the file of the same path in shaders/:
///
///     res://addons/thaw/shaders/PATH.gdshaderinc   PATH.glsl, with only its include paths changed
///     res://addons/thaw/constants/PATH.gd          the constants of PATH.glsl, for GDScript
///     res://addons/thaw/kernels/PATH.tres          PATH.comp, or PATH.frag with its vertex shader: see kernels.hpp
void addNamedShaders(Bundle& bundle, const params::Table& table);

}  // namespace thaw::exporting::godot
