#include "render/splash/spray.hpp"

#include <algorithm>

#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::render {
namespace {

#include "render/splash/constants.glsl"

constexpr std::size_t kMostAfloat = 1500;
constexpr std::size_t kMostAloft = 6000;

/// The height of the water or the snow that something would fall on.
float floorUnder(const scene::Scene& scene, vec2 point) {
  if (const auto water = scene.waterAt(point)) return water->level;
  return scene.terrain().exists() ? scene.snowpack().columnAt(point).top : scene.bedrock();
}

}  // namespace

void Spray::add(int kind, vec3 at, vec3 velocity, float radius, double start, float life, float strength) {
  const bool floats = kind == kRing || kind == kFoam;
  std::vector<Speck>& list = floats ? afloat_ : aloft_;
  if (list.size() >= (floats ? kMostAfloat : kMostAloft)) return;
  list.push_back({at, static_cast<float>(start), velocity, radius, static_cast<float>(kind), life,
                  random_.between(0, kNoisePeriod), strength});
}

void Spray::addDrop(const scene::Scene& scene, vec3 at, vec3 velocity, float radius, double start, float floor,
                    bool rings) {
  constexpr float kLongestDrop = 3;
  const float height = std::max(at.y - floor, 0.0F);
  const float life = (velocity.y + std::sqrt(velocity.y * velocity.y + 2 * kGravity * height)) / kGravity;
  add(kDrop, at, velocity, radius, start, std::min(life, kLongestDrop));
  if (!rings || life > kLongestDrop) return;
  const vec2 point = xz(at) + xz(velocity) * life;
  const auto water = scene.waterAt(point);
  if (!water) return;
  const float reach = 0.08F + 14 * radius;
  add(kRing, atHeight(point, water->level), atHeight(water->velocity, 0), reach, start + life, 0.35F + 2.4F * reach);
}

void Spray::addDrops(const SceneState& world, const scene::Burst& burst) {
  const float floor = burst.velocity.y > 0 ? burst.at.y : floorUnder(world.scene, xz(burst.at));
  for (int i = countOf(amount_ * static_cast<float>(burst.count)); i > 0; --i) {
    const vec3 outward = atHeight(anyDirection(), 0);
    const vec3 at = burst.at + outward * burst.radius * random_.between(0.4F, 1);
    const vec3 along = burst.velocity * random_.between(0.45F, 1.25F);
    const vec3 velocity = along + outward * burst.velocity.y * random_.between(0.1F, 0.45F);
    const float radius = random_.between(0.004F, 0.01F) * (1 + burst.radius);
    addDrop(world.scene, at, velocity, radius, world.seconds, floor, burst.velocity.y <= 0);
  }
}

void Spray::addSplash(const SceneState& world, const Crown& crown) {
  constexpr float kDropsPerArea = 900;  // For each square metre of the crown's radius times its height.
  constexpr float kMostDrops = 420;
  constexpr float kSmallestRinging = 0.4F;  // As a share of the range of sizes.
  const float speed = std::sqrt(2 * kGravity * crown.height);
  const float largest = 0.007F + 0.035F * std::sqrt(crown.radius * crown.height);
  const vec3 drift = atHeight(crown.drift, 0);
  // Drops leave the rim as it rises. The first are the fastest.
  for (int i = countOf(amount_ * std::min(5 + kDropsPerArea * crown.radius * crown.height, kMostDrops)); i > 0; --i) {
    const vec2 outward = anyDirection();
    const float size = std::pow(random_.between(0, 1), 2.5F);
    const float late = random_.between(0, 1);
    const float delay = 0.3F * late * late * crown.seconds();
    const float rise = speed * random_.between(0.7F, 1.4F - 0.4F * late) - kGravity * delay;
    const float spread = speed * random_.between(0.14F, 0.5F) + 0.6F * crown.radius;
    const vec3 at = crown.at + atHeight(outward * (crown.radius + 0.3F * speed * delay),
                                        (speed - kGravity * delay / 2) * delay * 0.9F);
    addDrop(world.scene, at, drift + atHeight(outward * spread, rise), largest * glm::mix(0.25F, 1.0F, size),
            crown.start + delay, crown.at.y, size > kSmallestRinging);
  }

  const float reach = 1.6F * crown.radius + 0.7F * crown.height;
  add(kRing, crown.at, drift, 1.8F * reach, crown.start, 0.7F + reach, 0.7F);
  const float churned = std::min(crown.height / crown.radius, 1.0F);
  // The foam lies where the crown comes down, and drifts outwards.
  const int rafts = countOf(6 * churned);
  for (int i = 0; i < rafts; ++i) {
    const vec2 outward =
        headingVector(2 * kPi * (static_cast<float>(i) + random_.around(0.3F)) / static_cast<float>(rafts));
    const vec3 at = crown.at + atHeight(outward * (reach * random_.between(0.4F, 0.7F)), 0);
    if (world.scene.waters().ice().at(xz(at))) continue;
    const vec3 velocity = drift + atHeight(outward * (reach * random_.between(0.15F, 0.4F)), 0);
    const float radius = reach * random_.between(0.65F, 0.95F);
    add(kFoam, at, velocity, radius, crown.start + 0.5F * crown.seconds(), random_.between(2, 3.5F) + 2 * reach,
        churned);
  }
}

