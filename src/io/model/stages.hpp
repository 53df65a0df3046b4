#pragma once

#include "io/model.hpp"
#include "io/model/survey.hpp"

namespace thaw::io::model {

/// From this size a mesh is worth a second thread, and its own normals are as good as its faces.
inline constexpr std::size_t kDenseTriangles = 80'000;

/// Has Assimp read the file, and hands `deliver` a model that is yet to be finished. For isolated work only.
void importFile(const Path& path, const Survey& survey, const std::function<void(float)>& progress,
                const std::function<void(Model&)>& deliver);

/// findTwins() of a dense mesh that has all its normals, and else nothing.
std::vector<std::uint32_t> twinsToWeld(const Mesh& mesh);

/// Fills in the normals that are missing, the welded ones, and the bounds at rest. `twins` is from twinsToWeld().
void finish(Model& result, const std::vector<std::uint32_t>& twins);

}  // namespace thaw::io::model
