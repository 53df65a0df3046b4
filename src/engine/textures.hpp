#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace thaw::engine {

/// A name that starts with this is of a texture as the GPU holds it, such as "gpu-shadow-map".
inline constexpr std::string_view kTexturePrefix = "gpu-";

/// The sorted names of all live textures, which Engine::exportMap() also takes. Where several textures share a label,
/// the later names end in -2, -3 and so on.
std::vector<std::string> textureNames();

}  // namespace thaw::engine
