// The part of Session that shows lessons and walk-throughs in place of the user's scene.
#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/learn/walkthroughs.hpp"
#include "editor/session/session.hpp"

namespace thaw::editor {
namespace {

Inspection inspectionOf(const std::shared_ptr<const WalkthroughStep>& step) {
  const StepTexture& texture = step->texture;
  return {.map = texture.map,
          .autoRange = !texture.range,
          .range = texture.range.value_or(vec2(0, 1)),
          .read = [step](engine::Engine& engine, ivec2 size) { return step->texture.read(engine, size); }};
}

}  // namespace

void Session::openStep(const Walkthrough& walkthrough, int index) {
  // The film would go on in the step's scene, and the file would not reach the user's.
  if (exports.filming() || (files.reading().busy() && !files.reading().label().empty()))
    throw BadInput(tr("Wait until the film is made and the files are read"));
  files.openStep(readStep(walkthrough, index));
}

void Session::arrangeViewer() {
  if (shown_->isWork()) {
    if (setAside_) {
      viewer.comparison = std::move(setAside_->comparison);
      viewer.inspection = std::move(setAside_->inspection);
      tools.tool = setAside_->tool;
      clock.paused = setAside_->paused;
    }
    if (!viewer.comparison.reference) viewer.comparison.referencePath.clear();  // It has yet to be read.
    return setAside_.reset();
  }
  if (!setAside_) {
    viewer.inspection.image = {};  // The viewer then reads the user's map afresh.
    setAside_ = {std::move(viewer.comparison), std::move(viewer.inspection), tools.tool, clock.paused};
  }
  if (shown_->lesson != nullptr) {
    viewer.comparison = {.mode = Comparison::Mode::SideBySide, .fillsHalves = true};
    viewer.inspection = {};
    return;
  }
  viewer.comparison = {};
  viewer.inspection = inspectionOf(shown_->step);
  tools.tool = Tool::Footprints;
  clock.paused = false;
}

}  // namespace thaw::editor
