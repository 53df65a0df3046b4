#include "app/window/panels_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "ui/edit/search.hpp"
#include "ui/workbench.hpp"

namespace thaw::app {
namespace {

/// A session that leaves the user's own files alone.
class Sandbox {
 public:
  Sandbox(gl::Device& device, const std::string& scene) : session(device, {folder, folder, folder}) {
    session.files.open(scene);
    session.files.reading().poll(true);
    session.update(0);
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  io::Path folder = std::filesystem::temp_directory_path() / fmt::format("thaw-bench-{}", std::random_device()());
  ui::Session session;
};

BenchResult timePanels(gl::Device& device, ivec2 size) {
  Sandbox sandbox(device, "valley");
  for (const std::string_view group : engine::parameters().groups()) {
    sandbox.session.settings.openGroups.insert(ui::inWords(group));
  }
  ui::Workbench workbench(sandbox.session, {});
  workbench.resize(size, 1);
  const ui::InputEvent overScene{.kind = ui::InputEvent::Kind::Move, .point = vec2(size) * vec2(0.3F, 0.8F)};
  workbench.handle({&overScene, 1});
  return Stopwatch{.waitForGpu = false}.time(device, [&] { workbench.layOut(); });
}

BenchResult timeEdits(gl::Device& device, ivec2 /*size*/) {
  Sandbox sandbox(device, "flat");
  ui::Session& session = sandbox.session;
  ui::Document& document = session.document();
  constexpr int kPrints = 2000;
  for (int i = 0; i < kPrints; ++i) {
    const int row = i / 200;
    const vec2 at = vec2(i % 200, row * 8) * 0.5F - 50.0F;
    document.apply(scene::Stamp{at, i % 2 == 0 ? "boot-left" : "boot-right", 0.16F, 0.8F, 90});
    if (i % 40 == 39) document.commit();
  }
  document.step();

  const Stopwatch stopwatch{.seconds = 0.5, .fewestRuns = 4, .mostRuns = 20, .warmUps = 2};
  bool flip = false;
  const BenchResult undo = stopwatch.time(device, [&] {
    (flip = !flip) ? document.undo() : document.redo();
    document.step();
  });
  const BenchResult save = stopwatch.time(
      device, [&] { session.files.save(sandbox.folder / "trail.json"); }, [&] { session.files.flush(); });
  const auto timeSlider = [&](const char* key, float one, float other) {
    return stopwatch.time(device, [&] {
      document.setParams({{key, (flip = !flip) ? one : other}});
      document.step();
    });
  };
  const BenchResult slider = timeSlider("snow.berm", 0.2F, 0.3F);
  const BenchResult resolution = timeSlider("snow.texel_size", 0.011F, 0.01F);
  session.files.flush();

  BenchResult worst =
      std::max({undo, save, slider, resolution}, [](const auto& a, const auto& b) { return a.medianMs < b.medianMs; });
  worst.note = fmt::format("undo {:.2f} ms, save {:.2f} ms, snow.berm {:.2f} ms, snow.texel_size {:.2f} ms",
                           undo.medianMs, save.medianMs, slider.medianMs, resolution.medianMs);
  return worst;
}

}  // namespace

std::vector<BenchCase> panelCases() {
  return {{"panels", "CPU time to lay out the window's panels, with every group open", timePanels},
          {"edits", "the slowest of a slider, an undo and a save, with 1 km of footprints painted", timeEdits}};
}

}  // namespace thaw::app
