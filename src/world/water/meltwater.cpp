#include "world/water/meltwater.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/level/level_snow.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/bed.hpp"
#include "world/water/puddles.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

using snow::Runoff;

/// Meltwater creeps over the ground as a sheet that carries this many square metres a second, and water.soak takes
/// from that as it goes. So a snowfield gives water only from within a few metres of where it gathers.
constexpr float kSheetFlow = 3e-4F;
/// If water creeps further than this many metres, all of a large heightmap counts, and many more hollows fill.
constexpr float kLongCreep = 50;
/// Ruts take water in this many of the flow's pages, and trenches in as many again.
constexpr std::size_t kMostChannelPages = 16;

}  // namespace

float Meltwater::creep() const {
  const float soak = scene_.waters().flow().settings().soak;
  return soak > 0 ? kSheetFlow / soak : INFINITY;
}

void Meltwater::findPaths() {
  constexpr float kMostCells = 192;
  constexpr float kFinestCell = 0.25F;
  const Snowpack& snowpack = scene_.snowpack();
  const bool creepsFar = creep() > kLongCreep;
  const vec2 centre = snowpack.drifts().centre();
  const vec2 reach = centre - snowpack.drifts().corner();
  Region field = fieldOfFlow(scene_);
  if (!creepsFar || (scene_.terrain().exists() && !scene_.terrain().isHeightmap())) {
    const vec2 middle = glm::clamp(centre, field.min, field.max);
    field = {glm::max(field.min, middle - reach), glm::min(field.max, middle + reach)};
  }
  const Runoff::Grid grid{field, glm::clamp(glm::ceil((field.max - field.min) / kFinestCell), 1.0F, kMostCells)};

  // The water runs on the soil, under the snow.
  const auto count = static_cast<std::size_t>(grid.count());
  std::vector<float> heights(count);
  lastingInlets_.assign(count, Runoff::kNoInlet);
  inParallel(grid.size.y, [&](std::size_t row) {
    for (int cell = static_cast<int>(row) * grid.size.x, end = cell + grid.size.x; cell < end; ++cell) {
      const Snowpack::Column column = snowpack.winterAt(grid.pointOf(cell));
      heights[cell] = column.top - column.depth;
      const WaterBody* body = scene_.bodyAt(grid.pointOf(cell));
      if (body != nullptr) lastingInlets_[cell] = static_cast<std::uint32_t>(body - scene_.water().data());
    }
  });
  // A body takes all its water at its deepest point.
  lastingPoints_.assign(scene_.water().size(), vec2(0));
  std::vector<float> deepest(lastingPoints_.size(), INFINITY);
  std::vector<bool> drains(count);
  for (int cell = 0; cell < grid.count(); ++cell) {
    const std::uint32_t body = lastingInlets_[cell];
    if (body == Runoff::kNoInlet) continue;
    drains[cell] = true;
    const float bed = scene_.terrain().height(grid.pointOf(cell));
    if (bed < deepest[body]) lastingPoints_[body] = grid.pointOf(cell);
    deepest[body] = std::min(deepest[body], bed);
  }
  for (const int cell : runoff_.emplace(grid, heights, drains, centre, creepsFar ? 128 : 16).hollows()) {
    lastingInlets_[cell] = static_cast<std::uint32_t>(lastingPoints_.size());
    lastingPoints_.push_back(grid.pointOf(cell));
  }
  snow_.resize(count);
  nextSampled_ = 0;
}

// Trodden snow is counted as though it melted with the rest. It gives the same water in the end.
void Meltwater::sampleSnow(int cell) {
  const vec2 point = runoff_->grid().pointOf(cell);
  snow_[cell] = {scene_.snowpack().winterAt(point).depth, scene_.snowpack().meltRateAt(point, false)};
}

void Meltwater::followScene() {
  constexpr int kStepsBetweenInlets = 30;
  constexpr int kSampledInStep = 128;  // Snow also comes and goes with the ice that it lies on.
  const Snowpack& snowpack = scene_.snowpack();
  const Basis basis{snowpack.shadeRevision(), scene_.levelSnow().revision(), creep()};
  const bool isNew = std::exchange(basis_, basis) != basis || !runoff_;
  if (isNew) findPaths();
  const Runoff::Grid& grid = runoff_->grid();
  const bool isDue = isNew || stepsSinceInlets_ >= kStepsBetweenInlets;
  if (isNew || (isDue && driftsRevision_ != snowpack.drifts().revision())) {
    driftsRevision_ = snowpack.drifts().revision();
    inParallel(grid.size.y, [&](std::size_t row) {
      for (int x = 0; x < grid.size.x; ++x) sampleSnow(static_cast<int>(row) * grid.size.x + x);
    });
  }
  for (int i = 0; i < kSampledInStep; ++i) sampleSnow(nextSampled_ = (nextSampled_ + 1) % grid.count());
  if (isDue) findInlets();
}

