#include <csignal>
#include <cstdlib>
#include <utility>

#include "io/ffmpeg.hpp"

namespace thaw::io {

bool Ffmpeg::isInstalled() { return std::system("ffmpeg -version >/dev/null 2>&1") == 0; }

Ffmpeg::Ffmpeg(const std::string& options, const Path& output) {
  setenv("THAW_VIDEO", output.c_str(), 1);
  std::signal(SIGPIPE, SIG_IGN);  // If ffmpeg dies, the write fails and says so.
  input_ = popen(("ffmpeg " + options + R"( "file:$THAW_VIDEO")").c_str(), "w");
}

Ffmpeg::~Ffmpeg() { finish(); }

bool Ffmpeg::finish() { return input_ != nullptr && pclose(std::exchange(input_, nullptr)) == 0; }

}  // namespace thaw::io
