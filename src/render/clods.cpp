#include "render/clods.hpp"

#include <algorithm>

#include "world/snow/snowpack.hpp"

namespace thaw::render {
namespace {

constexpr std::size_t kMostClods = 600;
constexpr float kSinkingSeconds = 0.8F;
/// A clod rolls on down any slope that is steeper than this.
constexpr float kClodFriction = 0.42F;

/// Drifts are too gentle for a clod to roll on, so the pack's own slope will do.
vec2 slopeOfPile(const snow::Pack& pack, vec2 point) {
  constexpr float kStride = 0.1F;
  const auto rise = [&](vec2 offset) { return pack.liftAt(point + offset) - pack.liftAt(point - offset); };
  return vec2(rise({kStride, 0}), rise({0, kStride})) / (2 * kStride);
}

}  // namespace

void Clods::step(const scene::Scene& scene, const std::vector<scene::Burst>& bursts, float seconds) {
  for (const scene::Burst& burst : bursts) {
    for (int i = 0; burst.kind == scene::Burst::Kind::Clods && i < burst.count && clods_.size() < kMostClods; ++i) {
      const vec3 scatter{random_.around(1), random_.around(1), random_.around(1)};
      const float size = random_.between(0, 1);
      const float radius = (0.014F + 0.04F * size * size * size) * (1 + 5 * burst.radius);
      clods_.push_back({burst.at + scatter * burst.radius, burst.velocity + scatter / 4.0F, radius, random_.around(kPi),
                        0, random_.between(1.6F, 3)});
    }
  }
  const scene::Snowpack& snowpack = scene.snowpack();
  for (Clod& clod : clods_) {
    clod.secondsLeft -= seconds;
    clod.velocity.y -= kGravity * seconds;
    clod.position += clod.velocity * seconds;
    clod.turn += glm::length(xz(clod.velocity)) * seconds / clod.radius;
    const float floor = snowpack.columnAt(xz(clod.position)).top + 0.7F * clod.radius;
    if (clod.position.y > floor) continue;
    clod.position.y = floor;
    // The impact takes the speed into the slope, and friction takes a share of that along it.
    const vec3 normal = glm::normalize(atHeight(-slopeOfPile(snowpack.pack(), xz(clod.position)), 1));
    const float into = std::max(-glm::dot(clod.velocity, normal), 0.0F);
    clod.velocity += normal * into;
    clod.velocity *= std::max(1 - kClodFriction * into / std::max(glm::length(clod.velocity), 1e-6F), 0.0F);
  }
  std::erase_if(clods_, [](const Clod& clod) { return clod.secondsLeft <= 0; });
}

void Clods::draw(gl::Pass& pass) {
  if (clods_.empty()) return;
  std::vector<Quad> quads;
  for (const Clod& clod : clods_) {
    const float radius = clod.radius * std::min(clod.secondsLeft / kSinkingSeconds, 1.0F);
    quads.push_back({{clod.position - vec3(0, clod.radius - radius, 0), radius}, {clod.turn, clod.shape, 0, 0}});
  }
  quads_.upload(quads);
  pass.use({"render/clod.vert", "render/clod.frag"}).drawQuads(quads_);
}

}  // namespace thaw::render
