#include "io/file.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.hpp"

namespace thaw::io {

Path pathFromText(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string textFromPath(const Path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string extensionOf(const Path& path) {
  std::string extension = textFromPath(path.extension());
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

void checkFile(const Path& path, std::size_t limitMib) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw BadInput(fmt::format("{}: {}", textFromPath(path), error.message()));
  if (size > limitMib << 20U) {
    throw BadInput(fmt::format("{}: larger than the limit of {} MiB", textFromPath(path), limitMib));
  }
}

std::string readFile(const Path& path, std::size_t limitMib) {
  checkFile(path, limitMib);
  std::string bytes(std::filesystem::file_size(path), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw BadInput(fmt::format("{}: {}", textFromPath(path), std::strerror(errno)));
  }
  return bytes;
}

void writeFile(const Path& path, std::string_view bytes) {
  std::error_code error;
  // Through a link, the file that it names is the one to replace.
  const Path target = std::filesystem::is_symlink(path, error) ? std::filesystem::weakly_canonical(path, error) : path;
  // A device or a pipe is written to, never replaced.
  const bool special = std::filesystem::is_other(target, error);
  const Path draft = special ? target : Path(target) += ".part";
  std::filesystem::create_directories(target.parent_path(), error);
  std::ofstream file(draft, std::ios::binary);
  file.write(bytes.data(), std::ssize(bytes));
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && !special) std::filesystem::rename(draft, target, error);
  if (!error) return;
  const std::string message = fmt::format("cannot write {}: {}", textFromPath(path), error.message());
  if (!special) std::filesystem::remove(draft, error);
  throw std::runtime_error(message);
}

}  // namespace thaw::io
