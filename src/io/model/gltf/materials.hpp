#pragma once

#include "io/model/gltf/file.hpp"
#include "io/model/textures.hpp"

namespace thaw::io::model::gltf {

/// Turns a file's materials into Thaw's, and reads the images that they draw.
class Materials {
 public:
  Materials(const File& file, Path path, Warnings& warnings, std::vector<std::string>& textureFiles)
      : file_(file), path_(std::move(path)), warnings_(warnings), textures_(warnings, textureFiles) {}

  /// The primitive's material, in the cheapest alpha mode that looks the same. An invisible one has an opacity of 0.
  Material of(const tinygltf::Primitive& primitive);

 private:
  /// A material's use of one texture.
  struct Binding {
    std::shared_ptr<const Image> image;
    Sampler sampler;
    int uvSet = 0;
    mat3 uvTransform{1};
  };

  Binding bind(int texture, int uvSet, const tinygltf::Value& transform);
  Binding bind(const tinygltf::TextureInfo& info);
  [[nodiscard]] Image decode(const tinygltf::Image& image) const;
  void simplifyAlpha(Part& part, bool verticesHaveAlpha);

  const File& file_;
  Path path_;
  Warnings& warnings_;
  Textures textures_;
};

}  // namespace thaw::io::model::gltf
