#pragma once

#include "world/scene/description.hpp"

namespace thaw::editor {

/// One pitfall of the tutorials, from a file in assets/lessons: a scene, and the parameters that spoil it.
struct Lesson {
  std::string name;  ///< That of its file, less the extension.
  std::string effect;
  std::string title;
  std::string why;
  std::string wrongLabel;
  std::string rightLabel;
  std::string sceneText;  ///< The scene, with the values that make it look right.
  params::Overrides wrong;
  double startSeconds;  ///< The scene has run this long when the lesson opens.
};

/// In the order of their files' names.
const std::vector<Lesson>& lessons();

}  // namespace thaw::editor
