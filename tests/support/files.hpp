#pragma once

#include <cstdlib>
#include <optional>
#include <random>

#include "io/file.hpp"

namespace thaw::test {

/// A folder that goes when the test ends. Its name has a space, Cyrillic and Chinese in it, as users' folders do.
class TempFolder {
 public:
  TempFolder() { std::filesystem::create_directories(path_); }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const io::Path& path() const { return path_; }
  io::Path operator/(std::string_view name) const { return path_ / io::pathFromText(name); }
  io::Path write(std::string_view name, std::string_view bytes) const {
    io::writeFile(*this / name, bytes);
    return *this / name;
  }

 private:
  io::Path path_ = std::filesystem::temp_directory_path() /
                   io::pathFromText("thaw снег 雪 " + std::to_string(std::random_device()()));
};

/// The folder of other people's models and images that THAW_TEST_DATA names, if it is set.
inline std::optional<io::Path> dataFolder() {
  const char* folder = std::getenv("THAW_TEST_DATA");
  if (folder == nullptr || *folder == '\0') return {};
  return std::filesystem::absolute(folder);
}

}  // namespace thaw::test
