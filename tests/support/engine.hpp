#pragma once

#include "engine/engine.hpp"
#include "support/gpu.hpp"

namespace thaw::test {

/// A scene file's text, running on the shared device. Stills take one sample a pixel unless the text says otherwise.
std::unique_ptr<engine::Engine> start(const std::string& sceneText);

/// Plays on to `seconds` in frames of 1 / `fps`, as `thaw render` does.
void play(engine::Engine& engine, double seconds, double fps = 60);

}  // namespace thaw::test
