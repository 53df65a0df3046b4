#include "export/godot/project.hpp"

#include <fmt/ranges.h>

#include "base/language.hpp"
#include "effects/snow/brushes.hpp"
#include "export/godot/demo/demo.hpp"
#include "export/godot/parameters.hpp"
#include "export/godot/resources.hpp"
#include "export/godot/shaders.hpp"
#include "gl/noise_texture.hpp"
#include "io/image.hpp"

namespace thaw::exporting {
namespace godot {
namespace {

Image greyPicture(const FloatImage& image) {
  Image picture{image.size, 4, {}};
  for (const float value : image.values) {
    const auto grey = static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
    picture.values.insert(picture.values.end(), {grey, grey, grey, 255});
  }
  return picture;
}

void addBuiltInTextures(Bundle& bundle) {
  const auto add = [&](std::string_view name, const Image& image) {
    const std::string path = fmt::format("{}textures/{}.png", kAddOn, name);
    bundle.files[path] = io::encodePng(image);
    addImportSettings(bundle, path, Mipmaps::Without);
  };
  add("noise", gl::noiseImage());
  const std::vector<std::string_view> brushes = snow::brushNames();
  for (const std::string_view name : std::span(brushes).subspan(1))
    add(fmt::format("brushes/{}", snakeCased(name)), greyPicture(snow::builtInBrush(name)));
}

void listUncarried(Bundle& bundle, const params::Table& table) {
  for (const std::string_view group : table.groups()) {
    std::vector<std::string_view> keys;
    for (const params::Spec& spec : table.specs()) {
      if (spec.group() == group && !isCarried(spec) && !isBakedIntoLight(spec)) keys.push_back(spec.key);
    }
    if (keys.empty()) continue;
    bundle.leftOut.push_back(trFormat("The add-on does not use {}.", fmt::format("{}", fmt::join(keys, ", "))));
  }
}

}  // namespace
}  // namespace godot

Bundle godotProject(const scene::Description& /*scene*/, const params::Values& values) {
  Bundle bundle;
  addFolder(bundle, embedded::assets(), "assets/godot/project/", "");
  godot::addBuiltInTextures(bundle);
  for (const std::string_view group : values.table().groups()) {
    if (godot::carriedOf(values.table(), group).empty()) continue;
    bundle.files[godot::classPathOf(group)] = godot::paramsClass(values.table(), group);
    godot::addParamsResource(bundle, fmt::format("{}tuned/{}", godot::kAddOn, group), values, group);
  }
  godot::addDemo(bundle, values);
  godot::addNamedShaders(bundle, values.table());
  godot::listUncarried(bundle, values.table());
  return bundle;
}

}  // namespace thaw::exporting
