#include "world/motion/animator_stride.hpp"

#include <algorithm>
#include <numeric>

namespace thaw::scene {
namespace {

constexpr std::size_t kSamples = Stride::kSamples;
using Points = std::vector<vec3>;

vec3 meanOf(const Points& points) {
  return std::accumulate(points.begin(), points.end(), vec3(0)) / static_cast<float>(points.size());
}
float lowestOf(const Points& points) { return std::ranges::min(points, {}, &vec3::y).y; }

/// One foot's motion through the clip.
struct Trace {
  std::array<float, kSamples> height;  ///< The height of the foot's lowest point.
  std::array<vec2, kSamples> slide;    ///< How far its lowest points move before the next sample.
  std::array<bool, kSamples> planted;
};

/// How far a sole moves over the ground between two poses. Its lowest points count the most.
vec2 slideOf(const Points& from, const Points& to, float softness) {
  const float lowest = lowestOf(from) + lowestOf(to);
  vec3 sum(0);
  for (std::size_t i = 0; i < from.size(); ++i) {
    sum += vec3(xz(to[i] - from[i]), 1) * std::exp(-(from[i].y + to[i].y - lowest) / softness);
  }
  return vec2(sum) / sum.z;
}

/// Calls `visit(first, count)` for each run of samples that equal `value`. A run may wrap round the clip's end.
template <class Visit>
void forEachRun(const std::array<bool, kSamples>& flags, bool value, Visit visit) {
  for (std::size_t first = 0; first < kSamples; ++first) {
    if (flags[first] != value || flags[(first + kSamples - 1) % kSamples] == value) continue;
    std::size_t count = 1;
    while (flags[(first + count) % kSamples] == value) ++count;
    visit(first, count);
  }
}

void fillShortRuns(std::array<bool, kSamples>& flags, bool value, std::size_t shortest) {
  forEachRun(flags, value, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = 0; count < shortest && i < count; ++i) flags[(first + i) % kSamples] = !value;
  });
}

/// The offsets that plant one foot without sliding. `step` is how far the body travels between samples, and the foot
/// swings `clearance` high.
Stride::Shifts plant(const Trace& trace, vec2 step, float clearance) {
  Stride::Shifts shifts{};
  const auto at = [&](std::size_t i) -> vec3& { return shifts[i % kSamples]; };
  forEachRun(trace.planted, true, [&](std::size_t first, std::size_t count) {
    Points held{vec3(0)};
    for (std::size_t i = 0; i < count; ++i)
      held.push_back(held.back() - atHeight(trace.slide[(first + i) % kSamples] + step, 0));
    for (std::size_t i = 0; i <= count; ++i)
      at(first + i) = held[i] - meanOf(held) - vec3(0, trace.height[(first + i) % kSamples], 0);
  });
  forEachRun(trace.planted, false, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = 1; i < count; ++i) {
      const float along = static_cast<float>(i) / static_cast<float>(count);
      vec3 shift = glm::mix(at(first), at(first + count), along);
      shift.y = std::max(shift.y, clearance * std::sqrt(std::sin(kPi * along)) - trace.height[(first + i) % kSamples]);
      at(first + i) = shift;
    }
  });
  return shifts;
}

vec3 sampleOf(const Stride::Shifts& shifts, float phase) {
  const float place = phase * kSamples;
  const auto first = static_cast<std::size_t>(place);
  return glm::mix(shifts[first % kSamples], shifts[(first + 1) % kSamples], glm::fract(place));
}

}  // namespace

