#include "export/godot/project.hpp"

#include <fmt/ranges.h>

#include <glm/gtc/packing.hpp>

#include "base/language.hpp"
#include "effects/snow/brushes.hpp"
#include "export/godot/demo/demo.hpp"
#include "export/godot/demo/text_file.hpp"
#include "export/godot/parameters.hpp"
#include "export/godot/resources.hpp"
#include "export/godot/shaders.hpp"
#include "gl/noise_texture.hpp"
#include "io/image.hpp"
#include "render/sky/puffs.hpp"

namespace thaw::exporting {
namespace godot {
namespace {

/// It has half floats, as in Thaw. Rounded to the bytes of a PNG, its walls would come out a little different.
std::string brushResource(const FloatImage& depths) {
  std::string bytes;
  for (const float depth : depths.values) appendBytes(bytes, glm::packHalf1x16(depth));
  TextFile file;
  return file.asResource("ImageTexture",
                         {{"image", file.internal("Image", imageProperties(depths.size, "RHalf", bytes))}});
}

void addBuiltInTextures(Bundle& bundle) {
  for (const auto& [name, image] : {std::pair("noise", &gl::noiseImage()), std::pair("puffs", &render::puffsImage())}) {
    const std::string path = fmt::format("{}textures/{}.png", kAddOn, name);
    bundle.files[path] = io::encodePng(*image);
    addImportSettings(bundle, path, Mipmaps::Without);
  }
  const std::vector<std::string_view> brushes = snow::brushNames();
  for (const std::string_view name : std::span(brushes).subspan(1))
    bundle.files[fmt::format("{}textures/brushes/{}.tres", kAddOn, snakeCased(name))] =
        brushResource(snow::builtInBrush(name));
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
  leaveOutSimulations(bundle);
  godot::listUncarried(bundle, values.table());
  return bundle;
}

}  // namespace thaw::exporting
