#pragma once

#include "io/file.hpp"
#include "world/scene/description.hpp"

/// Scene files: docs/scenes.md gives the format. Readers throw BadInput, naming the file, the key and the cause.
namespace thaw::scene {

inline constexpr int kFormatVersion = 2;
inline constexpr std::size_t kFileLimitMib = 64;
inline constexpr std::string_view kDefaultScene = "valley";

std::vector<std::string> builtInScenes();

/// A built-in name, a scene file, or a model file, which is placed in the default scene.
Description loadScene(const std::string& nameOrPath, const params::Table& table);

/// The same, for a scene that is about to run: a model that is not there is a fault of its line.
Description openScene(const std::string& nameOrPath, const params::Table& table);

/// A model that stands `at` a place, turned so that `camera` sees it a little from the side.
ObjectSpec modelFacing(const std::string& path, vec2 at, const Camera& camera);

/// A scene file's text, with paths relative to `folder`.
Description parseScene(std::string_view text, const io::Path& folder, const params::Table& table);

/// Throws BadInput, naming both versions, if there is a scene of a newer format at `file`: it must not be replaced.
void refuseNewer(const io::Path& file);

/// Whether there is a file that has comments, which a saved scene does not.
bool hasComments(const io::Path& file);

/// The text of a file in `folder` that opens as `description`. It holds only what differs from the built-in base.
std::string sceneText(const Description& description, const io::Path& folder, const params::Table& table);

}  // namespace thaw::scene
