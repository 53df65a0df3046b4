#include "world/water/waters.hpp"

#include <algorithm>

#include "world/snow/snowpack.hpp"
#include "world/water/bed.hpp"
#include "world/water/erosion.hpp"
#include "world/water/fall_contacts.hpp"
#include "world/water/ice.hpp"

namespace thaw::scene {

Waters::Waters(Scene& scene, std::vector<Spring> springs)
    : scene_(scene),
      springs_(std::move(springs)),
      flow_([&scene](ivec2 place, water::FlowGround& ground) { sampleBed(scene, place, ground); }),
      ice_(std::make_unique<Ice>(scene, flow_)) {
  takeTerrain();
}

Waters::~Waters() = default;

void Waters::configure(float friction, float soak) { flow_.configure({friction, soak, fieldOfFlow(scene_)}); }

void Waters::startAfresh() {
  const Terrain& terrain = scene_.terrain();
  bodies_.assign(terrain.water().begin(), terrain.water().end());
  rims_.assign(bodies_.size(), {});
  std::vector<water::Basin> basins;
  for (std::size_t body = 0; body < bodies_.size(); ++body) basins.push_back(basinOf(terrain, body));
  flow_.reset(std::move(basins));
  configure(flow_.settings().friction, flow_.settings().soak);
}

void Waters::takeTerrain() {
  // The water that is no body's stays where it is, on the new ground.
  std::vector<std::pair<ivec2, water::FlowWater>> kept;
  for (const auto& page : flow_.pages()) {
    water::FlowWater& own = kept.emplace_back(page->place, *page->water).second;
    for (int i = 0; i < water::kFlowPageCells; ++i) own.depth[i] = page->isJoined(i) ? 0 : own.depth[i];
  }
  startAfresh();
  opening_ = {};
  for (auto& [place, own] : kept) {
    water::FlowPage* page = flow_.open(place);
    if (page == nullptr) continue;
    for (int i = 0; i < water::kFlowPageCells; ++i)
      own.depth[i] = page->isJoined(i) ? page->water->depth[i] : own.depth[i];
    *page->water = own;
    flow_.touch(*page);
  }
  ice_->takeGround();
}

const WaterBody* Waters::bodyAt(vec2 point) const {
  const Terrain& terrain = scene_.terrain();
  const WaterBody* highest = nullptr;
  for (const WaterBody& body : bodies_) {
    if ((highest == nullptr || body.level > highest->level) && withinOutline(terrain, body, point) &&
        (!terrain.exists() || terrain.height(point) < body.level))
      highest = &body;
  }
  return highest;
}

std::optional<WaterColumn> Waters::columnAt(vec2 point) const {
  constexpr float kDamp = 0.004F;  // Nothing thinner wets or carries anything.
  const std::optional<water::FlowSample> running = flow_.sampleAt(point);
  if (const WaterBody* body = bodyAt(point)) {
    const float depth = scene_.terrain().exists() ? body->level - scene_.terrain().height(point) : body->depth;
    return WaterColumn{body->level, depth, running ? running->velocity : vec2(0)};
  }
  if (!running || running->depth < kDamp) return {};
  return WaterColumn{running->level, running->depth, running->velocity};
}

bool Waters::floods(const Box& box) const {
  constexpr float kShareOfHeight = 0.15F;
  const vec2 beside = xz(box.size()) / 2.0F + water::kFlowCell;
  return std::ranges::any_of(std::array{vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)}, [&](vec2 side) {
    const vec2 point = xz(box.centre()) + side * beside;
    const std::optional<WaterColumn> water = bodyAt(point) == nullptr ? columnAt(point) : std::nullopt;
    return water && water->level > box.min.y + kShareOfHeight * box.size().y;
  });
}

void Waters::floatThingsOff() {
  constexpr std::size_t kStepsBetweenLooks = 30;
  const std::span<water::FlowPage* const> pages = flow_.stepped();
  for (std::size_t i = ++steps_ % kStepsBetweenLooks; i < pages.size(); i += kStepsBetweenLooks)
    scene_.loosenIn(pages[i]->region());
}

void Waters::apply(const Pour& pour) {
  followGround();
  flow_.pour({pour.at - pour.size / 2.0F, pour.at + pour.size / 2.0F}, pour.depth);
}

void Waters::add(vec2 at, float radius, double volume) {
  const WaterBody* body = bodyAt(at);
  if (body == nullptr) {
    flow_.add(at, radius, volume);
    return;
  }
  const auto index = static_cast<std::size_t>(body - bodies_.data());
  flow_.basin(index).add(volume);
  bodies_[index].level = flow_.basins()[index].level();
}

