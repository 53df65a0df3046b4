#pragma once

#include <array>
#include <map>
#include <vector>

#include "editor/tools/input.hpp"

namespace thaw::app {

/// Turns GLFW's reports of keys into events, on any layout. WASD go by their place on the keyboard, and shortcuts go by
/// the letter on the key.
class Keyboard {
 public:
  explicit Keyboard(std::vector<editor::InputEvent>& events) : events_(events) {}

  /// `code`, `action` and `modifiers` are GLFW's. `label` is what the key prints in the user's layout, or null.
  void addKey(int code, const char* label, int action, int modifiers);
  /// A modifier key may have gone down or up while another window had the focus, so each press tells them all again.
  void setModifiers(int modifiers);

 private:
  void setModifier(editor::Key key, bool down);

  std::vector<editor::InputEvent>& events_;
  std::array<bool, 3> modifiers_{};
  std::map<int, editor::Key> held_;  ///< What each key that is down meant when it was pressed, by its code.
};

}  // namespace thaw::app
