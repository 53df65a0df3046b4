#pragma once

#include "editor/document/document.hpp"

/// Putting another terrain under a scene, so that what stood on the old one stands on the new.
namespace thaw::editor {

/// Whether both are heightmaps of one file, whatever their sizes and heights.
bool isSameHeightmap(const scene::TerrainSpec& a, const scene::TerrainSpec& b);

/// The geography with another terrain. Ponds stay where they are on the map, and go to the height of the new ground. A
/// lake follows its hollow if a heightmap was only stretched, and is otherwise removed. `was` is the old terrain's spec
/// with its defaults, and `dry` is the new terrain with no water.
Geography withTerrain(Geography geography, const scene::TerrainSpec& was, const scene::Terrain& dry);

/// Raises or lowers the objects that are held at a height, by as much as the ground under them changes. Objects that
/// touch move together, so that the pieces of a kit stay joined.
void carryObjects(Document& document, const scene::Terrain& from, const scene::Terrain& to);

/// Takes away what belongs to a terrain that is being replaced: its springs, the water that runs on it, and the rocks
/// of the valley's brook.
void leaveTerrain(Document& document, const scene::TerrainSpec& was, const scene::TerrainSpec& is);

}  // namespace thaw::editor
