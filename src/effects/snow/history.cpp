#include "effects/snow/history.hpp"

#include <algorithm>
#include <unordered_map>

namespace thaw::snow {
namespace {

/// Joined marks end where they leave a square of this side, so that each lap of a loop is cut at the same places.
constexpr float kRunSquare = 0.2F;
/// The metres by which a joined or a covering mark may stray from the marks that it stands for.
constexpr float kStray = 0.002F;
/// Marks that are further apart in age than this many half-lives are not joined.
constexpr double kRunHalfLives = 0.02;
/// An animated mesh's imprints are gathered over this much of its way.
constexpr float kGatheredMetres = 1;
/// Past this many marks, ever rougher matches count as covering: crowded places thin out, and no trail goes.
constexpr std::size_t kMostMarks = 1'000'000;

ivec2 squareOf(vec2 point, float side) { return glm::floor(glm::clamp(point / side, -1e6F, 1e6F)); }
float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
float turnBetween(float from, float to) { return std::remainder(to - from, 2 * kPi); }
bool isUndone(const Mark& mark) { return mark.stroke && mark.stroke->undone; }
bool isSettled(const Mark& mark) { return !mark.stroke || mark.stroke->settled; }

bool hasFaded(const Mark& mark, double halfLives) {
  // Smoothing does not fade, but it matters only as long as the deepest mark before it could last.
  const float strength = mark.kind == Mark::Kind::Line || mark.kind == Mark::Kind::Imprint ? mark.strength : 1;
  return strength == 0 || std::log2(strength) + mark.born - halfLives < kFaded;
}

/// Whether `newer` presses all that `older` does, to within `tolerance` metres.
bool covers(const Mark& newer, const Mark& older, float tolerance) {
  if (newer.imprint != older.imprint || newer.size != older.size) return false;
  if (newer.strength * (1 + tolerance) < older.strength * std::exp2(older.born - newer.born)) return false;
  const vec2 core = newer.imprint ? newer.imprint->core() * newer.size : vec2(newer.size);
  const vec2 along = newer.to - newer.from;
  const float length = glm::length(along);
  const auto matches = [&](vec2 point, float heading) {
    const float part = length > 0 ? glm::dot(point - newer.from, along) / (length * length) : 0;
    // A lap's steps fall elsewhere along the path than the last lap's did, and the next mark covers what sticks out.
    const float slack = length > 0 ? std::min(0.03F, 0.2F * std::min(core.x, core.y)) / length : 0;
    const float held = std::clamp(part, -slack, 1 + slack);
    const float turned = std::abs(turnBetween(heading, newer.heading - newer.turn * (1 - held)));
    return glm::distance(point, newer.from + along * held) < 2 * tolerance &&
           turned * glm::length(core) < 2 * tolerance;
  };
  return matches(older.from, older.heading - older.turn) && matches(older.to, older.heading);
}

}  // namespace

void History::add(Mark mark) {
  if (marks_.size() >= pruneAt_) prune(mark.born);
  if (mark.kind == Mark::Kind::Smooth || mark.kind == Mark::Kind::Clear) endRuns();
  // A leap is kept as a sweep of its own, since gathering it would take a large texture.
  if (mark.animated && glm::distance(mark.from, mark.to) > kGatheredMetres) mark.maker = 0;
  if (mark.maker != 0 && mark.animated) return addAnimated(std::move(mark));
  if (mark.maker != 0) {
    Run& run = runs_[mark.maker];
    if (!run.indices.empty() && lengthen(run, mark)) return;
    run = {{marks_.size()}, mark.from != mark.to ? glm::normalize(mark.to - mark.from) : vec2(0), mark.born};
  }
  marks_.push_back(std::move(mark));
}

bool History::lengthen(const Run& run, const Mark& next) {
  constexpr float kMostTurn = 0.15F;
  Mark& last = marks_[run.indices.back()];
  const vec2 whole = next.to - last.from;
  const float turn = last.turn + turnBetween(last.heading, next.heading);
  const bool alike = last.imprint == next.imprint && last.size == next.size && last.strength == next.strength &&
                     last.stroke == next.stroke && next.born - run.born < kRunHalfLives;
  // An arc strays from its chord by a quarter of what its end strays from its first direction.
  const bool straight = glm::dot(run.direction, next.to - next.from) > 0 &&
                        std::abs(cross(run.direction, whole)) < 4 * kStray && std::abs(turn) < kMostTurn;
  if (!alike || !straight || glm::distance(last.to, next.from) > kStray ||
      squareOf(last.to, kRunSquare) != squareOf(next.to, kRunSquare)) {
    return false;
  }
  last.to = next.to;
  last.heading = next.heading;
  last.turn = turn;
  last.born = next.born;
  return true;
}

void History::addAnimated(Mark mark) {
  constexpr std::size_t kMostImprints = 64;
  Run& run = runs_[mark.maker];
  if (run.indices.size() >= kMostImprints) gather(run);
  if (!run.indices.empty()) {
    const Mark& first = marks_[run.indices.front()];
    if (!first.animated || first.strength != mark.strength || first.stroke != mark.stroke ||
        mark.born - run.born > kRunHalfLives || glm::distance(first.to, mark.to) > kGatheredMetres) {
      gather(run);
      run.indices.clear();
    }
  }
  if (run.indices.empty()) run.born = mark.born;
  run.indices.push_back(marks_.size());
  marks_.push_back(std::move(mark));
}

/// The deepest of some imprints has the same walls and lips as they all have, so one mark can stand for them.
void History::gather(Run& run) {
  constexpr float kSweepSpacing = 0.02F;
  constexpr float kMostPlaces = 64;
  if (run.indices.size() < 2) return;
  std::vector<Imprint::Placed> parts;
  for (const std::size_t index : run.indices) {
    // A mesh that is swept is placed several times along its way.
    const Mark& mark = marks_[index];
    const float places = std::clamp(std::ceil(glm::distance(mark.from, mark.to) / kSweepSpacing), 1.0F, kMostPlaces);
    for (int i = 0; i < static_cast<int>(places); ++i)
      parts.push_back({mark.imprint.get(), glm::mix(mark.to, mark.from, static_cast<float>(i) / places), mark.heading});
  }
  Mark whole = marks_[run.indices.front()];
  whole.imprint = Imprint::ofMany(device_, parts, whole.to);
  whole.from = whole.to;
  whole.heading = 0;
  whole.born = marks_[run.indices.back()].born;
  for (const std::size_t index : run.indices) marks_[index] = {Mark::Kind::Line};
  run.indices.resize(1);
  marks_[run.indices.front()] = std::move(whole);
}

void History::endRuns() {
  for (auto& [maker, run] : runs_) gather(run);
  runs_.clear();
}

void History::dropCovered(float tolerance, bool stampsToo) {
  constexpr std::size_t kMostCompared = 12;
  std::unordered_map<std::int64_t, std::vector<const Mark*>> keptBySquare;
  for (auto mark = marks_.rbegin(); mark != marks_.rend(); ++mark) {
    const bool presses = mark->kind == Mark::Kind::Line || mark->kind == Mark::Kind::Imprint;
    if (!presses || !isSettled(*mark) || (mark->maker == 0 && !stampsToo)) continue;
    const ivec2 square = squareOf(mark->to, std::max(kRunSquare, tolerance));
    std::vector<const Mark*>& kept = keptBySquare[std::int64_t{square.x} * 4'000'000 + square.y];
    if (std::ranges::any_of(kept, [&](const Mark* newer) { return covers(*newer, *mark, tolerance); })) {
      *mark = {Mark::Kind::Line};
    } else if (kept.size() < kMostCompared) {
      kept.push_back(&*mark);
    }
  }
}

void History::prune(double halfLives) {
  constexpr std::size_t kFewMarks = 2048;
  constexpr float kRoughest = 1;
  endRuns();
  std::erase_if(marks_, [](const Mark& mark) { return isUndone(mark) && isSettled(mark); });
  const auto lastClear = std::find_if(marks_.rbegin(), marks_.rend(), [](const Mark& mark) {
    return mark.kind == Mark::Kind::Clear && isSettled(mark);
  });
  marks_.erase(marks_.begin(), lastClear.base());
  for (float tolerance = kStray; tolerance == kStray || (marks_.size() > kMostMarks && tolerance < kRoughest);
       tolerance *= 4) {
    dropCovered(tolerance, tolerance > kStray);
    std::erase_if(marks_, [&](const Mark& mark) { return hasFaded(mark, halfLives); });
  }
  pruneAt_ = 2 * marks_.size() + kFewMarks;
}

std::vector<const Mark*> History::shown(double halfLives) const {
  std::vector<const Mark*> shown;
  for (const Mark& mark : marks_) {
    if (isUndone(mark) || hasFaded(mark, halfLives)) continue;
    if (mark.kind == Mark::Kind::Clear) {
      shown.clear();
    } else {
      shown.push_back(&mark);
    }
  }
  return shown;
}

}  // namespace thaw::snow
