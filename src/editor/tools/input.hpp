#pragma once

#include <string>
#include <vector>

#include "base/math.hpp"

/// The editing model: everything that the window can do, free of ImGui and GLFW. Positions on the screen are
/// framebuffer pixels from the top left, whatever the display's scale.
namespace thaw::editor {

/// A key or a mouse button. One that prints is its upper-case ASCII code: see keyOf().
enum class Key : std::uint8_t {
  None,
  MouseLeft,
  MouseRight,
  MouseMiddle,
  Shift,
  Ctrl,
  Alt,
  Tab,
  Enter,
  Escape,
  Backspace,
  Delete,
  Left,
  Right,
  Up,
  Down,
  Home,
  End,
  F1,
  F12,
};

constexpr Key keyOf(char letter) { return static_cast<Key>(letter); }
constexpr bool isButton(Key key) { return key >= Key::MouseLeft && key <= Key::MouseMiddle; }
constexpr bool isModifier(Key key) { return key >= Key::Shift && key <= Key::Alt; }

struct InputEvent {
  enum class Kind : std::uint8_t { Move, Press, Repeat, Release, Wheel, Text, Drop };
  Kind kind;
  Key key = Key::None;
  vec2 point{0};                   ///< Where a Move ends, or how far a Wheel turns.
  char32_t character = 0;          ///< For Text.
  std::vector<std::string> paths;  ///< For Drop: all that were dropped together.
};

/// Where a pointer that has left the window is.
inline constexpr vec2 kNowhere{-1e6F, -1e6F};

/// A rectangle of the window.
struct Pane {
  vec2 origin{0};
  vec2 size{1};

  [[nodiscard]] vec2 end() const { return origin + size; }
  [[nodiscard]] vec2 centre() const { return origin + size * 0.5F; }
  [[nodiscard]] bool holds(vec2 point) const {
    return glm::all(glm::greaterThanEqual(point, origin)) && glm::all(glm::lessThan(point, end()));
  }
  /// The left (0) or right (1) half. Both are the same whole number of pixels wide.
  [[nodiscard]] Pane half(int side) const {
    const float width = std::max(1.0F, std::floor(size.x / 2));
    return {origin + vec2(side == 0 ? 0 : size.x - width, 0), {width, size.y}};
  }
  bool operator==(const Pane&) const = default;
};

}  // namespace thaw::editor
