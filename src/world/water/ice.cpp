// The part of Ice that tells it of the scene and the weather, and says where it is.
#include "world/water/ice.hpp"

#include <algorithm>

#include "world/physics/solids.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/bed.hpp"

namespace thaw::scene {
namespace {

/// Ice starts early within this many metres of something that stands in the water.
constexpr float kShelterReach = 1.6F;
constexpr std::size_t kMostShelteredPages = 96;

float bedUnder(const Terrain& terrain, const WaterBody& body, vec2 point) {
  return terrain.exists() ? terrain.height(point) : body.level - body.depth;
}

}  // namespace

Ice::Ice(Scene& scene, water::Flow& flow)
    : scene_(scene),
      flow_(flow),
      cover_(flow, [this](ivec2 place, water::IceGround& ground) { sampleGround(place, ground); }),
      floes_(flow, [this](vec2 point) { return sound(point); }),
      marks_([this](vec2 point) { return isFixedAt(point); }) {}

void Ice::configure(const Settings& settings) {
  if (std::exchange(settings_, settings).thickness != settings.thickness) lay();
}

void Ice::endPreroll() {
  prerolling_ = false;
  if (settings_.thickness > 0) lay();
}

void Ice::lay() {
  cover_.lay(settings_.thickness);
  startAfresh();
  hasHistory_ = false;
  laidPages_ = flow_.pages().size();
}

bool Ice::hasHistory() const {
  // Fresh ice would also cover the water that has been poured or let out since.
  return hasHistory_ || (settings_.thickness > 0 && flow_.pages().size() > laidPages_);
}

void Ice::startAfresh() {
  floes_.clear();
  marks_.clear();
  strains_.clear();
  breaking_.clear();
  holds_.clear();
  for (const water::Basin& basin : flow_.basins()) holds_.push_back({basin.level()});
  shelterOpened_ = false;
  replaced_ = true;
}

void Ice::takeGround() {
  standingRevision_.reset();
  if (!hasHistory_) return lay();
  cover_.takeGround(settings_.thickness);
  holds_.resize(flow_.basins().size());
  for (std::size_t body = 0; body < holds_.size(); ++body) holds_[body].level = flow_.basins()[body].level();
  floes_.wake();
}

void Ice::sampleGround(ivec2 place, water::IceGround& ground) const {
  const Terrain& terrain = scene_.terrain();
  const vec2 middle = (vec2(place) + 0.5F) * water::kFlowPageMetres;
  const auto pointOf = [&](int i) {
    return water::middleOfFlowCell(place * water::kFlowPageSide +
                                   ivec2(i % water::kFlowPageSide, i / water::kFlowPageSide));
  };
  ground.body.fill(water::IceGround::kNoBody);
  ground.shelter.fill(0);
  for (std::size_t index = 0; index < terrain.water().size(); ++index) {
    const WaterBody& body = terrain.water()[index];
    const vec2 gap = glm::abs(middle - body.centre) - body.reach() - water::kFlowPageMetres / 2;
    for (int i = 0; (body.open || (gap.x < 0 && gap.y < 0)) && i < water::kFlowPageCells; ++i) {
      const bool isUnderOther =
          ground.body[i] != water::IceGround::kNoBody && terrain.water()[ground.body[i]].level >= body.level;
      if (isUnderOther || !withinOutline(terrain, body, pointOf(i))) continue;
      ground.body[i] = static_cast<std::int16_t>(index);
      ground.bed[i] = bedUnder(terrain, body, pointOf(i));
    }
  }
  for (const water::FloeObstacle& thing : standing_) {
    const float reach = thing.radius + kShelterReach;
    if (glm::distance(thing.at, middle) > reach + water::kFlowPageMetres) continue;
    const water::Polygon outline = thing.outlineInWorld();
    for (int i = 0; i < water::kFlowPageCells; ++i) {
      float distance = glm::distance(pointOf(i), thing.at) - thing.radius;
      if (distance > kShelterReach) continue;
      if (!outline.empty()) distance = water::distanceTo(outline, pointOf(i));
      ground.shelter[i] = std::max(ground.shelter[i], std::min(1 - distance / kShelterReach, 1.0F));
    }
  }
}

void Ice::findStandingThings() {
  constexpr float kWidest = 12;
  if (std::exchange(standingRevision_, scene_.revision()) == scene_.revision()) return;
  standing_.clear();
  for (const Object& object : scene_.objects()) {
    if (object.moves || object.spec.ground || !(object.shape->rooted || object.spec.fixed)) continue;
    const Box bounds = object.bounds();
    const WaterBody* body = scene_.bodyAt(xz(bounds.centre()));
    const vec2 half = xz(object.sides()) / 2.0F;
    if (body == nullptr || bounds.min.y > body->level || bounds.max.y < body->level || glm::length(half) > kWidest)
      continue;
    water::FloeObstacle& thing = standing_.emplace_back(water::hullOfOval(
        xz(bounds.centre()), object.shape->trunk > 0 ? vec2(object.shape->trunk) : half, object.heading));
    if (!object.shape->passable) continue;
    thing.cornerCount = 0;
    thing.radius /= 2;
  }
}

std::optional<WaterColumn> Ice::waterAt(vec2 point) const {
  if (const WaterBody* body = scene_.bodyAt(point))
    return WaterColumn{body->level, body->level - bedUnder(scene_.terrain(), *body, point)};
  const std::optional<water::FlowSample> running = flow_.sampleAt(point);
  if (!running) return {};
  const ivec2 cell = water::flowCellAt(point);
  const float depth = flow_.find(water::flowPageOf(cell))->water->depth[water::indexInFlowPage(cell)];
  return WaterColumn{running->level, depth};
}

std::optional<water::IceSample> Ice::fixedAt(vec2 point) const {
  if (cover_.empty()) return {};
  const std::optional<WaterColumn> water = waterAt(point);
  return water ? fixedOn(*water, point) : std::nullopt;
}

std::optional<water::IceSample> Ice::fixedOn(const WaterColumn& water, vec2 point) const {
  water::IceCover::Sample ice;
  if (const water::IcePage* page = cover_.find(water::flowPageOf(water::flowCellAt(point)))) {
    ice = cover_.sample(*page, point);
    ice.thickness = std::min(ice.thickness, water.depth / water::kIceDensity);
  } else if (const WaterBody* body = cover_.empty() ? nullptr : scene_.bodyAt(point)) {
    const water::Sheet& sheet = sheets()[body - scene_.water().data()];
    ice = {sheet.at(water.depth), sheet.age};
  }
  if (ice.thickness <= 0) return {};
  return water::IceSample{water.level + water::kFreeboard * ice.thickness, ice.thickness, ice.age};
}

std::optional<water::Floes::Sounding> Ice::sound(vec2 point) const {
  const std::optional<WaterColumn> water = waterAt(point);
  if (!water) return {};
  const std::optional<water::IceSample> fixed = fixedOn(*water, point);
  return water::Floes::Sounding{water->level, water->depth, fixed ? fixed->thickness : 0};
}

std::optional<water::IceSample> Ice::at(vec2 point) const {
  const water::Floe* floe = floes_.at(point);
  if (floe == nullptr) return fixedAt(point);
  // Where a floe lies against a bank, the bed takes the place of its underside.
  const std::optional<WaterColumn> water = waterAt(point);
  const float thickness = water ? std::min(floe->thickness, water->depth / water::kIceDensity) : floe->thickness;
  return water::IceSample{floe->topAt(point), thickness, floe->age, floe};
}

std::optional<water::IceSample> Ice::floorAt(vec2 point, float mass) const {
  constexpr float kBridgedGap = 0.06F;
  constexpr float kAwash = 1.5F;  // How many times its reserve a floe carries, with its top under water.
  const water::Floe* floe = floes_.at(point, kBridgedGap);
  if (floe != nullptr && mass < kAwash * floe->reserve())
    return water::IceSample{floe->topAt(point), floe->thickness, floe->age, floe};
  const std::optional<water::IceSample> fixed = fixedAt(point);
  return fixed && fixed->thickness >= water::kThinnestIce ? fixed : std::nullopt;
}

float Ice::snowOn(vec2 point) const { return std::max(scene_.snowpack().liftAt(point), 0.0F); }

/// The snow on each sheet is the mean of a few soundings near the body's middle.
void Ice::measureSnow() {
  constexpr int kSoundings = 12;
  constexpr float kFurthest = 15;
  constexpr float kGoldenAngle = 2.4F;
  for (std::size_t index = 0; index < holds_.size(); ++index) {
    const WaterBody& body = scene_.water()[index];
    float sum = 0;
    float count = 0;
    for (int i = 0; sheets()[index].thickness > 0 && i < kSoundings; ++i) {
      const vec2 offset =
          water::unitAt(kGoldenAngle * static_cast<float>(i)) * std::sqrt(static_cast<float>(i) / kSoundings);
      const vec2 point = body.centre + offset * glm::min(0.4F * body.size, kFurthest);
      if (scene_.bodyAt(point) != &body) continue;
      sum += snowOn(point);
      ++count;
    }
    holds_[index].snow = sum / std::max(count, 1.0F);
  }
}

void Ice::weather(float seconds) {
  constexpr std::uint64_t kStepsBetweenSnowChecks = 8;
  const auto exposure = water::Exposure::of(settings_.temperature, settings_.sun, settings_.growth,
                                            prerolling_ ? 0 : double{seconds} * settings_.timeLapse);
  const bool freezes = exposure.frost > 0 && !(holds_.empty() && flow_.pages().empty());
  if (!freezes) shelterOpened_ = false;
  if (!freezes && (exposure.melt == 0 || empty())) return cover_.weather({}, {});
  hasHistory_ = true;
  if (freezes && !std::exchange(shelterOpened_, true) && std::ranges::any_of(sheets(), &water::Sheet::isCreeping)) {
    findStandingThings();
    for (const water::FloeObstacle& thing : standing_) {
      const float reach = thing.radius + kShelterReach;
      if (pages().size() < kMostShelteredPages) cover_.openAll({thing.at - reach, thing.at + reach});
    }
  }
  if (steps_ % kStepsBetweenSnowChecks == 0) measureSnow();
  std::vector<float> snow;
  for (const Hold& hold : holds_) snow.push_back(hold.snow);
  cover_.weather(exposure, snow);
  if (exposure.melt > 0) marks_.melt(static_cast<float>(exposure.melt));
  for (const water::Floe& floe : floes_.weather(exposure)) {
    const water::Polygon outline = floe.outlineInWorld();
    cover_.embed(outline, {floe.thickness, floe.age});
    for (std::size_t i = 0; i < outline.size(); ++i)
      marks_.add({water::IceMark::Kind::Crack, outline[i], outline[(i + 1) % outline.size()], 0.8F});
  }
}

void Ice::step(float seconds) {
  constexpr std::uint64_t kStepsBetweenWakings = 120;
  ++steps_;
  hasHistory_ = hasHistory();
  weather(seconds);
  cover_.catchUp();
  marks_.step(seconds);
  watchForBreakUp(seconds);
  // A current may have started under floes that are at rest, or the ice that held them may have melted.
  if (steps_ % kStepsBetweenWakings == 0 && (!flow_.atRest() || settings_.temperature > 0)) floes_.wake();
  if (!floes_.atRest()) {
    findStandingThings();
    for (const water::FloeObstacle& thing : standing_) {
      if (thing.cornerCount > 0) obstacles_.push_back(thing);
    }
  }
  floes_.step(seconds, settings_.wind, obstacles_);
  shoved_.swap(obstacles_);
  obstacles_.clear();
}

bool Ice::atRest() const {
  const bool hasWater = !holds_.empty() || !flow_.pages().empty();
  const bool weathers = settings_.temperature < 0 ? hasWater : settings_.temperature > 0 && !empty();
  return !weathers && cover_.atRest() && floes_.atRest() && marks_.atRest() && breaking_.empty();
}

}  // namespace thaw::scene
