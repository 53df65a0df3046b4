#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"

namespace thaw::editor {
namespace {

using Mode = Comparison::Mode;

void drawMode(Comparison& comparison) {
  heading(tr("Show as"));
  const int pressed =
      buttonRow({trLabel("Wipe", "comparison"), trLabel("Beside"), trLabel("Overlay"), trLabel("Difference")},
                static_cast<int>(comparison.mode));
  if (pressed >= 0) comparison.mode = static_cast<Mode>(pressed);
  if (comparison.mode == Mode::Wipe) sliderRow(trLabel("Position"), comparison.wipe, {0, 1});
  if (comparison.mode == Mode::Overlay) sliderRow(trLabel("Opacity"), comparison.opacity, {0, 1});
  if (comparison.mode == Mode::Difference) sliderRow(trLabel("Gain"), comparison.gain, {1, 64, "×"});
}

void drawReference(PanelState& ui) {
  Comparison& comparison = ui.session.viewer.comparison;
  Document& document = ui.session.document();
  heading(io::textFromPath(io::pathFromText(comparison.referencePath).filename()));
  const int pressed =
      buttonRow({trLabel("Line up"), trLabel("Reset"), trLabel("Remove")}, comparison.liningUp ? 0 : -1);
  if (pressed == 0) comparison.liningUp = !comparison.liningUp;
  if (pressed == 1) placeReference(document, {});
  if (pressed == 2) document.setReference({});
  if (Placement placement = referencePlacement(document); sliderRow(trLabel("Zoom"), placement.zoom, {0.1F, 10, "×"}))
    placeReference(document, placement);
  sliderRow(trLabel("Field of view"), document.camera().fov, {10, 100, "°"});
  note(tr("While Line up is lit, dragging moves the image and the wheel zooms it. It is saved with the scene."));
}

void drawTwin(PanelState& ui, const params::Values& other) {
  Document& document = ui.session.document();
  heading(tr("A is held, and B is what you edit"));
  const params::Overrides differences = other.changesFrom(document.values());
  const int pressed = buttonRow({trLabel("Swap"), trLabel("Copy B to A"), trLabel("Stop")});
  if (differences.empty()) note(tr("They are the same so far. Change a parameter in the Scene tab."));
  for (const params::Spec& spec : engine::parameters().specs()) {
    if (differences.contains(spec.key) || ui.dragged == &spec) sceneParamRow(ui, spec, &other);
  }
  ui.run([&] {
    if (pressed == 0) document.swapWithTwin();
    if (pressed == 1) document.setTwin({});
    if (pressed == 2) document.dropTwin();
  });
}

void drawChoices(PanelState& ui) {
  Session& session = ui.session;
  heading(tr("With a picture"));
  if (buttonRow({trLabel("Choose a reference image…")}) == 0) {
    askForImage(ui, tr("A picture to compare with"), [&](const io::Path& file) { session.useAsReference(file); });
  }
  // The scene can name a reference that is missing or cannot be read.
  if (session.document().reference() && buttonRow({trLabel("Remove the scene's reference")}) == 0)
    session.document().setReference({});
  note(tr("Or drop a PNG or JPEG of any size on the window."));
  heading(tr("With other settings"));
  ImGui::BeginDisabled(session.document().recording().has_value());
  const bool start = buttonRow({trLabel("Hold these settings as A")}) == 0;
  ImGui::EndDisabled();
  note(tr(
      "The scene restarts and runs twice, in step: as it is now (A), and as you go on to change it (B). Its marks and "
      "objects stay, but their undo steps go."));
  if (!start) return;
  session.forgetObjects();
  ui.run([&] { session.document().setTwin({}); });
}

}  // namespace

void drawCompareTab(PanelState& ui) {
  Viewer& viewer = ui.session.viewer;
  Document& document = ui.session.document();
  if (!viewer.comparing(document)) return drawChoices(ui);
  drawMode(viewer.comparison);
  viewer.comparison.reference ? drawReference(ui) : drawTwin(ui, document.twin()->values());
}

}  // namespace thaw::editor
