#include "world/motion/animator_stride.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace thaw::scene {
namespace {

constexpr std::size_t kSamples = Stride::kSamples;
using Points = std::vector<vec3>;

template <class T>
std::vector<T> thinned(const std::vector<T>& items, std::size_t most) {
  std::vector<T> kept;
  for (std::size_t i = 0; i < items.size(); i += items.size() / most + 1) kept.push_back(items[i]);
  return kept;
}

Points posed(const Mesh& mesh, const std::vector<mat4>& joints, const std::vector<std::uint32_t>& vertices) {
  Points points;
  points.reserve(vertices.size());
  for (const std::uint32_t i : vertices)
    points.push_back(transformPoint(io::blendJoints(joints, mesh.skin[i]), mesh.vertices[i].position));
  return points;
}

vec3 meanOf(const Points& points) {
  return std::accumulate(points.begin(), points.end(), vec3(0)) / static_cast<float>(points.size());
}
float lowestOf(const Points& points) { return std::ranges::min(points, {}, &vec3::y).y; }

/// A foot is the low vertices of one chain of joints: an ankle and its toes, say.
std::vector<Stride::Foot> findFeet(const io::Model& model, const std::vector<std::uint32_t>& sample,
                                   const Points& rest) {
  const Box& bounds = model.mesh.bounds;
  const io::Rig& rig = model.rig;
  std::map<std::size_t, std::vector<std::uint32_t>> soles;
  std::map<std::size_t, Box> extents;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (rest[i].y > bounds.min.y + 0.045F * bounds.size().y) continue;
    const std::size_t node = rig.joints[io::strongestJoint(model.mesh.skin[sample[i]])].node;
    soles[node].push_back(sample[i]);
    extents[node].add(rest[i]);
  }
  // Children come after their parents. Some rigs hang the foot from the root, so nearness joins them as well.
  std::vector<Stride::Foot> feet;
  std::map<std::size_t, std::size_t> footOf;
  for (const auto& [node, sole] : soles) {
    std::size_t foot = feet.size();
    for (const auto& [other, otherFoot] : footOf) {
      const vec3 gap = glm::abs(extents[node].centre() - extents[other].centre()) -
                       (extents[node].size() + extents[other].size()) / 2.0F;
      const bool near =
          gap.x < 0 ? gap.z < 0.015F * bounds.size().y : std::max(gap.x, gap.z) < 0.004F * bounds.size().y;
      if (near || rig.nodes[node].parent == static_cast<int>(other)) foot = otherFoot;
    }
    if (foot == feet.size()) feet.emplace_back();
    feet[foot].sole.insert(feet[foot].sole.end(), sole.begin(), sole.end());
    footOf[node] = foot;
  }
  for (Stride::Foot& foot : feet) foot.sole = thinned(foot.sole, 200);
  return feet;
}

/// A joint follows the foot that its vertices stand over: fully at the ankle, and not at all at the hip.
std::vector<Stride::Share> shareOut(const io::Model& model, const std::vector<std::uint32_t>& sample,
                                    const Points& rest, const std::vector<Stride::Foot>& feet) {
  const std::vector<mat4> pose = model.rig.pose({});
  Points soles;
  std::vector<Box> flesh(model.rig.nodes.size());
  std::map<std::size_t, std::size_t> soleNodes;
  const auto nodeOf = [&](std::uint32_t vertex) {
    return model.rig.joints[io::strongestJoint(model.mesh.skin[vertex])].node;
  };
  for (std::size_t i = 0; i < sample.size(); ++i) flesh[nodeOf(sample[i])].add(rest[i]);
  for (const Stride::Foot& foot : feet) {
    for (const std::uint32_t vertex : foot.sole) soleNodes[nodeOf(vertex)] = soles.size();
    soles.push_back(meanOf(posed(model.mesh, pose, foot.sole)));
  }
  std::vector<Stride::Share> shares;
  for (const io::Rig::Joint& joint : model.rig.joints) {
    const vec3 middle = flesh[joint.node].centre();
    std::vector<std::pair<float, std::size_t>> nearest{{1e30F, 0}};
    for (std::size_t foot = 0; foot < soles.size(); ++foot)
      nearest.emplace_back(glm::distance(xz(soles[foot]), xz(middle)), foot);
    std::ranges::sort(nearest);
    const float height = (middle.y - model.mesh.bounds.min.y) / model.mesh.bounds.size().y;
    const bool onOneLeg = !flesh[joint.node].empty() && nearest[0].first < 0.85F * nearest[1].first;
    const auto sole = soleNodes.find(joint.node);
    shares.push_back(
        sole != soleNodes.end()
            ? Stride::Share{sole->second, 1}
            : Stride::Share{nearest[0].second, onOneLeg ? glm::clamp(1.15F - 2.3F * height, 0.0F, 1.0F) : 0});
  }
  return shares;
}

