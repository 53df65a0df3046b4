#include "io/video.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <utility>

#include "base/error.hpp"

namespace thaw::io {
namespace {

#ifdef _WIN32
constexpr const char* kTarget = R"("file:%THAW_VIDEO%")";
constexpr const char* kProbe = "ffmpeg -version >NUL 2>&1";
std::FILE* openPipe(const std::string& command, const Path& target) {
  _wputenv_s(L"THAW_VIDEO", target.c_str());
  return _popen(command.c_str(), "wb");
}
int closePipe(std::FILE* pipe) { return _pclose(pipe); }
#else
constexpr const char* kTarget = R"("file:$THAW_VIDEO")";
constexpr const char* kProbe = "ffmpeg -version >/dev/null 2>&1";
std::FILE* openPipe(const std::string& command, const Path& target) {
  setenv("THAW_VIDEO", target.c_str(), 1);
  std::signal(SIGPIPE, SIG_IGN);  // If ffmpeg dies, the write fails and says so.
  return popen(command.c_str(), "w");
}
int closePipe(std::FILE* pipe) { return pclose(pipe); }
#endif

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

/// ffmpeg, reading raw frames from a pipe. The file's name reaches it through the environment, so that the command
/// holds none of the user's text.
class FrameWriter::Encoder {
 public:
  Encoder(const Path& path, ivec2 size, double fps) : path_(path), draft_(Path(path) += ".part"), size_(size) {
    writeFile(draft_, {});
    const char* output =
        extensionOf(path) == ".gif"
            ? R"(-vf "fps=min(source_fps\,50),split[a][b];[a]palettegen=stats_mode=full[p];[b][p]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle" -f gif)"
            : R"x(-vf "pad=ceil(iw/2)*2:ceil(ih/2)*2" -pix_fmt yuv420p -crf 18 -movflags +faststart -f mp4)x";
    pipe_ = openPipe(fmt::format("ffmpeg -y -loglevel error -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i - {} {}",
                                 size.x, size.y, fps, output, kTarget),
                     draft_);
    if (pipe_ == nullptr) fail();
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() {
    if (pipe_ != nullptr) closePipe(pipe_);
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
  }

  void add(const Image& frame) {
    if (frame.size != size_ || std::fwrite(frame.values.data(), frame.values.size(), 1, pipe_) != 1) fail();
  }
  void finish() {
    if (closePipe(std::exchange(pipe_, nullptr)) != 0) fail();
    std::filesystem::rename(draft_, path_);
  }

 private:
  [[noreturn]] void fail() const { throw std::runtime_error("ffmpeg could not write " + textFromPath(path_)); }

  Path path_;
  Path draft_;
  ivec2 size_;
  std::FILE* pipe_ = nullptr;
};

bool isSequence(const Path& path) { return isVideo(path) || (extensionOf(path) == ".png" && numbered(path, 0)); }

FrameWriter::FrameWriter(const Path& path, double fps) : path_(path), fps_(fps) {
  if (!isSequence(path)) throw BadInput(textFromPath(path) + ": expected .mp4, .gif, or a pattern such as f/%04d.png");
  if (isVideo(path) && std::system(kProbe) != 0)
    throw std::runtime_error(textFromPath(path) + ": writing video needs ffmpeg, which is not installed");
}

FrameWriter::~FrameWriter() = default;

void FrameWriter::add(const Image& frame) {
  if (!isVideo(path_)) return writePng(numbered(path_, frames_++).value_or(path_), frame);
  if (!encoder_) encoder_ = std::make_unique<Encoder>(path_, frame.size, fps_);
  encoder_->add(frame);
}

void FrameWriter::finish() {
  if (encoder_) std::exchange(encoder_, nullptr)->finish();
}

}  // namespace thaw::io
