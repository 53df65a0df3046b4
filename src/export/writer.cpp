#include "export/writer.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::exporting {
namespace {

constexpr std::size_t kLargestFileMib = 2048;

void requireInside(const std::string& path) {
  const io::Path parts = io::pathFromText(path);
  if (parts.empty() || parts.has_root_path() || std::ranges::count(parts, io::Path("..")) > 0)
    throw std::runtime_error("an export's path must stay inside its folder: " + path);
}

/// An export's folder, with the digest of each file as it was last written.
class RecordedFolder {
 public:
  enum class Outcome : std::uint8_t { Written, Unchanged, Refused };

  explicit RecordedFolder(io::Path root) : root_(std::move(root)) {
    // Without a readable record every file counts as the user's, which is the safe side.
    record_ = nlohmann::json::parse(read(kRecordFile).value_or(""), nullptr, /*allow_exceptions=*/false);
    if (!record_.is_object()) record_ = nlohmann::json::object();
  }

  Outcome put(const std::string& path, const std::string& bytes) {
    const std::optional<std::string> present = read(path);
    const bool same = present == bytes;
    if (!same && exists(path) && !isAsWritten(path, present)) return Outcome::Refused;
    if (!same) io::writeFile(place(path), bytes);
    record_[path] = digestOf(bytes);
    return same ? Outcome::Unchanged : Outcome::Written;
  }

  void removeIfAsWritten(const std::string& path) {
    if (!isAsWritten(path, read(path))) return;
    std::filesystem::remove(place(path));
    record_.erase(path);
  }

  void saveRecord() const { io::writeFile(place(kRecordFile), record_.dump(2) + "\n"); }

 private:
  [[nodiscard]] io::Path place(std::string_view path) const { return root_ / io::pathFromText(path); }

  /// A link exists even if it leads nowhere.
  [[nodiscard]] bool exists(std::string_view path) const {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(place(path), ignored));
  }

  [[nodiscard]] std::optional<std::string> read(std::string_view path) const {
    try {
      return io::readFile(place(path), kLargestFileMib);
    } catch (const BadInput&) {
      return {};
    }
  }

  /// No export makes a link, so a link is the user's, whatever it leads to.
  [[nodiscard]] bool isAsWritten(const std::string& path, const std::optional<std::string>& present) const {
    return present && record_.contains(path) && record_.at(path) == digestOf(*present) &&
           !std::filesystem::is_symlink(place(path));
  }

  io::Path root_;
  nlohmann::json record_;
};

void putOrKeep(RecordedFolder& folder, const std::string& path, const std::string& bytes, Report& report) {
  using Outcome = RecordedFolder::Outcome;
  std::string newVersion = fmt::format("{}/{}", kNewVersionsFolder, path);
  if (const Outcome outcome = folder.put(path, bytes); outcome != Outcome::Refused) {
    ++(outcome == Outcome::Written ? report.written : report.unchanged);
    return folder.removeIfAsWritten(newVersion);
  }
  // The user may have worked on an earlier new version too.
  for (int number = 2; folder.put(newVersion, bytes) == Outcome::Refused; ++number)
    newVersion = fmt::format("{}-{}/{}", kNewVersionsFolder, number, path);
  report.kept.push_back({path, newVersion});
}

}  // namespace

std::string Report::summary() const {
  return trFormat("Exported to {}: {} written, {} up to date, {} kept", io::textFromPath(folder), written, unchanged,
                  kept.size());
}

std::vector<std::string> Report::keptLines() const {
  std::vector<std::string> lines;
  lines.reserve(kept.size());
  for (const Kept& file : kept)
    lines.push_back(trFormat("Kept your {}. The new version is {}", file.path, file.newVersion));
  return lines;
}

Report writeBundle(const Bundle& bundle, const io::Path& folder) {
  std::error_code ignored;
  if (folder.empty()) throw BadInput(tr("an export needs the name of a folder"));
  if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored))
    throw BadInput(trFormat("{}: this is a file, and an export needs a folder", io::textFromPath(folder)));
  for (const auto& file : bundle.files) requireInside(file.first);

  RecordedFolder recorded(folder);
  Report report{.folder = folder, .leftOut = bundle.leftOut};
  try {
    for (const auto& [path, bytes] : bundle.files) {
      if (bundle.seeds.contains(path) && std::filesystem::exists(folder / io::pathFromText(path), ignored)) {
        ++report.unchanged;
      } else {
        putOrKeep(recorded, path, bytes, report);
      }
    }
  } catch (const std::exception&) {
    // The next export must know the files that this one did write.
    if (report.written > 0) recorded.saveRecord();
    throw;
  }
  recorded.saveRecord();
  return report;
}

}  // namespace thaw::exporting
