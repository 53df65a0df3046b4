#pragma once

#include <memory>

#include "world/scene/description.hpp"
#include "world/terrain/height_field.hpp"

namespace thaw::scene {

/// The shape of a terrain, before water is dug into it.
struct Land : HeightField {
  TerrainSpec spec;  ///< With a heightmap's default size and height filled in.
  std::vector<std::string> warnings;
};

/// Generates a landscape, whose seabed follows any open water, or reads a heightmap. While the result is held, asking
/// for the same land again costs nothing. Any thread may call it. Throws BadInput.
std::shared_ptr<const Land> landOf(const TerrainSpec& spec, const std::vector<WaterBody>& water = {});

/// The same for a heightmap that comes with no settings. Floats that all lie between 0 and 1 are then not taken for
/// metres: they get a height, as other images do.
std::shared_ptr<const Land> landOfDroppedFile(const std::string& path);

}  // namespace thaw::scene
