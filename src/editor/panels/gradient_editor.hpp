#pragma once

#include <functional>

#include "params/table.hpp"

namespace thaw::editor {

/// The widget of an image parameter that can be a gradient: a strip of its colours, which opens an editor when it is
/// clicked. It fills rowWidth(), and returns true if it changed `value`. `chooseFile` asks the user for an image.
bool gradientField(const params::Spec& spec, std::string& value, const std::function<void()>& chooseFile);

}  // namespace thaw::editor
