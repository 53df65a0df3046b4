// The rows of the Objects tab that edit the selected object.
#include <algorithm>

#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"
#include "editor/panels/commands.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"
#include "world/files/file_fields.hpp"
#include "world/motion/animator.hpp"
#include "world/motion/stance.hpp"

namespace thaw::editor {
namespace {

constexpr params::Range kAnywhere{scene::file::kPlace.min, scene::file::kPlace.max, "m"};

// Each of these draws some rows, and leaves what the user changed in `spec`.

void drawRole(const scene::Object& object, scene::ObjectSpec& spec) {
  /// In the order of Role.
  constexpr auto kRoles = std::to_array<std::pair<const char*, const char*>>(
      {{trLater("Loose"), trLater("It rests on what is under it, presses the snow, floats, and can be pushed.")},
       {trLater("Fixed"), trLater("It stays where it is put, stops characters and leaves no track.")},
       {trLater("Ground"), trLater("It is fixed, and its upward faces carry snow that takes prints.")}});
  const int first = scene::isRooted(object) ? 1 : 0;
  const float width = shareOfLine(static_cast<int>(kRoles.size()) - first);
  for (int i = first; i < std::ssize(kRoles); ++i) {
    if (i > first) ImGui::SameLine();
    const auto role = static_cast<Role>(i);
    if (choiceButton(trLabel(kRoles[i].first), role == roleOf(object), width)) spec = withRole(object, spec, role);
    tooltip(tr(kRoles[i].second));
  }
}

void drawPlace(const scene::Scene& scene, const scene::Object& object, scene::ObjectSpec& spec) {
  if (std::optional<vec3>& point = spec.origin ? spec.origin : spec.position; heldPoint(spec)) {
    numbersRow(spec.origin ? trLabel("Origin") : trLabel("Centre"), {&point->x, 3}, kAnywhere);
  } else if (vec2 place = placeOf(spec); numbersRow(trLabel("Place (X, Z)"), {&place.x, 2}, kAnywhere)) {
    spec = movedTo(spec, place);
  }
  const vec3 pivot = pivotOf(scene, object, spec);
  if (float turn = std::remainder(spec.rotation.y, 360.0F); sliderRow(trLabel("Turn"), turn, {-180, 180, "°"}, true)) {
    if (spec.origin) spec = turnedAbout(spec, pivot, 1, turn - spec.rotation.y);
    spec.rotation.y = turn;
  }
  if (vec2 tilt = xz(spec.rotation); numbersRow(trLabel("Tilt (X, Z)"), {&tilt.x, 2}, {-180, 180, "°"})) {
    spec.rotation = atHeight(tilt, spec.rotation.y);
  }
  if (float size = longestSide(object); sliderRow(trLabel("Size"), size, {0.01F, 1000, "m"}))
    spec = scaledAbout(spec, pivot, size / longestSide(object));
  if (vec3 sides = object.sides(); numbersRow(trLabel("Sides"), {&sides.x, 3}, {0.001F, 1000, "m"})) {
    const auto* given = std::get_if<vec3>(&spec.size);
    spec.size =
        given == nullptr ? sides : glm::mix(sides, -sides, glm::lessThan(*given, vec3(0)));  // Mirrored stays so.
    spec.scale = 1;
  }
  const bool hasFileSize = std::holds_alternative<scene::FileSize>(spec.size) && spec.scale == 1;
  if (!spec.model.empty() && !hasFileSize && buttonRow({trLabel("Use the size in its file")}) == 0) {
    spec.size = scene::FileSize{};
    spec.scale = 1;
  }
}

void drawMass(scene::ObjectSpec& spec) {
  std::string typed = spec.mass ? numberText(*spec.mass, "kg") : "";
  if (!textRow(trLabel("Mass"), typed, tr("From its size"))) return;
  spec.mass = readNumber(typed);
  if (spec.mass) spec.mass = std::clamp(*spec.mass, scene::file::kMass.min, scene::file::kMass.max);
}

void drawPath(scene::ObjectSpec& spec) {
  sliderRow(trLabel("Speed"), spec.speed, {0.05F, 10, "m/s"});
  checkRow(trLabel("Loop"), spec.loop);
  checkRow(trLabel("Round corners"), spec.smooth);
  if (buttonRow({trLabel("Delete the path")}) == 0) spec = withPath(spec, {});
}

void drawClips(PanelState& ui, const scene::Object& object, scene::ObjectSpec& spec) {
  std::vector<std::string_view> clips = scene::clipNames(*object.model);
  if (!clips.empty()) {
    const std::string_view automatic = tr("Walks when it moves");
    clips.insert(clips.begin(), automatic);
    std::string clip = spec.animation.empty() ? std::string(automatic) : spec.animation;
    if (comboRow(trLabel("Clip"), clips, clip, Choices::AsTheyAre)) spec.animation = clip == automatic ? "" : clip;
  }
  for (std::size_t i = 0; i < spec.clips.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const bool removed = choiceButton(trLabel("Remove"), false, scaled(70));
    ImGui::PopID();
    ImGui::SameLine();
    note(io::textFromPath(io::pathFromText(spec.clips[i]).filename()), kInk);
    if (!removed) continue;
    spec.clips.erase(spec.clips.begin() + static_cast<std::ptrdiff_t>(i));
    spec.animation.clear();  // It may have been one of that file's.
  }
  if (buttonRow({trLabel("Add clips from a file…")}) != 0) return;
  ui.chooser.ask({tr("A file with clips for this skeleton"), io::isModelFile,
                  [&ui, id = object.id](const io::Path& file) { ui.session.addClips(file, id); }},
                 io::pathFromText(spec.model).parent_path());
}

void drawParts(const std::vector<std::string>& names, scene::ObjectSpec& spec) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(names.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      bool shown = std::ranges::count(spec.hide, names[i]) == 0;
      ImGui::PushID(i);
      if (ImGui::Checkbox("##shown", &shown)) {
        std::erase(spec.hide, names[i]);
        if (!shown) spec.hide.push_back(names[i]);
      }
      ImGui::PopID();
      ImGui::SameLine();
      text(names[i], shown ? kInk : kFaintInk);
    }
  }
}

