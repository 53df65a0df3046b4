#include "io/video.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/ffmpeg.hpp"

namespace thaw::io {
namespace {

constexpr const char* kGifOutput =
    R"(-vf "fps=min(source_fps\,50),split[a][b];[a]palettegen=stats_mode=full[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle" -f gif)";
/// Players guess the colour matrix of a video that does not name it.
constexpr const char* kMp4Output =
    R"(-vf "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709" -pix_fmt yuv420p -colorspace bt709 )"
    "-color_primaries bt709 -color_trc iec61966-2-1 -preset faster -crf 18 -movflags +faststart -f mp4";

/// A GIF stores only the pixels that change, so a change too small to show in 256 colours waits until it has grown.
void holdSteadyPixels(Image& frame, const Image& shown) {
  constexpr int kUnseen = 3;
  for (std::size_t i = 0; i < frame.values.size(); i += 4) {
    const auto steady = [&](std::size_t at) { return std::abs(frame.values[at] - shown.values[at]) <= kUnseen; };
    if (steady(i) && steady(i + 1) && steady(i + 2)) std::copy_n(&shown.values[i], 4, &frame.values[i]);
  }
}

bool isVideo(const Path& path) { return extensionOf(path) == ".mp4" || extensionOf(path) == ".gif"; }

/// The path with a `%d` or `%04d` in its name replaced by `frame`, if it has one.
std::optional<Path> numbered(const Path& pattern, int frame) {
  const std::string name = textFromPath(pattern.filename());
  for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", start + 1);
    if (end == std::string::npos || name[end] != 'd' || end - start > 3) continue;
    const int width = std::stoi("0" + name.substr(start + 1, end - start - 1));
    return pattern.parent_path() /
           pathFromText(fmt::format("{}{:0{}}{}", name.substr(0, start), frame, width, name.substr(end + 1)));
  }
  return {};
}

}  // namespace

/// Hands raw frames to ffmpeg.
class FrameWriter::Encoder {
 public:
  Encoder(const Path& path, ivec2 size, double fps)
      : draft_(path),
        size_(size),
        gif_(extensionOf(path) == ".gif"),
        ffmpeg_(fmt::format("-y -xerror -loglevel error -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i - {}", size.x,
                            size.y, fps, gif_ ? kGifOutput : kMp4Output),
                draft_.path()) {}

  void add(Image frame) {
    if (frame.size != size_) fail();
    if (gif_ && !shown_.values.empty()) holdSteadyPixels(frame, shown_);
    shown_ = std::move(frame);
    if (!ffmpeg_.write(shown_.values.data(), shown_.values.size())) fail();
  }
  void finish() {
    if (!ffmpeg_.finish()) fail();
    draft_.commit();
  }

 private:
  [[noreturn]] void fail() const { draft_.fail(tr("ffmpeg failed")); }

  Draft draft_;
  ivec2 size_;
  bool gif_;
  Image shown_;
  Ffmpeg ffmpeg_;
};

bool isSequence(const Path& path) { return isVideo(path) || (extensionOf(path) == ".png" && numbered(path, 0)); }

bool isFrameOf(const Path& pattern, std::int64_t frames, const Path& file) {
  if (isVideo(pattern) || !isSequence(pattern)) return false;
  // The frame's number would start where the pattern's name and the file's first differ.
  const std::string name = textFromPath(file.filename());
  const std::string patternName = textFromPath(pattern.filename());
  const auto start = std::ranges::mismatch(name, patternName).in1 - name.begin();
  int frame = 0;
  for (const char* end = name.data() + name.size(); end > name.data() + start; --end) {
    if (std::from_chars(name.data() + start, end, frame).ec == std::errc() && frame >= 0 && frame < frames &&
        isSameFile(numbered(pattern, frame).value_or(pattern), file))
      return true;
  }
  return false;
}

FrameWriter::FrameWriter(const Path& path, double fps) : path_(path), fps_(fps) {
  if (!isSequence(path))
    throw BadInput(trFormat("{}: expected .mp4, .gif, or a pattern such as f/%04d.png", textFromPath(path)));
  if (isVideo(path) && !Ffmpeg::isInstalled())
    throw std::runtime_error(trFormat("{}: writing video needs ffmpeg, which is not installed", textFromPath(path)));
}

FrameWriter::~FrameWriter() = default;

void FrameWriter::add(Image frame) {
  InterruptionGuard::check();
  if (!isVideo(path_)) {
    constexpr std::size_t kMostBytesWaiting = 256 << 20;
    const std::size_t cores = std::thread::hardware_concurrency();
    waitUntilFewerThan(std::min(cores, kMostBytesWaiting / frame.values.size()));
    writing_.push_back(
        std::async(std::launch::async, writePng, numbered(path_, frames_++).value_or(path_), std::move(frame)));
    return;
  }
  waitUntilFewerThan(1);
  if (!encoder_) encoder_ = std::make_unique<Encoder>(path_, frame.size, fps_);
  writing_.push_back(std::async(std::launch::async, &Encoder::add, encoder_.get(), std::move(frame)));
}

void FrameWriter::finish() {
  waitUntilFewerThan(1);
  if (encoder_) std::exchange(encoder_, nullptr)->finish();
}

void FrameWriter::waitUntilFewerThan(std::size_t frames) {
  while (!writing_.empty() && writing_.size() >= frames) {
    std::future<void> oldest = std::move(writing_.front());
    writing_.pop_front();
    oldest.get();
  }
}

}  // namespace thaw::io
