#pragma once

#include "io/model.hpp"

/// A model is read in two stages. The reader of its format fills in a Model, and finish() adds what the file left out.
namespace thaw::io::model {

/// From this size a mesh is worth a second thread, and its own normals are as good as its faces.
inline constexpr std::size_t kDenseTriangles = 80'000;

/// What to read of a file. With no mesh to read, or none to be found, the result is a skeleton and its clips.
enum class Wanted : std::uint8_t { Everything, OnlyClips };

/// Throws BadInput if the count is past the limit.
void checkTriangles(double count);

/// How many triangles an FBX, OBJ or PLY file has at least, counted without building them. Throws BadInput for a file
/// that is past the limit or of a version that cannot be read. Other damage is left for Assimp to report.
double countTriangles(const Path& path);

/// Reads an FBX, OBJ or PLY file of about so many `triangles`. It must run inside isolate(). The model goes to
/// `deliver`, which can end the process without waiting for Assimp to free its scene.
void readWithAssimp(const Path& path, Wanted wanted, double triangles, const std::function<void(float)>& progress,
                    const std::function<void(Model&)>& deliver);
void parseWithAssimp(const Path& path);

/// Whether a glTF file is a small description of uncompressed data, all in one GLB. Thaw checks every offset of such a
/// file itself, so it can be read outside isolate(), which saves copying a large mesh from one process to another.
bool isPlainGlb(const Path& path);

/// Reads a glTF, GLB or VRM file.
Model readGltf(const Path& path, Wanted wanted);
void parseWithTinygltf(const Path& path);

/// findTwins() of a dense mesh that has all its normals. For any other mesh the result is empty.
std::vector<std::uint32_t> twinsToWeld(const Mesh& mesh);

/// Fills in the normals that are missing, the welded ones, and the bounds at rest. `twins` is from twinsToWeld().
void finish(Model& result, const std::vector<std::uint32_t>& twins);

}  // namespace thaw::io::model
