#pragma once

#include <map>

#include "io/model.hpp"

namespace thaw::scene {

/// Models with clips from other files. Objects that name the same files share one.
class AddedClips {
 public:
  using ModelPointer = std::shared_ptr<const io::Model>;

  /// `files` holds what has been read, by path, and gains any of `paths` that it lacks. A model with no nodes there
  /// stands in for a file that is missing. Throws BadInput.
  ModelPointer withClips(const ModelPointer& model, const std::vector<std::string>& paths,
                         std::map<std::string, ModelPointer>& files);

 private:
  /// By the model, followed by the sources of its clips.
  std::map<std::vector<ModelPointer>, ModelPointer> made_;
};

}  // namespace thaw::scene
