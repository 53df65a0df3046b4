#pragma once

#include "export/bundle.hpp"
#include "export/godot/syntax.hpp"

/// Tuned values and images as Godot's resources.
namespace thaw::exporting::godot {

enum class Mipmaps : std::uint8_t { Without, With };

/// Has Godot import the PNG at `path` as it is. By default it would compress it, and repaint its clear pixels.
void addImportSettings(Bundle& bundle, const std::string& path, Mipmaps mipmaps);

/// Adds one group's values as STEM.tres, and each image that they name as STEM_PROPERTY.png. The stem is a path in the
/// project, and must not come from the user.
void addParamsResource(Bundle& bundle, const std::string& stem, const params::Values& values, std::string_view group);

}  // namespace thaw::exporting::godot
