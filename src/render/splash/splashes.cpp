#include "render/splash/splashes.hpp"

#include <algorithm>
#include <cstddef>

#include "effects/water/flow/params.hpp"
#include "world/physics/solids.hpp"
#include "world/water/waters.hpp"

namespace thaw::render {
namespace {

constexpr std::size_t kMostCrowns = 32;

/// `depth` is that of the water. A puddle has little to throw, and no cavity to raise a jet. `scale` is on the height.
Crown crownOf(const scene::Burst& burst, float depth, float scale, double start, std::uint32_t seed) {
  constexpr float kTallestInRadii = 2.2F;
  constexpr float kJetOfCrown = 1.7F;
  constexpr float kLowestJetInRadii = 0.7F;
  const float radius = std::max(burst.radius, 0.01F);
  const float head = burst.velocity.y * burst.velocity.y / (2 * kGravity);
  const float tallest = kTallestInRadii * radius;
  const float deep = glm::smoothstep(0.0F, 1.5F * radius, depth);
  const float height = scale * head * tallest / std::hypot(head, tallest) * glm::mix(0.45F, 1.0F, deep);
  const float jet = kJetOfCrown * height * deep;
  return {burst.at, xz(burst.velocity), radius, height, jet > kLowestJetInRadii * radius ? jet : 0, start, seed, {}};
}

/// A jet rises in the middle of its crown, or beside what still floats there.
vec2 jetAsideOf(const Crown& crown, const scene::Scene& scene) {
  const vec3 middle = crown.at + atHeight(crown.drift * crown.jetDelay(), 0);
  const auto floatsThere = [&](const physics::Solid* solid) { return solid->role >= physics::Role::Loose; };
  const bool blocked =
      std::ranges::any_of(scene.solids().within({middle - vec3(0, crown.radius / 2, 0), middle}), floatsThere);
  return blocked ? headingVector(kPi / 2 + static_cast<float>(crown.seed) * 2.4F) * (1.25F * crown.radius) : vec2(0);
}

/// Whether any of the falls may show.
bool seesFalls(const water::Falls& falls, const View& view) {
  constexpr float kRoom = 1;
  Box bounds;
  for (const water::Falls::Row& row : falls.rows()) {
    for (const water::Falls::Parcel& parcel : row.parcels) bounds.add(parcel.at);
  }
  return !bounds.empty() && view.sees({bounds.min - kRoom, bounds.max + kRoom});
}

}  // namespace

Splashes::Splashes() {
  array_.attach(0, vertices_, sizeof(SheetVertex),
                {{0, 4, offsetof(SheetVertex, position)},
                 {1, 4, offsetof(SheetVertex, normal)},
                 {2, 4, offsetof(SheetVertex, source)},
                 {3, 4, offsetof(SheetVertex, along)}});
  array_.attachIndices(indices_);
}

void Splashes::step(const SceneState& world, const std::vector<scene::Burst>& bursts, float length) {
  std::erase_if(crowns_, [&](const Crown& crown) { return crown.end() < world.seconds - length; });
  const water::FlowParams params{world.values};
  const float scale = params.crown;
  spray_.step(world, length, params.spray);
  for (Crown& crown : crowns_) {
    if (crown.jetHeight == 0 || crown.jetAside || world.seconds < crown.start + crown.jetDelay()) continue;
    crown.jetAside = jetAsideOf(crown, world.scene);
    spray_.addJet(world, crown);
  }
  for (const scene::Burst& burst : bursts) {
    if (burst.kind != scene::Burst::Kind::Droplets) continue;
    const auto column = burst.velocity.y > 0 ? world.scene.waterAt(xz(burst.at)) : std::nullopt;
    if (!column || crowns_.size() >= kMostCrowns || scale == 0) {
      spray_.addDrops(world, burst);
    } else {
      spray_.addSplash(world, crowns_.emplace_back(crownOf(burst, column->depth, scale, world.seconds, ++crownCount_)));
    }
  }
}

void Splashes::draw(gl::Device& device, const gl::Target& target, const SceneState& world, const View& view,
                    const gl::Inputs& surroundings, bool withSpray) {
  if (const water::Icicles& icicles = world.scene.waters().falls().icicles(); !icicles.all().empty()) {
    if (!icicles_) icicles_.emplace();
    icicles_->draw(device, target, icicles, view, surroundings);
  }
  sheets_.vertices.clear();
  sheets_.indices.clear();
  if (const water::Falls& falls = world.scene.waters().falls(); seesFalls(falls, view)) {
    addCurtains(sheets_, falls, world.scene.waters().flow(), view.eye(), world.seconds);
  }
  for (const Crown& crown : crowns_) addCrown(sheets_, crown, world.seconds);
  const bool afloat = withSpray && !view.mirrored() && !spray_.afloat().empty();
  const bool aloft = withSpray && !view.mirrored() && !spray_.aloft().empty();
  if (sheets_.indices.empty() && !afloat && !aloft) return;

  gl::Pass pass(device, view.mirrored() ? "reflection" : "falls and splashes", target,
                {gl::Blend::Premultiplied, gl::Depth::Test});
  pass.read(surroundings);
  const auto drawSpecks = [&](gl::Quads<Spray::Speck>& quads, const std::vector<Spray::Speck>& specks) {
    quads.upload(specks);
    pass.use({"render/splash/spray.vert", "render/splash/spray.frag"}).drawQuads(quads);
  };
  if (afloat) drawSpecks(afloat_, spray_.afloat());
  if (!sheets_.indices.empty()) {
    vertices_.upload(sheets_.vertices);
    indices_.upload(sheets_.indices);
    pass.use({"render/splash/sheet.vert", "render/splash/sheet.frag"}).drawIndexed(array_, 0, sheets_.indices.size());
  }
  if (aloft) drawSpecks(aloft_, spray_.aloft());
}

}  // namespace thaw::render
