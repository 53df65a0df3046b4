#include "engine/auto_quality.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace thaw::engine {
namespace {

using render::Quality;

/// Each rung takes about a tenth less time than the one above. Low quality has no bloom and no mirrored scene, which
/// shows more than a lower resolution does, so it comes last.
constexpr auto kLadder = std::to_array<render::Detail>({{Quality::High, 1},
                                                        {Quality::High, 0.9F},
                                                        {Quality::High, 0.8F},
                                                        {Quality::High, 0.7F},
                                                        {Quality::Medium, 0.7F},
                                                        {Quality::Medium, 0.6F},
                                                        {Quality::Medium, 0.5F},
                                                        {Quality::Low, 0.6F},
                                                        {Quality::Low, 0.5F},
                                                        {Quality::Low, 0.42F},
                                                        {Quality::Low, 0.33F},
                                                        {Quality::Low, 0.26F},
                                                        {Quality::Low, 0.2F}});

/// A short run of frames is too slow above this median load, and a long one above the next two.
constexpr double kMostBriefLoad = 1.02;
constexpr double kMostLoad = 0.93;
constexpr double kMostPeak = 1.2;
/// A step down aims at this load. A step up must promise the next two. The gap between them and the limits above is the
/// hysteresis.
constexpr double kLoadAfterDescent = 0.88;
constexpr double kLoadAfterClimb = 0.83;
constexpr double kPeakAfterClimb = 1.05;

constexpr double kBriefSeconds = 0.4;
constexpr std::size_t kBriefFrames = 7;
constexpr double kLongSeconds = 1.5;
constexpr std::size_t kLongFrames = 24;
/// A climb has held once it has lasted this long.
constexpr double kTrialSeconds = 60;
/// A load this many times what the rung began with comes from a heavier scene, and is no fault of the climb.
constexpr double kClearlyHeavier = 1.4;
/// After a climb that did not hold, the next waits this long, and each later one this many times longer.
constexpr double kFirstPatienceSeconds = 30;
constexpr double kPatienceGrowth = 4;
/// The wait is over once the load has fallen to this share of what it was.
constexpr double kClearlyLighter = 0.75;
constexpr double kRestSeconds = 0.3;
/// The first frames at a new detail allocate its targets and redraw the cached shadows.
constexpr int kUnusualFrames = 2;
/// A frame that takes this many times the median is a stall, which less detail would not cure.
constexpr double kStall = 2;
/// A frame may always take this many times its fixed part. Blurring the picture further would gain little.
constexpr double kLeastOverFixed = 1.5;

/// The time of a rung over that of the top one, as the valley has it. It only guides how far to move.
double relativeTime(std::size_t rung) {
  constexpr double kShareOfPixels = 0.65;
  const auto [quality, scale] = kLadder[rung];
  const double ofQuality = quality == Quality::High ? 1 : quality == Quality::Medium ? 0.9 : 0.63;
  return ofQuality * (1 - kShareOfPixels + kShareOfPixels * scale * scale);
}

}  // namespace

AutoQuality::AutoQuality(render::Detail first) {
  std::size_t rung = 0;
  while (rung + 1 < kLadder.size() && (kLadder[rung].quality > first.quality || kLadder[rung].scale > first.scale))
    ++rung;
  moveTo(rung);
}

void AutoQuality::setTarget(double seconds) {
  if (std::exchange(target_, seconds) == seconds) return;
  onTrial_.reset();
  failed_.reset();
  moveTo(rung_);
}

void AutoQuality::noteView(bool changed, double seconds) {
  if (changed && resting()) framesToSkip_ = kUnusualFrames;
  stillSeconds_ = changed ? 0 : stillSeconds_ + seconds;
}

bool AutoQuality::resting() const { return stillSeconds_ >= kRestSeconds; }

render::Detail AutoQuality::detail() const { return kLadder[resting() ? 0 : rung_]; }

void AutoQuality::noteFrame(FrameCost cost) {
  if (resting()) return;
  if (framesToSkip_ > 0) {
    --framesToSkip_;
    return;
  }
  loads_.push_front(cost.seconds / std::max(target_, kLeastOverFixed * cost.fixedSeconds));
  if (loads_.size() > kLongFrames + static_cast<std::size_t>(kLongSeconds / target_)) loads_.pop_back();
  secondsOnRung_ += target_;
  if (onTrial_ && secondsOnRung_ >= kTrialSeconds) {
    onTrial_.reset();
    if (failed_ && rung_ <= failed_->to) failed_.reset();
  }

  const std::optional<Loads> brief = recent(kBriefSeconds, kBriefFrames);
  if (brief && brief->median > kMostBriefLoad) return descend(*brief);
  const std::optional<Loads> lasting = recent(kLongSeconds, kLongFrames);
  if (!lasting) return;
  if (!firstLoad_) firstLoad_ = lasting->median;
  if (lasting->median > kMostLoad || lasting->peak > kMostPeak) return descend(*lasting);
  considerClimbing(*lasting);
}

std::optional<AutoQuality::Loads> AutoQuality::recent(double seconds, std::size_t fewest) const {
  std::vector<double> loads;
  for (auto load = loads_.begin(); seconds > 0 || loads.size() < fewest; ++load) {
    if (load == loads_.end()) return {};
    loads.push_back(*load);
    seconds -= target_ * std::clamp(*load, 1.0, kStall);
  }
  std::ranges::sort(loads);
  const double median = loads[loads.size() / 2];
  loads.erase(std::ranges::upper_bound(loads, kStall * median), loads.end());
  return Loads{median, loads[(loads.size() - 1) * 9 / 10]};
}

void AutoQuality::descend(const Loads& loads) {
  if (rung_ + 1 == kLadder.size()) return;
  std::size_t rung = rung_ + 1;
  while (rung + 1 < kLadder.size() && loads.median * relativeTime(rung) / relativeTime(rung_) > kLoadAfterDescent)
    ++rung;
  if (firstLoad_ && loads.median > kClearlyHeavier * *firstLoad_) onTrial_.reset();
  if (onTrial_) {
    patience_ = failed_ && failed_->to == rung_ ? patience_ * kPatienceGrowth : kFirstPatienceSeconds;
    failed_ = std::exchange(onTrial_, {});
    rung = std::min(rung, failed_->from);
  }
  moveTo(rung);
}

void AutoQuality::considerClimbing(const Loads& loads) {
  const auto timeOn = [&](std::size_t rung) { return relativeTime(rung) / relativeTime(rung_); };
  std::size_t highest = 0;
  if (failed_ && loads.median * timeOn(failed_->from) > kClearlyLighter * failed_->load) {
    // The rung that failed has to wait. Those below it are searched by halves.
    highest = secondsOnRung_ >= patience_ ? failed_->to : (std::min(rung_, failed_->from) + failed_->to + 1) / 2;
  }
  std::size_t rung = rung_;
  while (rung > highest && loads.median * timeOn(rung - 1) <= kLoadAfterClimb &&
         loads.peak * timeOn(rung - 1) <= kPeakAfterClimb)
    --rung;
  if (rung == rung_) return;
  onTrial_ = Climb{rung_, rung, loads.median};
  moveTo(rung);
}

void AutoQuality::moveTo(std::size_t rung) {
  rung_ = rung;
  loads_.clear();
  firstLoad_.reset();
  secondsOnRung_ = 0;
  framesToSkip_ = kUnusualFrames;
}

}  // namespace thaw::engine
