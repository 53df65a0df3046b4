#include "ui/panels/panels.hpp"
#include "ui/panels/widgets.hpp"

namespace thaw::ui {
namespace {

void askToWrite(Desk& desk, const std::string& title, const std::string& ending,
                std::function<void(const io::Path&)> use) {
  const std::string name = desk.session.scene().name + ending;
  desk.chooser.ask({title, withExtension({io::extensionOf(io::pathFromText(name))}), std::move(use), name});
}

void drawPicture(Desk& desk) {
  heading("Picture");
  if (vec2 size = desk.exportSize; numbersRow("Pixels", {&size.x, 2}, {1, io::kMaxImageSide})) desk.exportSize = size;
  const int pressed = buttonRow({"PNG…", "EXR…", "Size of view"});
  if (pressed == 2) desk.exportSize = desk.layout.live.size;
  if (pressed != 0 && pressed != 1) return;
  askToWrite(desk, "Save a picture", pressed == 0 ? ".png" : ".exr",
             [&desk](const io::Path& file) { desk.session.exports.screenshot(file, desk.exportSize); });
}

void drawFilm(Desk& desk) {
  Exports& exports = desk.session.exports;
  heading("Film");
  if (exports.filming()) {
    if (buttonRow({"Stop filming"}, 0) == 0) exports.stopFilm();
    return;
  }
  sliderRow("Length", desk.filmSeconds, {0.5F, 120, "s"});
  sliderRow("Frames a second", desk.filmFps, {10, 60}, true);
  constexpr std::array kEndings{".mp4", ".gif", "/%04d.png"};
  if (const int pressed = buttonRow({"MP4…", "GIF…", "PNG frames…"}); pressed >= 0) {
    askToWrite(desk, "Film the view from now on", kEndings[pressed], [&desk](const io::Path& file) {
      desk.session.exports.startFilm(file, desk.exportSize, static_cast<int>(desk.filmFps), desk.filmSeconds);
    });
  }
  note("Films the view at the picture's size. You can paint and move meanwhile.");
}

void saveRecording(Desk& desk) {
  askToWrite(desk, "Save the recording", " recording.json", [&desk](const io::Path& file) {
    if (desk.recorded) desk.session.files.saveCopy(*desk.recorded, file);
  });
}

void drawRecording(Desk& desk) {
  heading("Recording");
  const bool on = desk.session.document().recording().has_value();
  if (buttonRow({on ? "Stop and save…" : "Record what I do"}, on ? 0 : -1) == 0)
    desk.run([&] { toggleRecording(desk); });
  if (desk.recorded && buttonRow({"Save the last recording…"}) == 0) saveRecording(desk);
  note("Restarts the scene, and keeps what you do as events that thaw render replays.");
}

void drawMaps(Desk& desk) {
  heading("Maps");
  mapRow("Map", desk.exportMap);
  sliderRow("Ground covered", desk.exportMetres, {1, 80, "m"});
  const int pressed = buttonRow({"16-bit PNG…", "Float EXR…"});
  note("Maps of the ground are squares round the middle of the view.");
  if (pressed < 0) return;
  askToWrite(desk, "Save a map", " " + desk.exportMap + (pressed == 0 ? ".png" : ".exr"),
             [&desk](const io::Path& file) {
               const stage::Region region = regionInView(desk.session.document(), desk.exportMetres);
               desk.session.exports.map(file, desk.exportMap, desk.exportSize, region);
             });
}

}  // namespace

void toggleRecording(Desk& desk) {
  Document& document = desk.session.document();
  if (document.recording()) {
    desk.recorded = document.stopRecording();
    return saveRecording(desk);
  }
  desk.session.forgetObjects();
  document.startRecording();
}

void drawExportTab(Desk& desk) {
  drawPicture(desk);
  drawFilm(desk);
  drawRecording(desk);
  drawMaps(desk);
  heading("Values");
  const int pressed = buttonRow({"Save for Unity…", "Copy"});
  note("The tuned values under their Unity property names, as JSON.");
  if (pressed == 1) ImGui::SetClipboardText(unityValues(desk.session.document().values()).c_str());
  if (pressed != 0) return;
  askToWrite(desk, "Save the values", " unity.json",
             [&desk](const io::Path& file) { desk.session.exports.values(file); });
}

}  // namespace thaw::ui
