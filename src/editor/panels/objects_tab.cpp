#include <algorithm>

#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"

namespace thaw::editor {
namespace {

void drawAdding(PanelState& ui) {
  Session& session = ui.session;
  const int pressed = buttonRow({trLabel("Add a shape"), trLabel("Add a model…")});
  if (pressed == 0) ImGui::OpenPopup("shapes");
  if (pressed == 1) {
    ui.chooser.ask(
        {tr("Add a model"), io::isModelFile, [&](const io::Path& file) { session.take(file, session.viewRay()); }});
  }
  if (!ImGui::BeginPopup("shapes")) return;
  for (const scene::Shape& shape : scene::shapes()) {
    if (!ImGui::MenuItem(inWords(tr(shape.name)).c_str())) continue;
    const vec3 place = session.landingAlong(session.viewRay()).point;
    ui.run([&] { session.select(session.document().put(shifted({.shape = std::string(shape.name)}, place))); });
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
  ImGui::InputTextWithHint("##filter", tr("Filter by name"), &ui.objectQuery);
  std::vector<const scene::Object*> listed;
  for (const scene::Object& object : session.document().scene().objects()) {
    if (ui.objectQuery.empty() ||
        matches(titleOf(object.spec) + " " + inEveryLanguage(object.spec.shape), ui.objectQuery))
      listed.push_back(&object);
  }
  // With nothing selected, the list has the room of the object's fields.
  const float spare = session.selected() != nullptr ? 0 : ImGui::GetContentRegionAvail().y - scaled(160);
  if (ImGui::BeginChild("list", {0, std::max(scaled(105), spare)})) {
    if (std::exchange(ui.revealSelection, false))
      reveal(std::ranges::find(listed, session.selected()) - listed.begin());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const scene::Object& object = *listed[i];
        if (!listItem(i, titleOf(object.spec), session.tools.selection == object.id)) continue;
        session.select(object.id);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) session.frameSelection();
      }
    }
  }
  ImGui::EndChild();
}

void drawCover(PanelState& ui) {
  Session& session = ui.session;
  const scene::Object* object = session.selected();
  heading(object != nullptr ? tr("Snow on this object") : tr("Snow on every object"));
  const int pressed = buttonRow({trLabel("Grow"), trLabel("Melt"), trLabel("Set"), trLabel("Reset")});
  sliderRow(trLabel("Amount to set"), ui.coverAmount, {0, 1});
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
  if (!foldingGroup(ui, trLater("Its own toon values"), false, std::ssize(own))) return;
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
  drawObjectTools(ui);
  ImGui::Separator();
  drawAdding(ui);
  drawList(ui);
  if (const scene::Object* object = ui.session.selected()) {
    ImGui::PushID(static_cast<int>(object->id));
    drawObjectFields(ui, *object);
    ImGui::PopID();
  } else {
    note(tr("Choose one here, or click it with Select. Drop glTF, VRM, FBX, OBJ or PLY files to add more."));
  }
  drawCover(ui);
  if (const scene::Object* object = ui.session.selected()) {
    drawOwnValues(ui, object->id, params::Overrides(object->spec.params));
  }
}

}  // namespace thaw::editor
