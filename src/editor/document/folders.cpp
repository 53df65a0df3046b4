#include "editor/document/folders.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <map>
#include <mutex>
#include <set>

#include "io/file_lock.hpp"

namespace thaw::editor {

io::Path datedFile(const io::Path& folder, const std::string& stem, std::string_view extension) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  static std::set<io::Path> given;  // A name that was given out may not be on disk yet.
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%Y-%m-%d %H.%M.%S", std::localtime(&now));
  for (int copy = 1;; ++copy) {
    const std::string number = copy > 1 ? fmt::format(" ({})", copy) : "";
    io::Path file = folder / io::pathFromText(fmt::format("{} {}{}{}", stem, date.data(), number, extension));
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored) && given.insert(file).second) return file;
  }
}

std::vector<io::Path> unsavedWork(const Folders& folders) {
  std::multimap<std::filesystem::file_time_type, io::Path, std::greater<>> byAge;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folders.unsaved, ignored)) {
    if (io::extensionOf(entry.path()) == ".json" && !io::FileLock::isHeld(entry.path()))
      byAge.emplace(io::changeTime(entry.path()), entry.path());
  }
  std::vector<io::Path> files;
  files.reserve(byAge.size());
  for (const auto& entry : byAge) files.push_back(entry.second);
  return files;
}

}  // namespace thaw::editor
