#include <algorithm>

#include "base/language.hpp"
#include "io/model/assimp/scene.hpp"

namespace thaw::io::model {
namespace {

Image readTexture(const aiScene& scene, const std::string& name, const Path& file, const Textures& textures) {
  const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
  if (embedded == nullptr) return textures.readBeside(file, name);
  if (embedded->mHeight == 0) return decodeImage({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
  Image image{ivec2(embedded->mWidth, embedded->mHeight)};
  for (std::size_t i = 0; i < std::size_t{embedded->mWidth} * embedded->mHeight; ++i) {
    const aiTexel& texel = embedded->pcData[i];
    image.values.insert(image.values.end(), {texel.r, texel.g, texel.b, texel.a});
  }
  return image;
}

template <class T>
T property(const aiMaterial& material, T fallback, const char* key, unsigned type = 0, unsigned index = 0) {
  material.Get(key, type, index, fallback);
  return fallback;
}

}  // namespace

std::vector<Material> readMaterials(const aiScene& scene, const Path& file, Textures& textures, Warnings& warnings) {
  std::vector<Material> materials(std::max(scene.mNumMaterials, 1U));
  for (unsigned i = 0; i < scene.mNumMaterials; ++i) {
    const aiMaterial& source = *scene.mMaterials[i];
    const auto textureIn = [&](aiTextureType slot) -> std::shared_ptr<const Image> {
      aiString name;
      if (source.GetTexture(slot, 0, &name) != AI_SUCCESS) return nullptr;
      return textures.get(name.C_Str(), [&] { return readTexture(scene, name.C_Str(), file, textures); });
    };
    const auto has = [&](aiTextureType slot) { return source.GetTextureCount(slot) > 0; };
    Material& material = materials[i];
    Part& part = material.part;

    const aiTextureType slot = has(aiTextureType_DIFFUSE) ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    part.texture = textureIn(slot);
    material.uvSet = property(source, 0, AI_MATKEY_UVWSRC(slot, 0));
    // Assimp's texture coordinates start at the bottom left.
    const aiUVTransform warp = property(source, aiUVTransform(), AI_MATKEY_UVTRANSFORM(slot, 0));
    material.uvTransform = {warp.mScaling.x,         0, 0, 0, -warp.mScaling.y, 0, warp.mTranslation.x,
                            1 - warp.mTranslation.y, 1};
    // In these formats a texture replaces the colour.
    if (!part.texture && source.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME))
      material.color = toVec3(property(source, aiColor3D(1), AI_MATKEY_COLOR_DIFFUSE));
    part.emissiveTexture = textureIn(aiTextureType_EMISSIVE);
    part.emissive =
        part.emissiveTexture ? vec3(1) : unitColor(toVec3(property(source, aiColor3D(0), AI_MATKEY_COLOR_EMISSIVE)));

    // Some exporters write an opacity of 0 for a solid material.
    const float opacity = property(source, 1.0F, AI_MATKEY_OPACITY);
    const AlphaUse alpha = textures.alphaOf(part.texture);
    if (opacity > 0.01F && opacity < 0.99F) {
      part.alphaMode = AlphaMode::Blend;
      part.opacity = opacity;
    } else if (alpha.lowest < 0.5F && alpha.highest > 0.5F) {
      part.alphaMode = AlphaMode::Mask;
      part.alphaCutoff = 0.5F;
    }
    part.twoSided = property(source, 0, AI_MATKEY_TWOSIDED) != 0 || part.alphaMode == AlphaMode::Mask;

    if (has(aiTextureType_NORMALS) || has(aiTextureType_HEIGHT)) warnings.leaveOut(tr("normal maps"));
    if (has(aiTextureType_DISPLACEMENT)) warnings.leaveOut(tr("displacement maps"));
    if (has(aiTextureType_OPACITY) && alpha.lowest == 1) warnings.leaveOut(tr("opacity maps"));
    if (has(aiTextureType_SPECULAR) || has(aiTextureType_METALNESS) || has(aiTextureType_DIFFUSE_ROUGHNESS))
      warnings.leaveOut(tr("metal and roughness maps"));
  }
  return materials;
}

}  // namespace thaw::io::model
