#include "world/terrain/lake.hpp"

#include <algorithm>
#include <numeric>

#include "base/language.hpp"
#include "world/scene/description.hpp"
#include "world/terrain/cover.hpp"

namespace thaw::scene {
namespace {

/// A full lake stays this many metres under its brim, so that its ripples do too.
constexpr float kFreeboard = 0.02F;

bool isWithin(const Region& region, vec2 point) { return glm::clamp(point, region.min, region.max) == point; }

/// Raises `flood` as far as its hollow holds it, and returns that level. It lies between `holds` and `spills`. Each
/// stage that holds is kept, so the search costs only a few fills.
float riseToBrim(Flood& flood, float holds, float spills) {
  constexpr float kTolerance = 0.002F;
  while (spills - holds > kTolerance) {
    const float middle = (holds + spills) / 2;
    Flood trial = flood;
    const bool held = trial.riseTo(middle);
    (held ? holds : spills) = middle;
    if (held) flood = std::move(trial);
  }
  return holds;
}

/// Sorts the runs, and joins those that touch.
std::vector<Run> joined(std::vector<Run> runs) {
  std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.row, run.first); });
  std::vector<Run> whole;
  for (const Run& run : runs) {
    if (!whole.empty() && whole.back().row == run.row && run.first <= whole.back().last + 1) {
      whole.back().last = std::max(whole.back().last, run.last);
    } else {
      whole.push_back(run);
    }
  }
  return whole;
}

std::string noticeFor(const WaterBody& asked, const Lake& lake, std::span<const HeightSamples> grounds) {
  const std::string start = trFormat("The water at [{:g}, {:g}]", asked.centre.x, asked.centre.y);
  if (!lake.dry()) {
    return trFormat("{} would spill off the map at level {:g}, so it stops at its hollow's brim, at {:.2f}", start,
                    asked.level, lake.level());
  }
  if (lake.overflows()) return trFormat("{} is left out: there is no hollow there, so it would run off the map", start);
  const auto ground =
      std::ranges::find_if(grounds, [&](const HeightSamples& one) { return isWithin(one.map, asked.centre); });
  if (ground == grounds.end()) return trFormat("{} is left out: its centre lies outside the terrain", start);
  return trFormat("{} is left out: the ground at its centre is at {:.2f}, which is not below its level of {:g}", start,
                  ground->height(ground->lowestAround(asked.centre)), asked.level);
}

}  // namespace

Lake::Lake(const HeightSamples& ground, vec2 centre, float level)
    : centre_(centre), level_(level), spacing_(ground.spacing()) {
  const ivec2 start = ground.lowestAround(centre);
  const ivec2 seed = ground.bottomBelow(start);
  if (!isWithin(ground.map, centre) || !(ground.height(start) < level)) return;
  Flood flood(ground, seed);
  overflows_ = !flood.riseTo(level);
  if (overflows_) {
    flood = Flood(ground, seed);
    level_ = riseToBrim(flood, ground.height(seed), level) - kFreeboard;
    // Its outline is the one at that level, so that a scene that is saved with the level opens the same.
    flood = Flood(ground, seed);
    if (level_ > ground.height(seed)) flood.riseTo(level_);
  }
  bottom_ = atHeight(ground.pointOf(flood.deepest()), ground.height(flood.deepest()));
  if (depth() > 0) trace(ground, flood);
}

void Lake::trace(const HeightSamples& ground, const Flood& flood) {
  std::vector<Run> samples = flood.runs();
  for (const ivec2 sample : flood.firmBank(level_)) samples.push_back({sample.y, sample.x, sample.x});
  // Each sample is a corner of four cells.
  std::vector<Run> cells;
  for (const Run& run : joined(std::move(samples))) {
    for (const int row : {run.row - 1, run.row}) cells.push_back({row, run.first - 1, run.last});
  }
  cells_ = joined(std::move(cells));

  const ivec2 first(std::ranges::min(cells_, {}, &Run::first).first, cells_.front().row);
  const ivec2 last(std::ranges::max(cells_, {}, &Run::last).last, cells_.back().row);
  origin_ = ground.pointOf(first);
  size_ = last - first + 1;
  rowStarts_.resize(size_.y + 1);
  for (Run& run : cells_) {
    run = {run.row - first.y, run.first - first.x, run.last - first.x};
    ++rowStarts_[run.row + 1];
  }
  std::partial_sum(rowStarts_.begin(), rowStarts_.end(), rowStarts_.begin());
}

