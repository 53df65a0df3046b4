#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/model/import.hpp"

namespace thaw::io::model {
namespace {

std::string withoutPercentEscapes(const std::string& text) {
  std::string plain;
  const auto isHex = [&](std::size_t i) {
    return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i]));
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escaped = text[i] == '%' && isHex(i + 1) && isHex(i + 2);
    plain += escaped ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
    if (escaped) i += 2;
  }
  return plain;
}

/// Files name their textures as on their author's machine: with backslashes, in another folder or in another case.
Path findTexture(std::string name, const Path& file) {
  std::ranges::replace(name, '\\', '/');
  const Path folder = std::filesystem::absolute(file).parent_path();
  std::error_code ignored;
  for (const std::string& spelling : {name, withoutPercentEscapes(name)}) {
    const Path given = pathFromText(spelling);
    if (std::filesystem::is_regular_file(folder / given, ignored)) return folder / given;
    const std::string wanted = lowered(textFromPath(given.filename()));
    for (const Path& near : {folder, folder / "textures", folder / "Textures", folder.parent_path() / "textures"}) {
      for (const auto& entry : std::filesystem::directory_iterator(near, ignored)) {
        if (lowered(textFromPath(entry.path().filename())) == wanted) return entry.path();
      }
    }
  }
  throw BadInput("no such file");
}

Image readTexture(const aiScene& scene, const std::string& name, const Path& file) {
  const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
  if (embedded == nullptr) return readImage(findTexture(name, file));
  if (embedded->mHeight == 0) return decodeImage({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
  Image image{ivec2(embedded->mWidth, embedded->mHeight)};
  for (std::size_t i = 0; i < std::size_t{embedded->mWidth} * embedded->mHeight; ++i) {
    const aiTexel& texel = embedded->pcData[i];
    image.values.insert(image.values.end(), {texel.r, texel.g, texel.b, texel.a});
  }
  return image;
}

/// Whether some texels are clear and some are not.
bool hasHoles(const Image& image) {
  std::size_t clear = 0;
  for (std::size_t i = 3; i < image.values.size(); i += 4) clear += image.values[i] < 128;
  return clear > 0 && clear < image.values.size() / 4;
}

template <class T>
T property(const aiMaterial& material, T fallback, const char* key, unsigned type = 0, unsigned index = 0) {
  material.Get(key, type, index, fallback);
  return fallback;
}

}  // namespace

std::vector<Material> readMaterials(const aiScene& scene, const Path& file, std::vector<std::string>& warnings) {
  std::map<std::string, std::shared_ptr<const Image>> textures;
  const auto textureNamed = [&](const std::string& name) {
    const auto [entry, isNew] = textures.try_emplace(name);
    try {
      if (isNew) entry->second = std::make_shared<const Image>(readTexture(scene, name, file));
    } catch (const BadInput& error) {
      warnings.push_back(
          fmt::format("{}: texture \"{}\": {}; using a plain colour", textFromPath(file), name, error.what()));
    }
    return entry->second;
  };

  std::vector<Material> materials(std::max(scene.mNumMaterials, 1U));
  for (unsigned i = 0; i < scene.mNumMaterials; ++i) {
    const aiMaterial& source = *scene.mMaterials[i];
    Material& material = materials[i];
    const std::string alphaMode = property(source, aiString(), "$mat.gltf.alphaMode").C_Str();
    const bool isGltf = !alphaMode.empty();
    const bool isStandIn = source.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
    const aiColor4D color = isStandIn ? aiColor4D(1) : property(source, aiColor4D(1), AI_MATKEY_COLOR_DIFFUSE);
    material.color = {color.r, color.g, color.b, isGltf ? color.a : 1};

    const aiTextureType slot =
        source.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    if (aiString name; source.GetTexture(slot, 0, &name) == AI_SUCCESS) {
      material.part.texture = textureNamed(name.C_Str());
      material.uvSet = static_cast<unsigned>(property(source, 0, AI_MATKEY_UVWSRC(slot, 0)));
      material.uvTransform = property(source, aiUVTransform(), AI_MATKEY_UVTRANSFORM(slot, 0));
    }
    // Outside glTF, a texture replaces the colour.
    if (material.part.texture && !isGltf) material.color = vec4(1);
    if (material.part.texture && alphaMode != "OPAQUE" && hasHoles(*material.part.texture)) {
      material.part.alphaCutoff = property(source, 0.5F, "$mat.gltf.alphaCutoff");
    }
    material.part.twoSided = property(source, 0, AI_MATKEY_TWOSIDED) != 0 || (!isGltf && material.part.alphaCutoff > 0);

    const aiColor3D emitted = property(source, aiColor3D(0), AI_MATKEY_COLOR_EMISSIVE);
    if (isGltf && source.GetTextureCount(aiTextureType_EMISSIVE) == 0 && !emitted.IsBlack()) {
      material.glow = std::max({emitted.r, emitted.g, emitted.b});
      material.color = glm::max(material.color * (1 - material.glow), vec4(emitted.r, emitted.g, emitted.b, 1));
    }
  }
  return materials;
}

}  // namespace thaw::io::model