Stride::Stride(const io::Model& model, const io::Clip& measured, Feet modelFeet)
    : clip(&measured), feet(std::move(modelFeet)) {
  const Mesh& mesh = model.mesh;
  const float height = mesh.bounds.size().y;
  if (feet.soles.size() < 2 || !(height > 0)) return;

  std::vector<std::vector<mat4>> poses;
  for (std::size_t i = 0; i <= kSamples; ++i)
    poses.push_back(model.rig.pose({clip, clip->seconds * static_cast<float>(i) / kSamples}));
  const std::vector<std::uint32_t> sample = spreadOver(mesh.vertices.size(), 500);
  const Points start = posedPoints(mesh, poses.front(), sample);
  const Points end = posedPoints(mesh, poses.back(), sample);
  const vec2 travel = xz(meanOf(end) - meanOf(start));
  // A clip that ends in another pose, such as sitting down, is no walk.
  float change = 0;
  for (std::size_t i = 0; i < start.size(); ++i) change += glm::distance(start[i] + atHeight(travel, 0), end[i]);
  if (change > 0.05F * height * static_cast<float>(start.size())) return;

  std::vector<Trace> traces(feet.soles.size());
  std::array<float, kSamples> floor{};
  floor.fill(1e30F);
  for (std::size_t foot = 0; foot < traces.size(); ++foot) {
    for (std::size_t i = 0; i < kSamples; ++i) {
      const Points now = posedPoints(mesh, poses[i], feet.soles[foot]);
      traces[foot].height[i] = lowestOf(now);
      traces[foot].slide[i] =
          slideOf(now, posedPoints(mesh, poses[i + 1], feet.soles[foot]), 0.01F * height) - travel / float{kSamples};
      floor[i] = std::min(floor[i], traces[foot].height[i]);
    }
  }
  // The body rides on its lowest foot, except in a leap.
  const float leap = std::ranges::min(floor) + 0.04F * height;
  for (float& level : floor) level = std::min(level, leap);
  // A foot moves backwards while it is low, and forwards while it is lifted, however little that is.
  vec2 backward(0);
  for (Trace& trace : traces) {
    for (std::size_t i = 0; i < kSamples; ++i) trace.height[i] -= floor[i];
    const float low = std::clamp(0.2F * std::ranges::max(trace.height), 0.001F * height, 0.015F * height);
    for (std::size_t i = 0; i < kSamples; ++i) backward += trace.slide[i] * std::exp(-trace.height[i] / low);
  }
  // Short legs under a large head take small steps, so the size of the feet counts as well as the height.
  if (glm::length(backward) < std::min(0.12F * height, 0.6F * glm::length(feet.soleSize))) return;
  heading = std::round(headingOf(-backward) / (kPi / 2)) * (kPi / 2);
  const vec2 forward = headingVector(heading);

  std::vector<float> slides;
  float plantedSamples = 0;
  for (Trace& trace : traces) {
    const float ground = std::min(std::ranges::min(trace.height), 0.05F * height) + 0.03F * height;
    for (std::size_t i = 0; i < kSamples; ++i) {
      trace.planted[i] = trace.height[i] < ground && glm::dot(trace.slide[i], forward) < 0;
    }
    fillShortRuns(trace.planted, false, 6);
    fillShortRuns(trace.planted, true, 4);
    float& backwards = slides.emplace_back(0);
    for (std::size_t i = 0; i < kSamples; ++i) {
      backwards -= trace.planted[i] ? glm::dot(trace.slide[i], forward) : 0;
      plantedSamples += trace.planted[i] ? 1.0F : 0;
    }
  }
  // In a walk at least two feet take steps alike. In a lunge or a throw, one foot does most of the moving.
  std::ranges::sort(slides, std::greater());
  if (!(slides[1] > 0.5F * slides[0])) return;
  const float slid = std::accumulate(slides.begin(), slides.end(), 0.0F);
  // A stride too short to part one print of a foot from its next is lengthened, or the prints would run into a groove.
  const float shortest = 1.35F * glm::dot(feet.soleSize, glm::abs(forward)) + 0.05F * height;
  length = std::max(slid / plantedSamples * kSamples, shortest);
  plantedShare = plantedSamples / static_cast<float>(kSamples * traces.size());
  standingShift.y = mesh.bounds.min.y - feet.level;
  drift = atHeight(travel, 0);
  facing = mat3(forward.y, 0, forward.x, 0, 1, 0, -forward.x, 0, forward.y);
  facing[3] = vec4(mesh.bounds.centre() - mat3(facing) * mesh.bounds.centre(), 1);
  const float clearance = std::min(0.075F * glm::length(mesh.bounds.size()), 0.13F * height);
  for (const Trace& trace : traces) footShifts.push_back(plant(trace, forward * length / float{kSamples}, clearance));
  for (std::size_t i = 0; i < kSamples; ++i) body[i].y = mesh.bounds.min.y - floor[i];
}

void Stride::correct(std::vector<mat4>& joints, float phase, float strength) const {
  if (length == 0) return;
  const vec3 all = sampleOf(body, phase) - drift * phase;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const vec3 walking = all + sampleOf(footShifts[feet.legs[i].foot], phase) * feet.legs[i].share;
    joints[i][3] += vec4(glm::mix(standingShift, walking, strength), 0);
    joints[i] = facing * joints[i];
  }
}

}  // namespace thaw::scene
