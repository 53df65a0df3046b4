#include "app/window/keyboard.hpp"

#include <GLFW/glfw3.h>

#include <map>
#include <set>

#include "base/noise.hpp"
#include "support/catch.hpp"

using namespace thaw;
using editor::Key;
using editor::keyOf;

namespace {

/// A French keyboard, on which A and Q, and Z and W, have changed places.
struct Azerty {
  std::vector<editor::InputEvent> events;
  app::Keyboard keyboard{events};

  void report(int code, int action, int modifiers = 0) {
    const std::map<int, const char*> labels{{GLFW_KEY_Q, "a"}, {GLFW_KEY_A, "q"}, {GLFW_KEY_W, "z"}, {GLFW_KEY_Z, "w"}};
    keyboard.addKey(code, labels.contains(code) ? labels.at(code) : nullptr, action, modifiers);
  }

  /// The keys that the events so far leave down.
  [[nodiscard]] std::set<Key> down() const {
    std::set<Key> keys;
    for (const editor::InputEvent& event : events) {
      if (event.kind == editor::InputEvent::Kind::Release) {
        keys.erase(event.key);
      } else {
        keys.insert(event.key);
      }
    }
    return keys;
  }
};

}  // namespace

TEST_CASE("On AZERTY, walking goes by place, shortcuts go by letter, and a release frees only its own key", "[app]") {
  Azerty board;
  board.report(GLFW_KEY_A, GLFW_PRESS);
  board.report(GLFW_KEY_Q, GLFW_PRESS);
  board.report(GLFW_KEY_Q, GLFW_RELEASE);
  CHECK(board.down() == std::set{keyOf('A')});
  board.report(GLFW_KEY_A, GLFW_RELEASE);

  board.report(GLFW_KEY_W, GLFW_PRESS, GLFW_MOD_CONTROL);
  CHECK(board.down() == std::set{Key::Ctrl, keyOf('Z')});
  board.report(GLFW_KEY_LEFT_CONTROL, GLFW_RELEASE);
  board.report(GLFW_KEY_W, GLFW_RELEASE);
  CHECK(board.down().empty());

  // Touching Ctrl while walking forward must not undo.
  board.report(GLFW_KEY_W, GLFW_PRESS);
  board.report(GLFW_KEY_W, GLFW_REPEAT, GLFW_MOD_CONTROL);
  CHECK(board.down() == std::set{Key::Ctrl, keyOf('W')});
}

TEST_CASE("A character typed with AltGr is not typed with Ctrl", "[app]") {
  // The second is the key beside the left Shift, which has the German layout's vertical bar.
  const int code = GENERATE(GLFW_KEY_Q, GLFW_KEY_WORLD_2);
  Azerty board;
  board.report(GLFW_KEY_LEFT_CONTROL, GLFW_PRESS, GLFW_MOD_CONTROL);
  board.report(GLFW_KEY_RIGHT_ALT, GLFW_PRESS, GLFW_MOD_CONTROL | GLFW_MOD_ALT);
  board.report(code, GLFW_PRESS, GLFW_MOD_CONTROL | GLFW_MOD_ALT);
  CHECK_FALSE(board.down().contains(Key::Ctrl));
  CHECK(board.down().contains(Key::Alt));  // This keeps it from being taken for a shortcut.
}

TEST_CASE("No order of presses and releases leaves a key stuck", "[app]") {
  constexpr std::array kCodes{GLFW_KEY_Q, GLFW_KEY_A, GLFW_KEY_W, GLFW_KEY_Z, GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER};
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    Azerty board;
    std::set<int> pressed;
    for (int step = 0; step < 20; ++step) {
      const int code = kCodes.at(static_cast<std::size_t>(random.between(0, 5.99F)));
      const int modifiers = random.between(0, 1) < 0.5F ? GLFW_MOD_CONTROL : 0;
      const bool isNew = pressed.insert(code).second;
      const int action = isNew ? GLFW_PRESS : random.between(0, 1) < 0.5F ? GLFW_REPEAT : GLFW_RELEASE;
      board.report(code, action, modifiers);
      if (action == GLFW_RELEASE) pressed.erase(code);
    }
    for (const int code : pressed) board.report(code, GLFW_RELEASE);
    board.keyboard.setModifiers(0);
    REQUIRE(board.down().empty());
  }
}
