// The real window under Weston, which itself fills an X server's screen. scripts/test-wayland chooses the GLFW.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "window/window_files.hpp"

using namespace thaw;
using namespace thaw::test;

TEST_CASE("On Wayland the window fits the screen, has a pixel for each of the screen's, and takes input", "[wayland]") {
  const int scale = GENERATE(1, 2);
  CAPTURE(scale);
  Desktop desktop;
  const ivec2 screen = Desktop::kScreen / scale;
  const Process weston(
      {"weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=thaw",
       fmt::format("--width={}", screen.x), fmt::format("--height={}", screen.y), fmt::format("--scale={}", scale)},
      desktop.variables, desktop.home / "weston.log");
  REQUIRE(eventually([&] { return std::filesystem::exists(desktop.home / "thaw"); }));

  // The view is drawn as stripes one pixel wide, which any stretching would blur.
  desktop.home.write("glsl/editor/present.frag",
                     "out vec4 oColor;\nvoid main() { oColor = vec4(1, 0, int(gl_FragCoord.x) % 2, 1); }\n");
  desktop.launch({"-u", "DISPLAY", "WAYLAND_DISPLAY=thaw", "WAYLAND_DEBUG=client", THAW_EXECUTABLE, "studio",
                  "--shaders", "glsl", "--set", "quality=low"},
                 "env");
  const auto stripes = [&] {
    const Image shown = desktop.screen(Desktop::kScreen);
    const auto is = [&](int x, int y, int blue) {
      return shown.at(x, y, 0) == 255 && shown.at(x, y, 1) == 0 && shown.at(x, y, 2) == blue;
    };
    std::vector<ivec2> found;
    for (int y = 0; y < shown.size.y; ++y) {
      for (int x = 0; x + 2 < shown.size.x; ++x) {
        if (is(x, y, 0) && is(x + 1, y, 255) && is(x + 2, y, 0)) found.emplace_back(x, y);
      }
    }
    return found;
  };
  std::vector<ivec2> view;
  REQUIRE(eventually([&] { return (view = stripes()).size() > 1000 || !desktop.thaw->running(); }));
  INFO(desktop.thaw->output().substr(0, 500));
  REQUIRE(view.size() > 1000);

  // GLFW has had an application id since 3.4.
  ivec2 version{0};
  glfwGetVersion(&version.x, &version.y, nullptr);
  if (version.x > 3 || version.y >= 4) CHECK(mentions(desktop.thaw->output(), R"(set_app_id("thaw"))"));

  // With the panels hidden, the view is the whole window.
  const ivec2 inView = view[view.size() / 2];
  desktop.xdotool({"mousemove", std::to_string(inView.x), std::to_string(inView.y)});
  desktop.key("Tab");
  CHECK(eventually([&] { return stripes().size() > view.size() * 5 / 4; }));
  const Image whole = screenshot(desktop);
  CHECK(glm::all(glm::lessThan(whole.size, Desktop::kScreen)));
  CHECK(whole.size.x > Desktop::kScreen.x * 3 / 4);
  desktop.key("ctrl+q");
  CHECK(desktop.thaw->exitStatus() == 0);
}
