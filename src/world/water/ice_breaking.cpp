// The part of Ice that bears loads, cracks and breaks.
#include <algorithm>

#include "world/water/ice.hpp"

namespace thaw::scene {
namespace {

/// Cracks start at this share of the load that breaks the ice.
constexpr float kCrackingShare = 0.6F;
/// The square metres of a typical floe, as a pond and a stream break up.
constexpr float kPondFloe = 1.5F;
constexpr float kStreamFloe = 0.3F;
/// The pieces part by this many metres on each side of a crack.
constexpr float kCrackGap = 0.012F;

/// How far from a load the ice bends, in metres. For an elastic plate on water that follows the thickness to the power
/// of 3/4.
float bendingReach(float thickness) { return 9 * std::pow(thickness, 0.75F); }

}  // namespace

float Ice::limitOf(float thickness) const {
  const float centimetres = 100 * thickness;
  return settings_.strength * centimetres * centimetres;
}

bool Ice::isFixedAt(vec2 point) const {
  const std::optional<water::IceSample> ice = fixedAt(point);
  return ice && ice->thickness >= water::kThinnestIce;
}

bool Ice::liesOnBed(vec2 point, float thickness) const {
  constexpr float kLeastClearance = 0.02F;
  return waterAt(point).value_or(WaterColumn{}).depth < water::kIceDensity * thickness + kLeastClearance;
}

bool Ice::bears(vec2 point, float mass) const {
  const std::optional<water::IceSample> ice = floorAt(point, mass);
  return ice && (mass <= limitOf(ice->thickness) || liesOnBed(point, ice->thickness));
}

bool Ice::bear(const Load& load, Contacts& contacts) {
  /// The ice stops what falls on it in about this time.
  constexpr float kImpactSeconds = 0.02F;
  constexpr float kWidestBreak = 7;
  const float force = load.mass + load.impulse / (kGravity * kImpactSeconds);
  const std::optional<water::IceSample> ice = floorAt(load.at, load.mass);
  if (!ice) return false;
  const float share = force / limitOf(ice->thickness);
  if (ice->floe != nullptr) {
    // A floe gives way under a blow, so only a wide one breaks.
    if (share > 1 && ice->floe->radius > bendingReach(ice->thickness) / 2) {
      breakFloe(*ice->floe, load);
      return true;
    }
    floes_.load(*ice->floe, load.at, load.mass);
    if (load.impulse > 0) floes_.strike(*ice->floe, load.at, load.impulse);
    return false;
  }
  if (share < kCrackingShare || liesOnBed(load.at, ice->thickness)) return false;
  hasHistory_ = true;
  if (share <= 1) {
    crack(load.at, ice->thickness, share);
    return false;
  }
  const float crushed = std::min(1.1F * load.radius, kWidestBreak - 1);
  const float ring = std::max(bendingReach(ice->thickness), 0.4F) * std::min(std::pow(share, 0.2F), 1.6F);
  const water::Fracture fracture =
      water::fractureRound(load.at, crushed, std::min(1.4F * crushed + ring, kWidestBreak), random_);
  release(fracture, load);
  for (const vec2 end : fracture.crackEnds)
    marks_.startCrack(end, glm::normalize(end - load.at), ring * random_.between(0.3F, 2.2F), 1);
  scene_.splash({load.at, std::max(crushed, 0.2F), std::min(0.4F + force / 200, 1.5F)}, contacts);
  return true;
}

void Ice::crack(vec2 at, float thickness, float share) {
  constexpr std::size_t kStrainsRemembered = 64;
  constexpr float kWorseStrain = 0.1F;
  // Cracks relieve the ice round them, until the load grows.
  const float reach = bendingReach(thickness);
  const auto relieves = [&](const Strain& strain) {
    return glm::distance(strain.at, at) < reach && share < strain.share + kWorseStrain;
  };
  if (std::ranges::any_of(strains_, relieves)) return;
  if (strains_.size() == kStrainsRemembered) strains_.erase(strains_.begin());
  strains_.push_back({at, share});
  const float severity = (share - kCrackingShare) / (1 - kCrackingShare);
  const int count = 3 + static_cast<int>(3 * severity);
  const float first = random_.between(0, 2 * kPi);
  for (int i = 0; i < count; ++i) {
    const float angle = first + 2 * kPi * (static_cast<float>(i) + random_.around(0.35F)) / static_cast<float>(count);
    const float length = reach * (1 + 2 * severity) * random_.between(0.4F, 1.3F);
    marks_.startCrack(at, water::unitAt(angle), length, glm::mix(0.55F, 1.0F, severity));
  }
}

void Ice::release(const water::Fracture& fracture, const Load& load) {
  constexpr int kBisections = 4;
  constexpr float kJoltSpeed = 0.35F;
  struct Piece {
    water::Polygon outline;
    water::IceSample ice;
  };
  std::vector<Piece> pieces;
  for (water::Polygon outline : fracture.pieces) {
    const vec2 middle = water::centroidOf(outline);
    const std::optional<water::IceSample> ice = fixedAt(middle);
    if (!ice) continue;
    // A corner that lies on land or on open water is drawn in to where the ice ends.
    for (vec2& corner : outline) {
      corner += (middle - corner) * std::min(2 * kCrackGap / (glm::distance(middle, corner) + 1e-6F), 0.5F);
      if (isFixedAt(corner)) continue;
      vec2 onIce = middle;
      for (int i = 0; i < kBisections; ++i)
        (isFixedAt((onIce + corner) / 2.0F) ? onIce : corner) = (onIce + corner) / 2.0F;
      corner = onIce;
    }
    pieces.push_back({std::move(outline), *ice});
  }
  cover_.cut(fracture.outline);
  marks_.eraseIn(fracture.outline);
  hasHistory_ = true;
  for (Piece& piece : pieces) {
    const water::Floe* floe = floes_.add(std::move(piece.outline), piece.ice.thickness, piece.ice.age);
    if (floe == nullptr) continue;
    // The end that is nearer to the load is pressed down.
    const vec2 way = load.mass > 0 ? glm::normalize(load.at - floe->at + 1e-6F) : water::unitAt(random_.around(kPi));
    const float jolt = kJoltSpeed * random_.between(0.2F, 1) * (load.mass > 0 ? 1 : 0.3F);
    floes_.jolt(*floe, floe->at + way * (floe->radius / 2), jolt);
  }
}

void Ice::breakFloe(const water::Floe& floe, const Load& load) {
  constexpr float kPartingSpeed = 0.15F;
  const water::Floe whole = floe;
  floes_.remove(floe);
  const vec2 along = water::unitAt(random_.around(kPi));
  const auto [left, right] = water::split(whole.outlineInWorld(), load.at, along);
  for (const water::Polygon& half : {left, right}) {
    const auto [first, second] =
        water::split(half, load.at, water::turnedBy(along, water::unitAt(random_.between(1, 2.1F))));
    for (const water::Polygon& piece : {first, second}) {
      water::Floe* part = floes_.add(piece, whole.thickness, whole.age);
      if (part == nullptr) continue;
      part->velocity = whole.velocityAt(part->at) + glm::normalize(part->at - load.at + 1e-6F) * kPartingSpeed;
      floes_.strike(*part, load.at, load.impulse / 4);
    }
  }
}

void Ice::scratch(vec2 from, vec2 to, float strength) {
  marks_.scratch(from, to, strength);
  hasHistory_ = true;
}

void Ice::addObstacle(const water::FloeObstacle& obstacle) {
  if (!floes_.all().empty()) obstacles_.push_back(obstacle);
}

vec2 Ice::shoveOn(std::uint32_t id) const {
  const auto found = std::ranges::find_if(shoved_, [&](const auto& one) { return one.mass > 0 && one.id == id; });
  return found != shoved_.end() ? found->shove : vec2(0);
}

void Ice::breakUp(const water::Polygon& outline, float area) {
  const water::Fracture fracture = water::fractureAcross(outline, area, random_);
  const auto hasIce = [&](const water::Polygon& piece) { return fixedAt(water::centroidOf(piece)).has_value(); };
  if (std::ranges::any_of(fracture.pieces, hasIce)) release(fracture, {vec2(0), 0, 0});
}

void Ice::queueBreakUp(std::size_t body) {
  constexpr int kFurthestTile = 5;
  // It starts where the current is strongest, which is at the inlet.
  vec2 start = scene_.water()[body].centre;
  float fastest = 0.01F;
  for (const auto& page : flow_.pages()) {
    for (const water::FlowShore& shore : page->ground.shores) {
      for (int i = 0; shore.basin == body && i < water::kFlowPageCells; ++i) {
        const float speed = glm::length(vec2(page->water->velocityX[i], page->water->velocityZ[i]));
        if (shore.joinsAt[i] >= shore.level || speed <= fastest) continue;
        fastest = speed;
        start = page->pointOf(i);
      }
    }
  }
  const ivec2 first = water::flowPageOf(water::flowCellAt(start));
  const auto queued = static_cast<std::ptrdiff_t>(breaking_.size());
  for (int z = -kFurthestTile; z <= kFurthestTile; ++z) {
    for (int x = -kFurthestTile; x <= kFurthestTile; ++x) {
      const ivec2 place = first + ivec2(x, z);
      water::Polygon probes = water::tileAt(place);
      probes.push_back(water::centroidOf(probes));
      const auto isOnBody = [&](vec2 point) { return scene_.bodyAt(point) == &scene_.water()[body]; };
      if (x * x + z * z <= kFurthestTile * (kFurthestTile + 1) && std::ranges::any_of(probes, isOnBody) &&
          std::ranges::count(breaking_, place) == 0)
        breaking_.push_back(place);
    }
  }
  std::ranges::stable_sort(breaking_.begin() + queued, breaking_.end(), std::greater(),
                           [&](ivec2 place) { return glm::length(vec2(place - first)); });
}

void Ice::watchForBreakUp(float seconds) {
  constexpr float kRottenThickness = 0.04F;
  constexpr float kThinnestBrokenUp = 0.008F;
  constexpr float kFollowedRise = 0.002F;  // Metres a second with which sound ice keeps up.
  constexpr float kSecondsBetweenTiles = 0.1F;
  constexpr std::size_t kMostFloesOfBreakUp = 400;
  for (std::size_t body = 0; body < holds_.size(); ++body) {
    Hold& hold = holds_[body];
    const water::Sheet& sheet = sheets()[body];
    const float level = flow_.basins()[body].level();
    const bool hasIce = sheet.thickness > kThinnestBrokenUp && !prerolling_;
    hold.level =
        hasIce ? std::min(hold.level + (settings_.temperature > 0 ? 0 : kFollowedRise * seconds), level) : level;
    const bool isRotten = sheet.thickness < kRottenThickness && sheet.moat > sheet.thickness;
    const bool wasRotten = std::exchange(hold.hasRotted, isRotten);
    if (!hasIce || (level < hold.level + water::riseThatBreaks(sheet.thickness) && (wasRotten || !isRotten))) continue;
    hold.level = level;
    queueBreakUp(body);
  }
  untilNextTile_ = std::max(untilNextTile_ - seconds, 0.0F);
  if (untilNextTile_ > 0 || prerolling_) return;
  if (!breaking_.empty()) {
    untilNextTile_ = kSecondsBetweenTiles;
    breakUp(water::tileAt(breaking_.back()), kPondFloe);
    breaking_.pop_back();
    if (floes().size() > kMostFloesOfBreakUp) breaking_.clear();
  } else if (const auto running = flow_.stepped(); !running.empty() && !pages().empty()) {
    const std::optional<vec2> lifted = cover_.liftedIn(*running[steps_ % running.size()]);
    if (!lifted) return;
    untilNextTile_ = kSecondsBetweenTiles;
    const water::Polygon tile = water::tileOver(*lifted);
    release(water::fractureAcross(tile, kStreamFloe, random_), {vec2(0), 0, 0});
  }
}

}  // namespace thaw::scene
