#include "world/snow/snowpack.hpp"

#include <algorithm>

#include "world/level/level_snow.hpp"
#include "world/physics/solids.hpp"
#include "world/water/bed.hpp"

namespace thaw::scene {
namespace {

/// How fast cover moves as it leaves the edge of a roof, in metres a second.
constexpr float kSlideSpeed = 0.8F;
/// The drifts are saved in whole units of this many metres.
constexpr float kSavedDrift = 0.001F;

}  // namespace

Snowpack::Snowpack(const Scene& scene)
    : scene_(scene), pack_([this](vec2 corner, snow::PageGround& ground) { sampleGround(corner, ground); }) {}

void Snowpack::configure(const Settings& settings) {
  shaded_ = shaded_ && settings.suns == settings_.suns;
  settings_ = settings;
  pack_.setRepose(settings.repose);
  configureMelt();
}

void Snowpack::takeGround() {
  nextSites_.reset();
  sitesRevision_.reset();
  if (opened_ && !drifts_.weathered()) settleDrifts();
  shaded_ = false;
  configureMelt();
}

void Snowpack::takeSites() {
  if (std::exchange(sitesRevision_, scene_.revision()) == scene_.revision()) return;
  const bool isBegun = nextSites_ && nextSites_->corner() == drifts_.corner();
  drifts_.setSites(isBegun ? std::move(*nextSites_).finish() : SiteMap(scene_, drifts_.corner()).finish(),
                   scene_.snowDepth());
  if (isBegun) nextSites_.reset();
  onIce_.forgetSites();
}

void Snowpack::settleDrifts() {
  if (!hasFirstDrifts()) {
    nextSites_.reset();
    return drifts_.clear();
  }
  takeSites();
  drifts_.settle(settings_.storm.wind);
  onIce_.forgetSites();
}

snow::Pack& Snowpack::editPack() {
  const std::pair revisions(scene_.revision(), lazyRevision() - weatherRevisions_);
  if (std::exchange(groundRevisions_, revisions) != revisions) pack_.forgetGround();
  return pack_;
}

Snowpack::Column Snowpack::winterAt(vec2 point) const {
  const LevelSnow& level = scene_.levelSnow();
  if (const std::optional<float> face = level.topAt(point)) {
    // The drifts thin out with the snow, towards its rim.
    const float share = level.shareAt(atHeight(point, *face)).value_or(0);
    const float drifted = drifts_.liftAt(point) * glm::smoothstep(0.0F, kShareOfWholePack, share);
    const float depth = std::max(scene_.snowDepth() * share + drifted, 0.0F);
    return {*face + depth, depth};
  }
  const Terrain::Sample ground = scene_.terrain().at(point);
  const float lift = drifts_.liftAt(point);
  const float depth = scene_.terrain().exists() ? scene_.snowDepth() * ground.cover + lift : 0;
  const float floor = ground.cover < 1 ? onIce_.topAt(point).value_or(ground.height) : ground.height;
  return {std::max(floor, ground.height) + lift, std::max(depth, 0.0F)};
}

Snowpack::Column Snowpack::columnAt(vec2 point) const {
  const Column winter = winterAt(point);
  const float lift = pack_.liftAt(point);
  const float depth = std::max(afterMelt(winter, point).depth + lift, 0.0F);
  const float floor = pack_.pitFloorAt(point);
  const float inPit = std::max(std::min(lift, -winter.depth) - floor, 0.0F);
  return {winter.top + lift - (std::max(winter.depth + lift, 0.0F) - depth), depth + inPit};
}

void Snowpack::sampleGround(vec2 corner, snow::PageGround& ground) const {
  constexpr float kLowestOverhang = 0.3F;
  constexpr float kTallestSolid = 100;
  const auto forEachCell = [&](auto visit) {
    snow::forEachCellWithHalo([&](ivec2 cell) { visit(cell, corner + vec2(cell) * snow::kPackCell); });
  };
  const LevelSnow& level = scene_.levelSnow();
  Box page;
  forEachCell([&](ivec2 cell, vec2 point) {
    const Column column = settledAt(point);
    ground.top[cell] = column.top;
    ground.depth[cell] = column.depth;
    const bool hasGround =
        level.topAt(point) || (scene_.terrain().exists() && (scene_.bodyAt(point) == nullptr || onIce_.topAt(point) ||
                                                             (column.depth > 0 && !onIce_.isAfloat(point))));
    ground.open[cell] = hasGround ? 1 : 0;
    page.add({atHeight(point, column.top), atHeight(point, column.top + kLowestOverhang)});
  });

  const auto isWall = [&](const physics::Solid& solid) {
    return solid.role != physics::Role::Ground && !solid.passable && !scene_.find(solid.id)->moves;
  };
  std::vector<Box> walls;
  for (const physics::Solid* solid : scene_.solids().within(page)) {
    if (isWall(*solid)) walls.push_back(solid->bounds());
  }
  if (walls.empty()) return;
  forEachCell([&](ivec2 cell, vec2 point) {
    const Box column{atHeight(point, ground.top[cell]), atHeight(point, ground.top[cell] + kTallestSolid)};
    if (std::ranges::none_of(walls, [&](const Box& wall) { return overlap(wall, column); })) return;
    // Going up from inside an object, the first face looks up.
    const auto hit = scene_.solids().cast(column.min, column.max, isWall);
    if (hit && (hit->normal.y > 0 || hit->point.y < column.min.y + kLowestOverhang)) ground.open[cell] = 0;
  });
}

float Snowpack::highestLift() const {
  const Region everywhere{vec2(-scene_.terrain().reach()), vec2(scene_.terrain().reach())};
  return pack_.rangeIn(everywhere).value_or(vec2(0)).y + std::max(drifts_.reliefIn(everywhere).range.y, 0.0F);
}

vec2 Snowpack::slopeAt(vec2 point, float radius) const {
  constexpr float kSteepest = 0.8F;
  const auto rise = [&](vec2 offset) { return liftAt(point + offset) - liftAt(point - offset); };
  const vec2 slope = vec2(rise({radius, 0}), rise({0, radius})) / (2 * radius);
  return slope * (kSteepest / std::max(glm::length(slope), kSteepest));
}

std::optional<vec3> Snowpack::hit(const Ray& ray, const std::optional<vec3>& onTerrain) const {
  constexpr int kMostSteps = 300;
  constexpr float kLeastStep = 0.03F;
  constexpr float kCaution = 0.6F;
  constexpr float kThinnestOnIce = 0.005F;
  if (empty() || !scene_.terrain().exists()) return onTerrain;
  const float toTerrain = onTerrain ? glm::distance(ray.origin, *onTerrain) : INFINITY;
  float distance = 0;
  float lastGap = 0;
  float stride = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const vec3 point = ray.origin + ray.direction * distance;
    const float lift = liftAt(xz(point));
    const float bed = scene_.terrain().height(xz(point));
    const float gap =
        point.y - (lift > kThinnestOnIce ? std::max(onIce_.topAt(xz(point)).value_or(bed), bed) : bed) - lift;
    if (gap <= 0) return lift == 0 || step == 0 ? onTerrain : point + ray.direction * (stride * gap / (lastGap - gap));
    if (distance > std::min(toTerrain + snow::kPackPageMetres, scene_.terrain().reach())) break;
    lastGap = gap;
    stride = std::max(kCaution * gap, kLeastStep * (1 + distance / 10));
    distance += stride;
  }
  return onTerrain;
}

