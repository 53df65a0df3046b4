#pragma once

#include "editor/session/jobs.hpp"
#include "gl/texture.hpp"
#include "io/file.hpp"

namespace thaw::editor {

/// Reads an image off the UI thread, and copies it a band to a frame into the mipmapped texture that `make` gives.
/// Its top row is at v = 0.
void readTexture(Jobs& jobs, const io::Path& file, const std::function<gl::Texture(ivec2 size)>& make,
                 const std::function<void(gl::Texture)>& use);

}  // namespace thaw::editor
