#include <fmt/format.h>

#include <algorithm>

#include "editor/document/objects.hpp"
#include "editor/panels/commands.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"
#include "world/motion/animator.hpp"

namespace thaw::editor {
namespace {

constexpr params::Range kAnywhere{-1000, 1000, "m"};

void drawAdding(PanelState& ui) {
  Session& session = ui.session;
  const int pressed = buttonRow({"Add a shape", "Add a model…"});
  if (pressed == 0) ImGui::OpenPopup("shapes");
  if (pressed == 1) {
    ui.chooser.ask(
        {"Add a model", io::isModelFile, [&](const io::Path& file) { session.take(file, session.viewRay()); }});
  }
  if (!ImGui::BeginPopup("shapes")) return;
  for (const scene::Shape& shape : scene::shapes()) {
    if (!ImGui::MenuItem(inWords(shape.name).c_str())) continue;
    const scene::ObjectSpec spec{.shape = std::string(shape.name), .at = session.groundAlong(session.viewRay())};
    ui.run([&] { session.tools.selection = session.document().put(spec); });
  }
  ImGui::EndPopup();
}

/// Scrolls the list, if need be, to show a line.
void reveal(std::ptrdiff_t line) {
  const float top = static_cast<float>(line) * ImGui::GetTextLineHeightWithSpacing();
  const float room = ImGui::GetWindowHeight() - ImGui::GetTextLineHeightWithSpacing();
  ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top - std::max(room, 0.0F), top));
}

void drawList(PanelState& ui) {
  Session& session = ui.session;
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##filter", "Filter by name", &ui.objectQuery);
  std::vector<const scene::Object*> listed;
  for (const scene::Object& object : session.document().scene().objects()) {
    if (ui.objectQuery.empty() || matches(titleOf(object.spec), ui.objectQuery)) listed.push_back(&object);
  }
  // With nothing selected, the list has the room of the object's fields.
  const float spare = session.selected() != nullptr ? 0 : ImGui::GetContentRegionAvail().y - scaled(140);
  if (ImGui::BeginChild("list", {0, std::max(scaled(130), spare)})) {
    if (std::exchange(ui.revealSelection, false))
      reveal(std::ranges::find(listed, session.selected()) - listed.begin());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const scene::Object& object = *listed[i];
        if (!listItem(i, titleOf(object.spec), session.tools.selection == object.id)) continue;
        session.tools.selection = object.id;
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) session.frameSelection();
      }
    }
  }
  ImGui::EndChild();
}

/// The spec as the rows leave it.
scene::ObjectSpec drawPlacing(const scene::Object& object, scene::ObjectSpec spec) {
  if (spec.position) {
    numbersRow("Position", {&spec.position->x, 3}, kAnywhere);
  } else if (vec2 place = placeOf(spec); numbersRow("Place (X, Z)", {&place.x, 2}, kAnywhere)) {
    spec = movedTo(spec, place);
  }
  if (float turn = std::remainder(spec.rotation.y, 360.0F); sliderRow("Turn", turn, {-180, 180, "°"}, true)) {
    spec.rotation.y = turn;
  }
  if (vec2 tilt = xz(spec.rotation); numbersRow("Tilt (X, Z)", {&tilt.x, 2}, {-180, 180, "°"})) {
    spec.rotation = atHeight(tilt, spec.rotation.y);
  }
  if (float size = longestSide(object); sliderRow("Size", size, {0.05F, 50, "m"}))
    spec.scale *= size / longestSide(object);
  if (!spec.path.empty()) sliderRow("Speed", spec.speed, {0.05F, 10, "m/s"});

  rowLabel("Colour");
  if (vec3 color = spec.color.value_or(vec3(1)); colorField(color)) spec.color = color;
  std::vector<std::string_view> clips = scene::clipNames(*object.model);
  if (!clips.empty()) {
    constexpr std::string_view kAutomatic = "Walks when it moves";
    clips.insert(clips.begin(), kAutomatic);
    std::string clip = spec.animation.empty() ? std::string(kAutomatic) : spec.animation;
    if (comboRow("Clip", clips, clip)) spec.animation = clip == kAutomatic ? "" : clip;
  }
  return spec;
}

void drawSelected(PanelState& ui, const scene::Object& object) {
  Session& session = ui.session;
  Document& document = session.document();
  const std::uint32_t id = object.id;
  heading(titleOf(object.spec));
  for (const std::string& warning : object.model->warnings) note(warning, kFault);
  const bool drives = document.scene().character() == &object;
  const scene::ObjectSpec spec = drawPlacing(object, document.specOf(object));
  const bool edited = spec != document.specOf(object);
  const int pressed = buttonRow({"Frame", "Duplicate", "Delete", "Drive"}, drives ? 3 : -1);
  tooltip("Makes it the character that W, A, S and D move.");
  ui.run([&] {
    if (edited) document.put(spec, id);
    if (pressed == 0) session.frameSelection();
    if (pressed == 1) duplicateSelection(ui);
    if (pressed == 2) deleteSelection(ui);
    if (pressed == 3) makeCharacter(document, id);
  });
}

void drawCover(PanelState& ui) {
  Session& session = ui.session;
  const scene::Object* object = session.selected();
  heading(object != nullptr ? "Snow on this object" : "Snow on every object");
  const int pressed = buttonRow({"Grow", "Melt", "Set", "Reset"});
  sliderRow("Amount to set", ui.coverAmount, {0, 1});
  if (pressed < 0) return;
  scene::Cover cover{static_cast<scene::Cover::Command>(pressed), ui.coverAmount};
  if (object != nullptr) cover.object = object->id;
  ui.run([&] { session.document().apply(cover); });
}

void setOwnValue(Document& document, std::uint32_t id, const params::Spec& spec, const params::Value& value) {
  const scene::Object* object = document.scene().find(id);
  if (object == nullptr) return;
  scene::ObjectSpec edited = document.specOf(*object);
  edited.params[std::string(spec.key)] = value;
  if (value == document.values().get(spec.key)) edited.params.erase(std::string(spec.key));
  document.put(edited, id);
}

void drawOwnValues(PanelState& ui, std::uint32_t id, const params::Overrides& own) {
  ImGui::Spacing();
  if (!foldingGroup(ui, "Its own toon values", false, std::ssize(own))) return;
  const params::Values& shared = ui.session.document().values();
  params::Values values = shared;
  values.apply(own);
  const params::Idle idle = engine::idleParameters(values);
  const auto drawRow = [&](const params::Spec& spec) {
    paramRow(ui, spec, values.get(spec.key), shared.get(spec.key), idle.reasonFor(spec.key),
             [&ui, &spec, id](const params::Value& value) { setOwnValue(ui.session.document(), id, spec, value); });
  };
  drawSections(
      ui, "toon", [&](const params::Spec& spec) { return own.contains(spec.key); }, drawRow);
}

}  // namespace

void drawObjectsTab(PanelState& ui) {
  drawAdding(ui);
  drawList(ui);
  if (const scene::Object* object = ui.session.selected()) {
    ImGui::PushID(static_cast<int>(object->id));
    drawSelected(ui, *object);
    ImGui::PopID();
  } else {
    note(
        "Choose one here, or click it with the Select tool (8). Drop a glTF, VRM, FBX, OBJ or PLY file to add your "
        "own.");
  }
  drawCover(ui);
  if (const scene::Object* object = ui.session.selected()) {
    drawOwnValues(ui, object->id, params::Overrides(object->spec.params));
  }
}

}  // namespace thaw::editor
