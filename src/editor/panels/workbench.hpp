#pragma once

#include <span>

#include "editor/panels/gui.hpp"
#include "editor/panels/state.hpp"

namespace thaw::editor {

/// The panels over a session. It takes input as events and draws into the window's framebuffer.
class Workbench {
 public:
  /// With a `target`, it draws there instead.
  Workbench(Session& session, Clipboard clipboard, const gl::Texture* target = nullptr);

  /// `displayScale` is the system's, such as 2 on a HiDPI screen.
  void resize(ivec2 size, float displayScale);
  /// Gives each event to the panels or to the scene, never both. However many have piled up during a slow frame,
  /// each meets the panels as the one before left them.
  void handle(std::span<const InputEvent> events);
  /// Runs and draws a frame that comes `seconds` after the last. If the window `slept`, the scene skips that time.
  /// The scene goes by the `steady` time, if that is given: see SteadyTime.
  void frame(double seconds, bool slept = false, std::optional<double> steady = {});
  /// Lays out the panels once: all of their cost on the CPU but for the draw calls.
  void layOut();

  /// Draws the window at `size` in the middle of a slow frame, which has compiled this many `programs` so far. It shows
  /// the last picture, if there is one, and the progress. Do not call it while layingOut().
  void repaint(ivec2 size, std::size_t programs);
  [[nodiscard]] bool layingOut() const { return layingOut_; }

  /// How long the window may sleep if no input comes.
  [[nodiscard]] double idleSeconds() const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] Cursor cursor() const { return gui_->cursor(); }
  [[nodiscard]] std::optional<ivec2> caret() const { return gui_->caret(); }
  [[nodiscard]] const PanelState& ui() const { return ui_; }
  bool takeQuitRequest() { return std::exchange(ui_.quitting, false); }

 private:
  void route(const InputEvent& event);
  void pressKey(const InputEvent& event);
  void settle();
  /// Draws the last picture and the panels as they were last laid out.
  void paint(gl::Pass& pass);

  PanelState ui_;
  Clipboard clipboard_;
  const gl::Texture* target_;
  std::unique_ptr<Gui> gui_;
  vec2 size_{0};
  float untoldSeconds_ = 0;  ///< Time that ImGui has not heard of yet.
  bool drewScene_ = false;
  bool layingOut_ = false;
  bool layoutLost_ = false;  ///< repaint() has laid out something else.
};

}  // namespace thaw::editor
