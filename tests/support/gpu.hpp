#pragma once

#include "gl/pass.hpp"

namespace thaw::test {

/// The headless device that all tests share. An OpenGL error on it fails the run.
gl::Device& device();

/// Closes the device, and returns the errors that the driver reported.
std::vector<std::string> closeDevice();

/// Runs real GLSL and reads it back: `source` (includes and all) defines `vec4 probe(int i)`, for i below `count`.
std::vector<vec4> probe(const std::string& source, int count = 1, const gl::Inputs& inputs = {});

}  // namespace thaw::test
