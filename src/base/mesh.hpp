#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/image.hpp"

namespace thaw {

enum class Finish : std::uint8_t {
  Open,
  Bare,       ///< No cover can settle on it, as under eaves.
  PackedSnow  ///< Bare, but lit as cover is.
};

struct Vertex {
  vec3 position{0};
  vec3 normal{0, 1, 0};
  vec3 weldedNormal{0, 1, 0};  ///< Shared by all vertices at this position, so that a pushed-out hull stays closed.
  vec2 uv{0};                  ///< (0, 0) is the image's top left.
  std::array<std::uint8_t, 4> color{255, 255, 255, 255};  ///< sRGB and opacity.
  float glow = 0;                                         ///< The colour times this is emitted.
  Finish finish = Finish::Open;
};

struct SkinWeights {
  ivec4 joints{0};
  vec4 weights{1, 0, 0, 0};

  bool operator==(const SkinWeights&) const = default;
};

/// What a texture shows outside the range 0 to 1.
enum class TextureWrap : std::uint8_t { Repeat, Clamp, Mirror };

/// How a texture is looked up.
struct Sampler {
  TextureWrap wrapU = TextureWrap::Repeat;
  TextureWrap wrapV = TextureWrap::Repeat;
  bool nearest = false;  ///< Magnified texels are sharp squares, as in pixel art. Otherwise they are interpolated.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 in the generated comparison for a pointer.
  auto operator<=>(const Sampler&) const = default;
};

/// What a part does with its alpha, which is the product of Part::opacity, the vertex's alpha and the texel's alpha.
enum class AlphaMode : std::uint8_t {
  Opaque,  ///< Alpha is ignored.
  Mask,    ///< The surface is cut out where alpha is below Part::alphaCutoff, and is solid elsewhere.
  Blend    ///< What lies behind shows through by one minus alpha, as through glass.
};

/// A run of indices with one material. Both textures hold sRGB colours, and both are looked up at Vertex::uv.
struct Part {
  std::uint32_t firstIndex = 0;
  std::uint32_t indexCount = 0;
  std::shared_ptr<const Image> texture;  ///< Multiplies the vertex colour. It may be null.
  float alphaCutoff = 0;                 ///< Above 0 exactly when `alphaMode` is Mask.
  bool twoSided = false;
  Sampler sampler{};  ///< For `texture`.
  AlphaMode alphaMode = AlphaMode::Opaque;
  float opacity = 1;
  vec3 emissive{0};                                ///< Linear light that the surface gives off, on top of its shading.
  std::shared_ptr<const Image> emissiveTexture{};  ///< Multiplies `emissive`. It may be null.
  Sampler emissiveSampler{};

  bool operator==(const Part&) const = default;
};

/// Counter-clockwise triangles, upright and facing +Z.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<SkinWeights> skin;  ///< One a vertex, or none for a rigid mesh.
  std::vector<std::uint32_t> indices;
  std::vector<Part> parts;  ///< They cover `indices` in order, and the blended ones come last.
  Box bounds;               ///< At rest.
};

/// For each vertex, the first one at the same position, to a 65,536th of the size of `bounds`.
std::vector<std::uint32_t> findTwins(const Mesh& mesh);

/// Fills in `bounds` and the welded normals, and gives a mesh that has no parts a single one.
void finishMesh(Mesh& mesh);

}  // namespace thaw
