#include "export/unity/meta.hpp"

#include <fmt/format.h>

namespace thaw::exporting::unity {
namespace {

std::string metaOf(const std::string& path, std::string_view importer, std::string_view settings = {}) {
  const std::string firstHalf = digestOf("thaw/" + path);
  return fmt::format(
      "fileFormatVersion: 2\nguid: {}{}\n{}:\n  externalObjects: {{}}\n{}"
      "  userData: \n  assetBundleName: \n  assetBundleVariant: \n",
      firstHalf, digestOf(firstHalf + path), importer, settings);
}

std::string_view importerOf(std::string_view path) {
  if (path == "package.json") return "PackageManifestImporter";
  return path.ends_with(".hlsl") ? "ShaderIncludeImporter" : "TextScriptImporter";
}

}  // namespace

void addTextureMeta(Bundle& bundle, const std::string& path, const TextureImport& import) {
  // Nothing is compressed or resized, since several of the textures hold numbers.
  const std::string settings = fmt::format(R"(  serializedVersion: 11
  mipmaps:
    enableMipMap: {0:d}
    sRGBTexture: {1:d}
  textureSettings:
    serializedVersion: 2
    filterMode: 1
    wrapU: {2:d}
    wrapV: {2:d}
    wrapW: {2:d}
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 0
  textureType: {3:d}
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 16384
    textureFormat: -1
    textureCompression: 0
)",
                                           import.mipmaps, import.srgb, !import.repeats, import.normalMap);
  bundle.files[path + ".meta"] = metaOf(path, "TextureImporter", settings);
}

void addMissingMetas(Bundle& bundle) {
  std::map<std::string, std::string> metas;
  for (const auto& [path, bytes] : bundle.files) {
    if (path.ends_with(".meta")) continue;
    metas[path + ".meta"] = metaOf(path, importerOf(path));
    for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
      const std::string folder = path.substr(0, slash);
      metas[folder + ".meta"] = metaOf(folder, "folderAsset: yes\nDefaultImporter");
    }
  }
  bundle.files.merge(metas);
}

}  // namespace thaw::exporting::unity
