#include "engine/melting_objects.hpp"

#include <algorithm>

#include "world/motion/stance.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::engine {
namespace {

std::vector<vec3> eavesOf(const scene::Object& object) {
  constexpr float kShortestDrip = 0.4F;
  std::vector<vec3> eaves;
  for (const scene::FallingSnow& snow : scene::slideOff(object, 0)) {
    if (snow.edge.y > object.base + kShortestDrip) eaves.push_back(snow.edge);
  }
  return eaves;
}

}  // namespace

// Setting objects down is an edit of the scene, so it is done seldom, and for many at once.
void MeltingObjects::setDown(scene::Scene& scene) {
  constexpr float kSecondsBetween = 2;
  constexpr float kNoticedDrop = 0.03F;
  const scene::Snowpack& snowpack = scene.snowpack();
  if (sinceSetDown_ < kSecondsBetween || (!snowpack.melt().begun() && drops_.empty()) ||
      std::exchange(dropsRevision_, snowpack.lazyRevision()) == snowpack.lazyRevision())
    return;
  std::map<std::uint32_t, scene::ObjectSpec> sunken;
  std::vector<Region> tumbling;
  for (const scene::Object& object : scene.objects()) {
    if (scene::isRooted(object) || object.spec.ground || object.spec.position || (object.moves && !object.tumbles))
      continue;
    const Box bounds = object.bounds();
    const float drop = snowpack.dropAt(xz(bounds.centre()));
    const auto known = drops_.find(object.id);
    if (std::abs(drop - (known != drops_.end() ? known->second : 0)) < kNoticedDrop) continue;
    drops_[object.id] = drop;
    if (object.moves) tumbling.push_back({xz(bounds.centre()), xz(bounds.centre())});
    if (!object.moves) sunken[object.id] = object.spec;
  }
  scene::Scene::Changes changes;
  for (const auto& [id, spec] : sunken) changes[id] = &spec;
  scene.change(changes);
  for (const Region& region : tumbling) scene.loosenIn(region);
  if (!changes.empty()) sinceSetDown_ = 0;
}

void MeltingObjects::chooseCaps(const scene::Scene& scene) {
  constexpr std::size_t kMostCaps = 16;
  constexpr float kLowest = 0.8F;
  if (std::exchange(capsRevision_, scene.revision()) == scene.revision()) return;
  // They are those that look largest from the middle of the field.
  std::vector<std::pair<float, std::uint32_t>> ranked;
  for (const scene::Object& object : scene.objects()) {
    const Box bounds = object.bounds();
    if (object.moves || object.spec.ground || bounds.size().y < kLowest) continue;
    const float away = 1 + glm::distance(xz(bounds.centre()), scene.snowpack().drifts().centre());
    ranked.emplace_back(away / glm::length(xz(bounds.size())), object.id);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostCaps));
  std::vector<Cap> caps;
  for (const auto& entry : ranked) {
    const auto known = std::ranges::find(caps_, entry.second, &Cap::id);
    caps.push_back(known != caps_.end() ? std::move(*known) : Cap{entry.second});
  }
  caps_ = std::move(caps);
}

void MeltingObjects::step(scene::Scene& scene, float seconds, const std::function<float(std::size_t)>& coverDepth,
                          scene::Contacts& contacts) {
  constexpr vec2 kSlidesBetween{0.25F, 0.6F};  // On the scale of weather.thaw, as is the next.
  constexpr float kCapsGone = 0.85F;
  constexpr float kSecondsBetweenSlides = 0.7F;
  constexpr float kThinnestCap = 0.01F;
  constexpr float kDripsPerDegree = 0.25F;  // In a second, for the root of the number of places that drip.
  constexpr float kWarmest = 10;
  sinceSetDown_ += seconds;
  sinceSlide_ += seconds;
  setDown(scene);
  const snow::Melt& melt = scene.snowpack().melt();
  const float before = std::exchange(progress_, melt.progress()).value_or(melt.progress());
  const float warmth = std::min(melt.settings().temperature, kWarmest);
  if (warmth <= 0 || melt.progress() > kCapsGone) return;
  chooseCaps(scene);
  const bool isDragged = std::exchange(thaw_, melt.settings().thaw) != melt.settings().thaw;
  bool surveyed = false;
  for (Cap& cap : caps_) {
    const std::size_t index = scene.rangeOf(cap.id).first;
    const scene::Object& object = scene.objects()[index];
    if (coverDepth(index) < kThinnestCap) continue;
    // One object is enough work for a step.
    if (cap.transform != object.transform && !std::exchange(surveyed, true)) {
      cap.transform = object.transform;
      cap.eaves = eavesOf(object);
    }
    if (cap.eaves.empty() || cap.transform != object.transform) continue;
    const auto places = static_cast<float>(cap.eaves.size());
    if (random_.between(0, 1) < kDripsPerDegree * warmth * std::sqrt(places) * seconds) {
      const auto which = std::min(static_cast<std::size_t>(random_.between(0, places)), cap.eaves.size() - 1);
      contacts.bursts.push_back({scene::Burst::Kind::Droplets, cap.eaves[which], vec3(0), 0, 1});
    }
    const float slidesAt = glm::mix(kSlidesBetween.x, kSlidesBetween.y, hashUnit(object.pattern + 1));
    cap.loose = melt.progress() >= slidesAt && (cap.loose || (before < slidesAt && !isDragged));
    if (!cap.loose || sinceSlide_ < kSecondsBetweenSlides) continue;
    cap.loose = false;
    sinceSlide_ = 0;
    contacts.shaken.push_back(cap.id);
  }
}

}  // namespace thaw::engine
