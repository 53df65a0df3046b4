#pragma once

#include "window/desktop.hpp"

namespace thaw::test {

/// One of the programs of examples/, running in a real window at the top left of a desktop.
class Example {
 public:
  static constexpr ivec2 kSize{960, 540};

  /// The window's title must be "EFFECT - Thaw".
  explicit Example(const std::string& effect) {
    desktop.launch({}, io::Path(THAW_EXECUTABLE).parent_path() / "examples" / effect);
    desktop.awaitTitle(effect + " - Thaw");
  }

  Desktop desktop;

  /// Waits until the picture is one that `holds` accepts. False if the example ends first.
  bool shows(const std::function<bool(const Image&)>& holds) {
    return eventually([&] { return !desktop.thaw->running() || holds(desktop.screen(kSize)); }) &&
           desktop.thaw->running();
  }
  /// Presses the left button and keeps it down, since an example sees only where it is in each frame.
  void holdAt(ivec2 at) {
    desktop.xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "mousedown", "1"});
  }
  void letGo() { desktop.xdotool({"mouseup", "1"}); }
};

}  // namespace thaw::test
