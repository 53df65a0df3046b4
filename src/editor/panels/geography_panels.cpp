#include "editor/panels/geography_panels.hpp"

#include <algorithm>

#include "editor/panels/widgets.hpp"
#include "editor/session/image_kind.hpp"
#include "world/files/file_fields.hpp"
#include "world/terrain/lake.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::editor {
namespace {

namespace file = scene::file;

constexpr params::Range inMetres(file::Bounds bounds) { return {bounds.min, bounds.max, "m"}; }

void drawHeightmapRows(Session& session, scene::Heightmap map) {
  const auto* running = std::get_if<scene::Heightmap>(&session.document().scene().terrain().spec());
  if (running == nullptr || running->heightmap != map.heightmap) return;
  if (vec2 size = map.size.value_or(running->size.value_or(vec2(1)));
      numbersRow(trLabel("Size (X, Z)"), {&size.x, 2}, inMetres(file::kTerrainSize))) {
    map.size = size;
    session.useTerrain(map);
  }
  if (vec2 height = map.height.value_or(running->height.value_or(vec2(0, 1)));
      numbersRow(trLabel("Black, white"), {&height.x, 2}, inMetres(file::kPlace))) {
    map.height = height;
    session.useTerrain(map);
  }
  tooltip(tr("The heights of 0 and of full white. In a float image, those of 0 and 1."));
  if (buttonRow({trLabel("Show the whole map")}) == 0) session.frameTerrain();
}

std::string waterTitle(const scene::WaterBody& body, bool isDry) {
  if (body.open) return tr("Open water");
  const ivec2 at = glm::round(body.centre);
  const std::string title = body.fill ? trFormat("Lake at {}, {}", at.x, at.y) : trFormat("Pond at {}, {}", at.x, at.y);
  return isDry ? trFormat("{} (no water of its own)", title) : title;
}

/// The body as the rows leave it.
scene::WaterBody drawBodyRows(scene::WaterBody body) {
  numbersRow(trLabel("Level", "water"), {&body.level, 1}, inMetres(file::kPlace));
  if (!body.open) numbersRow(trLabel("Centre (X, Z)"), {&body.centre.x, 2}, inMetres(file::kPlace));
  if (scene::isDug(body)) numbersRow(trLabel("Size (X, Z)"), {&body.size.x, 2}, inMetres(file::kPondSize));
  if (!body.fill) numbersRow(trLabel("Depth"), {&body.depth, 1}, inMetres(file::kPondDepth));
  return body;
}

}  // namespace

void drawTerrainSection(PanelState& ui) {
  constexpr std::string_view kAnyHeightmap = trLater("A heightmap…");
  Session& session = ui.session;
  const scene::TerrainSpec terrain = session.chosenTerrain();
  const auto* map = std::get_if<scene::Heightmap>(&terrain);
  std::vector<std::string_view> names(file::kLandscapes.begin(), file::kLandscapes.end());
  names.push_back(kAnyHeightmap);
  std::string name = map != nullptr ? io::textFromPath(io::pathFromText(map->heightmap).filename())
                                    : std::string(names[static_cast<std::size_t>(std::get<scene::Landscape>(terrain))]);
  ImGui::PushID("terrain");
  if (!comboRow(trLabel("Ground"), names, name)) {
    if (map != nullptr) drawHeightmapRows(session, *map);
  } else if (name == kAnyHeightmap) {
    ui.chooser.ask({tr("A heightmap for the terrain"), mayBeHeightmap,
                    [&session](const io::Path& chosen) { session.useAsTerrain(chosen); }});
  } else {
    session.useTerrain(static_cast<scene::Landscape>(std::ranges::find(names, name) - names.begin()));
  }
  ImGui::PopID();
  ImGui::Spacing();
}

void drawWaterSettings(PanelState& ui) {
  WaterTool& tool = ui.session.tools.water;
  Document& document = ui.session.document();
  ImGui::PushID("water");
  if (const int pressed = buttonRow({trLabel("Fill hollows"), trLabel("Dig ponds")}, tool.alwaysDigs ? 1 : 0);
      pressed >= 0)
    tool.alwaysDigs = pressed == 1;
  const std::vector<scene::WaterBody>& water = document.geography().water;
  for (std::size_t i = 0; i < water.size(); ++i) {
    const bool isDry = !document.busy() && runningBody(document.scene().terrain(), water[i]) == nullptr;
    if (listItem(static_cast<int>(i), waterTitle(water[i], isDry), tool.selection == i)) tool.selection = i;
  }
  if (const scene::WaterBody* body = tool.selected(document)) {
    ImGui::PushID(static_cast<int>(*tool.selection));
    const scene::WaterBody edited = drawBodyRows(*body);
    ImGui::PopID();
    const bool deletes = buttonRow({trLabel("Delete this water")}) == 0;
    ui.run([&] { deletes ? tool.removeSelected(document) : tool.edit(document, edited); });
  }
  ImGui::PopID();
}

void drawWaterHandles(PanelState& ui, const Pen& pen) {
  constexpr float kDotRadius = 5;
  const WaterTool& tool = ui.session.tools.water;
  const Document& document = ui.session.document();
  const scene::WaterBody* entry = tool.selected(document);
  if (entry == nullptr) return;
  const scene::WaterBody* running = runningBody(document.scene().terrain(), *entry);
  const bool brimming = running != nullptr && running->lake && running->lake->overflows();
  const float level = brimming ? running->level : entry->level;
  if (scene::isDug(*entry)) {
    constexpr int kSegments = 48;
    pen.curve(kSegments, kChanged, [&](float i) {
      return atHeight(entry->centre + headingVector(2 * kPi * i / kSegments) * entry->size / 2.0F, level);
    });
    for (const vec3 handle : handlesOf(*entry)) pen.dot(handle, kChanged, kDotRadius);
  } else {
    pen.dot(atHeight(entry->centre, level), kChanged, kDotRadius);
  }
  if (tool.draggingLevel()) {
    plate(brimming ? trFormat("Level {:.2f} m, full to the brim", level) : trFormat("Level {:.2f} m", level),
          ui.session.controls.pointer() + vec2(scaled(16), 0), {0, 0.5F}, ui.area.size.x);
  }
}

}  // namespace thaw::editor
