#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "app/bench/scratch_file.hpp"
#include "base/noise.hpp"
#include "editor/document/changes.hpp"
#include "editor/document/scene_saver.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::app {
namespace {

BenchResult saveManyMarks(gl::Device& device, ivec2 /*size*/) {
  constexpr int kMarks = 200'000;
  editor::Changes changes(scene::loadScene("valley", engine::parameters()));
  const editor::Marks::Moment now{.pressing = std::make_shared<params::Overrides>()};
  Random random(1);
  for (int i = 0; i < kMarks; ++i) {
    const vec2 at = rounded(vec2{random.around(50), random.around(50)}, 1000);
    const scene::Stamp print{at, i % 2 == 0 ? "boot-left" : "boot-right", 0.16F, 0.8F, std::round(random.around(180))};
    changes.marks().add({print, now});
  }
  const scene::Scene scene(changes.opened());
  const ScratchFile file(".json");
  editor::SceneSaver saver;

  const auto snapshot = [&] { return changes.snapshot(scene, {}); };
  const double inFrame = Stopwatch{.seconds = 0.2}.time(device, snapshot).medianMs;
  BenchResult result = Stopwatch{.warmUps = 1}.time(device, [&] { saver.write(snapshot(), file.path); });
  result.note = fmt::format("{} MB; {:.2f} ms of it is on the window's thread",
                            std::filesystem::file_size(file.path) / 1'000'000, inFrame);
  return result;
}

}  // namespace

std::vector<BenchCase> fileCases() {
  return {{"save", "Saving the valley with 200,000 painted prints, over the file that the last save wrote.",
           saveManyMarks}};
}

}  // namespace thaw::app
