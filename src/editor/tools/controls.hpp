#pragma once

#include <bitset>

#include "editor/tools/camera_dodge.hpp"
#include "editor/tools/input.hpp"
#include "editor/tools/tools.hpp"

namespace thaw::editor {

/// The mouse and the held keys over the scene: they work the tool, the camera and the character.
class Controls {
 public:
  explicit Controls(Tools& tools) : tools_(tools) {}

  /// A key or button went down for the scene. `pane` is the picture under the pointer.
  void press(Document& document, Key key, const Pane& pane);
  void release(Document& document, Key key);
  void move(Document& document, vec2 pointer);
  void wheel(Document& document, float notches);
  /// Flies, walks and follows for one frame.
  void update(Document& document, float seconds);
  /// Ends any drag and lets go of the character.
  void letGo(Document& document);

  [[nodiscard]] bool held(Key key) const { return held_[static_cast<std::size_t>(key)]; }
  [[nodiscard]] bool dragging() const { return button_ != Key::None; }
  [[nodiscard]] bool movingCamera() const { return dragging() && drag_ != Drag::Tool; }
  [[nodiscard]] bool flying() const { return dragging() && drag_ == Drag::Fly; }
  [[nodiscard]] vec2 pointer() const { return pointer_; }
  [[nodiscard]] Pointer pointerIn(const Pane& pane, const scene::Camera& camera) const;
  void stopFollowing() {
    followDistance_.reset();
    dodge_ = {};
  }

 private:
  enum class Drag : std::uint8_t { Tool, Orbit, Pan, Fly };

  [[nodiscard]] float axis(char less, char more) const;
  void walk(Document& document);

  Tools& tools_;
  std::bitset<256> held_;
  vec2 pointer_ = kNowhere;
  Key button_ = Key::None;
  Drag drag_ = Drag::Tool;
  Pane pane_;
  vec2 velocity_{0};
  std::uint32_t steered_ = 0;  ///< The object that was given that velocity.
  std::optional<float> followDistance_;
  CameraDodge dodge_;
};

}  // namespace thaw::editor
