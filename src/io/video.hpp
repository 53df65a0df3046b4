#pragma once

#include <deque>
#include <future>
#include <memory>

#include "io/image.hpp"

namespace thaw::io {

/// Whether a FrameWriter takes the path: .mp4, .gif, or a PNG pattern such as `f/%04d.png`.
bool isSequence(const Path& path);

/// Whether one of the first `frames` files of a PNG pattern is `file`. No other path makes numbered files.
bool isFrameOf(const Path& pattern, std::int64_t frames, const Path& file);

/// Writes one frame after another: numbered PNG files, or a video through ffmpeg.
class FrameWriter {
 public:
  /// Throws BadInput for a bad path, and std::runtime_error if a video needs ffmpeg and it is missing.
  FrameWriter(const Path& path, double fps);
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  ~FrameWriter();

  /// The frame is written while the caller draws the next, so a failure is thrown by a later call.
  void add(Image frame);
  /// Completes the video. Without this, no video is left behind.
  void finish();

 private:
  class Encoder;
  void waitUntilFewerThan(std::size_t frames);

  Path path_;
  double fps_;
  int frames_ = 0;
  std::unique_ptr<Encoder> encoder_;
  std::deque<std::future<void>> writing_;  ///< Last, so that it is joined before the encoder goes.
};

}  // namespace thaw::io
