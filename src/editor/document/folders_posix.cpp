#include <cstdlib>

#include "editor/document/folders.hpp"

namespace thaw::editor {
namespace {

io::Path variable(const char* name, const io::Path& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? io::Path(value) : otherwise;
}

}  // namespace

io::Path homeFolder() { return variable("HOME", "."); }

Folders Folders::standard() {
  const io::Path home = homeFolder();
  const io::Path settings = variable("XDG_CONFIG_HOME", home / ".config") / "thaw";
  const io::Path state = variable("XDG_STATE_HOME", home / ".local" / "state") / "thaw";
  return {settings, state / "unsaved", home / "Pictures" / "Thaw"};
}

}  // namespace thaw::editor
