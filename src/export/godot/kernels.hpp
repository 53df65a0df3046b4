#pragma once

#include "export/bundle.hpp"

namespace thaw::exporting::godot {

/// Adds shaders/STEM.comp, or else STEM.frag with STEM.vert or the full-screen triangle, as a shader file for Godot's
/// RenderingDevice, with a ThawKernel resource that names its inputs.
///
/// No function changes. Vulkan's GLSL differs only in its declarations: includes are written out, bindings and
/// locations get numbers, loose uniforms gather in the push constant, and options become the file's versions.
void addKernel(Bundle& bundle, const std::string& stem, const params::Table& table);

}  // namespace thaw::exporting::godot
