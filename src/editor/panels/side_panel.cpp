#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "editor/panels/panels.hpp"
#include "editor/panels/walkthrough_panel.hpp"
#include "editor/panels/widgets.hpp"
#include "effects/snow/field.hpp"

namespace thaw::editor {
namespace {

constexpr float kNarrowest = 300;
constexpr float kWidest = 700;

/// In the order of Tab.
constexpr std::array kTabNames{trLater("Scene"), trLater("Objects"), trLater("Compare"), trLater("Inspect"),
                               trLater("Export")};
constexpr std::array kTabs{drawSceneTab, drawObjectsTab, drawCompareTab, drawInspectTab, drawExportTab};

/// What the user should know whichever tab is open.
void drawAlerts(PanelState& ui) {
  Session& session = ui.session;
  if (const Lesson* lesson = session.scene().lesson) {
    note(tr(lesson->title), kAccent);
    note(tr(lesson->why), kInk);
    const char* back = session.files.inWalkthrough() ? trLabel("Back to the step") : trLabel("Back to my scene");
    if (buttonRow({back}) == 0) session.files.closeLesson();
  }
  drawFileAlerts(ui);
  const snow::Field::Usage usage = session.document().engine().snowField().usage();
  if (usage.coarsened > 0) {
    note(tr("The snow's memory is full: the oldest marks have lost their fine detail."), kChanged);
  }
  if (!session.shaderWatch.error().empty()) note(session.shaderWatch.error(), kFault);
}

void drawTransport(Session& session) {
  constexpr std::array kSpeeds{1.0F, 0.25F, 0.1F};
  Clock& clock = session.clock;
  if (choiceButton(fmt::format("{}###pause", clock.paused ? tr("Play") : tr("Pause")).c_str(), clock.paused,
                   scaled(58)))
    clock.paused = !clock.paused;
  tooltip(tr("Space"));
  ImGui::SameLine();
  if (choiceButton(trLabel("Step"), false, scaled(48))) session.stepOnce();
  tooltip(tr("One step of 1/60 s (full stop)"));
  ImGui::SameLine();
  if (choiceButton(fmt::format("{}×###speed", clock.speed).c_str(), clock.speed != 1, scaled(52))) {
    clock.speed = kSpeeds[(std::ranges::find(kSpeeds, clock.speed) - kSpeeds.begin() + 1) % kSpeeds.size()];
  }
  tooltip(tr("Slow motion"));
  const std::string time = fmt::format("{:.1f} s", session.document().engine().seconds());
  ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - ImGui::CalcTextSize(time.c_str()).x);
  text(time, kFaintInk);
}

void drawEdge(PanelState& ui, float windowWidth) {
  const Grip edge = grip("panel edge", {{ui.area.end().x - scaled(5), 0}, {scaled(5), ui.area.size.y}});
  if (edge.hovered || edge.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!edge.held) return;
  const float width = (windowWidth - ImGui::GetMousePos().x) * kFontPixels / ImGui::GetFontSize();
  ui.session.settings.panelWidth = std::clamp(std::round(width), kNarrowest, kWidest);
}

/// Finds the idle parameters again once the values or the objects have changed.
void updateIdle(PanelState& ui) {
  const Document& document = ui.session.document();
  if (ui.idleValues == document.values() && ui.idleRevision == document.scene().revision()) return;
  ui.idleValues = document.values();
  ui.idleRevision = document.scene().revision();
  ui.idle = engine::idleParameters(document.values(), document.scene().objects());
}

/// Leaves `footer` pixels free at the foot of the panel.
void drawTabs(PanelState& ui, float footer) {
  Settings& settings = ui.session.settings;
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  std::array labels = kTabNames;
  for (const char*& label : labels) label = trLabel(label);
  if (const int pressed = buttonRow(labels, settings.tab); pressed >= 0) settings.tab = pressed;
  ImGui::PopStyleColor();
  ImGui::Separator();

  const std::size_t tab = static_cast<std::size_t>(settings.tab) % kTabs.size();
  if (ImGui::BeginChild(kTabNames[tab], {0, -footer})) kTabs[tab](ui);
  ImGui::EndChild();
}

}  // namespace

void drawSidePanel(PanelState& ui) {
  Settings& settings = ui.session.settings;
  const vec2 window = ui.area.size;
  const float width =
      std::min(scaled(std::clamp(settings.panelWidth, kNarrowest, kWidest)), std::floor(window.x * 0.7F));
  ui.area.size.x -= width;
  drawEdge(ui, window.x);
  updateIdle(ui);

  ImGui::SetNextWindowPos({ui.area.size.x, 0});
  ImGui::SetNextWindowSize({width, window.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, scaled(7)});
  ImGui::Begin("side panel", nullptr, kFixedWindow | ImGuiWindowFlags_MenuBar);
  ImGui::PopStyleVar(2);
  drawMenus(ui);
  drawAlerts(ui);
  const float footer = ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y + 1;
  const std::shared_ptr<const WalkthroughStep>& step = ui.session.scene().step;
  step ? drawWalkthroughStep(ui, *step, footer) : drawTabs(ui, footer);
  ImGui::Separator();
  drawTransport(ui.session);
  ImGui::End();
}

}  // namespace thaw::editor