std::size_t Lake::runFrom(int row, int column) const {
  const std::span<const Run> runs = cells().subspan(rowStarts_[row], rowStarts_[row + 1] - rowStarts_[row]);
  return rowStarts_[row] + (std::ranges::lower_bound(runs, column, {}, &Run::last) - runs.begin());
}

bool Lake::covers(vec2 point) const {
  if (dry() || !isWithin(bounds(), point)) return false;
  const ivec2 cell = glm::min(ivec2((point - origin_) / spacing_), size_ - 1);
  const std::size_t run = runFrom(cell.y, cell.x);
  return run < rowStarts_[cell.y + 1] && cells_[run].first <= cell.x;
}

float Lake::distanceTo(vec2 point, float limit) const {
  if (dry() || !isWithin({bounds().min - limit, bounds().max + limit}, point)) return limit;
  const vec2 place = (point - origin_) / spacing_;
  const int lastRow = std::min(static_cast<int>(place.y + limit / spacing_.y), size_.y - 1);
  float nearest = limit;
  for (int row = std::max(static_cast<int>(place.y - limit / spacing_.y), 0); row <= lastRow; ++row) {
    // The nearest run of a row is the one that reaches the point's column, or the one before that.
    const std::size_t next = runFrom(row, static_cast<int>(place.x));
    for (std::size_t i = std::max(next, rowStarts_[row] + 1) - 1; i < std::min(next + 1, rowStarts_[row + 1]); ++i) {
      const vec2 closest = glm::clamp(place, vec2(cells_[i].first, row), vec2(cells_[i].last + 1, row + 1));
      nearest = std::min(nearest, glm::length((closest - place) * spacing_));
    }
  }
  return nearest;
}

float Lake::shoreCover(vec2 point, float ground) const {
  constexpr float kBeachWidth = 1.5F;
  if (shoreAtLevel(ground, level_) >= 1) return 1;
  if (covers(point)) return shoreAtLevel(ground, level_);
  // Beyond the outline, ground that falls away from the level is as dry as ground that rises from it.
  const float cover = shoreAtLevel(std::abs(ground - level_), 0);
  if (cover >= 1) return 1;
  return std::min(cover + 2 * glm::smoothstep(kBeachWidth, kShoreReach, distanceTo(point, kShoreReach)), 1.0F);
}

Lake lakeOn(std::span<const HeightSamples> grounds, vec2 centre, float level) {
  Lake lake(grounds.front(), centre, level);
  if (grounds.size() == 1 || (isWithin(grounds.front().map, centre) && !lake.overflows())) return lake;
  // Unless the wider map holds clearly more water, the brim is a real one, and the fine lattice traces it better.
  constexpr float kClearlyHigher = 0.05F;
  Lake wider = lakeOn(grounds.subspan(1), centre, level);
  if (!lake.dry() && (wider.dry() || (wider.overflows() && wider.level() < lake.level() + kClearlyHigher))) return lake;
  return wider;
}

std::vector<std::string> fillLakes(std::vector<WaterBody>& water, std::span<const HeightSamples> grounds) {
  std::vector<std::string> notices;
  for (WaterBody& body : water) {
    if (!body.fill) continue;
    if (grounds.empty()) {
      notices.emplace_back(tr("Water that fills a hollow is left out: the scene has no terrain"));
      continue;
    }
    const auto lake = std::make_shared<const Lake>(lakeOn(grounds, body.centre, body.level));
    if (lake->dry() || lake->overflows()) notices.push_back(noticeFor(body, *lake, grounds));
    if (lake->dry()) continue;
    const Region bounds = lake->bounds();
    body = {(bounds.min + bounds.max) / 2.0F, bounds.max - bounds.min, lake->level(), lake->depth(), false, true, lake};
  }
  for (WaterBody& body : water) {
    const auto swallows = [&](const WaterBody& other) {
      return &other != &body && other.lake && other.level >= body.level && other.lake->covers(xz(body.lake->bottom()));
    };
    if (body.lake && std::ranges::any_of(water, swallows)) body.lake.reset();
  }
  std::erase_if(water, [](const WaterBody& body) { return body.fill && !body.lake; });
  return notices;
}

}  // namespace thaw::scene
