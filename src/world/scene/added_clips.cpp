#include "world/scene/added_clips.hpp"

#include "io/clips.hpp"

namespace thaw::scene {

AddedClips::ModelPointer AddedClips::withClips(const ModelPointer& model, const std::vector<std::string>& paths,
                                               std::map<std::string, ModelPointer>& files) {
  if (paths.empty()) return model;
  std::vector<ModelPointer> key{model};
  for (const std::string& path : paths) {
    if (!files.contains(path))
      files.emplace(path, std::make_shared<const io::Model>(io::readClips(io::pathFromText(path))));
    key.push_back(files.at(path));
  }
  if (const auto found = made_.find(key); found != made_.end()) return found->second;

  // Each file's clips go in front, so the last file is added first.
  ModelPointer result = model;
  for (auto path = paths.rbegin(); path != paths.rend(); ++path) {
    const io::Model& source = *files.at(*path);
    const bool isMissing = source.rig.nodes.empty() && source.mesh.indices.empty();
    if (!isMissing) result = std::make_shared<const io::Model>(io::withClips(*result, source, io::pathFromText(*path)));
  }
  return made_[key] = result;
}

}  // namespace thaw::scene
