#pragma once

#include <functional>
#include <set>
#include <tuple>

#include "world/scene/description.hpp"

/// The models, clips, brushes, images and heightmap that a scene names.
namespace thaw::scene {

struct Asset {
  enum class Kind : std::uint8_t { Model, Brush, Image, Clips, Heightmap };
  std::string path;
  Kind kind;
  /// Whether it is a file of a model's format, which Description::models holds once it has been read.
  [[nodiscard]] bool isModelFile() const { return kind == Kind::Model || kind == Kind::Clips; }
  bool operator==(const Asset&) const = default;
  bool operator<(const Asset& other) const { return std::tie(path, kind) < std::tie(other.path, other.kind); }
};

std::set<Asset> assetsOf(const Description& scene, const params::Table& table);

/// Reads a model, or a file of clips, into `models`, unless that has it already. Throws BadInput.
void readInto(std::map<std::string, std::shared_ptr<const io::Model>>& models, const Asset& asset,
              const std::function<void(float)>& progress = {});

/// The assets that are not on disk and have not been read already.
std::set<Asset> missingAssetsOf(const Description& scene, const params::Table& table);

/// What can run of a scene without some of its assets. A box stands in for a model, and flat ground for a heightmap. An
/// image is none, and a file's clips and the marks of a brush or a model are left out. Objects keep their ids.
Description withoutAssets(Description scene, const std::set<Asset>& missing);
TerrainSpec withoutAssets(const TerrainSpec& terrain, const std::set<Asset>& missing);

/// A spec that was made from what withoutAssets() left of `original`, with the clips and the images that it took away.
ObjectSpec withAssetsBack(ObjectSpec spec, const ObjectSpec& original, const std::set<Asset>& missing);

/// The scene with the text of its file changed to name assets in their new places. `moved` gives each new path by the
/// old one. Where a base names the asset, the file overrules that parameter or object.
Description withAssetsMoved(const Description& scene, const std::map<std::string, std::string>& moved,
                            const params::Table& table);

}  // namespace thaw::scene
