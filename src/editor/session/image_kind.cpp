#include "editor/session/image_kind.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/heightmap.hpp"
#include "io/image.hpp"

namespace thaw::editor {
namespace {

bool nameHas(const io::Path& file, std::initializer_list<std::string_view> words) {
  const std::string name = lowered(io::textFromPath(file.stem()));
  return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

ImageKind kindOf(const io::Path& file, const io::Heights& heights) {
  constexpr int kLeastSide = 17;
  const ivec2 size = heights.samples.size;
  if (std::min(size.x, size.y) < kLeastSide) return ImageKind::Picture;
  if (!heights.grey && heights.inMetres && size.x == 2 * size.y) return ImageKind::LikelyPanorama;
  // A material's "rock_height.png" is grey and deep too, so that word alone is a weaker sign than these.
  const bool namesTerrain =
      nameHas(file, {"heightmap", "height_map", "height-map", "height map", "terrain", "elevation"});
  const bool hasTerrainSide = std::has_single_bit(size.x - 1U) && std::has_single_bit(size.y - 1U);
  if (!heights.grey) return namesTerrain && heights.inMetres ? ImageKind::LikelyHeightmap : ImageKind::Picture;
  if (nameHas(file, {"rough", "mask", "brush", "noise", "splat", "occlusion", "disp", "bump"}))
    return ImageKind::Picture;
  const bool isDeep = heights.step == 0;
  if (namesTerrain || heights.inMetres || (isDeep && hasTerrainSide)) return ImageKind::Heightmap;
  return isDeep || hasTerrainSide || nameHas(file, {"height"}) ? ImageKind::LikelyHeightmap : ImageKind::Picture;
}

}  // namespace

bool mayBeHeightmap(const io::Path& file) { return io::isImageFile(file) || io::isRawHeightmap(file); }

ImageKind kindOf(const io::Path& image) {
  if (io::isRawHeightmap(image)) return ImageKind::Heightmap;
  if (io::extensionOf(image) == ".hdr") return ImageKind::LikelyPanorama;
  try {
    return kindOf(image, io::readHeightmap(image));
  } catch (const BadInput&) {
    return ImageKind::Picture;  // If it is no picture either, using it says why.
  }
}

}  // namespace thaw::editor
