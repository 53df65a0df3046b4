#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting::unity {

inline constexpr const char* kNoiseTexture = "Textures/noise.png";

/// Where the package has the image of a parameter of the whole scene.
std::string textureOf(std::string_view key);

/// addImage(), with the import settings under which Unity reads it as Thaw does.
bool addTexture(Bundle& bundle, const std::string& path, const params::Spec& spec, const params::Value& value);

/// The noise, and the brushes.
void addBuiltInTextures(Bundle& bundle);

}  // namespace thaw::exporting::unity
