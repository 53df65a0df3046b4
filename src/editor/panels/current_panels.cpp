#include "editor/panels/current_panels.hpp"

#include <fmt/format.h>

#include "editor/document/placing.hpp"
#include "editor/panels/widgets.hpp"
#include "world/files/file_fields.hpp"

namespace thaw::editor {
namespace {

std::string springTitle(const scene::Spring& spring) {
  const ivec2 at = glm::round(spring.at);
  return spring.flow < 0 ? trFormat("Drain at {}, {}", at.x, at.y) : trFormat("Spring at {}, {}", at.x, at.y);
}

/// The spring as the rows leave it.
scene::Spring drawSpringRows(scene::Spring spring) {
  namespace file = scene::file;
  numbersRow(trLabel("Flow"), {&spring.flow, 1}, {file::kSpringFlow.min, file::kSpringFlow.max, "m³/s"});
  tooltip(tr("Cubic metres a second. With a negative flow, it is a drain."));
  numbersRow(trLabel("Radius"), {&spring.radius, 1}, {file::kRadius.min, file::kRadius.max, "m"});
  numbersRow(trLabel("Centre (X, Z)"), {&spring.at.x, 2}, {file::kPlace.min, file::kPlace.max, "m"});
  return spring;
}

void plateByPointer(PanelState& ui, std::string_view words) {
  plate(words, ui.session.controls.pointer() + vec2(scaled(16), 0), {0, 0.5F}, ui.area.size.x);
}

}  // namespace

void drawPourSettings(PanelState& ui) {
  PourTool& tool = ui.session.tools.pour;
  sliderRow(trLabel("Radius"), tool.radius, {0.1F, 3, "m"});
  sliderRow(trLabel("Flow"), tool.flow, {0.01F, 10, "m³/s"});
  sliderRow(trLabel("Depth on a rectangle"), tool.depth, {0.01F, scene::file::kPourDepth.max, "m"});
}

void drawPourRectangle(PanelState& ui, const Pen& pen) {
  constexpr int kSegments = 16;
  const PourTool& tool = ui.session.tools.pour;
  const auto corners = tool.rectangle();
  if (!corners) return;
  const vec3 first = corners->first;
  const vec3 last = corners->second;
  const std::array<vec3, 5> round{first, {last.x, first.y, first.z}, last, {first.x, last.y, last.z}, first};
  for (std::size_t side = 1; side < round.size(); ++side) {
    pen.curve(kSegments, kChanged, [&](float i) {
      return surfaceNear(ui.session.document().scene(), glm::mix(round[side - 1], round[side], i / kSegments)).point;
    });
  }
  const vec2 size = glm::abs(xz(last - first));
  plateByPointer(ui, fmt::format("{:.1f} × {:.1f} m, {:.2f} m³", size.x, size.y, size.x * size.y * tool.depth));
}

void drawSpringSettings(PanelState& ui) {
  SpringTool& tool = ui.session.tools.spring;
  Document& document = ui.session.document();
  ImGui::PushID("springs");
  const std::vector<scene::Spring> springs = document.springs();
  if (springs.empty()) note(tr("Click on the ground to place a spring."));
  for (std::size_t i = 0; i < springs.size(); ++i) {
    if (listItem(static_cast<int>(i), springTitle(springs[i]), tool.selection == i)) tool.selection = i;
  }
  if (const std::optional<scene::Spring> spring = tool.selected(document)) {
    ImGui::PushID(static_cast<int>(tool.selection.value_or(0)));
    const scene::Spring edited = drawSpringRows(*spring);
    ImGui::PopID();
    const bool deletes = buttonRow({trLabel("Delete this spring")}) == 0;
    if (deletes || edited != *spring)
      ui.run([&] { deletes ? tool.removeSelected(document) : tool.edit(document, edited); });
  }
  ImGui::PopID();
}

void drawSpringHandles(PanelState& ui, const Pen& pen) {
  constexpr float kDotRadius = 5;
  constexpr int kSegments = 24;
  const SpringTool& tool = ui.session.tools.spring;
  const std::vector<scene::Spring> springs = ui.session.document().springs();
  for (std::size_t index = 0; index < springs.size(); ++index) {
    const scene::Spring& spring = springs[index];
    const SpringHandles handles = handlesOf(ui.session.document(), spring);
    const bool isSelected = tool.selection == index;
    const ImU32 color = isSelected ? kChanged : kLight;
    pen.curve(kSegments, color, [&](float i) {
      return handles.middle + atHeight(headingVector(2 * kPi * i / kSegments) * spring.radius, 0);
    });
    pen.dot(handles.middle, color, kDotRadius);
    if (!isSelected) continue;
    pen.dot(handles.rim, color, kDotRadius - 1);
    pen.line(handles.middle, handles.top, color);
    // A drain's arrow points down.
    pen.cap(spring.flow < 0 ? 2.0F * handles.top - handles.middle : handles.middle, handles.top, 3, color,
            1.6F * kDotRadius);
    if (tool.draggingFlow()) plateByPointer(ui, fmt::format("{} m³/s", spring.flow));
  }
}

}  // namespace thaw::editor
