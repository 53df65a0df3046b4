#include <cstdlib>
#include <utility>

#include "io/child_windows.hpp"
#include "io/ffmpeg.hpp"

namespace thaw::io {
namespace {

/// Beside thaw.exe, or on the PATH. It is empty if there is none.
Path findFfmpeg() {
  std::wstring folders = ownProgram().parent_path().native();
  if (const wchar_t* path = _wgetenv(L"PATH")) folders.append(L";").append(path);
  std::wstring found(MAX_PATH, L'\0');
  const DWORD length = SearchPathW(folders.c_str(), L"ffmpeg.exe", nullptr, MAX_PATH, found.data(), nullptr);
  return found.substr(0, length < MAX_PATH ? length : 0);
}

}  // namespace

bool Ffmpeg::isInstalled() { return !findFfmpeg().empty(); }

Ffmpeg::Ffmpeg(const std::string& options, const Path& output) {
  // A file's name cannot hold a quotation mark on Windows, so it needs no escapes.
  const std::wstring arguments = std::wstring(options.begin(), options.end()) + L" \"file:" + output.native() + L'"';
  child_ = std::make_unique<WindowsChild>(findFfmpeg(), arguments);
  input_ = child_->input();
}

Ffmpeg::~Ffmpeg() { finish(); }

bool Ffmpeg::finish() { return std::exchange(input_, nullptr) != nullptr && child_->wait() == 0; }

}  // namespace thaw::io
