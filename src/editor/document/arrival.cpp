#include "editor/document/arrival.hpp"

#include <algorithm>

#include "base/language.hpp"
#include "world/files/scene_file.hpp"
#include "world/motion/animator.hpp"

namespace thaw::editor {
namespace {

/// The longest sides, in metres, that a model of each kind can be believed to have.
constexpr vec2 kCharacterSides{0.1F, 4};
constexpr vec2 kPropSides{0.005F, 60};
constexpr vec2 kLevelSides{0.005F, 4000};
constexpr float kSizeIfUnknown = 1.5F;
/// A face is a floor if the Y of its normal is above this, which is a slope of about 32°.
constexpr float kFloorNormal = 0.85F;
/// What is longer than this is not taken for a boat.
constexpr float kLongestAfloat = 8;

float longestOf(vec3 sides) { return std::max({sides.x, sides.y, sides.z}); }

/// Whether its skin bends or waits for clips, or its clips walk. A door or a windmill has joints too, and does neither.
bool isRigged(const std::shared_ptr<const io::Model>& model) {
  const auto blends = [](const SkinWeights& skin) { return glm::dot(skin.weights, skin.weights) < 0.99F; };
  if (model->rigged) return true;
  if (model->mesh.skin.empty()) return false;
  if (std::ranges::any_of(model->mesh.skin, blends)) return true;
  return !model->rig.clips.empty() && !scene::Animator(model, "").feet().empty();
}

/// The area of its floors, as a share of the rectangle that it covers.
float floorShare(const Mesh& mesh) {
  double area = 0;
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[first + i]].position; };
    const vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    if (normal.y > kFloorNormal * glm::length(normal)) area += normal.y / 2;
  }
  return area > 0 ? static_cast<float>(area / mesh.bounds.size().x / mesh.bounds.size().z) : 0;
}

/// Whether something of these sides is made to be walked on: a floor tile, a bridge or a whole level.
bool isWalkedOn(vec3 sides, float floors) {
  constexpr float kNarrowest = 0.8F;
  constexpr float kShortestBlock = 1.9F;
  constexpr float kShortestLevel = 12;
  const float length = std::max(sides.x, sides.z);
  const bool isSlab = sides.y <= length / 3;
  if (std::min(sides.x, sides.z) < kNarrowest || sides.y > length) return false;
  return (isSlab || length >= kShortestBlock) && floors >= (length >= kShortestLevel ? 0.25F : 0.6F);
}

/// How far above a surface the origin of a piece of scenery goes.
float originHeight(const Arrival& arrival) {
  constexpr float kFloorAboveSnow = 0.2F;
  const Box& box = arrival.box;
  // Ground is modelled with its floor at its origin, and with its piers and foundations below, which may be buried.
  const bool isCentred = std::abs(box.centre().y) < 0.01F * box.size().y;
  const bool hasFoundations = arrival.spec.ground && box.max.y >= 0 && !isCentred;
  return hasFoundations ? std::min(-box.min.y, kFloorAboveSnow) : -box.min.y;
}

scene::ObjectSpec landedOn(const Arrival& arrival, const scene::Scene& scene, const scene::Camera& camera,
                           const scene::Hit& hit) {
  scene::ObjectSpec spec = arrival.spec;
  const vec2 place = xz(hit.point);
  const bool floats =
      hit.kind == scene::Hit::Kind::Water && spec.fixed && longestOf(arrival.box.size()) <= kLongestAfloat;
  if (!spec.character && !floats) {
    spec.origin = atHeight(-xz(arrival.box.centre()), originHeight(arrival));
    // A wall stands on a level's floor. A prop that the level's snow would bury lies on that snow.
    const bool isOnFloor = hit.kind == scene::Hit::Kind::Object && scene.find(hit.object)->spec.ground;
    if (isOnFloor && spec.fixed && arrival.box.size().y < 2 * scene.snowDepth())
      spec.origin->y += scene.snowDepth() * scene.snowShareAt(hit.point);
    return shifted(spec, hit.point);
  }
  spec.fixed = false;
  spec.rotation = scene::modelFacing(spec.model, place, camera).rotation;
  if (hit.kind == scene::Hit::Kind::Object || hit.onLevel) {
    spec.position = vec3(0, arrival.box.size().y / 2, 0);
    spec.falls = true;
  }
  return shifted(spec, hit.point);
}

