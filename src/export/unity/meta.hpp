#pragma once

#include "export/bundle.hpp"

/// Unity keeps each asset's identity and import settings in a .meta file beside it.
namespace thaw::exporting::unity {

struct TextureImport {
  bool srgb = true;
  bool repeats = true;
  bool mipmaps = true;
  bool normalMap = false;  ///< Unity then repacks it for UnpackNormal().
};
inline constexpr TextureImport kColorImport;
inline constexpr TextureImport kRampImport{.repeats = false, .mipmaps = false};

void addTextureMeta(Bundle& bundle, const std::string& path, const TextureImport& import);

/// Gives every file and folder that has no .meta one. An asset's GUID follows from its path alone, so the user's graphs
/// keep their links when the package is exported again.
void addMissingMetas(Bundle& bundle);

}  // namespace thaw::exporting::unity
