#pragma once

#include "io/file.hpp"
#include "world/scene/description.hpp"

/// Reading scene files: docs/scenes.md gives the format. Readers throw BadInput, naming the file, the line and the
/// cause. They do not read the models and images that a scene names.
namespace thaw::scene {

inline constexpr int kFormatVersion = 2;
inline constexpr std::size_t kFileLimitMib = 64;
inline constexpr std::string_view kDefaultScene = "valley";

std::vector<std::string> builtInScenes();

/// A scene file, a built-in name, or a model file, which is placed in the default scene. The Source of the last two is
/// a text that has nothing but a base.
Description loadScene(const std::string& nameOrPath, const params::Table& table);

/// A scene file's text, with paths relative to `folder`.
Description parseScene(std::string_view text, const io::Path& folder, const params::Table& table);

/// The scene that an edited text of `opened` describes. It has the same base, which is not read again.
Description parseEdited(std::string text, const Description& opened, const params::Table& table);

/// A model that stands `at` a place, turned so that `camera` sees it a little from the side.
ObjectSpec modelFacing(const std::string& path, vec2 at, const Camera& camera);

/// Throws BadInput, naming both versions, if there is a scene of a newer format at `file`: it must not be replaced.
void refuseNewer(const io::Path& file);

/// The text of a file that is about to be replaced: as much as a scene may have, or nothing if it cannot be read.
std::string textIfAny(const io::Path& file);

}  // namespace thaw::scene
