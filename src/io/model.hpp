#pragma once

#include <functional>

#include "base/mesh.hpp"
#include "io/image.hpp"
#include "io/rig.hpp"

namespace thaw::io {

inline constexpr std::size_t kMaxModelMib = 512;
inline constexpr std::size_t kMaxModelTriangles = 10'000'000;

/// Triangles that belong to one of a file's nodes or meshes.
struct NamedRun {
  std::uint32_t name;  ///< An index into Model::partNames.
  std::uint32_t firstIndex;
  std::uint32_t indexCount;
};

/// One mesh with all that is needed to draw and animate it.
struct Model {
  Mesh mesh;
  std::vector<std::string> warnings;
  Rig rig;                                ///< Empty unless the file has clips.
  std::vector<std::string> textureFiles;  ///< The paths of the images that were read from files of their own.
  /// A model that has a skin but no clips is made rigid. This is that model with its skin, for clips from other files.
  std::shared_ptr<const Model> rigged{};
  float metresPerUnit = 1;             ///< Only an FBX file names its units.
  std::vector<std::string> partNames;  ///< Of the nodes and the meshes that have triangles, each once.
  std::vector<NamedRun> namedRuns;     ///< For withoutParts().
};

/// Whether the extension is that of a format that readModel() takes.
bool isModelFile(const Path& path);

/// Safe on any thread. `progress` is told 0 to 1. Throws BadInput, naming the file and the cause.
Model readModel(const Path& path, const std::function<void(float)>& progress = {});

/// Like readModel(), but reads only the skeleton and the clips, and leaves the mesh empty. The file need have none.
Model readClips(const Path& path);

/// Like readModel(), but a file with clips and no triangles gives what readClips() does.
Model readModelOrClips(const Path& path, const std::function<void(float)>& progress = {});

/// Has the importing library read the file and do no more: the baseline of readModel()'s benchmark.
void parseModelOnly(const Path& path);

}  // namespace thaw::io