void Spray::addJet(const SceneState& world, const Crown& crown) {
  constexpr int kBeads = 3;  // Its tip pinches off into a few large drops,
  constexpr int kShed = 14;  // and it sheds small ones.
  const float speed = std::sqrt(2 * kGravity * crown.jetHeight);
  const vec3 foot = crown.at + atHeight(crown.drift * crown.jetDelay() + crown.jetAside.value_or(vec2(0)), 0);
  for (int i = 0; i < std::lround(amount_ * (kBeads + kShed)); ++i) {
    const auto order = static_cast<float>(i);
    const bool isBead = i < kBeads;
    const vec2 aside = (anyDirection() * (isBead ? 0.015F : 0.1F) + crown.jetLean() / 2.0F) * speed;
    const float rise = speed * (isBead ? 1.04F + 0.05F * order : random_.between(0.7F, 1.2F));
    const float radius = isBead ? 0.11F * crown.radius / (1 + 0.5F * order) : 0.003F + 0.025F * crown.radius;
    addDrop(world.scene, foot, atHeight(crown.drift + aside, rise), radius, crown.start + crown.jetDelay(), crown.at.y,
            true);
  }
}

void Spray::addImpacts(const SceneState& world, float length) {
  // The rates are a second's, for one strand of a full curtain. The falls together give no more than kMostStrands do.
  constexpr float kFullFlow = 0.004F;
  constexpr float kFullSpeed = 6;
  constexpr float kMostStrands = 50;
  constexpr float kDropRate = 45;
  constexpr float kStruckDropRate = 260;
  constexpr float kFrothRate = 24;
  constexpr float kMistRate = 0.8F;
  constexpr float kFoamRate = 0.7F;
  const std::span impacts = world.scene.waters().falls().impacts();
  const auto forceOf = [&](const water::Falls::Impact& impact) {
    return std::sqrt(impact.flow / kFullFlow) * glm::length(impact.velocity) / kFullSpeed;
  };
  float strands = 0;
  for (const water::Falls::Impact& impact : impacts) strands += std::min(forceOf(impact), 1.0F);
  const float thinning = kMostStrands / std::max(strands, kMostStrands);

  for (const water::Falls::Impact& impact : impacts) {
    const float force = forceOf(impact);
    const float share = amount_ * std::min(force, 1.0F) * thinning * length;
    const float size = std::clamp(0.85F * std::cbrt(force / thinning), 0.3F, 6.0F);
    const float speed = std::min(glm::length(impact.velocity), 2 * kFullSpeed);
    const auto start = [&] { return world.seconds - random_.between(0, length); };
    const auto place = [&] { return impact.at + atHeight(anyDirection() * random_.between(0, 0.1F * size), 0); };
    const int drops = countOf(share * (impact.obstacle ? kStruckDropRate : kDropRate));
    const float floor = impact.obstacle && drops > 0 ? floorUnder(world.scene, xz(impact.at)) : impact.at.y;
    for (int i = 0; i < drops; ++i) {
      const vec3 scatter = atHeight(anyDirection() * random_.between(0.2F, 1), impact.obstacle ? 0.5F : 0);
      const vec3 bounce = impact.normal * random_.between(0.5F, 1.3F) + scatter * 0.7F;
      const float luck = random_.between(0, 1);
      const float radius = (0.005F + 0.01F * luck * luck) * std::sqrt(size);
      const vec3 velocity = bounce * (speed * random_.between(0.2F, 0.45F));
      const vec3 at = place();
      addDrop(world.scene, at, velocity, radius, start(), floor, luck > 0.9F);
    }
    for (int i = countOf(share * kFrothRate * (impact.obstacle ? 0.5F : 1)); i > 0; --i) {
      const vec3 scatter = atHeight(anyDirection() * random_.between(0.3F, 1), 0);
      const float lift = random_.between(0.3F, 1);
      const float radius = size * random_.between(0.07F, 0.16F) * (impact.obstacle ? 0.6F : 1);
      const float life = random_.between(0.35F, 0.6F) * std::sqrt(size) * (impact.obstacle ? 0.5F : 1);
      const vec3 velocity = (scatter * 0.15F + impact.normal * (0.24F * lift)) * speed * std::sqrt(size);
      const vec3 at = place();
      add(impact.obstacle ? kSpume : kFroth, at, velocity, radius, start(), life);
    }
    if (!impact.obstacle && countOf(share * kMistRate * speed / kFullSpeed) > 0) {
      const vec2 away = xz(impact.velocity) * 0.15F + anyDirection() * 0.25F;
      const float life = random_.between(1.6F, 2.6F);
      add(kMist, impact.at, atHeight(away, 0.3F) * size, 0.42F * size, start(), life);
    }
    if (!impact.obstacle && countOf(share * kFoamRate) > 0 && world.scene.waterAt(xz(impact.at))) {
      const vec2 away = xz(impact.velocity) * 0.25F + anyDirection() * (0.3F * size);
      const float life = random_.between(1.8F, 3);
      add(kFoam, impact.at, atHeight(away, 0), 0.55F * size, start(), life, 1.2F);
    }
  }
}

