#include "editor/tools/water_tool.hpp"

#include <algorithm>

#include "base/language.hpp"
#include "editor/tools/camera_rig.hpp"
#include "world/files/file_fields.hpp"
#include "world/terrain/lake.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::editor {
namespace {

using scene::file::kPlace;

/// These are shares of the distance from the camera, so that the tool feels the same from near and from far.
constexpr float kFirstDepth = 0.005F;
constexpr float kFirstWidth = 0.4F;
constexpr float kRiseAcrossPicture = 0.25F;

/// Metres.
constexpr float kLeastFirstDepth = 0.2F;
constexpr float kShallowestHollow = 0.15F;
constexpr float kShallowestLake = 0.03F;
constexpr float kNarrowestPond = 1;

constexpr float kSteepestPondSite = 0.35F;

/// A new lake that just covers `point`, or fills the hollow below it. There is none if the ground has no hollow there.
std::optional<scene::WaterBody> lakeAt(const scene::Terrain& terrain, vec2 point, float distance) {
  const float level = rounded(terrain.bareHeight(point) + std::max(kFirstDepth * distance, kLeastFirstDepth), 100);
  const scene::Lake lake = scene::lakeOn(terrain.lattices(), point, level);
  if (lake.dry() || lake.depth() < kShallowestHollow) return {};
  // A hollow far down the hill is not the one that the user means.
  if (!lake.covers(point) && lake.distanceTo(point, kFirstWidth * distance) >= kFirstWidth * distance) return {};
  return scene::WaterBody{.centre = rounded(xz(lake.bottom()), 1000), .level = lake.level(), .fill = true};
}

float usualDepth(vec2 size) {
  constexpr float kDepthInWidths = 0.2F;
  constexpr float kDeepest = 3;
  return std::min(rounded(kDepthInWidths * std::min(size.x, size.y), 10), kDeepest);
}

scene::WaterBody pondAt(const scene::Terrain& terrain, vec2 point, float distance) {
  constexpr vec2 kProportions{1, 0.75F};
  const float width = std::clamp(std::round(kFirstWidth * distance), 3.0F, 100.0F);
  const vec2 centre = rounded(point, 100);
  return {centre, width * kProportions, pondLevelAt(terrain, centre), usualDepth(width * kProportions)};
}

}  // namespace

std::array<vec3, 5> handlesOf(const scene::WaterBody& pond) {
  const vec3 middle = atHeight(pond.centre, pond.level);
  const vec3 across(pond.size.x / 2, 0, 0);
  const vec3 along(0, 0, pond.size.y / 2);
  return {middle, middle - across, middle + across, middle - along, middle + along};
}

const scene::WaterBody* WaterTool::selected(const Document& document) const {
  const std::vector<scene::WaterBody>& water = document.geography().water;
  return selection && *selection < water.size() ? &water[*selection] : nullptr;
}

void WaterTool::edit(Document& document, const scene::WaterBody& body) const {
  if (selected(document) == nullptr || *selected(document) == body) return;
  Geography geography = document.geography();
  geography.water[*selection] = body;
  document.setGeography(geography, selection);
}

void WaterTool::removeSelected(Document& document) {
  if (selected(document) == nullptr) return;
  Geography geography = document.geography();
  geography.water.erase(geography.water.begin() + static_cast<std::ptrdiff_t>(*selection));
  document.setGeography(geography);
  selection.reset();
}

void WaterTool::press(Document& document, const Pointer& pointer) {
  drag_.reset();
  if (grabHandle(document, pointer)) return;
  selection.reset();
  const std::optional<scene::Hit> hit = document.scene().pick(pointer.ray, false);
  if (hit && hit->kind == scene::Hit::Kind::Water && document.scene().bodyAt(xz(hit->point)) != nullptr)
    return grabWater(document, pointer, hit->point);
  if (!document.scene().terrain().exists()) {
    remark = tr("Water needs a terrain to lie in: choose one in the Scene tab");
  } else if (hit && hit->onLevel) {
    remark = tr("Only the terrain holds water: click beside this object");
  } else if (hit && glm::clamp(hit->point, kPlace.min, kPlace.max) == hit->point) {
    add(document, pointer, hit->point);
  }
}

