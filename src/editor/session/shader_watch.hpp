#pragma once

#include "gl/device.hpp"
#include "gl/programs.hpp"
#include "io/file.hpp"

namespace thaw::editor {

/// Compiles the device's programs again when a file in its shader folder changes.
class ShaderWatch {
 public:
  static constexpr double kPollSeconds = 0.3;

  explicit ShaderWatch(gl::Device& device) : device_(device), seen_(scan()) {}

  [[nodiscard]] bool active() const { return !device_.shaders().folder().empty(); }

  /// Returns true if it reloaded the shaders.
  bool update(double seconds) {
    sincePoll_ += seconds;
    if (!active() || sincePoll_ < kPollSeconds) return false;
    sincePoll_ = 0;
    Times now = scan();
    if (now == seen_) return false;
    seen_ = std::move(now);
    const std::vector<std::string> failures = device_.programs().reload();
    error_ = failures.empty() ? "" : failures.front();
    return true;
  }

  /// The first error of the last reload, with its file and line; empty if all was well.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  using Times = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  [[nodiscard]] Times scan() const {
    Times times;
    std::error_code ignored;
    std::filesystem::recursive_directory_iterator entry(device_.shaders().folder(), ignored);
    for (; entry != std::filesystem::end(entry); entry.increment(ignored)) {
      // Editors keep swap and backup files beside the sources.
      const std::filesystem::path kind = entry->path().extension();
      for (const char* source : {".glsl", ".vert", ".geom", ".frag", ".comp"}) {
        if (kind == source) times[entry->path()] = io::changeTime(entry->path());
      }
    }
    return times;
  }

  gl::Device& device_;
  Times seen_;
  std::string error_;
  double sincePoll_ = 0;
};

}  // namespace thaw::editor
