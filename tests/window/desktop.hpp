#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <functional>
#include <map>
#include <sstream>
#include <thread>
#include <utility>

#include "base/image.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "window/drop.hpp"

namespace thaw::test {

using Words = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

/// Waits for something that must come about. The limit is only there to end a test that has failed.
inline bool eventually(const std::function<bool()>& holds) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(150);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return true;
}

/// A child process, with its output in a file. It ends with this object, or with the tests.
class Process {
 public:
  /// An empty variable is unset.
  Process(const Words& words, const Variables& variables, io::Path output) : output_(std::move(output)) {
    Words command{"env"};
    for (const auto& [name, value] : variables) {
      command.insert(value.empty() ? command.begin() + 1 : command.end(),
                     value.empty() ? "-u" + name : (name + "=").append(value));
    }
    command.insert(command.end(), words.begin(), words.end());
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const int file = open(output_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGTERM);
      dup2(file, STDOUT_FILENO);
      dup2(file, STDERR_FILENO);
      if (chdir(output_.parent_path().c_str()) == 0) execvp(arguments[0], arguments.data());
      _exit(127);
    }
    close(file);
    REQUIRE(id_ > 0);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(SIGTERM); }

  bool running() {
    if (id_ > 0 && waitpid(id_, &status_, WNOHANG) == id_) id_ = 0;
    return id_ > 0;
  }
  void end(int signal) {
    if (!running()) return;
    kill(id_, signal);
    waitpid(std::exchange(id_, 0), &status_, 0);
  }
  /// Waits for it. -1 if it did not exit by itself.
  int exitStatus() {
    return eventually([&] { return !running(); }) && WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
  }
  [[nodiscard]] std::string output() const { return io::readFile(output_, 16); }

 private:
  io::Path output_;
  pid_t id_ = 0;
  int status_ = 0;
};

/// An X server and a home folder of its own, in which the real executable runs.
class Desktop {
 public:
  static constexpr ivec2 kScreen{1024, 640};

  Desktop() {
    const auto display = [&] {
      // The number comes on a line of its own, perhaps among warnings.
      std::istringstream lines(server_.output());
      for (std::string line; std::getline(lines, line) && !lines.eof();) {
        if (!line.empty() && line.find_first_not_of("0123456789") == std::string::npos) return ":" + line;
      }
      return std::string();
    };
    eventually([&] { return !display().empty() || !server_.running(); });
    INFO("Xvfb: " << server_.output());
    REQUIRE_FALSE(display().empty());
    variables["DISPLAY"] = display();
  }

  TempFolder home;
  Variables variables{{"HOME", home.path()},   {"XDG_CONFIG_HOME", ""},          {"XDG_STATE_HOME", ""},
                      {"WAYLAND_DISPLAY", ""}, {"XDG_RUNTIME_DIR", home.path()}, {"XDG_CACHE_HOME", cacheFolder()},
                      {"LANGUAGE", "en"}};
  std::unique_ptr<Process> thaw;

  void launch(Words arguments, const io::Path& program = THAW_EXECUTABLE) {
    arguments.insert(arguments.begin(), program);
    thaw = std::make_unique<Process>(arguments, variables, home / "thaw.log");
  }

  /// Waits for the window that has drawn a frame under this title, and gives it the keyboard.
  void awaitTitle(const std::string& title) {
    std::string window;
    eventually([&] {
      window = xdotool({"search", "--onlyvisible", "--name", "Thaw$"});
      if (!window.empty()) window.pop_back();
      return !thaw->running() || (!window.empty() && xdotool({"getwindowname", window}) == title + "\n");
    });
    INFO(thaw->output());
    REQUIRE(xdotool({"getwindowname", window}) == title + "\n");
    xdotool({"windowmove", window, "0", "0", "windowfocus", window});
    window_ = window;
  }

  std::string xdotool(Words words) {
    words.insert(words.begin(), "xdotool");
    Process tool(words, variables, home / "xdotool.log");
    REQUIRE(tool.exitStatus() != 127);
    return tool.output();
  }

  void key(const std::string& keys) { xdotool({"key", keys}); }
  void type(const std::string& text) { xdotool({"type", text}); }
  void resize(ivec2 size) { xdotool({"windowsize", window_, std::to_string(size.x), std::to_string(size.y)}); }
  /// As a window manager does to minimise and restore.
  void setMapped(bool mapped) { xdotool({mapped ? "windowmap" : "windowunmap", window_}); }
  void close() { askToClose(variables["DISPLAY"], std::stoul(window_)); }
  void drag(ivec2 from, ivec2 to) {
    Words words;
    for (int i = 0; i <= 4; ++i) {
      const ivec2 at = from + (to - from) * i / 4;
      words.insert(words.end(), {"mousemove", std::to_string(at.x), std::to_string(at.y)});
      if (i % 4 == 0) words.insert(words.end(), {i == 0 ? "mousedown" : "mouseup", "1"});
    }
    xdotool(words);
  }
  void click(ivec2 at) { drag(at, at); }
  void drop(ivec2 at, const Words& files) {
    xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y)});
    REQUIRE(dropFiles(variables["DISPLAY"], std::stoul(window_), at.x, at.y, files));
  }

  /// The top left of the screen, from the server's own frame buffer.
  Image screen(ivec2 size) const {
    // An XWD file ends in its rows, with a pixel as blue, green, red and a spare byte.
    const std::string dump = io::readFile(home / "Xvfb_screen0", 16);
    Image image{size, 3};
    for (int y = 0; y < size.y; ++y) {
      const auto row = dump.end() - 4 * kScreen.x * (kScreen.y - y);
      for (int x = 0; x < size.x; ++x)
        std::reverse_copy(row + 4 * x, row + 4 * x + 3, std::back_inserter(image.values));
    }
    return image;
  }
  vec3 pixel(ivec2 at) const {
    const Image image = screen(at + 1);
    return {image.at(at.x, at.y, 0), image.at(at.x, at.y, 1), image.at(at.x, at.y, 2)};
  }

 private:
  /// The driver's shader cache stays the user's, so that each test does not compile everything again.
  static std::string cacheFolder() {
    if (const char* folder = std::getenv("XDG_CACHE_HOME")) return folder;
    const char* user = std::getenv("HOME");
    return user != nullptr ? std::string(user) + "/.cache" : "";
  }

  Process server_{
      {"Xvfb", "-displayfd", "1", "-screen", "0", "1024x640x24", "-nolisten", "tcp", "-noreset", "-fbdir", "."},
      {},
      home / "xvfb.log"};
  std::string window_;
};

}  // namespace thaw::test