void Spray::addDrips(const SceneState& world, float length) {
  constexpr float kDripsUntil = 0.85F;  // Of its wetness.
  constexpr float kDripRate = 45;       // A second's, for each metre of its width.
  for (const scene::Object* object : moving_.in(world.scene)) {
    if (object->wetness <= kDripsUntil || object->mesh().vertices.empty()) continue;
    const Box bounds = object->bounds();
    const float soaked = (object->wetness - kDripsUntil) / (1 - kDripsUntil);
    const float width = std::min(glm::length(xz(bounds.size())), 4.0F);
    const auto& vertices = object->mesh().vertices;
    for (int i = countOf(amount_ * kDripRate * width * soaked * soaked * length); i > 0; --i) {
      const auto index = static_cast<std::size_t>(random_.between(0, static_cast<float>(vertices.size())));
      const vec3 at = transformPoint(object->transform, vertices[index % vertices.size()].position);
      const float floor = std::max(floorUnder(world.scene, xz(at)), bounds.min.y - 3);
      if (at.y > object->base + object->wetHeight || at.y < floor + 0.1F) continue;
      addDrop(world.scene, at, vec3(0), random_.between(0.004F, 0.007F), world.seconds, floor, true);
    }
  }
}

void Spray::step(const SceneState& world, float length, float amount) {
  constexpr double kLongestLife = 3;
  amount_ = amount;
  // A frame between two steps shows a time up to one step ago.
  const auto isOver = [&](const Speck& speck) { return speck.start + speck.life < world.seconds - length; };
  std::erase_if(afloat_, isOver);
  std::erase_if(aloft_, isOver);
  if (world.seconds < -kLongestLife || world.scene.waters().empty()) return;
  addImpacts(world, length);
  addDrips(world, length);
}

}  // namespace thaw::render