void Snowpack::apply(const Heap& heap) {
  editPack().heap(heap.at, heap.radius, heap.volume,
                  [this](vec2 point) { return onIce_.topAt(point) ? INFINITY : softBankDownTo(scene_, point); });
}

void Snowpack::apply(const Shovel& shovel) {
  editPack().push(
      {.from = shovel.from, .to = shovel.to, .halfSize = vec2(shovel.radius), .round = true, .spill = 0.3F});
}

void Snowpack::apply(const SavedPack& saved) {
  snow::PackState state;
  for (const std::vector<std::int32_t>& page : saved.pages) {
    state[{page[0], page[1]}] = std::make_shared<snow::PageLifts>(page.begin() + 2, page.end());
  }
  pack_.restore(state);
  stopSlides();
  holePass_ = {};
  melt_.restore(saved.melted);
  pilePass_ = {.warmed = melt_.warmed()};
  ++lazyRevision_;
  if (saved.drifts.empty()) {
    if (drifts_.weathered()) settleDrifts();
    return configureMelt();
  }
  std::vector<float> lifts(saved.drifts.size());
  std::ranges::transform(saved.drifts, lifts.begin(),
                         [](std::int32_t units) { return static_cast<float>(units) * kSavedDrift; });
  nextSites_.reset();
  drifts_.centreOn(saved.centre);
  drifts_.setLifts(std::move(lifts));
  sitesRevision_.reset();
  shaded_ = false;
  configureMelt();
}

