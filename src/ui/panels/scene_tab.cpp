#include <algorithm>

#include "snow/field.hpp"
#include "ui/edit/presets.hpp"
#include "ui/edit/search.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/widgets.hpp"

namespace thaw::ui {
namespace {

void drawStampBrush(Desk& desk) {
  constexpr std::string_view kAnyImage = "An image…";
  Tools& tools = desk.session.tools;
  std::vector<std::string_view> names = snow::brushNames();
  names.push_back(kAnyImage);
  std::string name = io::textFromPath(io::pathFromText(tools.stampBrush).filename());
  if (comboRow("Brush", names, name)) {
    if (name == kAnyImage) {
      askForImage(desk, "An image to press into the snow",
                  [&desk](const io::Path& file) { desk.session.useAsBrush(file); });
    } else {
      tools.stampBrush = name;
    }
  }
  sliderRow("Angle", tools.stampAngle, {-180, 180, "°"}, true);
}

void drawTools(Desk& desk) {
  Tools& tools = desk.session.tools;
  std::array<const char*, kTools.size()> names{};
  std::ranges::transform(kTools, names.begin(), &ToolInfo::name);
  if (const int pressed = buttonRow(names, static_cast<int>(tools.tool), 4); pressed >= 0) {
    tools.tool = static_cast<Tool>(pressed);
  }
  if (tools.tool != Tool::Select) sliderRow("Radius", tools.brush().radius, {0.03F, 3, "m"});
  if (tools.tool != Tool::Select && tools.tool != Tool::Ball) sliderRow("Strength", tools.brush().strength, {0.05F, 1});
  if (tools.tool == Tool::Stamp) drawStampBrush(desk);
  if (buttonRow({"Clear all marks"}) == 0) desk.run([&] { desk.session.document().apply(scene::Clear{}); });
  ImGui::Spacing();
}

void drawPresets(Desk& desk) {
  Document& document = desk.session.document();
  std::vector<const char*> titles;
  int current = -1;
  for (const Preset& preset : presets()) {
    if (preset.holdsIn(document.values())) current = static_cast<int>(titles.size());
    titles.push_back(preset.title);
  }
  if (const int pressed = buttonRow(titles, current, 3); pressed >= 0)
    desk.run([&] { document.setParams(presets()[pressed].params); });
  ImGui::Spacing();
}

bool isChanged(const Document& document, const params::Spec& spec) {
  return document.values().get(spec.key) != document.baseValues().get(spec.key);
}

void drawGroups(Desk& desk) {
  const params::Table& table = engine::parameters();
  static const std::vector<std::string_view> kGroups = table.groups();
  const auto drawRows = [&](std::string_view group) {
    for (const params::Spec& spec : table.specs()) {
      if (spec.group() == group) sceneParamRow(desk, spec, labelOf(spec));
    }
    ImGui::Spacing();
  };
  for (const std::string_view group : kGroups) {
    const auto changes = std::ranges::count_if(table.specs(), [&](const params::Spec& spec) {
      return spec.group() == group && isChanged(desk.session.document(), spec);
    });
    if (!group.empty() && foldingGroup(desk, inWords(group), static_cast<int>(changes))) drawRows(group);
  }
  ImGui::Spacing();
  drawRows("");
}

void drawResults(Desk& desk) {
  static std::pair<std::optional<std::string>, std::vector<const params::Spec*>> found;
  if (found.first != desk.query) found = {desk.query, search(engine::parameters(), desk.query)};
  std::optional<std::string_view> group;
  for (const params::Spec* spec : found.second) {
    if (desk.onlyChanged && !isDragged(desk, *spec) && !isChanged(desk.session.document(), *spec)) continue;
    if (std::exchange(group, spec->group()) != spec->group()) {
      heading(spec->group().empty() ? "General" : inWords(spec->group()));
    }
    sceneParamRow(desk, *spec, labelOf(*spec));
  }
  if (!group) note(desk.query.empty() ? "Every parameter is as the built-in scene has it." : "No parameter matches.");
}

void drawSearchBox(Desk& desk) {
  const float buttonWidth = scaled(76);
  if (std::exchange(desk.focusQuery, false)) {
    ImGui::SetWindowFocus();  // ImGui 1.90 gives the keyboard to nothing in a child window that lacks the focus.
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-buttonWidth - ImGui::GetStyle().ItemSpacing.x);
  ImGui::InputTextWithHint("##query", "Search parameters (Ctrl+F)", &desk.query, ImGuiInputTextFlags_AutoSelectAll);
  if (desk.escaped && (ImGui::IsItemDeactivated() || !desk.wasTyping)) desk.query.clear();
  ImGui::SameLine();
  if (!desk.query.empty()) {
    if (choiceButton("Clear", false, buttonWidth)) desk.query.clear();
    return;
  }
  if (choiceButton("Changed", desk.onlyChanged, buttonWidth)) desk.onlyChanged = !desk.onlyChanged;
  tooltip("Lists only the parameters that differ from the built-in scene's.");
}

}  // namespace

void drawSceneTab(Desk& desk) {
  drawSearchBox(desk);
  const bool filtered = !desk.query.empty() || desk.onlyChanged;
  if (ImGui::BeginChild(filtered ? "results" : "groups")) {
    if (filtered) {
      drawResults(desk);
    } else {
      drawPresets(desk);
      if (foldingGroup(desk, "Tools")) drawTools(desk);
      drawGroups(desk);
    }
  }
  ImGui::EndChild();
}

}  // namespace thaw::ui
