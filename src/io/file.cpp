#include "io/file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "io/isolate.hpp"

namespace thaw::io {

#ifndef _WIN32  // See file_windows.cpp.

Path pathFromText(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string textFromPath(const Path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

FileTime changeTime(const Path& path) {
  std::error_code ignored;
  return std::filesystem::last_write_time(path, ignored);
}

#endif

std::string extensionOf(const Path& path) { return lowered(textFromPath(path.extension())); }

bool isSameFile(const Path& a, const Path& b) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto resolved = [&](const Path& path) { return fs::weakly_canonical(fs::absolute(path), ignored); };
  return fs::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

/// The system describes its faults in English. These are the ones that users meet, and that the catalogue translates.
[[maybe_unused]] constexpr std::array kSystemFaults{
    trLater("No such file or directory"), trLater("Permission denied"),       trLater("Is a directory"),
    trLater("Not a directory"),           trLater("No space left on device"), trLater("Read-only file system")};

void checkFile(const Path& path, std::size_t limitMib) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw BadInput(fmt::format("{}: {}", textFromPath(path), tr(error.message())));
  if (size > limitMib << 20U) {
    throw BadInput(trFormat("{}: larger than the limit of {} MiB", textFromPath(path), limitMib));
  }
}

std::string readFile(const Path& path, std::size_t limitMib) {
  checkFile(path, limitMib);
  const std::uintmax_t size = std::filesystem::file_size(path);
  std::string bytes;
  reserveOnLargePages(bytes, size);
  bytes.resize(size);
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw BadInput(fmt::format("{}: {}", textFromPath(path), tr(std::strerror(errno))));
  }
  return bytes;
}

Draft::Draft(Path path) : given_(std::move(path)) {
  namespace fs = std::filesystem;
  std::error_code error;
  // Through a link, the file that it names is the one to replace.
  draft_ = target_ = fs::is_symlink(given_, error) ? fs::weakly_canonical(given_, error) : given_;
  // A device or a pipe is written to, never replaced.
  if (fs::is_other(given_, error)) {
    draft_ = target_ = given_;
    return;
  }
  // Renaming would pass over the old file's protection.
  if (fs::exists(target_, error) && !std::ofstream(target_, std::ios::app)) fail(std::strerror(errno));
  error.clear();
  if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
  if (error) fail(error.message());
  draft_ += ".part";
  if (!std::ofstream(draft_)) fail(std::strerror(errno));
}

Draft::~Draft() {
  std::error_code ignored;
  if (draft_ != target_) std::filesystem::remove(draft_, ignored);
}

void Draft::commit() {
  if (draft_ == target_) return;
  std::error_code error;
  const std::filesystem::file_status old = std::filesystem::status(target_, error);
  if (!error) std::filesystem::permissions(draft_, old.permissions(), error);
  std::filesystem::rename(draft_, target_, error);
  if (error) fail(error.message());
  draft_ = target_;
}

void Draft::fail(std::string_view cause) const {
  throw std::runtime_error(trFormat("cannot write {}: {}", textFromPath(given_), tr(cause)));
}

void writeFile(const Path& path, std::string_view bytes) {
  Draft draft(path);
  std::ofstream file(draft.path(), std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  if (!file) draft.fail(std::strerror(errno));
  draft.commit();
}

}  // namespace thaw::io
