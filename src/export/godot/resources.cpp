#include "export/godot/resources.hpp"

#include <fmt/ranges.h>

#include "export/godot/parameters.hpp"

namespace thaw::exporting::godot {
namespace {

/// Two sub-resources: the gradient, which stays editable in Godot, and its texture, whose id is `id`.
std::string gradientTexture(std::string_view id, const params::Gradient& gradient) {
  std::vector<std::string> offsets;
  std::vector<std::string> colors;
  for (const params::Gradient::Stop& stop : gradient.stops) {
    offsets.push_back(floatText(stop.position));
    colors.push_back(floatsText(stop.color) + ", 1.0");
  }
  return fmt::format(
      "[sub_resource type=\"Gradient\" id=\"{0}_stops\"]\noffsets = PackedFloat32Array({1})\n"
      "colors = PackedColorArray({2})\n\n"
      "[sub_resource type=\"GradientTexture1D\" id=\"{0}\"]\ngradient = SubResource(\"{0}_stops\")\n\n",
      id, fmt::join(offsets, ", "), fmt::join(colors, ", "));
}

}  // namespace

void addImportSettings(Bundle& bundle, const std::string& path, Mipmaps mipmaps) {
  bundle.seeds.insert(path + ".import");
  bundle.files[path + ".import"] = fmt::format(
      "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\ncompress/mode=0\n"
      "compress/normal_map=2\nmipmaps/generate={}\nroughness/mode=1\nprocess/fix_alpha_border=false\n"
      "detect_3d/compress_to=0\n",
      mipmaps == Mipmaps::With);
}

void addParamsResource(Bundle& bundle, const std::string& stem, const params::Values& values, std::string_view group) {
  std::string external =
      fmt::format("[ext_resource type=\"Script\" path=\"res://{}\" id=\"script\"]\n", classPathOf(group));
  std::string internal;
  std::string properties;
  for (const params::Spec* spec : carriedOf(values.table(), group)) {
    const params::Value& value = values.get(spec->key);
    const std::string_view name = propertyOf(*spec);
    const std::string picture = fmt::format("{}_{}.png", stem, name);
    if (spec->type != params::Type::Image) {
      properties += fmt::format("{} = {}\n", name, valueText(*spec, value));
    } else if (const std::optional<params::Gradient> gradient = spec->gradientOf(value)) {
      internal += gradientTexture(name, *gradient);
      properties += fmt::format("{0} = SubResource(\"{0}\")\n", name);
    } else if (addImage(bundle, picture, *spec, value)) {
      addImportSettings(bundle, picture, Mipmaps::With);
      external += fmt::format("[ext_resource type=\"Texture2D\" path=\"res://{}\" id=\"{}\"]\n", picture, name);
      properties += fmt::format("{0} = ExtResource(\"{0}\")\n", name);
    }
  }
  bundle.files[stem + ".tres"] = fmt::format(
      "[gd_resource type=\"Resource\" script_class=\"{}\" format=3]\n\n{}\n{}[resource]\n"
      "script = ExtResource(\"script\")\n{}",
      classNameOf(group), external, internal, properties);
}

}  // namespace thaw::exporting::godot
