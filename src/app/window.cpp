#include "app/window.hpp"

#include <chrono>

#include "app/window/every_program.hpp"
#include "app/window/platform.hpp"
#include "base/language.hpp"
#include "editor/panels/workbench.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

/// The size of a window smaller than this is not saved in the settings.
constexpr int kSmallestKept = 200;

void loop(Platform& platform, editor::Session& session) {
  editor::Workbench workbench(session, platform.clipboard());
  auto last = std::chrono::steady_clock::now();
  double idle = 0;
  bool toGeneralise = suitsGeneralPrograms(session.device);
  while (true) {
    if (platform.takeCloseRequest() || workbench.takeQuitRequest()) {
      if (session.files.mayClose()) return;
      session.notices.warn(tr("Save your changes elsewhere first, or quit again to lose them"));
      idle = 0;
    }
    const std::vector<editor::InputEvent> events = platform.events(idle);
    const ivec2 pixels = platform.pixels();
    workbench.resize(pixels, platform.displayScale());
    workbench.handle(events);
    const auto now = std::chrono::steady_clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
    if (pixels.x == 0 || pixels.y == 0) {
      session.files.flush();
      idle = INFINITY;
      continue;
    }
    workbench.frame(seconds, idle > 0);
    if (session.ready() && std::exchange(toGeneralise, false)) {
      for (const std::string& failure : generaliseEveryProgram(session.device)) session.notices.warn(failure);
    }
    platform.swap();
    platform.setTitle(workbench.title());
    platform.setCursor(workbench.cursor());
    platform.setCaret(workbench.caret());
    idle = workbench.idleSeconds();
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
