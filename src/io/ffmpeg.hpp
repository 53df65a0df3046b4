#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "io/file.hpp"

namespace thaw::io {

/// A running ffmpeg, which reads from a pipe and writes one file. No shell ever sees the file's name in a command.
class Ffmpeg {
 public:
  static bool isInstalled();

  /// `options` are all the arguments before the output file, and hold none of the user's text.
  Ffmpeg(const std::string& options, const Path& output);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  /// False if it has stopped reading.
  bool write(const void* bytes, std::size_t count) {
    return input_ != nullptr && std::fwrite(bytes, count, 1, input_) == 1;
  }
  /// Ends its input and waits for it. False if it failed.
  bool finish();

 private:
  std::FILE* input_ = nullptr;
#ifdef _WIN32
  std::unique_ptr<class WindowsChild> child_;
#endif
};

}  // namespace thaw::io