bool WaterTool::grabHandle(Document& document, const Pointer& pointer) {
  const scene::WaterBody* pond = selected(document);
  if (pond == nullptr || !scene::isDug(*pond)) return false;
  const std::array<vec3, 5> handles = handlesOf(*pond);
  float nearest = pointer.tolerance();
  for (std::size_t i = 0; i < handles.size(); ++i) {
    const std::optional<vec2> shown = project(document.camera(), pointer.pane, handles[i]);
    if (!shown || glm::distance(*shown, pointer.point) >= nearest) continue;
    nearest = glm::distance(*shown, pointer.point);
    drag_ = {i == 0 ? Drag::Kind::Level : Drag::Kind::Resize, handles[i], pointer.point, *pond,
             glm::sign(glm::abs(xz(handles[i]) - pond->centre))};
  }
  return drag_.has_value();
}

void WaterTool::grabWater(Document& document, const Pointer& pointer, vec3 point) {
  const scene::Scene& scene = document.scene();
  // The terrain has the same body at its first level.
  const scene::WaterBody* body = &scene.terrain().water()[scene.bodyAt(xz(point)) - scene.water().data()];
  const std::vector<scene::WaterBody>& water = document.geography().water;
  const auto entry =
      std::ranges::find(water, body, [&](const scene::WaterBody& one) { return runningBody(scene.terrain(), one); });
  if (entry == water.end()) return;
  selection = entry - water.begin();
  drag_ = {scene::isDug(*entry) ? Drag::Kind::Move : Drag::Kind::Level, point, pointer.point, *entry};
  drag_->body.level = body->level;
}

void WaterTool::add(Document& document, const Pointer& pointer, vec3 point) {
  const scene::Terrain& terrain = document.scene().terrain();
  const float distance = glm::distance(point, pointer.ray.origin);
  const std::optional<scene::WaterBody> lake = alwaysDigs ? std::nullopt : lakeAt(terrain, xz(point), distance);
  if (!lake && !alwaysDigs && glm::length(terrain.at(xz(point)).slope) > kSteepestPondSite) {
    remark = tr("Water would run off this slope: click in a hollow, or on level ground");
    return;
  }
  Geography geography = document.geography();
  const scene::WaterBody& body = geography.water.emplace_back(lake ? *lake : pondAt(terrain, xz(point), distance));
  document.setGeography(geography);
  selection = geography.water.size() - 1;
  drag_ = {lake ? Drag::Kind::Level : Drag::Kind::Resize, point, pointer.point, body};
}

void WaterTool::move(Document& document, const Pointer& pointer) {
  if (!drag_) return;
  // A click that slips by a pixel or two only selects.
  drag_->moved |= glm::distance(pointer.point, drag_->pressed) > pointer.tolerance() / 2;
  if (drag_->moved && selected(document) != nullptr) edit(document, dragged(document, pointer));
}

scene::WaterBody WaterTool::dragged(Document& document, const Pointer& pointer) const {
  const scene::Terrain& terrain = document.scene().terrain();
  scene::WaterBody body = drag_->body;
  if (drag_->kind == Drag::Kind::Level) {
    const float upward = (drag_->pressed.y - pointer.point.y) / pointer.pane.size.y;
    body.level += upward * kRiseAcrossPicture * glm::distance(drag_->grabbed, pointer.ray.origin);
    if (body.fill) body.level = std::max(body.level, terrain.bareHeight(body.centre) + kShallowestLake);
    body.level = std::clamp(rounded(body.level, 100), kPlace.min, kPlace.max);
    return body;
  }

  const std::optional<vec3> reached = onPlane(pointer.ray, drag_->grabbed, {0, 1, 0});
  if (!reached) return *selected(document);
  const vec2 point = xz(*reached);
  if (drag_->kind == Drag::Kind::Resize) {
    const vec2 size = glm::clamp(2.0F * glm::abs(point - body.centre), kNarrowestPond, scene::file::kPondSize.max);
    body.size = glm::mix(body.size, rounded(size, 10), drag_->axes);
    if (drag_->axes == vec2(1)) body.depth = usualDepth(body.size);  // Only a new pond is sized both ways at once.
    return body;
  }
  body.centre = glm::clamp(rounded(body.centre + point - xz(drag_->grabbed), 100), kPlace.min, kPlace.max);
  const float rise = terrain.naturalHeight(body.centre) - terrain.naturalHeight(drag_->body.centre);
  body.level = rounded(body.level + rise, 100);
  return body;
}

}  // namespace thaw::editor