std::uint32_t Meltwater::addInlet(vec2 at) {
  points_.push_back(at);
  return static_cast<std::uint32_t>(points_.size() - 1);
}

// The newest ruts come first. A row of footprints is no rut: it covers too little of a cell.
void Meltwater::addInletsOfRuts(std::vector<std::uint32_t>& inlets) {
  constexpr float kShallowest = 0.3F;
  constexpr float kNarrowest = 0.13F;  // Metres.
  std::vector<const snow::Ruts::Page*> pages;
  for (const auto& [place, page] : scene_.snowpack().ruts().pages()) pages.push_back(&page);
  std::ranges::stable_sort(pages, std::greater(), &snow::Ruts::Page::pressed);
  const Runoff::Grid& grid = runoff_->grid();
  std::size_t used = 0;
  for (std::size_t turn = 0; turn < std::min(pages.size(), 4 * kMostChannelPages) && used < kMostChannelPages; ++turn) {
    const snow::Ruts::Page& page = *pages[turn];
    struct Pressed {
      float area = 0;
      int deepest = 0;
    };
    std::map<int, Pressed> cells;
    for (int i = 0; i < std::ssize(page.cells); ++i) {
      const std::optional<int> cell = page.cells[i] > kShallowest ? grid.indexAt(page.pointOf(i)) : std::nullopt;
      if (!cell) continue;
      Pressed& pressed = cells.try_emplace(*cell, Pressed{0, i}).first->second;
      pressed.area += snow::Ruts::kCell * snow::Ruts::kCell;
      if (page.cells[i] > page.cells[pressed.deepest]) pressed.deepest = i;
    }
    const std::size_t before = points_.size();
    for (const auto& [cell, pressed] : cells) {
      const vec2 point = page.pointOf(pressed.deepest);
      const bool holdsWater = pressed.area > kNarrowest * std::min(grid.cell().x, snow::Ruts::kPageMetres) &&
                              scene_.snowpack().columnAt(point).depth > 0;
      if (holdsWater && inlets[cell] == Runoff::kNoInlet) inlets[cell] = addInlet(point);
    }
    used += points_.size() > before ? 1 : 0;
  }
}

void Meltwater::addInletsOfTrenches(std::vector<std::uint32_t>& inlets) {
  constexpr float kShallowest = 0.015F;  // Metres.
  constexpr int kStride = 2;
  constexpr std::size_t kMostPages = 4 * kMostChannelPages;  // The pack's are half as wide as the flow's.
  const auto& pages = scene_.snowpack().pack().pages();
  std::size_t used = 0;
  for (auto page = pages.rbegin(); page != pages.rend() && used < kMostPages; ++page) {
    if (page->range.x > -kShallowest) continue;
    ++used;
    std::map<int, std::pair<float, vec2>> deepest;
    for (int z = 0; z < snow::kPackPageSide; z += kStride) {
      for (int x = 0; x < snow::kPackPageSide; x += kStride) {
        const float lift = page->lift[{x, z}];
        const vec2 point = vec2(page->place) * snow::kPackPageMetres + vec2(x, z) * snow::kPackCell;
        const std::optional<int> cell = lift < -kShallowest ? runoff_->grid().indexAt(point) : std::nullopt;
        if (cell && lift < deepest[*cell].first) deepest[*cell] = {lift, point};
      }
    }
    for (const auto& [cell, floor] : deepest) {
      if (inlets[cell] == Runoff::kNoInlet) inlets[cell] = addInlet(floor.second);
    }
  }
}

// Each page of a stream has one inlet, where it is deepest.
void Meltwater::addInletsOfCurrent(std::vector<std::uint32_t>& inlets) {
  constexpr float kShallowest = 0.02F;
  constexpr float kSlowest = 0.15F;
  constexpr int kStride = 3;
  constexpr std::size_t kMostPages = 128;
  const auto& pages = scene_.waters().flow().pages();
  for (const auto& page : std::span(pages).first(std::min(pages.size(), kMostPages))) {
    std::optional<std::uint32_t> inlet;
    float deepest = 0;
    const water::FlowWater& water = *page->water;
    for (int i = 0; i < water::kFlowPageCells; i += kStride) {
      if (water.depth[i] < kShallowest || std::abs(water.velocityX[i]) + std::abs(water.velocityZ[i]) < kSlowest)
        continue;
      const std::optional<int> cell = runoff_->grid().indexAt(page->pointOf(i));
      if (!cell || inlets[*cell] != Runoff::kNoInlet) continue;
      if (!inlet) inlet = addInlet(page->pointOf(i));
      inlets[*cell] = *inlet;
      if (water.depth[i] > deepest) points_[*inlet] = page->pointOf(i);
      deepest = std::max(deepest, water.depth[i]);
    }
  }
}

