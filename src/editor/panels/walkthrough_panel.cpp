#include "editor/panels/walkthrough_panel.hpp"

#include <fmt/format.h>

#include "base/language.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

void goToStep(PanelState& ui, const Walkthrough& walkthrough, int index) {
  ui.run([&] { ui.session.openStep(walkthrough, index); });
}

/// The walk-through's name and the way out, and under them a numbered button for each step.
void drawStepChoice(PanelState& ui, const WalkthroughStep& step) {
  const float leaveWidth = scaled(64);
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  text(trFormat("How it works: {}", tr(step.walkthrough->title)), kFaintInk);
  ImGui::SameLine(end - leaveWidth);
  if (choiceButton(trLabel("Leave"), false, leaveWidth)) ui.session.files.closeWalkthrough();
  tooltip(tr("Goes back to your scene, which is as you left it (Esc)."));

  const float width = shareOfLine(step.count());
  for (int i = 0; i < step.count(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (choiceButton(std::to_string(i + 1).c_str(), i == step.index, width)) goToStep(ui, *step.walkthrough, i);
    tooltip(tr(step.walkthrough->stepTitles[i]));
  }
}

void drawStepControls(PanelState& ui, const WalkthroughStep& step) {
  Document& document = ui.session.document();
  bool on = !step.isOffIn(document.values());
  if (ImGui::Checkbox(trLabel("This stage is on"), &on))
    ui.run([&] { document.setParams(on ? step.with() : step.without); });
  tooltip(tr("Switch it off to see what it adds."));
  for (const params::Spec* spec : step.sliders) sceneParamRow(ui, *spec, &step.values);
}

void drawPitfalls(PanelState& ui, const WalkthroughStep& step) {
  if (!step.pitfalls.empty()) heading(tr("What can go wrong"));
  for (const Lesson* lesson : step.pitfalls) {
    if (buttonRow({trLabel(lesson->title)}) == 0) ui.run([&] { ui.session.files.openLesson(*lesson); });
  }
}

void drawBackAndNext(PanelState& ui, const WalkthroughStep& step) {
  const float width = shareOfLine(2);
  ImGui::BeginDisabled(step.index == 0);
  if (choiceButton(trLabel("Back"), false, width)) goToStepAhead(ui, -1);
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool isLast = step.index + 1 == step.count();
  if (choiceButton(isLast ? trLabel("Finish") : trLabel("Next"), true, width))
    isLast ? ui.session.files.closeWalkthrough() : goToStepAhead(ui, 1);
}

}  // namespace

void drawWalkthroughButtons(PanelState& ui) {
  constexpr int kPerLine = 3;
  std::vector<const char*> titles;
  for (const Walkthrough& walkthrough : walkthroughs()) titles.push_back(trLabel(walkthrough.title));
  ImGui::PushID("walkthroughs");
  if (const int pressed = buttonRow(titles, -1, kPerLine); pressed >= 0) goToStep(ui, walkthroughs()[pressed], 0);
  ImGui::PopID();
}

void drawWalkthroughItems(PanelState& ui) {
  const std::shared_ptr<const WalkthroughStep>& step = ui.session.scene().step;
  for (const Walkthrough& walkthrough : walkthroughs()) {
    const std::string label = trFormat("How it works: {}", tr(walkthrough.title));
    if (ImGui::MenuItem(label.c_str(), nullptr, step && step->walkthrough == &walkthrough))
      goToStep(ui, walkthrough, 0);
  }
}

// These two go by the step that was last opened, which may not have been shown yet, so that no click is lost.
bool hasStepAhead(PanelState& ui, int steps) {
  const std::shared_ptr<const WalkthroughStep>& step = ui.session.files.current()->step;
  return step && step->index + steps >= 0 && step->index + steps < step->count();
}

void goToStepAhead(PanelState& ui, int steps) {
  if (!hasStepAhead(ui, steps)) return;
  const WalkthroughStep& step = *ui.session.files.current()->step;
  goToStep(ui, *step.walkthrough, step.index + steps);
}

void drawWalkthroughStep(PanelState& ui, const WalkthroughStep& step, float footer) {
  drawStepChoice(ui, step);
  // Each step has a child window of its own, and so starts at its top.
  if (ImGui::BeginChild(step.title().c_str(), {0, -footer - ImGui::GetFrameHeightWithSpacing()})) {
    heading(fmt::format("{}. {}", step.index + 1, tr(step.title())));
    note(tr(step.text), kInk);
    ImGui::Spacing();
    drawStepControls(ui, step);
    drawPitfalls(ui, step);
  }
  ImGui::EndChild();
  drawBackAndNext(ui, step);
}

}  // namespace thaw::editor
