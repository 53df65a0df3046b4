#include "app/window.hpp"

#include <chrono>

#include "app/window/every_program.hpp"
#include "app/window/platform.hpp"
#include "app/window/slow_frame.hpp"
#include "base/language.hpp"
#include "editor/panels/workbench.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

/// The size of a window smaller than this is not saved in the settings.
constexpr int kSmallestKept = 200;

/// How long the general programs may take in each frame. One of them alone can take longer.
constexpr double kCompilingSeconds = 0.03;

/// Handles the events and draws a frame. False if the user closed the window before that was done.
bool runFrame(Platform& platform, editor::Workbench& workbench, std::span<const editor::InputEvent> events,
              double seconds, bool slept, double steadySeconds) {
  SlowFrame slow(platform, workbench, workbench.ui().session.device);
  workbench.handle(events);
  slow.allowClosing();
  try {
    workbench.frame(seconds, slept, steadySeconds);
    return true;
  } catch (const SlowFrame::Closed&) {
    return false;
  }
}

void loop(Platform& platform, editor::Session& session) {
  editor::Workbench workbench(session, platform.clipboard());
  std::optional<Generaliser> generaliser;
  if (suitsGeneralPrograms(session.device)) generaliser.emplace(session.device);
  editor::SteadyTime steady;
  auto last = std::chrono::steady_clock::now();
  double idle = 0;
  bool closed = false;
  while (true) {
    if (std::exchange(closed, false) || platform.takeCloseRequest() || workbench.takeQuitRequest()) {
      if (session.files.mayClose()) return;
      session.notices.warn(tr("Save your changes elsewhere first, or quit again to lose them"));
      idle = 0;
    }
    const std::vector<editor::InputEvent> events = platform.events(idle);
    const ivec2 pixels = platform.pixels();
    workbench.resize(pixels, platform.displayScale());
    const auto now = std::chrono::steady_clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
    if (pixels.x == 0 || pixels.y == 0) {
      workbench.handle(events);
      session.files.flush();
      idle = INFINITY;
      continue;
    }
    const bool slept = idle > 0;
    closed = !runFrame(platform, workbench, events, seconds, slept, slept ? seconds : steady.next(seconds));
    if (closed) continue;
    platform.swap();
    platform.setTitle(workbench.title());
    platform.setCursor(workbench.cursor());
    platform.setCaret(workbench.caret());
    idle = workbench.idleSeconds();
    if (generaliser && !generaliser->done() && session.ready()) {
      for (const std::string& failure : generaliser->work(kCompilingSeconds)) session.notices.warn(failure);
      session.shaderProgress = generaliser->done() ? std::nullopt : std::optional(generaliser->progress());
      idle = std::min(idle, kCompilingSeconds);
    }
  }
}

}  // namespace

void runWindow(const WindowOptions& options) {
  const std::string source = options.scene.value_or(std::string(scene::kDefaultScene));
  scene::loadScene(source, engine::parameters());  // A bad scene is refused before a window flashes up.
  Platform platform(/*debug=*/!options.shaders.empty());
  gl::Device device(options.shaders);
  editor::Session session(device, editor::Folders::standard());
  if (!options.keepsLanguage) setLanguage(languageNamed(session.settings.language));
  session.viewer.pacer.emplace(device, platform.refreshRate());
  session.files.open(source, options.params);

  ivec2& remembered = session.settings.windowSize;
  const auto worthKeeping = [](ivec2 size) { return std::min(size.x, size.y) >= kSmallestKept; };
  platform.show(options.size || !worthKeeping(remembered) ? options.size : platform.fitted(remembered),
                device.isSoftware());
  loop(platform, session);
  if (!options.size && worthKeeping(platform.size())) remembered = platform.size();
  session.close();
}

}  // namespace thaw::app