/// One foot through the clip.
struct Trace {
  std::array<float, kSamples> height;  ///< Of its lowest point.
  std::array<vec2, kSamples> slide;    ///< Of its lowest points, on the way to the next sample.
  std::array<bool, kSamples> planted;
};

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

/// `step` is how far the ground passes between samples, and `heights` are above the floor.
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

Stride::Stride(const io::Model& model, const io::Clip& clip) {
  const Mesh& mesh = model.mesh;
  const float height = mesh.bounds.size().y;
  std::vector<std::uint32_t> sample(mesh.vertices.size());
  std::iota(sample.begin(), sample.end(), 0);
  sample = thinned(sample, 20'000);
  const Points rest = posed(mesh, model.rig.pose({}), sample);
  feet = findFeet(model, sample, rest);
  if (feet.empty() || !(height > 0)) return;
  shares = shareOut(model, sample, rest, feet);

  std::vector<std::vector<mat4>> poses;
  for (std::size_t i = 0; i <= kSamples; ++i)
    poses.push_back(model.rig.pose({&clip, clip.seconds * static_cast<float>(i) / kSamples}));
  sample = thinned(sample, 500);
  const Points start = posed(mesh, poses.front(), sample);
  const Points end = posed(mesh, poses.back(), sample);
  const vec2 travel = xz(meanOf(end) - meanOf(start));
  // A clip that ends in another pose, such as sitting down, is no walk.
  float change = 0;
  for (std::size_t i = 0; i < start.size(); ++i) change += glm::distance(start[i] + atHeight(travel, 0), end[i]);
  if (change > 0.05F * height * static_cast<float>(start.size())) return;

  std::vector<Trace> traces(feet.size());
  std::array<float, kSamples> floor{};
  floor.fill(1e30F);
  for (std::size_t foot = 0; foot < feet.size(); ++foot) {
    for (std::size_t i = 0; i < kSamples; ++i) {
      const Points now = posed(mesh, poses[i], feet[foot].sole);
      traces[foot].height[i] = lowestOf(now);
      traces[foot].slide[i] =
          slideOf(now, posed(mesh, poses[i + 1], feet[foot].sole), 0.01F * height) - travel / float{kSamples};
      floor[i] = std::min(floor[i], traces[foot].height[i]);
    }
  }
  // The body rides on its lowest foot, except in a leap.
  const float leap = std::ranges::min(floor) + 0.04F * height;
  vec2 backward(0);
  for (std::size_t i = 0; i < kSamples; ++i) {
    floor[i] = std::min(floor[i], leap);
    for (Trace& trace : traces) {
      trace.height[i] -= floor[i];
      backward += trace.slide[i] * std::exp(-trace.height[i] / (0.015F * height));
    }
  }
  if (feet.size() < 2 || glm::length(backward) < 0.12F * height) return;
  const float heading = std::round(headingOf(-backward) / (kPi / 2)) * (kPi / 2);
  const vec2 forward = headingVector(heading);

  float slid = 0;
  float plantedSamples = 0;
  for (Trace& trace : traces) {
    const float ground = std::min(std::ranges::min(trace.height), 0.05F * height) + 0.03F * height;
    for (std::size_t i = 0; i < kSamples; ++i) {
      trace.planted[i] = trace.height[i] < ground && glm::dot(trace.slide[i], forward) < 0;
    }
    fillShortRuns(trace.planted, false, 6);
    fillShortRuns(trace.planted, true, 4);
    for (std::size_t i = 0; i < kSamples; ++i) {
      slid -= trace.planted[i] ? glm::dot(trace.slide[i], forward) : 0;
      plantedSamples += trace.planted[i] ? 1.0F : 0;
    }
  }
  if (!(slid > 0)) return;
  length = slid / plantedSamples * kSamples;
  drift = atHeight(travel, 0);
  facing = mat3(forward.y, 0, forward.x, 0, 1, 0, -forward.x, 0, forward.y);
  facing[3] = vec4(mesh.bounds.centre() - mat3(facing) * mesh.bounds.centre(), 1);
  const float clearance = std::min(0.075F * glm::length(mesh.bounds.size()), 0.13F * height);
  for (std::size_t foot = 0; foot < feet.size(); ++foot)
    feet[foot].shifts = plant(traces[foot], forward * length / float{kSamples}, clearance);
  for (std::size_t i = 0; i < kSamples; ++i) body[i].y = mesh.bounds.min.y - floor[i];
}

void Stride::correct(std::vector<mat4>& joints, float phase, float strength) const {
  if (length == 0) return;
  const vec3 all = sampleOf(body, phase) - drift * phase;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    joints[i][3] += vec4((all + sampleOf(feet[shares[i].foot].shifts, phase) * shares[i].weight) * strength, 0);
    joints[i] = facing * joints[i];
  }
}

}  // namespace thaw::scene
