#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

/// More than these would push the tabs out of the panel. Finding one finds the others in its folder too.
constexpr int kMostMissingShown = 3;

void askWhereItIs(PanelState& ui, const scene::Asset& asset) {
  const auto use = [&ui, asset](const io::Path& file) {
    ui.session.files.relink(asset, file, [&ui] { ui.session.forgetObjects(); });
  };
  const bool isHeightmap = asset.kind == scene::Asset::Kind::Heightmap;
  ui.chooser.ask({trFormat("Find {}", io::textFromPath(io::pathFromText(asset.path).filename())),
                  asset.isModelFile() ? io::isModelFile
                  : isHeightmap       ? mayBeHeightmap
                                      : io::isImageFile,
                  use},
                 ui.session.scene().file.parent_path());
}

void drawMissingAssets(PanelState& ui) {
  constexpr std::array kKinds{trLater("model"), trLater("brush"), trLater("image"), trLater("clip"),
                              trLater("heightmap")};
  const std::set<scene::Asset>& missing = ui.session.document().missing();
  int shown = 0;
  for (const scene::Asset& asset : missing) {
    if (shown == kMostMissingShown)
      return note(trFormat("{} more are missing.", std::ssize(missing) - shown), kChanged);
    ImGui::PushID(shown++);
    if (choiceButton(trLabel("Find…"), false, scaled(58))) askWhereItIs(ui, asset);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    note(trFormat("The {} {} is missing.", tr(kKinds[static_cast<std::size_t>(asset.kind)]),
                  io::textFromPath(io::pathFromText(asset.path).filename())),
         kChanged);
    tooltip(asset.path);
    ImGui::PopID();
  }
}

void drawOfferOfUnsavedWork(Files& files) {
  const std::optional<io::Path> unsaved = files.offered;
  if (!unsaved) return;
  note(trFormat("There is unsaved work from last time: {}.", io::textFromPath(unsaved->stem())), kChanged);
  const int answer = buttonRow({trLabel("Restore"), trLabel("Discard"), trLabel("Later")});
  if (answer == 0) files.restore(*unsaved);
  if (answer == 1) files.discard(*unsaved);
  if (answer == 2) files.offered.reset();
}

}  // namespace

void drawFileAlerts(PanelState& ui) {
  drawOfferOfUnsavedWork(ui.session.files);
  drawMissingAssets(ui);
}

}  // namespace thaw::editor
