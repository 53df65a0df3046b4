#include "editor/tools/scatter_tool.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"
#include "world/files/file_fields.hpp"

namespace thaw::editor {
namespace {

/// The distance from one dab of the brush to the next, in its radii.
constexpr float kScatterDabSpacing = 0.5F;
/// A dab throws this many darts at most, so that a wide brush of small things stays quick.
constexpr float kMostDarts = 40;
/// Each seed of a built-in shape costs a mesh.
constexpr float kScatterVariants = 4;
/// Nothing is put on terrain that is steeper than this, which is 45°.
constexpr float kSteepestSlope = 1;

vec2 middleOf(const scene::Object& object) { return xz(object.bounds().centre()); }

}  // namespace

std::optional<ScatterTool::Stroke> ScatterTool::startStroke(const Document& document) const {
  const auto widthOf = [](vec3 sides) { return std::max({sides.x, sides.z, 0.01F}); };
  if (!shape.empty()) return Stroke{{.shape = shape}, widthOf(scene::findShape(shape).build(0).bounds.size())};
  const scene::Object* object = selection_ ? document.scene().find(*selection_) : nullptr;
  if (object == nullptr || object->isTied()) return {};
  scene::ObjectSpec spec = settled(*object);
  spec.name.clear();
  spec.character = spec.falls = false;
  spec.at = vec2(0);
  spec.position = spec.origin = std::nullopt;
  if (!object->shape->rooted && roleOf(*object) != Role::Loose)
    spec.origin = vec3(object->transform[3]) - footOf(object->bounds());
  return Stroke{spec, widthOf(object->sides())};
}

void ScatterTool::press(Document& document, const Pointer& pointer) {
  stroke_ = startStroke(document);
  if (stroke_) stroke_->erases = pointer.shift;
  move(document, pointer);
}

void ScatterTool::move(Document& document, const Pointer& pointer) {
  const std::optional<scene::Hit> hit = stroke_ ? pickInReach(document.scene(), pointer.ray, false) : std::nullopt;
  if (!hit || (stroke_->lastDab && glm::distance(*stroke_->lastDab, hit->point) < kScatterDabSpacing * radius)) return;
  stroke_->lastDab = hit->point;
  if (!stroke_->erases) return strew(document, hit->point);
  std::vector<std::uint32_t> ids;
  for (const scene::Object* copy : copiesNear(document, xz(hit->point), radius)) ids.push_back(copy->id);
  for (const std::uint32_t id : ids) {
    if (!shape.empty() || id != selection_) removeObject(document, id);
  }
}

std::vector<const scene::Object*> ScatterTool::copiesNear(const Document& document, vec2 middle, float reach) const {
  std::vector<const scene::Object*> copies;
  for (const scene::Object& object : document.scene().objects()) {
    const bool isAlike = object.spec.shape == stroke_->original.shape && object.spec.model == stroke_->original.model;
    if (isAlike && glm::distance(middleOf(object), middle) <= reach) copies.push_back(&object);
  }
  return copies;
}

/// Poisson-disc sampling by dart throwing: a random place is taken unless it is too near one that is taken already.
void ScatterTool::strew(Document& document, vec3 middle) const {
  const scene::Scene& scene = document.scene();
  const scene::ObjectSpec& original = stroke_->original;
  const float apart = spacing * stroke_->width;
  std::vector<vec2> taken;
  for (const scene::Object* copy : copiesNear(document, xz(middle), radius + apart)) taken.push_back(middleOf(*copy));

  Random random(static_cast<std::uint32_t>(std::lround(middle.x * 131 + middle.z * 7919)));
  const int darts = static_cast<int>(std::clamp(4 * radius * radius / (apart * apart), 1.0F, kMostDarts));
  for (int dart = 0; dart < darts && scene.objects().size() < scene::file::kMostObjects; ++dart) {
    const vec2 direction = headingVector(random.between(0, 2 * kPi));
    const vec2 place = xz(middle) + direction * radius * std::sqrt(random.between(0, 1));
    if (std::ranges::any_of(taken, [&](vec2 other) { return glm::distance(other, place) < apart; })) continue;
    const scene::Hit under = surfaceNear(scene, atHeight(place, middle.y));
    const bool standsOnLand = original.origin || (original.model.empty() && scene::findShape(original.shape).rooted);
    if (under.kind == scene::Hit::Kind::Water && standsOnLand) continue;
    if (under.kind == scene::Hit::Kind::Ground && !under.onLevel &&
        glm::length(scene.terrain().at(place).slope) > kSteepestSlope)
      continue;

    scene::ObjectSpec copy = turnedAbout(original, vec3(0), 1, std::round(random.between(0, 360)));
    copy = scaledAbout(copy, vec3(0), rounded(1 + random.around(variety), 100));
    if (!shape.empty()) copy.seed = static_cast<int>(random.between(0, kScatterVariants));
    if (under.onLevel && standsOnLand && !copy.origin) copy.origin = vec3(0);
    document.put(shifted(copy, under.point));
    taken.push_back(place);
  }
}

}  // namespace thaw::editor
