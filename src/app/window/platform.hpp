#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "app/window/keyboard.hpp"
#include "editor/panels/gui.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace thaw::app {

/// A window with a current OpenGL 4.5 context, and its input as a list of events.
class Platform {
 public:
  /// It starts hidden. Throws std::runtime_error without a display or without OpenGL 4.5.
  /// A `debug` context says which call caused an error, and may be slower.
  explicit Platform(bool debug);
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;
  ~Platform();

  /// Shows it at `size`, or else at a size that suits the screen and the renderer.
  void show(std::optional<ivec2> size, bool software);
  /// A size from an earlier run, cut down to what the screen now leaves.
  [[nodiscard]] ivec2 fitted(ivec2 size) const;
  /// The events since the last call. If there are none, it waits for one for up to `seconds`, which may be infinite.
  std::vector<editor::InputEvent> events(double seconds);
  /// Answers the system, and keeps any events for events().
  void poll();
  void swap();

  bool takeCloseRequest();
  /// The size of the framebuffer, which is zero while the window is minimised.
  [[nodiscard]] ivec2 pixels() const;
  /// The window's size, in the units that show() takes.
  [[nodiscard]] ivec2 size() const;
  [[nodiscard]] float displayScale() const;
  /// Of the primary display, in hertz, or 0 if it is unknown.
  [[nodiscard]] int refreshRate() const;
  [[nodiscard]] editor::Clipboard clipboard() const;
  void setTitle(const std::string& title);
  void setCursor(editor::Cursor cursor);
  /// Where text is being typed, if it is. See placeInputMethod().
  void setCaret(std::optional<ivec2> caret);

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  void listen();
  void addMove(double x, double y);

  Library library_;
  GLFWwindow* window_ = nullptr;
  std::array<GLFWcursor*, 4> cursors_{};
  editor::Cursor cursor_ = editor::Cursor::Arrow;
  std::string title_;
  std::vector<editor::InputEvent> events_;
  Keyboard keyboard_{events_};
  std::optional<ivec2> caret_;
};

}  // namespace thaw::app
