#include "app/window/platform.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cctype>
#include <stdexcept>
#include <utility>

#include "base/embedded.hpp"
#include "editor/session/settings.hpp"
#include "gl/device.hpp"
#include "io/image.hpp"

namespace thaw::app {
namespace {

using editor::Key;
using Kind = editor::InputEvent::Kind;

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

/// The Latin letter printed on it in the user's layout, or else keyAt().
Key keyLabelled(int code, int scancode) {
  const char* name = code == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(code, scancode);
  if (name == nullptr || name[0] < 'a' || name[0] > 'z') return keyAt(code);
  return static_cast<Key>(std::toupper(name[0]));
}

std::string lastError() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

GLFWwindow* createWindow() {
  for (const auto [major, minor] : gl::kVersionsToAskFor) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    glfwWindowHint(GLFW_OPENGL_PROFILE, major > 1 ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
    if (GLFWwindow* window = glfwCreateWindow(640, 360, "Thaw", nullptr, nullptr)) return window;
  }
  throw std::runtime_error(fmt::format("Thaw needs OpenGL 4.5, and found no driver ({})", lastError()));
}

void setIcon(GLFWwindow* window) {
  Image icon = io::decodeImage(embedded::find(embedded::assets(), "assets/icon.png")->bytes);
  const GLFWimage image{icon.size.x, icon.size.y, icon.values.data()};
  glfwSetWindowIcon(window, 1, &image);
}

Platform& owner(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Platform::Library::Library() {
  if (glfwInit() == GLFW_TRUE) return;
  throw std::runtime_error(fmt::format("there is no display for the window ({}); thaw render needs none", lastError()));
}

Platform::Library::~Library() { glfwTerminate(); }

Platform::Platform(bool debug) {
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "thaw");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "thaw");
  window_ = createWindow();
  setIcon(window_);
  glfwMakeContextCurrent(window_);
  gl::loadFunctions(glfwGetProcAddress);
  glfwSwapInterval(1);
  cursors_ = {nullptr, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR), glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR),
              glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR)};
  listen();
}

Platform::~Platform() = default;

void Platform::show(std::optional<ivec2> size, bool software) {
  // Where window coordinates are not pixels, the system does the scaling itself.
  const float scale = displayScale() * static_cast<float>(this->size().x) / static_cast<float>(std::max(pixels().x, 1));
  // The scenes are composed for 16:9, so the view beside the panel has that shape, whatever the screen leaves for it.
  constexpr vec2 kShape{16, 9};
  const vec2 panel{editor::Settings().panelWidth * scale, 0};
  vec2 view = kShape * (software ? 68.0F : 90.0F) * scale;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); monitor != nullptr) {
    ivec2 screen{0};
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.x, &screen.y);
    const vec2 share = (vec2(screen) - panel) / view;
    if (share.x > 0 && share.y > 0) view *= std::min({share.x, share.y, 1.0F});
  }
  const ivec2 wanted = size.value_or(glm::round(view + panel));
  glfwSetWindowSize(window_, wanted.x, wanted.y);
  glfwShowWindow(window_);
}

void Platform::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) { owner(window).addMove(x, y); });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    const bool dragging = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (entered == GLFW_FALSE && !dragging)
      owner(window).events_.push_back({.kind = Kind::Move, .point = editor::kNowhere});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    const auto key = static_cast<Key>(static_cast<int>(Key::MouseLeft) + button);
    if (action == GLFW_PRESS) owner(window).setModifiers(modifiers);
    owner(window).events_.push_back({action == GLFW_PRESS ? Kind::Press : Kind::Release, key});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).events_.push_back({.kind = Kind::Wheel, .point = {x, y}});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int code, int scancode, int action, int modifiers) {
    owner(window).addKey(code, scancode, action, modifiers);
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    owner(window).events_.push_back({.kind = Kind::Text, .character = character});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    owner(window).events_.push_back({.kind = Kind::Drop, .paths = {paths, paths + count}});
  });
}

void Platform::addMove(double x, double y) {
  events_.push_back({.kind = Kind::Move, .point = vec2(x, y) * vec2(pixels()) / vec2(glm::max(size(), 1))});
}

void Platform::addKey(int code, int scancode, int action, int modifiers) {
  const Key key = keyAt(code);
  if (key == Key::None) return;
  if (editor::isModifier(key)) return setModifier(key, action != GLFW_RELEASE);
  // WASD go by their physical place on the keyboard, and shortcuts go by the letter on the key.
  const Key labelled = keyLabelled(code, scancode);
  if (action == GLFW_RELEASE) {
    events_.push_back({Kind::Release, key});
    if (labelled != key) events_.push_back({Kind::Release, labelled});
    return;
  }
  setModifiers(modifiers);
  const bool shortcut = (modifiers & GLFW_MOD_CONTROL) != 0;
  events_.push_back({action == GLFW_PRESS ? Kind::Press : Kind::Repeat, shortcut ? labelled : key});
}

void Platform::setModifier(Key key, bool down) {
  bool& held = modifiers_[static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::Shift)];
  if (std::exchange(held, down) != down) events_.push_back({down ? Kind::Press : Kind::Release, key});
}

void Platform::setModifiers(int modifiers) {
  // A modifier key may have gone down or up while another window had the focus.
  setModifier(Key::Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
  setModifier(Key::Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
  setModifier(Key::Alt, (modifiers & GLFW_MOD_ALT) != 0);
}

std::vector<editor::InputEvent> Platform::events(double seconds) {
  if (seconds <= 0 || !events_.empty()) {
    glfwPollEvents();
  } else if (std::isfinite(seconds)) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwWaitEvents();
  }
  return std::exchange(events_, {});
}

void Platform::swap() { glfwSwapBuffers(window_); }

bool Platform::takeCloseRequest() {
  const bool asked = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return asked;
}

ivec2 Platform::pixels() const {
  ivec2 pixels{0};
  if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE) glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
  return pixels;
}

ivec2 Platform::size() const {
  ivec2 size{0};
  glfwGetWindowSize(window_, &size.x, &size.y);
  return size;
}

float Platform::displayScale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return glm::clamp(scale, 0.5F, 4.0F);
}

editor::Clipboard Platform::clipboard() const {
  return {[window = window_] { return glfwGetClipboardString(window); },
          [window = window_](const char* text) { glfwSetClipboardString(window, text); }};
}

void Platform::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Platform::setCursor(editor::Cursor cursor) {
  if (std::exchange(cursor_, cursor) != cursor) glfwSetCursor(window_, cursors_[static_cast<std::size_t>(cursor)]);
}

}  // namespace thaw::app
