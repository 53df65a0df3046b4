#include <algorithm>

#include "editor/panels/geography_panels.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/walkthrough_panel.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/presets.hpp"
#include "editor/session/search.hpp"

namespace thaw::editor {
namespace {

void drawPresets(PanelState& ui, std::span<const Preset> choices) {
  Document& document = ui.session.document();
  std::vector<const char*> titles;
  int current = -1;
  for (const Preset& preset : choices) {
    if (preset.holdsIn(document.values())) current = static_cast<int>(titles.size());
    titles.push_back(trLabel(preset.title));
  }
  if (const int pressed = buttonRow(titles, current, 3); pressed >= 0)
    ui.run([&] { document.setParams(choices[pressed].params); });
}

/// The one control that freezes and melts the whole scene.
void drawThermometer(PanelState& ui) {
  ImGui::PushID("thermometer");
  for (const char* key : {"weather.temperature", "weather.time_lapse"})
    sceneParamRow(ui, engine::parameters().spec(key));
  drawPresets(ui, seasonPresets());
  ImGui::PopID();
  ImGui::Spacing();
}

bool isChanged(const Document& document, const params::Spec& spec) {
  return document.values().get(spec.key) != document.baseValues().get(spec.key);
}

/// Grows, melts or sheds the snow on every object.
void drawCoverButtons(PanelState& ui) {
  using Command = scene::Cover::Command;
  constexpr std::array kOrders{Command::Grow, Command::Melt, Command::Shed};
  if (const int pressed = buttonRow({trLabel("Grow snow"), trLabel("Melt snow"), trLabel("Shed snow")}); pressed >= 0)
    ui.run([&] { ui.session.document().apply(scene::Cover{kOrders.at(pressed)}); });
}

/// The parameters that the scene itself puts first.
void drawFeatured(PanelState& ui) {
  const std::vector<std::string>& keys = ui.session.document().featured();
  if (keys.empty() || !foldingGroup(ui, trLater("This scene's parameters"), true)) return;
  ImGui::PushID("featured");
  for (const std::string& key : keys) sceneParamRow(ui, engine::parameters().spec(key));
  ImGui::PopID();
  ImGui::Spacing();
}

void drawGroups(PanelState& ui) {
  const params::Table& table = engine::parameters();
  static const std::vector<std::string_view> kGroups = table.groups();
  const auto changed = [&](const params::Spec& spec) { return isChanged(ui.session.document(), spec); };
  const auto drawRow = [&](const params::Spec& spec) { sceneParamRow(ui, spec); };
  for (const std::string_view group : kGroups) {
    const auto changes = std::ranges::count_if(
        table.specs(), [&](const params::Spec& spec) { return spec.group() == group && changed(spec); });
    if (!group.empty() && foldingGroup(ui, inWords(group), false, changes)) drawSections(ui, group, changed, drawRow);
  }
  ImGui::Spacing();
  drawSections(ui, "", changed, drawRow);
}

void drawResults(PanelState& ui) {
  static std::pair<std::optional<std::string>, std::vector<const params::Spec*>> found;
  if (found.first != ui.query) found = {ui.query, search(engine::parameters(), ui.query)};
  std::optional<std::string_view> group;
  for (const params::Spec* spec : found.second) {
    // The list keeps the slider that is being dragged, so that it can pass through its base value.
    if (ui.onlyChanged && ui.dragged != spec && !isChanged(ui.session.document(), *spec)) continue;
    if (std::exchange(group, spec->group()) != spec->group()) {
      heading(spec->group().empty() ? tr("General") : tr(inWords(spec->group())));
    }
    sceneParamRow(ui, *spec);
  }
  if (!group)
    note(ui.query.empty() ? tr("Every parameter is as the built-in scene has it.") : tr("No parameter matches."));
}

void drawSearchBox(PanelState& ui) {
  const float buttonWidth = scaled(76);
  if (std::exchange(ui.focusQuery, false)) {
    ImGui::SetWindowFocus();  // ImGui 1.90 gives the keyboard to nothing in a child window that lacks the focus.
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-buttonWidth - ImGui::GetStyle().ItemSpacing.x);
  ImGui::InputTextWithHint("##query", tr("Search parameters (Ctrl+F)"), &ui.query, ImGuiInputTextFlags_AutoSelectAll);
  if (ui.escaped && (ImGui::IsItemDeactivated() || !ui.wasTyping)) ui.query.clear();
  ImGui::SameLine();
  if (!ui.query.empty()) {
    if (choiceButton(trLabel("Clear"), false, buttonWidth)) ui.query.clear();
    return;
  }
  if (choiceButton(trLabel("Changed"), ui.onlyChanged, buttonWidth)) ui.onlyChanged = !ui.onlyChanged;
  tooltip(tr("Lists only the parameters that differ from the built-in scene's."));
}

}  // namespace

void drawSceneTab(PanelState& ui) {
  drawSearchBox(ui);
  const bool filtered = !ui.query.empty() || ui.onlyChanged;
  if (ImGui::BeginChild(filtered ? "results" : "groups")) {
    if (filtered) {
      drawResults(ui);
    } else {
      drawThermometer(ui);
      drawPresets(ui, presets());
      drawCoverButtons(ui);
      ImGui::Spacing();
      if (foldingGroup(ui, trLater("How it works"), true)) drawWalkthroughButtons(ui);
      drawFeatured(ui);
      if (foldingGroup(ui, trLater("Tools"), true)) drawSceneTools(ui);
      if (foldingGroup(ui, trLater("Terrain"), true)) drawTerrainSection(ui);
      drawGroups(ui);
    }
  }
  ImGui::EndChild();
}

}  // namespace thaw::editor
