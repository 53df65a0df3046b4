#pragma once

#include "engine/engine.hpp"
#include "io/image.hpp"
#include "window/desktop.hpp"
#include "world/files/scene_file.hpp"

/// Having the real window write files, and reading them.
namespace thaw::test {

inline scene::Description awaitScene(const io::Path& file) {
  REQUIRE(eventually([&] { return std::filesystem::exists(file); }));
  return scene::loadScene(io::textFromPath(file), engine::parameters());
}

inline void answerChooser(Desktop& desktop, const std::string& name) {
  desktop.type(name);
  desktop.key("Return");
}

inline Image screenshot(Desktop& desktop) {
  const io::Path folder = desktop.home / "Pictures/Thaw";
  desktop.key("F12");
  io::Path file;
  REQUIRE(eventually([&] {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) file = entry.path();
    return io::extensionOf(file) == ".png";
  }));
  Image image = io::readImage(file);
  std::filesystem::remove(file);
  return image;
}

}  // namespace thaw::test
