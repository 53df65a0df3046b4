#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "editor/tools/input.hpp"

namespace thaw::editor {

class WideGlyphs;

struct Clipboard {
  std::function<const char*()> read;
  std::function<void(const char*)> write;
};

enum class Cursor : std::uint8_t { Arrow, Text, Sideways, UpAndDown };

/// An ImGui context with Thaw's font and theme at one scale. It hides how ImGui's versions differ.
class Gui {
 public:
  Gui(float scale, Clipboard& clipboard);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Takes effect in the next frame.
  void feed(const InputEvent& event);
  /// Lays out one frame of widgets, and draws nothing.
  void frame(vec2 size, float seconds, const std::function<void()>& widgets);
  /// Draws the last frame into the bound framebuffer.
  void draw();

  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] bool wantsMouse() const;
  [[nodiscard]] bool wantsText() const;
  [[nodiscard]] Cursor cursor() const;
  /// The top of the text cursor, while a field is being typed in.
  [[nodiscard]] std::optional<ivec2> caret() const;

 private:
  float scale_;
  std::unique_ptr<WideGlyphs> wideGlyphs_;
};

}  // namespace thaw::editor
