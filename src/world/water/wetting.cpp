#include "world/water/wetting.hpp"

#include <algorithm>

#include "world/physics/solids.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

constexpr float kDryingSeconds = 24;

/// How far above the surface the step's splashes throw water on to something.
float splashHeightOn(const Box& bounds, const Contacts& contacts) {
  float speed = 0;
  for (const Burst& burst : contacts.bursts) {
    if (burst.kind == Burst::Kind::Droplets && overlap(bounds, {burst.at - burst.radius, burst.at + burst.radius}))
      speed = std::max(speed, burst.velocity.y);
  }
  return speed * speed / (2 * kGravity);
}

/// The ids of the objects that falling water is striking, each once.
std::vector<std::uint32_t> struckByFalls(const Scene& scene) {
  const std::span impacts = scene.waters().falls().impacts();
  if (impacts.empty()) return {};
  std::vector<std::uint32_t> ids;
  Box landings;
  for (const water::Falls::Impact& impact : impacts) {
    if (impact.obstacle) ids.push_back(*impact.obstacle);
    landings.add(impact.at);
  }
  // Water that lands on the bed may be landing on an object that is a part of it.
  for (const physics::Solid* solid : scene.solids().within({landings.min - water::kFlowCell, landings.max})) {
    if (solid->role != physics::Role::Loose) continue;
    const Box bounds = solid->bounds();
    const auto landsOnTop = [&](const water::Falls::Impact& impact) {
      return impact.at.y > bounds.centre().y && overlap(bounds, {impact.at - vec3(0, water::kFlowCell, 0), impact.at});
    };
    if (std::ranges::any_of(impacts, landsOnTop)) ids.push_back(solid->id);
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace

void Wetting::soak(Object& object, float height, float amount) {
  // An object has one mark. One that is well above the water has to dry before the next is made.
  constexpr float kFreshAbove = 0.8F;
  if (height < kFreshAbove * object.wetHeight) return;
  if (object.wetness == 0) wet_.push_back(object.id);
  object.wetHeight = std::max(object.wetHeight, height);
  object.wetness = std::min(object.wetness + amount, 1.0F);
}

void Wetting::step(const Scene& scene, std::span<Object> objects, std::span<const std::size_t> moving, float seconds,
                   Contacts& contacts) {
  constexpr float kLapping = 0.04F;  // Ripples reach this far above the level.
  constexpr float kSoakingSeconds = 0.25F;
  constexpr float kWidestDrenched = 3;  // A fall wets all of an object, so it leaves wider ones alone.
  if (seconds <= 0) return;
  std::erase_if(wet_, [&](std::uint32_t id) {
    if (scene.find(id) == nullptr) return true;
    Object& object = objects[scene.rangeOf(id).first];
    object.wetness = std::max(object.wetness - seconds / kDryingSeconds, 0.0F);
    if (object.wetness == 0) object.wetHeight = 0;
    return object.wetness == 0;
  });
  if (scene.waters().empty()) return;

  for (const std::size_t index : moving) {
    Object& object = objects[index];
    const Box bounds = object.bounds();
    const std::optional<WaterColumn> water = scene.waterAt(xz(bounds.centre()));
    if (!water || water->level <= object.base) continue;
    const float reach = water->level + kLapping + splashHeightOn(bounds, contacts) - object.base;
    if (reach > bounds.size().y) contacts.shaken.push_back(object.id);
    // What rolls turns every side to the water.
    const bool rolls = object.shape->motion == Shape::Motion::Rolls;
    soak(object, rolls ? bounds.size().y : std::min(reach, bounds.size().y), 1);
  }
  for (const std::uint32_t id : struckByFalls(scene)) {
    if (scene.find(id) == nullptr) continue;
    Object& object = objects[scene.rangeOf(id).first];
    const vec3 size = object.bounds().size();
    if (std::max(size.x, size.z) > kWidestDrenched) continue;
    soak(object, size.y, seconds / kSoakingSeconds);
    contacts.shaken.push_back(id);
  }
}

}  // namespace thaw::scene
