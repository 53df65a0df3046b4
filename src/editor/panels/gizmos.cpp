#include <fmt/format.h>

#include <algorithm>

#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/tools/camera_rig.hpp"
#include "render/water/interaction.hpp"

namespace thaw::editor {
namespace {

constexpr ImU32 kLight = IM_COL32(255, 255, 255, 235);
constexpr ImU32 kShade = IM_COL32(20, 40, 80, 120);

/// Draws lines of the world into one pane. A dark edge keeps them readable on snow.
class Pen {
 public:
  Pen(const scene::Camera& camera, const Pane& pane) : camera_(camera), pane_(pane) {}

  /// Joins `pointAt(0)` to `pointAt(segments)`, leaving out what is behind the camera.
  template <class PointAt>
  void curve(int segments, ImU32 color, PointAt pointAt) const {
    std::vector<std::optional<vec2>> points;
    for (int i = 0; i <= segments; ++i) points.push_back(project(camera_, pane_, pointAt(static_cast<float>(i))));
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->PushClipRect(toIm(pane_.origin), toIm(pane_.end()));
    for (const auto& [ink, width] : {std::pair{kShade, 2.0F}, std::pair{color, 1.0F}}) {
      for (int i = 0; i < segments; ++i) {
        const std::optional<vec2>& from = points[i];
        const std::optional<vec2>& to = points[i + 1];
        if (from && to) list->AddLine(toIm(*from), toIm(*to), ink, width * scaled(2));
      }
    }
    list->PopClipRect();
  }

  void line(vec3 from, vec3 to, ImU32 color, int segments = 1) const {
    curve(segments, color, [&](float i) { return glm::mix(from, to, i / static_cast<float>(segments)); });
  }

 private:
  const scene::Camera& camera_;
  const Pane& pane_;
};

float surfaceHeight(const scene::Scene& scene, vec2 point) {
  const scene::WaterBody* water = scene.waterAt(point);
  return water != nullptr ? water->level : scene.terrain().height(point);
}

void drawBrushRing(PanelState& ui) {
  Session& session = ui.session;
  const vec2 pointer = session.controls.pointer();
  const Pane& pane = ui.layout.sceneUnder(pointer);
  const bool overScene = pane.holds(pointer) && !ImGui::GetIO().WantCaptureMouse;
  if (!overScene || session.controls.movingCamera() || session.tools.tool == Tool::Select) return;
  const scene::Scene& scene = session.document().scene();
  const scene::Camera& camera = session.document().camera();
  const std::optional<scene::Hit> hit = session.tools.aim(scene, camera.rayThrough(pointer - pane.origin, pane.size));
  if (!hit) return;
  constexpr int kSegments = 40;
  Pen(camera, pane).curve(kSegments, kLight, [&](float i) {
    const vec2 offset = headingVector(2 * kPi * i / kSegments) * session.tools.brush().radius;
    if (hit->kind == scene::Hit::Kind::Object) return hit->point + camera.axes() * vec3(offset, 0);
    return atHeight(xz(hit->point) + offset, surfaceHeight(scene, xz(hit->point) + offset));
  });
}

/// Brackets at the corners of its box.
void drawSelection(const Pen& pen, const scene::Object& object) {
  const Box& box = object.mesh().bounds;
  const bool rolls = object.shape->motion == scene::Shape::Motion::Rolls;
  const mat4 transform = object.transform;
  const float radius = object.sides().x / 2;
  const auto place = [&](vec3 share) {
    if (rolls) return transformPoint(transform, box.centre()) + (2.0F * share - 1.0F) * radius;
    return transformPoint(transform, glm::mix(box.min, box.max, share));
  };
  for (int corner = 0; corner < 8; ++corner) {
    const vec3 share(corner & 1, corner >> 1 & 1, corner >> 2);
    for (int axis = 0; axis < 3; ++axis) {
      vec3 inward = share;
      inward[axis] = glm::mix(0.2F, 0.8F, share[axis]);
      pen.line(place(share), place(inward), kChanged);
    }
  }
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
    const float x = std::round(layout.live.origin.x + (wipes ? comparison.wipe * layout.live.size.x : 0));
    ImGui::GetBackgroundDrawList()->AddRectFilled({x - 1, 0}, {x + 1, layout.live.end().y}, wipes ? kLight : kPaper);
    const Lesson* lesson = ui.session.scene().lesson;
    std::pair<std::string, std::string> names{"A", "B"};
    if (lesson != nullptr) names = {"Wrong: " + lesson->wrongLabel, "Right: " + lesson->rightLabel};
    if (comparison.reference) names = {comparison.referenceName, "Live"};
    const float margin = scaled(10);
    const float widest = layout.live.size.x - 2 * margin;
    plate(names.first, {x - margin, margin}, {1, 0}, widest, lesson != nullptr ? kFault : kInk);
    plate(names.second, {x + margin, margin}, {0, 0}, widest);
    if (wipes) {
      const Grip handle = grip("wipe", {{x - scaled(6), 0}, {scaled(12), layout.live.size.y}});
      if (handle.hovered || handle.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
      const float share = (ImGui::GetMousePos().x - layout.live.origin.x) / layout.live.size.x;
      if (handle.held) comparison.wipe = std::clamp(share, 0.0F, 1.0F);
    }
  }
  if (comparison.liningUp) moveImage("reference", layout.other, comparison.placement);
}

void drawMapPane(Inspection& inspection, const Pane& pane) {
  const FloatImage& image = inspection.image;
  Placement placement = inspection.placementIn(pane);
  if (moveImage("map", pane, placement)) inspection.placement = placement;
  std::string caption = fmt::format("{}, {} × {}", inspection.map, image.size.x, image.size.y);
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
  if (const scene::Object* object = session.selected(); object != nullptr && !ui.panelsHidden)
    drawSelection(pen, *object);
  drawBrushRing(ui);
  if (session.viewer.comparing(session.document())) drawComparison(ui);
  if (const std::optional<Pane> pane = ui.layout.map) drawMapPane(session.viewer.inspection, *pane);
}

}  // namespace thaw::editor
