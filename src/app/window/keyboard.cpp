#include "app/window/keyboard.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

namespace thaw::app {
namespace {

using editor::Key;

constexpr auto kKeys = std::to_array<std::pair<int, Key>>({
    {GLFW_KEY_LEFT_SHIFT, Key::Shift},
    {GLFW_KEY_RIGHT_SHIFT, Key::Shift},
    {GLFW_KEY_LEFT_CONTROL, Key::Ctrl},
    {GLFW_KEY_RIGHT_CONTROL, Key::Ctrl},
    {GLFW_KEY_LEFT_ALT, Key::Alt},
    {GLFW_KEY_RIGHT_ALT, Key::Alt},
    {GLFW_KEY_TAB, Key::Tab},
    {GLFW_KEY_ENTER, Key::Enter},
    {GLFW_KEY_KP_ENTER, Key::Enter},
    {GLFW_KEY_ESCAPE, Key::Escape},
    {GLFW_KEY_BACKSPACE, Key::Backspace},
    {GLFW_KEY_DELETE, Key::Delete},
    {GLFW_KEY_LEFT, Key::Left},
    {GLFW_KEY_RIGHT, Key::Right},
    {GLFW_KEY_UP, Key::Up},
    {GLFW_KEY_DOWN, Key::Down},
    {GLFW_KEY_HOME, Key::Home},
    {GLFW_KEY_END, Key::End},
    {GLFW_KEY_F1, Key::F1},
    {GLFW_KEY_F12, Key::F12},
});

/// The key at this place on a US keyboard.
Key keyAt(int code) {
  for (const auto& [known, key] : kKeys) {
    if (known == code) return key;
  }
  return code >= GLFW_KEY_SPACE && code <= GLFW_KEY_GRAVE_ACCENT ? static_cast<Key>(code) : Key::None;
}

/// The Latin letter printed on it, or else keyAt().
Key keyLabelled(int code, const char* label) {
  if (label == nullptr || label[0] < 'a' || label[0] > 'z') return keyAt(code);
  return static_cast<Key>(label[0] - 'a' + 'A');
}

}  // namespace

void Keyboard::addKey(int code, const char* label, int action, int modifiers) {
  using enum editor::InputEvent::Kind;
  if (editor::isModifier(keyAt(code))) return setModifier(keyAt(code), action != GLFW_RELEASE);
  if (action == GLFW_RELEASE) {
    const auto released = held_.extract(code);
    const auto meansTheSame = [&](const auto& other) { return other.second == released.mapped(); };
    if (released && std::ranges::none_of(held_, meansTheSame)) events_.push_back({Release, released.mapped()});
    return;
  }
  // Windows reports AltGr as Ctrl and Alt. A text field would drop a character that is typed with Ctrl.
  if ((modifiers & GLFW_MOD_ALT) != 0) modifiers &= ~GLFW_MOD_CONTROL;
  setModifiers(modifiers);
  const Key meant = (modifiers & GLFW_MOD_CONTROL) != 0 ? keyLabelled(code, label) : keyAt(code);
  if (meant == Key::None) return;
  events_.push_back({action == GLFW_PRESS ? Press : Repeat, held_.try_emplace(code, meant).first->second});
}

void Keyboard::setModifiers(int modifiers) {
  setModifier(Key::Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
  setModifier(Key::Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
  setModifier(Key::Alt, (modifiers & GLFW_MOD_ALT) != 0);
}

void Keyboard::setModifier(Key key, bool down) {
  using enum editor::InputEvent::Kind;
  bool& held = modifiers_[static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::Shift)];
  if (std::exchange(held, down) != down) events_.push_back({down ? Press : Release, key});
}

}  // namespace thaw::app
