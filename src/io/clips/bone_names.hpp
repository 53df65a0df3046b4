#pragma once

#include <optional>

#include "io/rig.hpp"

namespace thaw::io {

/// For each node of `rig`, the node of `other` that has the same name. Letter case, punctuation and a prefix that a
/// skeleton's names share are ignored, so "mixamorig:Hips", "mixamorig1_Hips" and "hips" are one bone.
std::vector<std::optional<std::size_t>> matchBones(const Rig& rig, const Rig& other);

/// Whether the node is one that Assimp adds for a part of an FBX node's transform.
inline bool isHelperNode(std::string_view name) { return name.find("$AssimpFbx$") != std::string_view::npos; }

}  // namespace thaw::io