SavedPack Snowpack::save() {
  SavedPack saved;
  for (const auto& [key, lifts] : pack_.state()) {
    std::vector<std::int32_t>& page = saved.pages.emplace_back(std::vector{key.first, key.second});
    page.insert(page.end(), lifts->begin(), lifts->end());
  }
  saved.melted = melt_.save();
  if (!drifts_.weathered()) return saved;
  saved.centre = drifts_.centre();
  for (const float lift : drifts_.lifts())
    saved.drifts.push_back(static_cast<std::int32_t>(std::lround(lift / kSavedDrift)));
  return saved;
}

void Snowpack::shed(const Object& object, float depth) {
  constexpr std::size_t kMostLandings = 50'000;
  constexpr float kMostDelay = 0.25F;
  if (depth <= 0 || landings_.size() > kMostLandings) return;
  for (FallingSnow snow : slideOff(object, depth)) {
    snow.leaves += random_.between(0.001F, kMostDelay);
    const float drop = std::max(snow.edge.y - columnAt(xz(snow.edge)).top, 0.0F);
    landings_.push_back({snow, snow.leaves + std::sqrt(2 * drop / kGravity)});
  }
}

void Snowpack::dropLoads(float seconds, Contacts& contacts) {
  constexpr float kSplatRadius = 0.45F;
  constexpr int kMostBounces = 8;
  constexpr float kPowderPerCubicMetre = 130;
  for (Landing& landing : landings_) {
    FallingSnow& snow = landing.snow;
    const float fallSeconds = landing.lands - snow.leaves;
    const auto passes = [&](float& left) { return std::exchange(left, left - seconds) > 0 && left <= 0; };
    const auto puffs = static_cast<int>(snow.volume * kPowderPerCubicMetre + random_.between(0, 1));
    if (passes(snow.leaves)) {
      contacts.bursts.push_back({Burst::Kind::Clods, snow.edge, atHeight(snow.way * kSlideSpeed, 0), 0.2F, 2 * puffs});
      contacts.bursts.push_back(
          {Burst::Kind::Powder, snow.edge, atHeight(snow.way * kSlideSpeed, -1), 0.3F, puffs / 2});
    }
    if (!passes(landing.lands)) continue;
    vec2 at = xz(snow.edge) + snow.way * (kSlideSpeed * fallSeconds * random_.between(0.5F, 1));
    // What lands on another object goes on outwards.
    for (int bounce = 0; bounce < kMostBounces && snow.volume > snow::kPackQuantum * snow::kPackCellArea; ++bounce) {
      snow.volume -= editPack().heap(at, kSplatRadius, snow.volume);
      if (bounce == 0)
        contacts.bursts.push_back({Burst::Kind::Powder, atHeight(at, columnAt(at).top), {0, 0.7F, 0}, 0.3F, puffs / 2});
      at += snow.way * kSplatRadius;
    }
  }
  std::erase_if(landings_, [](const Landing& landing) { return landing.lands <= 0; });
}

void Snowpack::breakClods(Contacts& contacts) {
  constexpr std::size_t kMostPages = 24;
  constexpr float kTriesPerMetre = 12;  // For each metre that has crossed the faces of a page's cells.
  constexpr float kMostTries = 10;
  constexpr float kThinnestPile = 0.05F;
  const std::span<snow::Pack::Page* const> pages = pack_.sliding();
  for (const snow::Pack::Page* page : pages.first(std::min(pages.size(), kMostPages))) {
    for (auto tries = static_cast<int>(std::min(page->slid * kTriesPerMetre, kMostTries) + random_.between(0, 1));
         tries > 0; --tries) {
      const vec2 point =
          (vec2(page->place) + vec2{random_.between(0, 1), random_.between(0, 1)}) * snow::kPackPageMetres;
      if (pack_.liftAt(point) < kThinnestPile) continue;
      contacts.bursts.push_back(
          {Burst::Kind::Clods, atHeight(point, columnAt(point).top), atHeight(-slopeAt(point) / 2.0F, 0), 0, 1});
    }
  }
}

void Snowpack::step(float seconds, Contacts& contacts) {
  if (seconds <= 0) return;
  dropLoads(seconds, contacts);
  stepSites();
  stepWeather(seconds);
  if (scene_.terrain().exists() && onIce_.isDue(drifts_, pack_)) {
    takeSites();
    const std::uint64_t before = onIce_.revision();
    onIce_.step(drifts_, editPack());
    if (onIce_.revision() != before) pack_.ageGround();
  }
  editPack().step();
  breakClods(contacts);
}

}  // namespace thaw::scene
