#include <fmt/format.h>

#include "editor/panels/commands.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "render/params.hpp"

namespace thaw::editor {
namespace {

/// As many hints as fit on one line.
std::string hintLine(Session& session, float widest) {
  if (session.controls.flying()) return tr("WASD flies  ·  Q and E go down and up  ·  Shift is faster");
  if (session.document().engine().touring()) return tr("Any key or click ends the tour");
  std::string line = tr(kTools[static_cast<std::size_t>(session.tools.tool)].hint);
  const std::string last = fmt::format("  ·  {}", tr("F1 help"));
  for (const char* hint :
       {tr("WASD walks"), tr("Alt+drag orbits"), tr("Wheel zooms"), tr("Right drag flies"), tr("T tours")}) {
    const std::string longer = fmt::format("{}  ·  {}", line, hint);
    if (ImGui::CalcTextSize((longer + last).c_str()).x + scaled(20) < widest) line = longer;
  }
  return line + last;
}

void drawHelp(PanelState& ui) {
  if (!beginDialog("help", ui.showsHelp, 760)) return;
  const auto line = [](std::string_view keys, std::string_view does, float keyWidth) {
    const float start = ImGui::GetCursorPosX();
    text(keys, kAccent);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + scaled(keyWidth));
    text(does);
  };
  constexpr auto kControls = std::to_array<std::pair<const char*, const char*>>({
      {trLater("Left drag"), trLater("Paint snow or stir water with the tool")},
      {trLater("0 to 9, H, G, O, N, P, B"), trLater("Choose a tool")},
      {trLater("Ctrl + drag"), trLater("Move or turn without snapping")},
      {"W A S D", trLater("Walk the character; Shift runs")},
      {trLater("Alt + left drag"), trLater("Orbit")},
      {trLater("Middle drag"), trLater("Pan (or Ctrl + Alt + left drag)")},
      {trLater("Wheel"), trLater("Zoom")},
      {trLater("Right drag"), trLater("Look around")},
      {trLater("Right + W A S D"), trLater("Fly; Q goes down and E up")},
      {trLater("Ctrl+1 to 9"), trLater("Go to a bookmarked view")},
      {trLater("Drop a scene"), trLater("Open it")},
      {trLater("Drop models"), trLater("Place them under the pointer")},
      {trLater("Drop an image"), trLater("Use it as terrain, reference, brush or texture")},
  });
  ImGui::BeginGroup();
  for (const auto& [keys, does] : kControls) line(tr(keys), tr(does), 125);
  ImGui::EndGroup();
  ImGui::SameLine(0, scaled(36));
  ImGui::BeginGroup();
  for (const Command& command : commands()) {
    if (command.shortcut.key != Key::None) line(shortcutText(command.shortcut), tr(command.name), 105);
  }
  ImGui::EndGroup();
  note(tr("Point at a parameter's name to read what it does. Click its number to type one."));
  ui.showsHelp = !choiceButton(trLabel("Close"), true, scaled(90)) && !ui.escaped;
  endDialog(ui.showsHelp);
}

void drawImageOffer(PanelState& ui) {
  Session& session = ui.session;
  const io::Path file = session.droppedImage.value_or(io::Path());
  if (!beginDialog("image", !file.empty(), 440)) return;
  note(trFormat("Use {} as", io::textFromPath(file.filename())), kInk);
  bool answered = ui.escaped;
  const auto offer = [&](const char* use, bool usual = false) {
    const bool chosen = buttonRow({trLabel(use)}, usual ? 0 : -1) == 0 || (usual && ui.entered);
    answered |= chosen;
    return chosen;
  };
  const bool likelyTerrain = session.droppedKind == ImageKind::LikelyHeightmap;
  if (likelyTerrain && offer(trLater("the terrain's heightmap"), true)) session.useAsTerrain(file);
  const bool likelySky = session.droppedKind == ImageKind::LikelyPanorama;
  if (offer(trLater("a reference to compare with"), !likelyTerrain && !likelySky)) {
    session.useAsReference(file);
    ui.show(Tab::Compare);
  }
  if (!likelyTerrain && offer(trLater("the terrain's heightmap"))) session.useAsTerrain(file);
  if (offer(trLater("the sky and its light"), likelySky)) session.useAsPanorama(file);
  if (offer(trLater("a brush"))) session.useAsBrush(file);
  const float columnWidth = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  int column = 0;
  for (const params::Spec& spec : engine::parameters().specs()) {
    if (spec.type != params::Type::Image || spec.key == render::SkyParams::kPanoramaKey) continue;
    if (column++ % 2 == 1) ImGui::SameLine();
    if (choiceButton(std::string(spec.key).c_str(), false, columnWidth)) {
      answered = true;
      session.useAsValue(file, [&](const params::Value& path) {
        session.document().setParams({{std::string(spec.key), path}});
      });
    }
    tooltip(tr(spec.help));
  }
  ImGui::Separator();
  offer(trLater("Cancel"));
  if (answered) session.droppedImage.reset();
  endDialog(!answered);
}

}  // namespace

void drawMessages(PanelState& ui) {
  Session& session = ui.session;
  const float widest = ui.area.size.x - scaled(24);
  vec2 at{ui.area.centre().x, session.ready() ? ui.area.end().y - scaled(12) : ui.area.centre().y};
  const auto stack = [&](std::string_view words, ImU32 color, float progress = 0) {
    at.y -= plate(words, at, {0.5F, 1}, widest, color, progress) + scaled(6);
  };
  // The hints would cover much of the small view of a walk-through.
  if (session.ready() && !ui.panelsHidden && !session.scene().step) stack(hintLine(session, widest), kInk);
  if (session.ready()) {
    if (const std::optional<Recording>& recording = session.document().recording())
      stack(recording->full() ? tr("The recording is full: Ctrl+R saves it") : tr("Recording: Ctrl+R stops"), kFault);
  }
  if (session.exports.filming()) stack(tr("Filming: stop it in the Export tab"), kInk, session.exports.filmProgress());
  if (session.shaderProgress) stack(tr("Compiling the shaders of other settings…"), kInk, *session.shaderProgress);
  for (const Jobs* jobs : {&session.files.reading(), &session.files.writing()}) {
    if (jobs->busy() && !jobs->label().empty()) stack(jobs->label() + "…", kInk, jobs->progress());
  }
  const std::vector<Notices::Notice>& notices = session.notices.shown();
  for (std::size_t i = notices.size(); i-- > 0;) stack(notices[i].text, notices[i].isFault ? kFault : kAccent);
  if (ui.escaped) session.notices.clear();
}

void drawDialogs(PanelState& ui) {
  // One at a time: ImGui keeps only one dialog of a level open.
  if (ui.chooser.isOpen()) {
    if (const std::function<void()> work = ui.chooser.draw(ui.escaped)) ui.run(work);
  } else if (ui.gallery.isOpen()) {
    if (const std::optional<std::string> name = ui.gallery.draw(ui.escaped)) ui.session.files.open(*name);
  } else if (ui.showsHelp) {
    drawHelp(ui);
  } else {
    drawImageOffer(ui);
  }
}

}  // namespace thaw::editor
