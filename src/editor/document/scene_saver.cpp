#include "editor/document/scene_saver.hpp"

#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/document/folders.hpp"
#include "io/json_text.hpp"
#include "world/files/scene_file.hpp"
#include "world/files/source.hpp"

namespace thaw::editor {
namespace {

std::size_t hashOf(std::string_view text) { return std::hash<std::string_view>()(text); }

io::Path canonicalPath(const io::Path& file) {
  std::error_code error;
  io::Path path = std::filesystem::weakly_canonical(std::filesystem::absolute(file), error);
  return error ? file : path;
}

void refuseBase(const scene::Description& opened, const io::Path& file) {
  if (!opened.source->base) return;
  for (const io::Path& base : scene::sceneFilesOf(*opened.source->base)) {
    if (isSameFile(base, file))
      throw BadInput(
          trFormat("{} is kept as it is: this scene is built on it. Choose another name", io::textFromPath(file)));
  }
}

}  // namespace

bool isSameFile(const io::Path& a, const io::Path& b) {
  return !a.empty() && !b.empty() && canonicalPath(a) == canonicalPath(b);
}

void removeSceneFile(const io::Path& file) {
  try {
    scene::refuseNewer(file);
  } catch (const BadInput&) {
    return;
  }
  std::error_code ignored;
  std::filesystem::remove(file, ignored);
}

void SceneSaver::remember(const io::Path& file, std::string_view text) {
  const std::size_t hash = hashOf(text);
  const std::scoped_lock lock(mutex_);
  hashes_[canonicalPath(file)] = hash;
}

std::optional<std::size_t> SceneSaver::knownHash(const io::Path& file) const {
  const std::scoped_lock lock(mutex_);
  const auto found = hashes_.find(canonicalPath(file));
  return found == hashes_.end() ? std::nullopt : std::optional(found->second);
}

bool SceneSaver::changedElsewhere(const io::Path& file) const {
  const std::optional<std::size_t> known = knownHash(file);
  const std::string text = known ? scene::textIfAny(file) : "";
  return !text.empty() && hashOf(text) != known;
}

std::string SceneSaver::write(const Snapshot& snapshot, const io::Path& file) {
  const std::string name = io::textFromPath(file);
  const std::string old = scene::textIfAny(file);
  const std::optional<std::size_t> known = knownHash(file);
  const bool isOurs = known == hashOf(old);
  if (!isOurs) scene::refuseNewer(file);
  refuseBase(*snapshot.opened, file);
  const std::string text = within(trFormat("cannot write {}", name), [&] { return snapshot.text(file.parent_path()); });
  std::string said = trFormat("Saved {}", name);
  if (!isOurs && !old.empty() && (known || io::hasJsonComments(old))) {
    const io::Path kept = datedFile(file.parent_path(), io::textFromPath(file.filename()), ".bak");
    io::writeFile(kept, old);
    said = trFormat("Saved {}; the file that it replaces is kept as {}", name, io::textFromPath(kept.filename()));
  }
  io::writeFile(file, text);
  remember(file, text);
  return said;
}

}  // namespace thaw::editor