void Meltwater::findInlets() {
  constexpr float kLeastShare = 0.02F;
  stepsSinceInlets_ = 0;
  const std::vector<vec2> oldPoints = std::exchange(points_, lastingPoints_);
  std::vector<std::uint32_t> inlets = lastingInlets_;
  addInletsOfTrenches(inlets);
  addInletsOfRuts(inlets);
  addInletsOfCurrent(inlets);
  routes_ = runoff_->routes(inlets, creep());

  const vec2 cell = runoff_->grid().cell();
  sources_.clear();
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    if (routes_[i].share > kLeastShare && snow_[i].x > 0)
      sources_.push_back({snow_[i].x, snow_[i].y, routes_[i].share * cell.x * cell.y, routes_[i].inlet});
  }
  const std::vector<double> oldOwed = std::exchange(owed_, std::vector<double>(points_.size()));
  for (std::size_t i = 0; i < oldOwed.size(); ++i) send(oldPoints[i], oldOwed[i]);
}

void Meltwater::send(vec2 at, double volume) {
  const Runoff::Grid& grid = runoff_->grid();
  const std::optional<int> cell = grid.indexAt(at);
  if (cell && routes_[*cell].inlet != Runoff::kNoInlet) owed_[routes_[*cell].inlet] += volume * routes_[*cell].share;
}

void Meltwater::deliver(bool settled) {
  constexpr double kLeastVolume = 0.0005;
  constexpr double kDeepestAtOnce = 0.02;  // Metres. More than this is spread over a wider disc.
  constexpr float kWidestDisc = 6;
  Waters& waters = scene_.waters();
  const float density = scene_.snowpack().melt().settings().density;
  for (std::size_t i = 0; i < owed_.size(); ++i) {
    // A hole has less snow than was counted for it, so an inlet may be in debt for a while.
    const double volume = owed_[i] * density;
    if ((settled ? std::abs(volume) : volume) < kLeastVolume) continue;
    owed_[i] = 0;
    if (volume < 0) {
      waters.add(points_[i], kWidestDisc / 2, volume);
      continue;
    }
    const double left = settled ? layPuddle(waters, points_[i], volume) : volume;
    const auto radius = static_cast<float>(std::sqrt(left / (kPi * kDeepestAtOnce)));
    if (left > 0) waters.add(points_[i], std::min(radius, kWidestDisc), left);
  }
}

void Meltwater::takeSavedWater() {
  thawed_ = scene_.snowpack().melt().thawed();
  warmed_ = scene_.snowpack().melt().warmed();
  std::ranges::fill(owed_, 0);
}

void Meltwater::step() {
  constexpr float kLeastMelt = 1e-4F;
  Snowpack& snowpack = scene_.snowpack();
  const snow::Melt& melt = snowpack.melt();
  const snow::Melt::State& state = melt.state();
  const std::vector<Snowpack::PileMelt> piles = snowpack.takePileMelt();
  const float thawed = melt.thawed() - std::exchange(thawed_, melt.thawed());
  const auto warmed = static_cast<float>(melt.warmed() - warmed_);
  ++stepsSinceInlets_;
  if (warmed >= kLeastMelt) warmed_ = melt.warmed();
  // The melt stops counting long after all has gone.
  const bool hasMelted = warmed >= kLeastMelt && (std::exchange(melted_, state.melted) != state.melted ||
                                                  snowpack.settings().storm.snowfall > 0);
  if (!hasMelted && thawed == 0 && piles.empty()) return;
  followScene();
  if (thawed != 0) {
    // The water of weather.thaw has had time to settle, and goes again when that is lowered.
    snow::Melt::gather(sources_, state.before(thawed), state, owed_);
    deliver(true);
  }
  if (hasMelted) snow::Melt::gather(sources_, state.before(warmed), state, owed_);
  for (const Snowpack::PileMelt& pile : piles) {
    const Region& field = runoff_->grid().field;
    const vec2 inField = glm::clamp(pile.at, field.min + 1e-3F, field.max - 1e-3F);
    if (glm::distance(inField, pile.at) < snow::kPackPageMetres / 2) send(inField, pile.volume);
  }
  deliver(false);
}

}  // namespace thaw::scene
