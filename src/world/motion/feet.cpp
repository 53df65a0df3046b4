#include "world/motion/feet.hpp"

#include <algorithm>
#include <map>

namespace thaw::scene {
namespace {

/// These lengths are shares of the model's height.
constexpr float kSoleThickness = 0.045F;
constexpr float kHighestSole = 0.25F;

/// The vertices that one node moves most, and their bounds at rest.
struct Flesh {
  std::vector<std::uint32_t> vertices;
  std::vector<vec3> points;
  Box bounds;

  void add(std::uint32_t vertex, vec3 point) {
    vertices.push_back(vertex);
    points.push_back(point);
    bounds.add(point);
  }
};
using FleshByNode = std::map<std::size_t, Flesh>;

FleshByNode fleshOf(const io::Model& model) {
  const std::vector<std::uint32_t> sample = spreadOver(model.mesh.vertices.size(), 20'000);
  const std::vector<vec3> rest = posedPoints(model.mesh, model.rig.pose({}), sample);
  FleshByNode flesh;
  for (std::size_t i = 0; i < sample.size(); ++i)
    flesh[model.rig.joints[io::strongestJoint(model.mesh.skin[sample[i]])].node].add(sample[i], rest[i]);
  return flesh;
}

/// The lowest slice of each node that would stand on a floor at `level`, and not reach through it.
FleshByNode slicesOn(const FleshByNode& flesh, float level, float height) {
  FleshByNode slices;
  for (const auto& [node, whole] : flesh) {
    for (std::size_t i = 0; i < whole.points.size() && whole.bounds.min.y >= level; ++i) {
      if (whole.points[i].y <= level + kSoleThickness * height) slices[node].add(whole.vertices[i], whole.points[i]);
    }
  }
  return slices;
}

/// Keeps the slices that have a twin beside them, as feet do and a staff, a tail or a hem does not. It also keeps those
/// that are jointed to one of these and touch it.
FleshByNode pairedAmong(const FleshByNode& slices, const io::Rig& rig, float height) {
  const auto areTwins = [&](const Box& a, const Box& b) {
    const vec2 sizes(glm::length(xz(a.size())), glm::length(xz(b.size())));
    return std::abs(sizes.x - sizes.y) <= 0.3F * std::max(sizes.x, sizes.y) &&
           std::abs(a.min.y - b.min.y) < 0.02F * height &&
           glm::distance(xz(a.centre()), xz(b.centre())) > 0.8F * std::min(a.size().x, a.size().z);
  };
  const auto areJointed = [&](std::size_t a, std::size_t b) {
    return rig.nodes[a].parent == static_cast<int>(b) || rig.nodes[b].parent == static_cast<int>(a);
  };
  FleshByNode twins;
  for (const auto& slice : slices) {
    if (std::ranges::any_of(slices, [&](const auto& other) {
          return other.first != slice.first && !areJointed(slice.first, other.first) &&
                 areTwins(slice.second.bounds, other.second.bounds);
        })) {
      twins.insert(slice);
    }
  }
  FleshByNode kept = twins;
  for (const auto& slice : slices) {
    const auto isJointed = [&](const auto& twin) { return areJointed(slice.first, twin.first); };
    if (std::ranges::count_if(twins, isJointed) == 1) kept.insert(slice);
  }
  return kept;
}

/// The lowest slices that come in pairs. If there are none, as with a peg leg, it is all that touches the floor.
FleshByNode findSoles(const FleshByNode& flesh, const io::Model& model) {
  constexpr std::size_t kMostLevels = 16;
  const Box& bounds = model.mesh.bounds;
  std::vector<float> levels;
  for (const auto& [node, whole] : flesh) levels.push_back(whole.bounds.min.y);
  std::ranges::sort(levels);
  levels.resize(std::min(levels.size(), kMostLevels));
  for (const float level : levels) {
    if (level > bounds.min.y + kHighestSole * bounds.size().y) break;
    const FleshByNode slices = slicesOn(flesh, level, bounds.size().y);
    FleshByNode soles = pairedAmong(slices, model.rig, bounds.size().y);
    const auto standsOnLevel = [&](const auto& sole) {
      return sole.second.bounds.min.y < level + 0.005F * bounds.size().y;
    };
    if (std::ranges::any_of(soles, standsOnLevel)) return soles;
  }
  return slicesOn(flesh, bounds.min.y, bounds.size().y);
}

/// For each node of the soles, its foot. A foot is one chain of joints, such as an ankle and its toes. Some rigs hang
/// the foot from the root, so slices that touch are joined as well.
std::map<std::size_t, std::size_t> joinIntoFeet(const FleshByNode& soles, const io::Rig& rig, float height) {
  std::map<std::size_t, std::size_t> footOf;
  std::size_t feet = 0;
  for (const auto& [node, sole] : soles) {
    std::size_t foot = feet;
    for (const auto& [other, otherFoot] : footOf) {
      const Box& otherBounds = soles.at(other).bounds;
      const vec3 gap =
          glm::abs(sole.bounds.centre() - otherBounds.centre()) - (sole.bounds.size() + otherBounds.size()) / 2.0F;
      // The left foot may touch the right one, but only the parts of one foot overlap across the body.
      const bool inLine = gap.x < -0.3F * std::min(sole.bounds.size().x, otherBounds.size().x);
      if ((inLine && gap.z < 0.015F * height) || rig.nodes[node].parent == static_cast<int>(other)) foot = otherFoot;
    }
    footOf[node] = foot;
    feet = std::max(feet, foot + 1);
  }
  return footOf;
}

constexpr std::size_t kNoFoot = ~std::size_t{0};
constexpr std::size_t kSeveralFeet = kNoFoot - 1;

/// For each node, the foot whose leg it is part of, or kNoFoot. A leg is the chain from a foot up to where it meets
/// another leg, with all that hangs from that chain.
std::vector<std::size_t> findLegs(const io::Rig& rig, const FleshByNode& flesh,
                                  const std::map<std::size_t, std::size_t>& footOf, float height) {
  std::vector<std::size_t> legOf(rig.nodes.size(), kNoFoot);
  for (const auto& [node, foot] : footOf) {
    legOf[node] = foot;
    // Where a rig hangs the foot from the root, the shin is recognised as the part that stands on the foot.
    const Box& below = flesh.at(node).bounds;
    for (const auto& [other, above] : flesh) {
      const vec2 offset = glm::abs(xz(above.bounds.centre() - below.centre()));
      const bool standsOnIt =
          glm::all(glm::lessThan(offset, xz(below.size()) / 2.0F)) && above.bounds.min.y < below.max.y + 0.02F * height;
      if (standsOnIt && !footOf.contains(other)) legOf[other] = foot;
    }
  }
  // Children come after their parents.
  for (std::size_t node = legOf.size(); node-- > 0;) {
    if (legOf[node] == kNoFoot || rig.nodes[node].parent < 0) continue;
    std::size_t& parent = legOf[rig.nodes[node].parent];
    parent = parent == kNoFoot || parent == legOf[node] ? legOf[node] : kSeveralFeet;
  }
  for (std::size_t node = 0; node < legOf.size(); ++node) {
    if (legOf[node] == kNoFoot && rig.nodes[node].parent >= 0) legOf[node] = legOf[rig.nodes[node].parent];
    if (legOf[node] == kSeveralFeet) legOf[node] = kNoFoot;
  }
  return legOf;
}

}  // namespace

std::vector<vec3> posedPoints(const Mesh& mesh, const std::vector<mat4>& joints,
                              const std::vector<std::uint32_t>& vertices) {
  std::vector<vec3> points;
  points.reserve(vertices.size());
  for (const std::uint32_t i : vertices)
    points.push_back(transformPoint(io::blendJoints(joints, mesh.skin[i]), mesh.vertices[i].position));
  return points;
}

std::vector<std::uint32_t> spreadOver(std::size_t count, std::size_t most) {
  std::vector<std::uint32_t> numbers;
  for (std::size_t i = 0; i < count; i += count / most + 1) numbers.push_back(static_cast<std::uint32_t>(i));
  return numbers;
}

Feet::Feet(const io::Model& model) : legs(model.rig.joints.size()), level(model.mesh.bounds.max.y) {
  const io::Rig& rig = model.rig;
  const float height = model.mesh.bounds.size().y;
  const FleshByNode flesh = fleshOf(model);
  const FleshByNode slices = findSoles(flesh, model);
  const std::map<std::size_t, std::size_t> footOf = joinIntoFeet(slices, rig, height);
  std::map<std::size_t, Flesh> feet;
  for (const auto& [node, slice] : slices) {
    for (std::size_t i = 0; i < slice.points.size(); ++i) feet[footOf.at(node)].add(slice.vertices[i], slice.points[i]);
  }
  std::vector<bool> printingNodes(rig.nodes.size());
  for (const auto& [number, foot] : feet) {
    level = std::min(level, foot.bounds.min.y);
    soleSize = glm::max(soleSize, xz(foot.bounds.size()));
    soles.emplace_back();
    for (const std::uint32_t i : spreadOver(foot.vertices.size(), 200)) soles.back().push_back(foot.vertices[i]);
    for (const std::uint32_t vertex : foot.vertices) {
      const SkinWeights& skin = model.mesh.skin[vertex];
      for (int i = 0; i < 4; ++i) {
        if (skin.weights[i] > 0) printingNodes[rig.joints[skin.joints[i]].node] = true;
      }
    }
  }

  const std::vector<std::size_t> legOf = findLegs(rig, flesh, footOf, height);
  std::vector<float> hips(feet.size(), level + kSoleThickness * height);
  for (const auto& [node, whole] : flesh) {
    if (legOf[node] != kNoFoot) hips[legOf[node]] = std::max(hips[legOf[node]], whole.bounds.max.y);
  }
  for (std::size_t joint = 0; joint < legs.size(); ++joint) {
    const std::size_t node = rig.joints[joint].node;
    if (footOf.contains(node)) {
      legs[joint] = {footOf.at(node), 1};
    } else if (legOf[node] != kNoFoot && flesh.contains(node)) {
      const float upTheLeg = (flesh.at(node).bounds.centre().y - level) / (hips[legOf[node]] - level);
      legs[joint] = {legOf[node], glm::clamp(1.15F * (1 - upTheLeg), 0.0F, 1.0F)};
    }
    legs[joint].prints = printingNodes[node];
  }
}

}  // namespace thaw::scene
