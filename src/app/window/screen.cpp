#include "app/window/screen.hpp"

#include <GLFW/glfw3.h>

#include <limits>
#include <optional>
#include <span>

namespace thaw::app {
namespace {

/// Wayland tells neither the panels' nor the title bar's size. A window takes this share of the screen at most.
constexpr float kShareOfWaylandScreen = 0.9F;

struct ScreenArea {
  ivec2 origin{0};
  ivec2 size{0};

  [[nodiscard]] bool holds(ivec2 point) const { return glm::clamp(point, origin, origin + size) == point; }
};

/// Wayland's windows have none.
std::optional<ivec2> positionOf(GLFWwindow* window) {
  ivec2 position{0};
  glfwGetError(nullptr);
  glfwGetWindowPos(window, &position.x, &position.y);
  return glfwGetError(nullptr) == GLFW_NO_ERROR ? std::optional(position) : std::nullopt;
}

ScreenArea workAreaOf(GLFWmonitor* monitor) {
  ScreenArea area;
  glfwGetMonitorWorkarea(monitor, &area.origin.x, &area.origin.y, &area.size.x, &area.size.y);
  return area;
}

/// Where the window's content may lie, on the monitor that the window is on. It is empty if that is not known.
ScreenArea areaFor(GLFWwindow* window) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  if (count == 0) return {};
  ScreenArea area = workAreaOf(monitors[0]);
  const std::optional<ivec2> position = positionOf(window);
  if (!position) {
    // Wayland gives a monitor's size in pixels, and a window's in pixels divided by the scale.
    float scale = 1;
    glfwGetMonitorContentScale(monitors[0], &scale, nullptr);
    return {.size = vec2(area.size) * kShareOfWaylandScreen / std::max(scale, 1.0F)};
  }
  for (GLFWmonitor* other : std::span(monitors, count).subspan(1)) {
    if (!area.holds(*position) && workAreaOf(other).holds(*position)) area = workAreaOf(other);
  }
  ivec2 before{0};
  ivec2 after{0};
  glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
  return {area.origin + before, area.size - before - after};
}

}  // namespace

ivec2 roomOnScreen(GLFWwindow* window) {
  const ivec2 size = areaFor(window).size;
  return std::min(size.x, size.y) > 0 ? size : ivec2(std::numeric_limits<int>::max());
}

void moveOntoScreen(GLFWwindow* window, ivec2 size) {
  const std::optional<ivec2> position = positionOf(window);
  const ScreenArea area = areaFor(window);
  if (!position || area.size.x <= 0 || (area.holds(*position) && area.holds(*position + size))) return;
  const ivec2 centred = area.origin + glm::max(area.size - size, 0) / 2;
  glfwSetWindowPos(window, centred.x, centred.y);
}

}  // namespace thaw::app
