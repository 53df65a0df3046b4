#pragma once

#include <string>
#include <string_view>

#include "params/table.hpp"

/// How Godot's files spell names and values.
namespace thaw::exporting::godot {

/// The add-on's folder in a project.
inline constexpr std::string_view kAddOn = "addons/thaw/";

/// `snow.dirt_start`, `snow-dirt-start` or `SnowDirtStart` as `snow_dirt_start`.
std::string snakeCased(std::string_view words);
/// The same as `SNOW_DIRT_START`.
std::string constantCased(std::string_view words);

/// The shortest text that reads back as the number, always with a point or an exponent.
std::string floatText(float number);
/// The three numbers, with commas between them.
std::string floatsText(vec3 vector);

/// A value as GDScript and a resource file both spell it. A choice is its index, and an image is null: so no text of
/// the user's is ever in it.
std::string valueText(const params::Spec& spec, const params::Value& value);

}  // namespace thaw::exporting::godot
