#pragma once

#include "export/bundle.hpp"

namespace thaw::embedded {

/// What cmake/Hlsl.cmake makes of the GLSL, by its path in the Unity package.
std::span<const File> hlsl();

}  // namespace thaw::embedded

namespace thaw::exporting::unity {

/// Adds the translated shaders, and the parameter structs that they include, filled with these values.
void addShaders(Bundle& bundle, const params::Values& values);

/// Whether any of those shaders reads the parameter.
bool isReadByShaders(const params::Spec& spec);

}  // namespace thaw::exporting::unity
