#pragma once

#include "editor/learn/glsl_text.hpp"
#include "editor/session/lessons.hpp"

namespace thaw::engine {
class Engine;
}

namespace thaw::editor {

/// How one effect works, stage by stage, from a file in assets/walkthroughs. docs/learning.md gives the format.
struct Walkthrough {
  std::string title;
  std::vector<std::string> stepTitles;
  std::string_view fileText;
};

/// In the order of their files' names.
const std::vector<Walkthrough>& walkthroughs();
/// The text must outlive the result.
Walkthrough readWalkthrough(std::string_view fileText);

/// What a step shows beside the view.
struct StepTexture {
  std::string map;               ///< One of engine::mapNames().
  params::Overrides params;      ///< It is drawn under these values, such as those of a debug view.
  std::optional<Region> region;  ///< The ground that a top-down map covers.
  std::optional<Region> crop;    ///< The part that is shown, from 0 to 1 across and down.
  std::optional<vec2> range;     ///< The values of black and white. With none, they follow the map's own.
  std::string caption;

  /// `size` is that of the view.
  [[nodiscard]] FloatImage read(engine::Engine& engine, ivec2 size) const;
};

/// A parameter that swings by itself from one value to the other and back.
struct Sweep {
  std::string key;
  float from;
  float to;
  double seconds;  ///< There and back.
};

/// One step of a walk-through, with all that it names looked up.
struct WalkthroughStep {
  const Walkthrough* walkthrough;
  int index;
  std::string text;
  /// The scene, with this stage and those before it on, and the later ones off.
  scene::Description scene;
  params::Values values;      ///< Those of the scene.
  params::Overrides without;  ///< The values that switch this stage off.
  std::vector<const params::Spec*> sliders;
  std::vector<Excerpt> code;
  StepTexture texture;
  std::vector<const Lesson*> pitfalls;
  double repeatSeconds = 0;  ///< Above 0, the scene's events play again each time that this long has passed.
  std::optional<Sweep> sweep;

  [[nodiscard]] const std::string& title() const { return walkthrough->stepTitles[index]; }
  [[nodiscard]] int count() const { return static_cast<int>(walkthrough->stepTitles.size()); }
  [[nodiscard]] bool isOffIn(const params::Values& current) const;
  /// The values that switch this stage on again.
  [[nodiscard]] params::Overrides with() const;
  /// Repeats the events and moves the sweep. Call it after each of the engine's steps.
  void animate(engine::Engine& engine) const;
};

/// Throws BadInput if the step names a function, a parameter, a map or a lesson that does not exist.
WalkthroughStep readStep(const Walkthrough& walkthrough, int index);

}  // namespace thaw::editor
