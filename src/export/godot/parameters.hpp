#pragma once

#include "export/godot/syntax.hpp"

/// The parameter table as Godot code: a Resource class for the inspector, and uniforms for a material.
namespace thaw::exporting::godot {

/// Whether the add-on uses the parameter, as assets/godot/carried/GROUP.txt says. The others keep their defaults
/// there, and do not show in the inspector.
bool isCarried(const params::Spec& spec);
std::vector<const params::Spec*> carriedOf(const params::Table& table, std::string_view group);

/// The key without its group.
std::string_view propertyOf(const params::Spec& spec);
/// Such as ThawSnowParams.
std::string classNameOf(std::string_view group);
std::string classPathOf(std::string_view group);

/// The GDScript of a group's class.
std::string paramsClass(const params::Table& table, std::string_view group);

/// Takes the place of "params/GROUP_block.glsl", since Godot's shading language has no uniform structs: a uniform for
/// each parameter, and a function that gathers them.
std::string paramsUniforms(const params::Table& table, std::string_view group);

}  // namespace thaw::exporting::godot
