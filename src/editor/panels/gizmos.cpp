#include <fmt/format.h>

#include <algorithm>

#include "editor/document/placing.hpp"
#include "editor/panels/current_panels.hpp"
#include "editor/panels/geography_panels.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/pen.hpp"
#include "editor/panels/walkthrough_panel.hpp"
#include "editor/panels/widgets.hpp"
#include "render/water/interaction.hpp"

namespace thaw::editor {
namespace {

void drawBrushRing(PanelState& ui) {
  Session& session = ui.session;
  const vec2 pointer = session.controls.pointer();
  const Pane& pane = ui.layout.sceneUnder(pointer);
  const bool overScene = pane.holds(pointer) && !ImGui::GetIO().WantCaptureMouse;
  const bool scatters = session.tools.tool == Tool::Scatter;
  const bool pours = session.tools.tool == Tool::Pour && !session.tools.pour.rectangle();
  if (!overScene || session.controls.movingCamera() || (session.tools.current() != nullptr && !scatters && !pours))
    return;
  const float radius = scatters ? session.tools.scatter.radius
                       : pours  ? session.tools.pour.radius
                                : session.tools.brush().radius;
  const scene::Scene& scene = session.document().scene();
  const scene::Camera& camera = session.document().camera();
  const std::optional<scene::Hit> hit = session.tools.aim(scene, camera.rayThrough(pointer - pane.origin, pane.size));
  if (!hit) return;
  constexpr int kSegments = 40;
  Pen(camera, pane).curve(kSegments, kLight, [&](float i) {
    const vec2 offset = headingVector(2 * kPi * i / kSegments) * radius;
    if (hit->kind == scene::Hit::Kind::Object) return hit->point + camera.axes() * vec3(offset, 0);
    return surfaceNear(scene, hit->point + atHeight(offset, 0)).point;
  });
}

void drawWaterArea(const Pen& pen, Document& document) {
  if (document.scene().water().empty()) return;
  const Region area = document.engine().waterInteraction().area(document.engine().world(), document.engine().camera());
  const std::array<vec2, 4> corners{area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}};
  const float level = document.scene().water().front().level;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    pen.line(atHeight(corners[i], level), atHeight(corners[(i + 1) % corners.size()], level), kAccent, 48);
  }
}

/// Lets the mouse pan and zoom an image. True if it did.
bool moveImage(const char* id, const Pane& pane, Placement& placement) {
  const Grip hold = grip(id, pane);
  const ImGuiIO& io = ImGui::GetIO();
  const bool zooms = hold.hovered && io.MouseWheel != 0;
  if (hold.held) placement.pan(pane, fromIm(io.MouseDelta));
  if (zooms) placement.zoomAt(pane, fromIm(io.MousePos), std::pow(1.1F, io.MouseWheel));
  return hold.held || zooms;
}

void drawComparison(PanelState& ui) {
  Comparison& comparison = ui.session.viewer.comparison;
  const Layout& layout = ui.layout;
  const bool wipes = comparison.mode == Comparison::Mode::Wipe;
  if (wipes || comparison.mode == Comparison::Mode::SideBySide) {
    const Pane& room = layout.otherRoom;
    const float x = std::round(room.origin.x + (wipes ? comparison.wipe : 1) * room.size.x);
    ImGui::GetBackgroundDrawList()->AddRectFilled({x - 1, room.origin.y}, {x + 1, room.end().y},
                                                  wipes ? kLight : kPaper);
    const Lesson* lesson = ui.session.scene().lesson;
    std::pair<std::string, std::string> names{"A", "B"};
    if (lesson != nullptr)
      names = {trFormat("Wrong: {}", tr(lesson->wrongLabel)), trFormat("Right: {}", tr(lesson->rightLabel))};
    if (comparison.reference)
      names = {io::textFromPath(io::pathFromText(comparison.referencePath).filename()), tr("Live")};
    const float margin = scaled(10);
    const float widest = room.size.x - 2 * margin;
    plate(names.first, {x - margin, margin}, {1, 0}, widest, lesson != nullptr ? kFault : kInk);
    plate(names.second, {x + margin, margin}, {0, 0}, widest);
    if (wipes) {
      const Grip handle = grip("wipe", {{x - scaled(6), room.origin.y}, {scaled(12), room.size.y}});
      if (handle.hovered || handle.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
      const float share = (ImGui::GetMousePos().x - layout.live.origin.x) / layout.live.size.x;
      if (handle.held) comparison.wipe = std::clamp(share, 0.0F, 1.0F);
    }
  }
  Document& document = ui.session.document();
  Placement placement = referencePlacement(document);
  if (comparison.reference && comparison.liningUp && moveImage("reference", layout.other, placement))
    placeReference(document, placement);
}

void drawMapPane(Inspection& inspection, const Pane& pane, const WalkthroughStep* step) {
  const FloatImage& image = inspection.image;
  Placement placement = inspection.placementIn(pane);
  if (moveImage("map", pane, placement)) inspection.placement = placement;
  std::string caption = fmt::format("{}, {} × {}", inspection.map, image.size.x, image.size.y);
  if (step != nullptr) caption = tr(step->texture.caption);
  const Pane rect = placement.rectIn(pane, image.size);
  const vec2 pointer = fromIm(ImGui::GetMousePos());
  if (!image.values.empty() && pane.holds(pointer) && rect.holds(pointer)) {
    const ivec2 texel = glm::min(ivec2((pointer - rect.origin) / rect.size * vec2(image.size)), image.size - 1);
    caption += fmt::format("\n({}, {})", texel.x, texel.y);
    for (int i = 0; i < image.channels; ++i) caption += fmt::format("   {:.5g}", image.at(texel.x, texel.y, i));
  }
  plate(caption, pane.origin + scaled(10), {0, 0}, pane.size.x - scaled(20));
}

}  // namespace

void drawGizmos(PanelState& ui) {
  Session& session = ui.session;
  const Pen pen(session.document().camera(), ui.layout.live);
  if (ui.showsWaterArea) drawWaterArea(pen, session.document());
  if (!ui.panelsHidden) drawObjectGizmos(ui);
  if (!ui.panelsHidden && session.tools.tool == Tool::Water) drawWaterHandles(ui, pen);
  if (!ui.panelsHidden && session.tools.tool == Tool::Spring) drawSpringHandles(ui, pen);
  drawPourRectangle(ui, pen);
  drawBrushRing(ui);
  if (session.viewer.comparing(session.document())) drawComparison(ui);
  if (const std::optional<Pane> pane = ui.layout.map)
    drawMapPane(session.viewer.inspection, *pane, session.scene().step.get());
}

}  // namespace thaw::editor
