#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"
#include "effects/snow/field.hpp"
#include "engine/textures.hpp"

namespace thaw::editor {
namespace {

void figure(std::string_view label, const std::string& value) {
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  text(label, kFaintInk);
  ImGui::SameLine(end - ImGui::CalcTextSize(value.c_str()).x);
  text(value);
}

void drawViews(PanelState& ui) {
  heading(tr("Debug views"));
  for (const params::Spec& spec : engine::parameters().specs()) {
    if (spec.key.ends_with(".view")) sceneParamRow(ui, spec);
  }
}

void drawMap(PanelState& ui) {
  Inspection& inspection = ui.session.viewer.inspection;
  heading(tr("Textures"));
  const std::string_view none = tr("none");
  if (std::string name = inspection.map.empty() ? std::string(none) : inspection.map;
      mapRow(trLabel("Show"), name, none)) {
    inspection = {.map = name == none ? "" : name, .metres = inspection.metres};
  }
  if (inspection.map.empty()) return;

  const int channels = inspection.image.channels;
  if (channels > 1) {
    const std::array names{trLabel("All"), "R", "G", "B", "A"};
    const int chosen = (inspection.channel + 1) % static_cast<int>(names.size());
    const int pressed = buttonRow(std::span(names).first(channels + 1), chosen);
    if (pressed >= 0) inspection.channel = pressed == 0 ? Inspection::kAllChannels : pressed - 1;
    if (pressed >= 0) inspection.fitRange();
  }
  if (checkRow(trLabel("Fit the range"), inspection.autoRange)) inspection.fitRange();
  if (vec2 range = inspection.range;
      numbersRow(trLabel("Black, white"), {&range.x, 2}, {-1e6F, 1e6F}) && range.x != range.y) {
    inspection.range = range;
    inspection.autoRange = false;
  }
  checkRow(trLabel("NaN in magenta"), inspection.markNan);
  if (inspection.showsSnow()) sliderRow(trLabel("Ground shown"), inspection.metres, {1, 20, "m"});
  if (buttonRow({trLabel("Fit to the pane")}) == 0) inspection.placement.reset();
}

void drawFrame(PanelState& ui) {
  Session& session = ui.session;
  heading(tr("Frame"));
  const std::vector<float>& times = ui.frameMs;
  if (!times.empty()) {
    const float mean = std::accumulate(times.begin(), times.end(), 0.0F) / static_cast<float>(times.size());
    const float worst = std::ranges::max(times);
    ImGui::PlotLines("##frames", times.data(), static_cast<int>(times.size()), 0, nullptr, 0, worst * 1.1F,
                     {ImGui::GetContentRegionAvail().x, scaled(56)});
    figure(tr("Frame time"), trFormat("{:.1f} ms, at worst {:.1f}", mean, worst));
  }
  drawChosenDetail(ui);
  const snow::Field::Usage usage = session.document().engine().snowField().usage();
  figure(tr("Snow pages"), trFormat("{} of {}", usage.pages, usage.capacity));
  figure(tr("GPU memory"), fmt::format("{} MiB", gl::allocatedBytes() >> 20U));
  note(session.device.renderer());

  heading(tr("Passes, in order"));
  ui.wantsPassTimes = true;
  if (ui.passTimes.rows().empty()) session.viewer.invalidate();
  double total = 0;
  for (const PassTable::Row& pass : ui.passTimes.rows()) {
    figure(pass.runs > 1 ? fmt::format("{} ×{}", tr(pass.name), pass.runs) : tr(pass.name),
           fmt::format("{:.2f} ms", pass.milliseconds));
    total += pass.milliseconds;
  }
  figure(tr("All"), fmt::format("{:.2f} ms", total));
}

}  // namespace

void drawChosenDetail(PanelState& ui) {
  const Viewer& viewer = ui.session.viewer;
  if (!viewer.pacer || !viewer.pacer->active()) return;
  const engine::AutoQuality& choice = viewer.pacer->choice();
  const render::Detail detail = viewer.pacer->detail();
  figure(choice.resting() ? tr("Auto, at rest") : trFormat("Auto, for {:.0f} fps", 1 / choice.target()),
         trFormat("{}, {:.0f}% resolution", tr(render::nameOf(detail.quality)), 100 * detail.scale));
}

bool mapRow(const char* label, std::string& name, std::string_view none) {
  std::vector<std::string_view> names = engine::mapNames();
  if (!none.empty()) names.insert(names.begin(), none);
  const std::vector<std::string> textures = engine::textureNames();
  names.insert(names.end(), textures.begin(), textures.end());
  return comboRow(label, names, name, Choices::AsTheyAre);
}

void drawInspectTab(PanelState& ui) {
  drawViews(ui);
  drawMap(ui);
  drawFrame(ui);
}

}  // namespace thaw::editor
