#include "io/model/gltf/materials.hpp"

#include <fmt/format.h>

#include "base/language.hpp"

namespace thaw::io::model::gltf {
namespace {

TextureWrap wrapOf(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::Clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::Mirror : TextureWrap::Repeat;
}

Sampler samplerOf(const tinygltf::Sampler& source) {
  const int filter = source.magFilter >= 0 ? source.magFilter : source.minFilter;
  return {wrapOf(source.wrapS), wrapOf(source.wrapT), filter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

/// KHR_texture_transform scales, then rotates, then offsets.
mat3 uvTransformOf(const tinygltf::Value& transform) {
  const vec2 offset(vectorOf(memberOf(transform, "offset"), vec4(0)));
  const vec2 scale(vectorOf(memberOf(transform, "scale"), vec4(1)));
  const float angle = numberOf(memberOf(transform, "rotation"), 0);
  return {vec3(std::cos(angle), -std::sin(angle), 0) * scale.x, vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
          vec3(offset, 1)};
}

Image decodeBytes(const std::vector<unsigned char>& bytes) {
  return decodeImage({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

Image Materials::decode(const tinygltf::Image& image) const {
  if (image.bufferView >= 0) return decodeImage(file_.bufferView(image.bufferView));
  if (!image.image.empty()) return decodeBytes(image.image);
  if (!image.uri.starts_with("data:")) return textures_.readBeside(path_, image.uri);
  // tinygltf decodes the data URIs of only a few media types, and WebP's is not among them.
  const std::string uri = "data:application/octet-stream;base64," + image.uri.substr(image.uri.find(',') + 1);
  std::vector<unsigned char> bytes;
  std::string mediaType;
  tinygltf::DecodeDataURI(&bytes, mediaType, uri, 0, false);
  return decodeBytes(bytes);
}

Materials::Binding Materials::bind(int texture, int uvSet, const tinygltf::Value& transform) {
  if (texture < 0) return {};
  const tinygltf::Texture& source = itemOf(file_->textures, texture, "texture");
  Binding binding{.uvSet = integerOf(memberOf(transform, "texCoord"), uvSet), .uvTransform = uvTransformOf(transform)};
  if (source.sampler >= 0) binding.sampler = samplerOf(itemOf(file_->samplers, source.sampler, "sampler"));

  // An extension's image in a format that Thaw does not read is the last resort, so that the warning names its format.
  int index = integerOf(memberOf(memberOf(source.extensions, "EXT_texture_webp"), "source"), source.source);
  for (const auto& [name, extension] : source.extensions) {
    if (index < 0) index = integerOf(memberOf(extension, "source"), -1);
  }
  if (index < 0) return binding;
  const tinygltf::Image& image = itemOf(file_->images, index, "image");
  const bool inOwnFile = !image.uri.empty() && !image.uri.starts_with("data:");
  const std::string name =
      inOwnFile ? image.uri : fmt::format("{} {}", image.name.empty() ? "image" : image.name, index);
  binding.image = textures_.get(name, [&] { return decode(image); });
  return binding;
}

Materials::Binding Materials::bind(const tinygltf::TextureInfo& info) {
  return bind(info.index, info.texCoord, memberOf(info.extensions, "KHR_texture_transform"));
}

void Materials::simplifyAlpha(Part& part, bool verticesHaveAlpha) {
  const AlphaUse texels = textures_.alphaOf(part.texture);
  const float lowest = verticesHaveAlpha ? 0 : part.opacity * texels.lowest;
  const float highest = part.opacity * texels.highest;
  const bool masked = part.alphaMode == AlphaMode::Mask;
  if (lowest >= (masked ? part.alphaCutoff : 1)) {
    part.alphaMode = AlphaMode::Opaque;
    part.opacity = 1;
    part.alphaCutoff = 0;
  } else if (highest == 0 || (masked && highest < part.alphaCutoff)) {
    part.opacity = 0;
  } else if (!masked && texels.cutOut && part.opacity == 1 && !verticesHaveAlpha) {
    // Leaves and hair are often marked as blended. As cut-outs they need no sorting, and cast shadows.
    part.alphaMode = AlphaMode::Mask;
    part.alphaCutoff = 0.5F;
  }
}

Material Materials::of(const tinygltf::Primitive& primitive) {
  if (primitive.material < 0) return {};
  const tinygltf::Material& source = itemOf(file_->materials, primitive.material, "material");
  const auto extension = [&](const char* name, const char* member) -> const tinygltf::Value& {
    return memberOf(memberOf(source.extensions, name), member);
  };
  if (source.normalTexture.index >= 0) warnings_.leaveOut(tr("normal maps"));
  if (source.occlusionTexture.index >= 0) warnings_.leaveOut(tr("occlusion maps"));
  if (source.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0)
    warnings_.leaveOut(tr("metal and roughness maps"));
  if (extension("KHR_materials_transmission", "transmissionTexture").IsObject())
    warnings_.leaveOut(tr("transmission maps"));

  vec4 color = vectorOf(source.pbrMetallicRoughness.baseColorFactor, vec4(1));
  Binding base = bind(source.pbrMetallicRoughness.baseColorTexture);
  if (const char* older = "KHR_materials_pbrSpecularGlossiness"; source.extensions.contains(older)) {
    const tinygltf::Value& info = extension(older, "diffuseTexture");
    color = vectorOf(extension(older, "diffuseFactor"), vec4(1));
    base = bind(integerOf(memberOf(info, "index"), -1), integerOf(memberOf(info, "texCoord"), 0),
                memberOf(memberOf(info, "extensions"), "KHR_texture_transform"));
    if (extension(older, "specularGlossinessTexture").IsObject()) warnings_.leaveOut(tr("metal and roughness maps"));
  }

  constexpr float kBrightest = 100;
  vec3 emissive =
      unitColor(vectorOf(source.emissiveFactor, vec4(0))) *
      std::clamp(numberOf(extension("KHR_materials_emissive_strength", "emissiveStrength"), 1), 0.0F, kBrightest);
  Binding emission = emissive == vec3(0) ? Binding{} : bind(source.emissiveTexture);
  // A vertex has one pair of texture coordinates.
  if (base.image && emission.image && (emission.uvSet != base.uvSet || emission.uvTransform != base.uvTransform)) {
    warnings_.leaveOut(tr("an emissive texture that has texture coordinates of its own"));
    emission = {};
  }
  if (source.emissiveTexture.index >= 0 && !emission.image) emissive = vec3(0);

  const Binding& mapping = base.image ? base : emission;
  Material material{unitColor(color), mapping.uvSet, mapping.uvTransform};
  Part& part = material.part = {.texture = base.image,
                                .twoSided = source.doubleSided,
                                .sampler = base.sampler,
                                .emissive = emissive,
                                .emissiveTexture = emission.image,
                                .emissiveSampler = emission.sampler};
  if (source.alphaMode == "MASK" || source.alphaMode == "BLEND") {
    part.alphaMode = source.alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Blend;
    part.opacity = std::clamp(color.a, 0.0F, 1.0F);
    if (part.alphaMode == AlphaMode::Mask)
      part.alphaCutoff = static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0));
    const auto colors = primitive.attributes.find("COLOR_0");
    bool verticesHaveAlpha = false;
    if (colors != primitive.attributes.end()) {
      const Strided<vec4> values = file_.read<vec4>(colors->second);
      file_.spend(values.count);
      for (std::size_t i = 0; i < values.count && !verticesHaveAlpha; ++i) verticesHaveAlpha = values[i].a < 1;
    }
    simplifyAlpha(part, verticesHaveAlpha);
  }
  // Glass that transmits light is drawn as a blended surface, which keeps some opacity in place of its reflections.
  constexpr float kClearestGlass = 0.75F;
  const float transmission = numberOf(extension("KHR_materials_transmission", "transmissionFactor"), 0);
  if (transmission > 0 && part.alphaMode != AlphaMode::Mask) {
    part.alphaMode = AlphaMode::Blend;
    part.opacity *= 1 - kClearestGlass * std::min(transmission, 1.0F);
  }
  return material;
}

}  // namespace thaw::io::model::gltf
