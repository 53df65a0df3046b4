#include "support/engine.hpp"

#include "world/files/scene_file.hpp"

namespace thaw::test {

std::unique_ptr<engine::Engine> start(const std::string& sceneText) {
  scene::Description description = scene::parseScene(sceneText, std::filesystem::current_path(), engine::parameters());
  description.params.emplace("render.still_samples", 1);
  return std::make_unique<engine::Engine>(device(), description);
}

void play(engine::Engine& engine, double seconds, double fps) {
  for (auto frame = static_cast<int>(engine.seconds() * fps) + 1; frame / fps < seconds; ++frame)
    engine.advanceTo(frame / fps);
  engine.advanceTo(seconds);
}

}  // namespace thaw::test
