// The buttons that choose a tool, and the settings of each.
#include <fmt/format.h>

#include <algorithm>

#include "editor/panels/current_panels.hpp"
#include "editor/panels/geography_panels.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"
#include "effects/snow/brushes.hpp"

namespace thaw::editor {
namespace {

constexpr std::array kSceneTools{Tool::Footprints, Tool::Stamp,  Tool::Stroke, Tool::Smooth, Tool::Cover,
                                 Tool::Wipe,       Tool::Shovel, Tool::Heap,   Tool::Dig,    Tool::Ball,
                                 Tool::Water,      Tool::Pour,   Tool::Spring};
constexpr std::array kObjectTools{Tool::Select, Tool::Path, Tool::Scatter};

void drawStampBrush(PanelState& ui) {
  constexpr std::string_view kAnyImage = trLater("An image…");
  Tools& tools = ui.session.tools;
  std::vector<std::string_view> names = snow::brushNames();
  names.push_back(kAnyImage);
  std::string name = io::textFromPath(io::pathFromText(tools.stampBrush).filename());
  if (comboRow(trLabel("Brush"), names, name)) {
    if (name == kAnyImage) {
      askForImage(ui, tr("An image to press into the snow"),
                  [&ui](const io::Path& file) { ui.session.useAsBrush(file); });
    } else {
      tools.stampBrush = name;
    }
  }
  sliderRow(trLabel("Angle"), tools.stampAngle, {-180, 180, "°"}, true);
}

void drawScatterSettings(Session& session) {
  ScatterTool& scatter = session.tools.scatter;
  constexpr std::string_view kSelected = trLater("The selected object");
  std::vector<std::string_view> names{kSelected};
  for (const scene::Shape& shape : scene::shapes()) names.push_back(shape.name);
  std::string name = scatter.shape.empty() ? std::string(kSelected) : scatter.shape;
  if (comboRow(trLabel("Copies of"), names, name)) scatter.shape = name == kSelected ? "" : name;
  if (scatter.shape.empty() && session.selected() == nullptr)
    note(tr("Choose the object in the list below."), kChanged);
  sliderRow(trLabel("Radius"), scatter.radius, {0.2F, 40, "m"});
  sliderRow(trLabel("Spacing, in widths"), scatter.spacing, {0.5F, 10});
  sliderRow(trLabel("Variety of size"), scatter.variety, {0, 0.8F});
}

void drawToolSettings(PanelState& ui) {
  Tools& tools = ui.session.tools;
  switch (tools.tool) {
    case Tool::Select:
      checkRow(trLabel("Snap"), tools.select.snaps);
      tooltip(tr("Joins the pieces of a kit, and turns by 15°. Ctrl does the opposite during a drag."));
      return;
    case Tool::Path:
      return note(
          ui.session.selected() == nullptr
              ? tr("Click the object that is to travel.")
              : tr("Click or drag on the ground to add points. Drag a point to move it, click the line to put one "
                   "in, and Shift+click a point to delete it."));
    case Tool::Water: return drawWaterSettings(ui);
    case Tool::Pour: return drawPourSettings(ui);
    case Tool::Spring: return drawSpringSettings(ui);
    case Tool::Scatter: return drawScatterSettings(ui.session);
    default:
      sliderRow(trLabel("Radius"), tools.brush().radius, {0.03F, 3, "m"});
      if (tools.tool != Tool::Ball && tools.tool != Tool::Shovel)
        sliderRow(trLabel("Strength"), tools.brush().strength, {0.05F, 1});
      if (tools.tool == Tool::Stamp) drawStampBrush(ui);
  }
}

void drawToolbar(PanelState& ui, std::span<const Tool> tools, int perLine) {
  const float width = shareOfLine(perLine);
  for (int i = 0; i < std::ssize(tools); ++i) {
    const ToolInfo& info = kTools[static_cast<std::size_t>(tools[i])];
    if (i % perLine != 0) ImGui::SameLine();
    if (choiceButton(trLabel(info.name), tools[i] == ui.session.tools.tool, width)) chooseTool(ui, tools[i]);
    tooltip(fmt::format("{} ({})", tr(info.hint), info.key));
  }
  ImGui::PushID("tool");
  if (std::ranges::count(tools, ui.session.tools.tool) > 0) drawToolSettings(ui);
  ImGui::PopID();
}

}  // namespace

void chooseTool(PanelState& ui, Tool tool) {
  Tools& tools = ui.session.tools;
  if (std::exchange(tools.tool, tool) == tool) return;
  if (std::ranges::count(kObjectTools, tool) > 0) ui.session.settings.tab = static_cast<int>(Tab::Objects);
  if (tool == Tool::Water || tool == Tool::Spring) ui.session.settings.tab = static_cast<int>(Tab::Scene);
  const scene::Object* object = ui.session.selected();
  if (tool == Tool::Scatter && object != nullptr && !object->spec.character && !object->spec.ground)
    tools.scatter.shape.clear();
}

void drawSceneTools(PanelState& ui) {
  drawToolbar(ui, kSceneTools, 4);
  if (buttonRow({trLabel("Clear all marks")}) == 0) ui.run([&] { ui.session.document().apply(scene::Clear{}); });
  tooltip(tr("Wipes the prints, and puts the snow and the water back as the scene opened."));
  ImGui::Spacing();
}

void drawObjectTools(PanelState& ui) { drawToolbar(ui, kObjectTools, 3); }

}  // namespace thaw::editor
