#include "world/files/assets.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/model.hpp"
#include "world/files/edits.hpp"
#include "world/files/paths.hpp"
#include "world/files/scene_file.hpp"
#include "world/files/source.hpp"
#include "world/props/shapes.hpp"

namespace thaw::scene {
namespace {

using Kind = Asset::Kind;

bool isMissingImage(const params::Value& value, const std::set<Asset>& missing) {
  const auto* path = std::get_if<std::string>(&value);
  return path != nullptr && missing.contains({*path, Kind::Image});
}

void dropImages(params::Overrides& params, const std::set<Asset>& missing) {
  for (auto& [key, value] : params) {
    if (isMissingImage(value, missing)) value = std::string();
  }
}

/// Whether the clip that the spec names may be in a file that is missing.
bool mayLackAnimation(const ObjectSpec& spec, const std::set<Asset>& missing) {
  const auto isMissing = [&](const std::string& path) { return missing.contains({path, Kind::Clips}); };
  const auto hasIt = [&](const std::string& path) {
    return !isMissing(path) && equalInAnyCase(io::textFromPath(io::pathFromText(path).stem()), spec.animation);
  };
  return missing.contains({spec.model, Kind::Model}) ||
         (std::ranges::any_of(spec.clips, isMissing) && std::ranges::none_of(spec.clips, hasIt));
}

ObjectSpec specWithout(ObjectSpec spec, const std::set<Asset>& missing) {
  if (mayLackAnimation(spec, missing)) spec.animation.clear();
  if (missing.contains({spec.model, Kind::Model})) spec.clips.clear();
  dropImages(spec.params, missing);
  return spec;
}

}  // namespace

std::set<Asset> assetsOf(const Description& scene, const params::Table& table) {
  std::set<Asset> assets;
  const auto addImages = [&](const params::Overrides& params) {
    for (const auto& [key, value] : params) {
      if (table.spec(key).namesFile(value)) assets.insert({std::get<std::string>(value), Kind::Image});
    }
  };
  const auto addObject = [&](const ObjectSpec& spec) {
    assets.insert({spec.model, Kind::Model});
    for (const std::string& path : spec.clips) assets.insert({path, Kind::Clips});
    addImages(spec.params);
  };
  if (const auto* terrain = std::get_if<Heightmap>(&scene.terrain))
    assets.insert({terrain->heightmap, Kind::Heightmap});
  addImages(scene.params);
  if (scene.reference) assets.insert({scene.reference->image, Kind::Image});
  for (const ObjectSpec& spec : scene.objects) addObject(spec);
  for (const Event& event : scene.events) {
    if (const ObjectSpec* spec = specIn(event.action)) addObject(*spec);
    if (const auto* set = std::get_if<Set>(&event.action)) addImages(set->params);
    if (const auto* stamp = std::get_if<Stamp>(&event.action)) assets.insert({stamp->brush, Kind::Brush});
  }
  std::erase_if(assets, [](const Asset& asset) { return !file::namesFile(asset.path); });
  return assets;
}

void readInto(std::map<std::string, std::shared_ptr<const io::Model>>& models, const Asset& asset,
              const std::function<void(float)>& progress) {
  if (!asset.isModelFile() || models.contains(asset.path)) return;
  const io::Path path = io::pathFromText(asset.path);
  models.emplace(asset.path, std::make_shared<const io::Model>(asset.kind == Kind::Model ? io::readModel(path, progress)
                                                                                         : io::readClips(path)));
}

std::set<Asset> missingAssetsOf(const Description& scene, const params::Table& table) {
  std::set<Asset> assets = assetsOf(scene, table);
  std::erase_if(assets, [&](const Asset& asset) {
    std::error_code ignored;
    return scene.models.contains(asset.path) || std::filesystem::exists(io::pathFromText(asset.path), ignored);
  });
  return assets;
}

TerrainSpec withoutAssets(const TerrainSpec& terrain, const std::set<Asset>& missing) {
  const auto* map = std::get_if<Heightmap>(&terrain);
  return map != nullptr && missing.contains({map->heightmap, Kind::Heightmap}) ? Landscape::Flat : terrain;
}

Description withoutAssets(Description scene, const std::set<Asset>& missing) {
  if (missing.empty()) return scene;
  for (const Asset& asset : missing) {
    if (asset.kind == Kind::Clips) scene.models.try_emplace(asset.path, std::make_shared<const io::Model>());
    if (asset.kind != Kind::Model) continue;
    io::Model box;
    box.mesh = findShape("box").build(0);
    scene.models[asset.path] = std::make_shared<const io::Model>(std::move(box));
  }
  scene.terrain = withoutAssets(scene.terrain, missing);
  dropImages(scene.params, missing);
  for (ObjectSpec& spec : scene.objects) spec = specWithout(std::move(spec), missing);
  for (Event& event : scene.events) {
    if (auto* set = std::get_if<Set>(&event.action)) dropImages(set->params, missing);
    if (auto* put = std::get_if<Put>(&event.action)) put->spec = SharedSpec(specWithout(*put->spec, missing));
    if (auto* track = std::get_if<Track>(&event.action)) track->spec = SharedSpec(specWithout(*track->spec, missing));
  }
  const std::size_t erased = std::erase_if(scene.events, [&](const Event& event) {
    if (const auto* stamp = std::get_if<Stamp>(&event.action)) return missing.contains({stamp->brush, Kind::Brush});
    const auto* track = std::get_if<Track>(&event.action);
    return track != nullptr && missing.contains({track->spec->model, Kind::Model});
  });
  if (erased > 0) scene.source.reset();  // It no longer says where each event comes from.
  return scene;
}

ObjectSpec withAssetsBack(ObjectSpec spec, const ObjectSpec& original, const std::set<Asset>& missing) {
  if (spec.model == original.model && missing.contains({spec.model, Kind::Model})) spec.clips = original.clips;
  if (spec.model == original.model && spec.clips == original.clips && spec.animation.empty() &&
      mayLackAnimation(original, missing))
    spec.animation = original.animation;
  for (const auto& [key, value] : original.params) {
    const auto own = spec.params.find(key);
    if (own != spec.params.end() && own->second == params::Value(std::string()) && isMissingImage(value, missing))
      own->second = value;
  }
  return spec;
}

Description withAssetsMoved(const Description& scene, const std::map<std::string, std::string>& moved,
                            const params::Table& table) {
  const io::Path& folder = scene.source->folder;
  const auto relink = [&](const std::string& written) {
    const auto found = moved.find(file::resolvedPath(written, folder));
    return found == moved.end() ? written : file::relativePath(found->second, folder);
  };
  const Description relinked = parseEdited(file::withPathsChanged(scene.source->text, table, relink), scene, table);

  const auto movedImages = [&](const params::Overrides& params) {
    params::Overrides images;
    for (const auto& [key, value] : params) {
      const auto* path = std::get_if<std::string>(&value);
      if (path != nullptr && moved.contains(*path)) images[key] = moved.at(*path);
    }
    return images;
  };
  Edits edits{.params = movedImages(relinked.params)};
  if (const auto* map = std::get_if<Heightmap>(&relinked.terrain); map != nullptr && moved.contains(map->heightmap))
    edits.terrain = Heightmap{moved.at(map->heightmap), map->size, map->height};
  if (std::optional<Reference> reference = relinked.reference; reference && moved.contains(reference->image)) {
    reference->image = moved.at(reference->image);
    edits.reference = reference;
  }
  for (std::uint32_t id = 0; id < relinked.objects.size(); ++id) {
    ObjectSpec spec = relinked.objects[id];
    if (moved.contains(spec.model)) spec.model = moved.at(spec.model);
    for (std::string& path : spec.clips) path = moved.contains(path) ? moved.at(path) : path;
    for (const auto& [key, value] : movedImages(spec.params)) spec.params[key] = value;
    if (spec != relinked.objects[id]) edits.objects[id] = std::move(spec);
  }
  return parseEdited(editedText(relinked, edits, folder, table), relinked, table);
}

}  // namespace thaw::scene