/// The middle of each arrival, from that of them all. X is along a row, and Y is from one row to the next.
std::vector<vec2> rowsOf(std::span<const Arrival> arrivals, bool rowsRunAlongZ) {
  constexpr std::size_t kShortestRow = 4;
  constexpr float kGapOfSize = 0.2F;
  const auto perRow = std::max(kShortestRow, static_cast<std::size_t>(std::ceil(std::sqrt(arrivals.size()))));
  std::vector<vec2> middles;
  float depthSoFar = 0;
  for (std::size_t first = 0; first < arrivals.size(); first += perRow) {
    vec2 row(0);
    for (const Arrival& arrival : arrivals.subspan(first, std::min(perRow, arrivals.size() - first))) {
      const vec3 sides = arrival.box.size();
      const vec2 room = (rowsRunAlongZ ? vec2(sides.z, sides.x) : xz(sides)) + kGapOfSize * longestOf(sides);
      middles.emplace_back(row.x + room.x / 2, 0);
      row = {row.x + room.x, std::max(row.y, room.y)};
    }
    for (vec2& middle : std::span(middles).subspan(first)) middle += vec2(-row.x / 2, depthSoFar + row.y / 2);
    depthSoFar += row.y;
  }
  for (vec2& middle : middles) middle.y -= depthSoFar / 2;
  return middles;
}

}  // namespace

Arrival arrivalOf(const std::string& path, const std::shared_ptr<const io::Model>& model) {
  const Box& bounds = model->mesh.bounds;
  const vec3 sides = bounds.size() * model->metresPerUnit;
  const bool rigged = isRigged(model);
  const float floors = floorShare(model->mesh);
  const bool isLand = isWalkedOn(sides, floors) && sides.y <= longestOf(sides) / 3;
  const vec2 believed = rigged ? kCharacterSides : isLand ? kLevelSides : kPropSides;

  // Besides metres, people model in centimetres and millimetres, and exporters convert metres once too often.
  constexpr std::array kScales{1.0F, 0.01F, 0.001F, 100.0F};
  const auto fitting = std::ranges::find_if(kScales, [&](float candidate) {
    return longestOf(sides) * candidate >= believed.x && longestOf(sides) * candidate <= believed.y;
  });
  Arrival arrival{{.model = path, .size = kSizeIfUnknown, .character = rigged}};
  float metres = kSizeIfUnknown / longestOf(bounds.size());
  if (fitting != kScales.end()) {
    arrival.spec.size = scene::FileSize{};
    arrival.spec.scale = *fitting;
    metres = model->metresPerUnit * *fitting;
  }
  arrival.box = {bounds.min * metres, bounds.max * metres};
  if (fitting != kScales.begin()) {
    arrival.remark =
        trFormat("{} would be {:.3g} m long in its own units, so it is made {:.3g} m",
                 io::textFromPath(io::pathFromText(path).filename()), longestOf(sides), longestOf(arrival.box.size()));
  }
  arrival.spec.ground = !rigged && isWalkedOn(arrival.box.size(), floors);
  arrival.spec.fixed = !rigged && !arrival.spec.ground;
  return arrival;
}

std::vector<scene::ObjectSpec> landed(std::span<const Arrival> arrivals, const scene::Scene& scene,
                                      const scene::Camera& camera, const scene::Hit& hit) {
  if (arrivals.size() == 1) return {landedOn(arrivals.front(), scene, camera, hit)};
  // The pieces are not turned, so their rows follow whichever axis of the world runs most nearly across the view.
  const vec2 right = xz(camera.axes()[0]);
  const bool alongZ = std::abs(right.y) > std::abs(right.x);
  const vec2 along = glm::sign(right) * (alongZ ? vec2(0, 1) : vec2(1, 0));
  const std::vector<vec2> middles = rowsOf(arrivals, alongZ);
  std::vector<scene::ObjectSpec> specs;
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const vec2 place = xz(hit.point) + along * middles[i].x + vec2(along.y, -along.x) * middles[i].y;
    specs.push_back(landedOn(arrivals[i], scene, camera, surfaceNear(scene, atHeight(place, hit.point.y))));
  }
  return specs;
}

}  // namespace thaw::editor
