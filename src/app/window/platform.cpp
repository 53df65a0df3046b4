#include "app/window/platform.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "app/window/gl_window.hpp"
#include "app/window/input_method.hpp"
#include "app/window/screen.hpp"
#include "base/embedded.hpp"
#include "editor/session/settings.hpp"
#include "io/image.hpp"

namespace thaw::app {
namespace {

using editor::Key;
using Kind = editor::InputEvent::Kind;

/// GLFW_WAYLAND_APP_ID, which is new in GLFW 3.4. Earlier versions ignore it.
constexpr int kWaylandAppIdHint = 0x00026001;

[[maybe_unused]] void setIcon(GLFWwindow* window) {
  Image icon = io::decodeImage(embedded::find(embedded::assets(), "assets/icon.png")->bytes);
  const GLFWimage image{icon.size.x, icon.size.y, icon.values.data()};
  glfwSetWindowIcon(window, 1, &image);
}

Platform& owner(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

}  // namespace

Platform::Library::Library() {
  if (glfwInit() == GLFW_TRUE) return;
  throw std::runtime_error(
      fmt::format("there is no display for the window ({}); thaw render needs none", lastGlfwError()));
}

Platform::Library::~Library() { glfwTerminate(); }

Platform::Platform(bool debug) {
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  // Desktops match these with thaw.desktop, for the window's icon and name.
  for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, kWaylandAppIdHint})
    glfwWindowHintString(hint, "thaw");
  window_ = createGlWindow(debug);
#ifndef _WIN32  // There the executable has icons of every size.
  setIcon(window_);
#endif
  placeInputMethod(window_, {});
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
  const vec2 share = (vec2(roomOnScreen(window_)) - panel) / view;
  if (share.x > 0 && share.y > 0) view *= std::min({share.x, share.y, 1.0F});
  const ivec2 wanted = size.value_or(glm::round(view + panel));
  glfwSetWindowSize(window_, wanted.x, wanted.y);
  moveOntoScreen(window_, wanted);
  glfwShowWindow(window_);
}

ivec2 Platform::fitted(ivec2 size) const { return glm::min(size, roomOnScreen(window_)); }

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
    if (action == GLFW_PRESS) owner(window).keyboard_.setModifiers(modifiers);
    owner(window).events_.push_back({action == GLFW_PRESS ? Kind::Press : Kind::Release, key});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).events_.push_back({.kind = Kind::Wheel, .point = {x, y}});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int code, int scancode, int action, int modifiers) {
    const char* label = code == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(code, scancode);
    owner(window).keyboard_.addKey(code, label, action, modifiers);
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

void Platform::poll() { glfwPollEvents(); }

int Platform::refreshRate() const {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return mode != nullptr ? mode->refreshRate : 0;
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

void Platform::setCaret(std::optional<ivec2> caret) {
  if (std::exchange(caret_, caret) != caret) placeInputMethod(window_, caret);
}

}  // namespace thaw::app
