#include <shlobj.h>

#include "editor/document/folders.hpp"

namespace thaw::editor {
namespace {

/// Windows is asked for each folder, since users and OneDrive move them.
io::Path knownFolder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const io::Path folder = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name)) ? name : L".";
  CoTaskMemFree(name);
  return folder;
}

}  // namespace

io::Path homeFolder() { return knownFolder(FOLDERID_Profile); }

Folders Folders::standard() {
  return {knownFolder(FOLDERID_RoamingAppData) / "Thaw", knownFolder(FOLDERID_LocalAppData) / "Thaw" / "unsaved",
          knownFolder(FOLDERID_Pictures) / "Thaw"};
}

}  // namespace thaw::editor