void Waters::followGround() {
  const Snowpack& snowpack = scene_.snowpack();
  const bool sceneChanged = std::exchange(sceneRevision_, scene_.revision()) != scene_.revision();
  const bool drifted = std::exchange(driftsRevision_, snowpack.lazyRevision()) != snowpack.lazyRevision();
  if (sceneChanged) configure(flow_.settings().friction, flow_.settings().soak);
  if (sceneChanged || drifted) flow_.forgetGround({vec2(-INFINITY), vec2(INFINITY)});

  followRuts(snowpack.ruts(), std::exchange(rutsRevision_, snowpack.ruts().revision()), flow_);

  const std::uint64_t seen = std::exchange(packRevision_, snowpack.pack().revision());
  if (seen == packRevision_ || empty()) return;
  // Pages that have gone, as in an undo, leave no trace of where they were.
  if (std::exchange(packPages_, snowpack.pack().pages().size()) > packPages_)
    flow_.forgetGround({vec2(-INFINITY), vec2(INFINITY)});
  for (const snow::Pack::Page& page : snowpack.pack().pages()) {
    if (page.changed <= seen) continue;
    const Region region{vec2(page.place) * snow::kPackPageMetres, vec2(page.place + 1) * snow::kPackPageMetres};
    flow_.forgetGround(region);
    if (page.range.x < 0 && touchesBody(region)) flow_.wake({region.min, region.max - water::kFlowCell});
  }
}

bool Waters::touchesBody(const Region& region) const {
  constexpr int kProbes = 5;
  for (int probe = 0; probe < kProbes * kProbes; ++probe) {
    if (bodyAt(glm::mix(region.min, region.max, vec2(probe % kProbes, probe / kProbes) / float{kProbes - 1})) !=
        nullptr)
      return true;
  }
  return false;
}

void Waters::followLevels() {
  constexpr float kNoticedRise = 0.002F;
  for (std::size_t index = 0; index < bodies_.size(); ++index) {
    WaterBody& body = bodies_[index];
    Rim& rim = rims_[index];
    body.level = flow_.basins()[index].level();
    // A body that nothing has disturbed holds its water, unless a spring is there to feed its outlet.
    const bool rose = rim.known ? body.level > rim.checkedLevel + kNoticedRise
                                : flow_.basins()[index].gained() > 0 || !springs_.empty();
    rim.checkedLevel = rose ? body.level : std::min(rim.checkedLevel, body.level);
    if (!rose) continue;
    if (!std::exchange(rim.known, true)) rim.points = rimOf(scene_, body);
    for (const vec3 point : rim.points) {
      if (point.y < body.level) flow_.wake({xz(point), xz(point)});
    }
  }
}

void Waters::stepOnce(float seconds) {
  for (const Spring& spring : springs_) flow_.add(spring.at, spring.radius, double{spring.flow} * seconds);
  flow_.step(seconds);
  falls_.step(flow_, seconds, [&](const Box& box) { return obstaclesToFalls(scene_, box); });
  followLevels();
}

void Waters::primeBrook(float preroll) {
  constexpr float kSecondsToFill = 9;
  constexpr float kStep = 1.0F / 60;
  if (scene_.terrain().spec() != TerrainSpec(Landscape::Brook) || springs_.empty()) return;
  followGround();
  for (auto steps = static_cast<int>((kSecondsToFill - preroll) / kStep); steps > 0; --steps) stepOnce(kStep);
}

void Waters::step(float seconds, Contacts& contacts) {
  constexpr float kLongestStep = 1.001F / 60;
  constexpr float kThinnestLeg = 0.75F * water::kFlowCell;  // It always holds the middle of a cell.
  constexpr float kWidestLeg = 2;
  if (seconds <= 0) return;
  followGround();
  for (const auto& [at, volume] : scene_.snowpack().takeSunk())
    add(at, water::kFlowCell, volume * scene_.snowpack().settings().density);
  const float count = std::ceil(seconds / kLongestStep);
  for (int i = 0; i < static_cast<int>(count); ++i) {
    for (const Leg& leg : contacts.legs) flow_.block(leg.at, std::clamp(leg.radius, kThinnestLeg, kWidestLeg));
    stepOnce(seconds / count);
  }
  ice_->step(seconds);
  ringWater(falls_, seconds, random_, contacts);
  floatThingsOff();
  washSnowAway(flow_, scene_.snowpack(), seconds, random_, contacts);
}

}  // namespace thaw::scene
