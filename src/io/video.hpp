#pragma once

#include <memory>

#include "io/image.hpp"

namespace thaw::io {

/// Whether a FrameWriter takes the path: .mp4, .gif, or a PNG pattern such as `f/%04d.png`.
bool isSequence(const Path& path);

/// Writes one frame after another: numbered PNG files, or a video through ffmpeg.
class FrameWriter {
 public:
  /// Throws BadInput for a bad path, and std::runtime_error if a video needs ffmpeg and it is missing.
  FrameWriter(const Path& path, double fps);
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  ~FrameWriter();

  void add(const Image& frame);
  /// Completes the video. Without this, no video is left behind.
  void finish();

 private:
  class Encoder;
  Path path_;
  double fps_;
  int frames_ = 0;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace thaw::io