void drawRows(PanelState& ui, const scene::Object& object, scene::ObjectSpec& spec) {
  if (!object.isTied()) {
    drawRole(object, spec);
    drawPlace(ui.session.document().scene(), object, spec);
    if (roleOf(object) == Role::Loose) drawMass(spec);
  }
  rowLabel(tr("Colour"));
  if (vec3 color = spec.color.value_or(vec3(1)); colorField(color)) spec.color = color;
  if (!spec.path.empty() && foldingGroup(ui, trLater("Its path"), true)) drawPath(spec);
  if ((hasSkeleton(object) || !spec.clips.empty()) && foldingGroup(ui, trLater("Its clips"), true))
    drawClips(ui, object, spec);
  const std::vector<std::string>& parts = object.model->partNames;
  if (parts.size() > 1 && foldingGroup(ui, trLater("Its parts"), false, std::ssize(spec.hide))) drawParts(parts, spec);
}

}  // namespace

void drawObjectFields(PanelState& ui, const scene::Object& object) {
  Session& session = ui.session;
  Document& document = session.document();
  const std::uint32_t id = object.id;
  const scene::ObjectSpec was = document.specOf(object);
  scene::ObjectSpec spec = was;
  ImGui::Separator();
  std::string name = was.name;
  const bool renamed = textRow(trLabel("Name"), name, titleOf({.shape = was.shape, .model = was.model}));
  for (const std::string& warning : object.model->warnings) note(warning, kFault);
  const int pressed = buttonRow({trLabel("Frame", "camera"), trLabel("Duplicate"), trLabel("Delete"), trLabel("Drive")},
                                document.scene().character() == &object ? 3 : -1);
  tooltip(tr("Makes it the character that W, A, S and D move."));
  drawRows(ui, object, spec);
  ui.run([&] {
    if (spec != was) document.put(spec, id);
    if (renamed && name != was.name) renameObject(document, id, name);
    if (pressed == 0) session.frameSelection();
    if (pressed == 1) duplicateSelection(ui);
    if (pressed == 2) deleteSelection(ui);
    if (pressed == 3) makeCharacter(document, id);
  });
}

}  // namespace thaw::editor
