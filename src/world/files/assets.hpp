#pragma once

#include <set>
#include <tuple>

#include "world/scene/description.hpp"

/// The models, brushes and images that a scene names.
namespace thaw::scene {

struct Asset {
  enum class Kind : std::uint8_t { Model, Brush, Image };
  std::string path;
  Kind kind;
  bool operator==(const Asset&) const = default;
  bool operator<(const Asset& other) const { return std::tie(path, kind) < std::tie(other.path, other.kind); }
};

std::set<Asset> assetsOf(const Description& scene, const params::Table& table);

/// The assets that are not on disk and have not been read already.
std::set<Asset> missingAssetsOf(const Description& scene, const params::Table& table);

/// What can run of a scene without some of its assets. A box stands in for a model, an image is none, and the marks of
/// a brush or a model are left out. Objects keep their ids.
Description withoutAssets(Description scene, const std::set<Asset>& missing);

/// A spec that was made from what withoutAssets() left of `original`, with the clip and the images that it took away.
ObjectSpec withAssetsBack(ObjectSpec spec, const ObjectSpec& original, const std::set<Asset>& missing);

/// The scene with the text of its file changed to name assets in their new places. `moved` gives each new path by the
/// old one. Where a base names the asset, the file overrules that parameter or object.
Description withAssetsMoved(const Description& scene, const std::map<std::string, std::string>& moved,
                            const params::Table& table);

}  // namespace thaw::scene
