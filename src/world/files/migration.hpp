#pragma once

#include <string>

#include "world/scene/description.hpp"

/// What makes a file of an older format mean today what it meant when it was saved.
namespace thaw::scene::file {

/// The base that a file of format `version` means by `base`. The built-in scenes change from one format to the next, so
/// a format-1 file is opened on a copy of its base as release 0.1.0 had it, such as "format-1/valley". Its values, its
/// `remove` names and its object numbers then keep their meaning.
std::string migratedBase(const std::string& base, int version);

/// Whether a rope may name an end that no object has. Release 0.1.0 saved such a rope when its end had been deleted.
inline bool allowsLooseRopes(int version) { return version == 1; }

/// Whether a scene's object of this name is one of the rocks of the valley's brook, which go with that terrain.
bool isBrookRock(const Description& scene, const std::string& name);

/// Whether a built-in scene gained this object after files had been saved on it: see Numbering. Its name says so, by
/// starting with "brook-" or "extra-".
bool isNumberedApart(const Description& scene, const std::string& name);

/// The springs of a file that names none, and has this terrain and this water. They are its base's, unless the ground
/// that they pour onto or the water that they feed is gone.
std::vector<Spring> inheritedSprings(const Description* base, const TerrainSpec& terrain,
                                     const std::vector<WaterBody>& water);

}  // namespace thaw::scene::file
