#pragma once

#include <string_view>
#include <vector>

#include "gl/barriers.hpp"
#include "gl/buffer.hpp"
#include "gl/texture.hpp"

namespace thaw::gl {

/// A texture or a buffer, under the name of the sampler or block that reads it. It does not own either.
struct Input {
  std::string_view name;
  Resource resource;

  Input(std::string_view glslName, const Texture& texture)
      : name(glslName), resource{Handle::Kind::Texture, texture.id()} {}
  Input(std::string_view glslName, const Buffer& buffer)
      : name(glslName), resource{Handle::Kind::Buffer, buffer.id()} {}
};

/// The textures and buffers that one GLSL include file reads, as their owner hands them to a pass. The list is valid
/// only within the frame or the step that made it.
using Inputs = std::vector<Input>;

inline Inputs operator+(Inputs first, const Inputs& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace thaw::gl
