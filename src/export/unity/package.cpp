#include "export/unity/package.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/language.hpp"
#include "export/unity/hlsl.hpp"
#include "export/unity/meta.hpp"
#include "export/unity/textures.hpp"
#include "export/unity/tutorial.hpp"
#include "params/json.hpp"
#include "world/scene/description.hpp"

namespace thaw::exporting {
namespace {

bool isOfAnEffect(std::string_view group) { return group == "snow" || group == "toon" || group == "water"; }

/// Adds the effects' images, and returns the values without the images that the package lacks.
params::Values addSceneTextures(Bundle& bundle, params::Values values) {
  for (const params::Spec& spec : values.table().specs()) {
    if (spec.type != params::Type::Image) continue;
    if (!isOfAnEffect(spec.group()) ||
        !unity::addTexture(bundle, unity::textureOf(spec.key), spec, values.get(spec.key)))
      values.set(spec.key, std::string());
  }
  return values;
}

/// The objects that have values of their own. Those that share an image share its file.
params::Json addObjectValues(Bundle& bundle, const scene::Description& scene, const params::Table& table) {
  params::Json objects = params::Json::array();
  std::map<std::pair<std::string, std::string>, params::Json> images;
  for (const scene::ObjectSpec& object : scene.objects) {
    if (object.params.empty()) continue;
    params::Json own = params::toJson(object.params);
    for (const auto& [key, value] : object.params) {
      if (table.spec(key).type != params::Type::Image) continue;
      const auto [image, isNew] = images.try_emplace({key, std::get<std::string>(value)});
      const std::string path = fmt::format("Textures/Objects/{}.{}.png", objects.size(), key);
      if (isNew && unity::addTexture(bundle, path, table.spec(key), value)) image->second = path;
      own[key] = image->second;
    }
    const std::string model = object.model.substr(object.model.find_last_of("/\\") + 1);
    objects.push_back({{"name", object.name}, {"model", model.empty() ? object.shape : model}, {"params", own}});
  }
  return objects;
}

void addThawValues(Bundle& bundle, const scene::Description& scene, const params::Values& values) {
  params::Json all;
  for (const params::Spec& spec : values.table().specs()) {
    params::Json& json = all[std::string(spec.key)] = params::toJson(values.get(spec.key));
    if (spec.type != params::Type::Image) continue;
    json =
        std::get<std::string>(values.get(spec.key)).empty() ? params::Json() : params::Json(unity::textureOf(spec.key));
  }
  const params::Json file{{"params", all}, {"objects", addObjectValues(bundle, scene, values.table())}};
  bundle.files["Values/Thaw.json"] = file.dump(2, ' ', false, params::Json::error_handler_t::replace) + "\n";
}

void listWhatStays(Bundle& bundle, const params::Values& values) {
  std::vector<std::string>& lines = bundle.leftOut;
  lines.emplace_back(tr("Graphs, materials and scripts: the package has not been run in Unity, so it has none."));
  lines.emplace_back(tr("The scene: its terrain, models, marks, light, panorama, falling snow and grading."));
  lines.emplace_back(
      tr("Snow: pages, tessellation, the undersides of meshes, softening with age, shores, rock and the thaw."));
  lines.emplace_back(tr("Toon: the cover's lips, its shelter, its paint, and its turning with the object."));
  lines.emplace_back(
      tr("Water: the blur solver, the mirrored scene, waterline foam and the view of submerged things."));
  leaveOutSimulations(bundle);
  for (const std::string_view group : values.table().groups()) {
    std::vector<std::string_view> keys;
    for (const params::Spec& spec : values.table().specs()) {
      if (isOfAnEffect(group) && spec.group() == group && !unity::isReadByShaders(spec)) keys.push_back(spec.key);
    }
    if (keys.empty()) continue;
    const std::string list = fmt::format("{}", fmt::join(keys, ", "));
    lines.push_back(trFormat("These are in Values/Thaw.json, but no exported shader reads them: {}", list));
  }
}

}  // namespace

Bundle unityPackage(const scene::Description& scene, const params::Values& values) {
  Bundle bundle;
  const params::Values carried = addSceneTextures(bundle, values);
  addFolder(bundle, embedded::assets(), "assets/unity/", "");
  unity::addBuiltInTextures(bundle);
  unity::addShaders(bundle, carried);
  addThawValues(bundle, scene, carried);
  listWhatStays(bundle, carried);
  unity::addTutorialValues(bundle, scene, carried);
  unity::addMissingMetas(bundle);
  return bundle;
}

}  // namespace thaw::exporting
