#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

void askToWrite(PanelState& ui, const std::string& title, const std::string& ending,
                std::function<void(const io::Path&)> use) {
  const std::string name = ui.session.scene().name + ending;
  ui.chooser.ask({title, withExtension({io::extensionOf(io::pathFromText(name))}), std::move(use), name});
}

void drawReport(const exporting::Report& report) {
  note(report.summary(), kInk);
  for (const std::string& line : report.keptLines()) note(line, kChanged);
  if (report.leftOut.empty() || !ImGui::CollapsingHeader(trLabel("What it could not carry"))) return;
  for (const std::string& line : report.leftOut) note(line);
}

void drawEngines(PanelState& ui) {
  heading(tr("To your engine"));
  const std::span<const exporting::Target> targets = exporting::targets();
  const float width = shareOfLine(static_cast<int>(targets.size()));
  for (const exporting::Target& target : targets) {
    if (&target != targets.data()) ImGui::SameLine();
    const std::string title(target.title);
    if (!choiceButton((title + "…").c_str(), false, width)) continue;
    ui.chooser.ask({.title = trFormat("Choose a folder for the {} export", title),
                    .lists = [](const io::Path&) { return false; },
                    .use = [&ui, target](const io::Path& folder) { ui.session.exports.toEngine(target, folder); },
                    .suggestion = ui.session.scene().name + " " + title,
                    .wantsFolder = true});
  }
  note(tr("The effects, with your values and images. Files that you have changed in the folder are kept."));
  if (const auto& report = ui.session.exports.report()) drawReport(*report);
}

void drawPicture(PanelState& ui) {
  heading(tr("Picture"));
  if (vec2 size = ui.exportSize; numbersRow(trLabel("Pixels"), {&size.x, 2}, {1, kMaxImageSide})) ui.exportSize = size;
  const int pressed = buttonRow({"PNG…", "EXR…", trLabel("Size of view")});
  if (pressed == 2) ui.exportSize = ui.layout.unframed.size;
  if (pressed != 0 && pressed != 1) return;
  askToWrite(ui, tr("Save a picture"), pressed == 0 ? ".png" : ".exr",
             [&ui](const io::Path& file) { ui.session.exports.screenshot(file, ui.exportSize); });
}

void drawFilm(PanelState& ui) {
  Exports& exports = ui.session.exports;
  heading(tr("Film"));
  if (exports.filming()) {
    if (buttonRow({trLabel("Stop filming")}, 0) == 0) exports.stopFilm();
    return;
  }
  sliderRow(trLabel("Length"), ui.filmSeconds, {0.5F, 120, "s"});
  sliderRow(trLabel("Frames a second"), ui.filmFps, {10, 60}, true);
  constexpr std::array kEndings{".mp4", ".gif", "/%04d.png"};
  if (const int pressed = buttonRow({"MP4…", "GIF…", trLabel("PNG frames…")}); pressed >= 0) {
    askToWrite(ui, tr("Film the view from now on"), kEndings[pressed], [&ui](const io::Path& file) {
      ui.session.exports.startFilm(file, ui.exportSize, static_cast<int>(ui.filmFps), ui.filmSeconds);
    });
  }
  note(tr("Films the view, which has the picture's shape while this tab is open. You can paint and move meanwhile."));
}

void saveRecording(PanelState& ui) {
  askToWrite(ui, tr("Save the recording"), " recording.json", [&ui](const io::Path& file) {
    if (ui.recorded) ui.session.files.saveCopy(*ui.recorded, file);
  });
}

void drawRecording(PanelState& ui) {
  heading(tr("Recording"));
  const bool on = ui.session.document().recording().has_value();
  if (buttonRow({on ? trLabel("Stop and save…") : trLabel("Record what I do")}, on ? 0 : -1) == 0)
    ui.run([&] { toggleRecording(ui); });
  if (ui.recorded && buttonRow({trLabel("Save the last recording…")}) == 0) saveRecording(ui);
  note(tr("Restarts the scene, and keeps what you do as events that thaw render replays."));
}

void drawMaps(PanelState& ui) {
  heading(tr("Maps"));
  mapRow(trLabel("Map"), ui.exportMap);
  sliderRow(trLabel("Ground covered"), ui.exportMetres, {1, 80, "m"});
  const int pressed = buttonRow({trLabel("16-bit PNG…"), trLabel("Float EXR…")});
  note(tr("Maps of the ground are squares round the middle of the view."));
  if (pressed < 0) return;
  askToWrite(ui, tr("Save a map"), " " + ui.exportMap + (pressed == 0 ? ".png" : ".exr"), [&ui](const io::Path& file) {
    const Region region = regionInView(ui.session.document(), ui.exportMetres);
    ui.session.exports.map(file, ui.exportMap, ui.exportSize, region);
  });
}

}  // namespace

void toggleRecording(PanelState& ui) {
  Document& document = ui.session.document();
  if (document.recording()) {
    ui.recorded = document.stopRecording();
    return saveRecording(ui);
  }
  ui.session.forgetObjects();
  document.startRecording();
}

void drawExportTab(PanelState& ui) {
  drawEngines(ui);
  drawPicture(ui);
  drawFilm(ui);
  drawRecording(ui);
  drawMaps(ui);
}

}  // namespace thaw::editor
