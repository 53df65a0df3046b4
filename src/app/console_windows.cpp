#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>

#include "app/console.hpp"

namespace thaw::app {
namespace {

bool errorsAreSeen = false;

/// Points a stream that leads nowhere at the console, or else at NUL. Returns whether anyone will get its text.
bool connect(std::FILE* stream) {
  const int descriptor = _fileno(stream);
  const DWORD type =
      descriptor < 0 ? FILE_TYPE_UNKNOWN : GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)));
  // A file or a pipe gets the same bytes as on Linux.
  if (type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE) _setmode(descriptor, _O_BINARY);
  if (type != FILE_TYPE_UNKNOWN) return true;
  const bool hasConsole = GetConsoleCP() != 0;
  std::freopen(hasConsole ? "CONOUT$" : "NUL", "w+", stream);
  return hasConsole;
}

}  // namespace

void prepareOutput() {
  AttachConsole(ATTACH_PARENT_PROCESS);
  connect(stdout);
  errorsAreSeen = connect(stderr);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

void reportFailure(const std::string& message) {
  // The manifest makes the functions that end in A take UTF-8.
  if (!errorsAreSeen) MessageBoxA(nullptr, message.c_str(), "Thaw", MB_OK | MB_ICONERROR);
  try {
    fmt::print(stderr, "thaw: {}\n", message);  // Unlike fprintf(), this shows UTF-8 in a console of any code page.
  } catch (const std::exception&) {
    // A closed pipe leaves nobody to tell.
  }
}

}  // namespace thaw::app
