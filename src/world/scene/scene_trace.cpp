// The part of Scene that lays all the marks of a Track at once.
#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "world/motion/mover.hpp"

namespace thaw::scene {
namespace {

constexpr std::size_t kMostPoses = 1000;

/// The place and the pose of a track's object at `along`, which counts the points of its path.
std::pair<vec2, vec3> poseAlong(const Track& track, float along) {
  const auto from = static_cast<std::size_t>(along);
  const std::size_t to = std::min(from + 1, track.poses.size() - 1);
  const vec3 change = track.poses[to] - track.poses[from];
  const vec3 shortest{std::remainder(change.x, 360.0F), std::remainder(change.y, 1.0F), change.z};
  const float share = glm::fract(along);
  return {glm::mix(track.spec->path[from], track.spec->path[to], share), track.poses[from] + share * shortest};
}

}  // namespace

void Scene::check(const Track& track) {
  if (!track.poses.empty() && track.poses.size() != track.spec->path.size())
    throw BadInput(tr("poses: expected one for each point of the path"));
  if (track.poses.size() > kMostPoses) throw BadInput(trFormat("poses: past the limit of {}", kMostPoses));
}

void Scene::trace(const Track& track, const std::function<void(Contacts&)>& touch) {
  const ObjectSpec& spec = *track.spec;
  constexpr float kStretch = 0.05F;
  // The path is cut into stretches, each shorter than a footstep so that no print is skipped. This many are enough for
  // about 50 km.
  constexpr float kMostStretches = 200'000;
  constexpr float kStretchesAPose = 3;
  float length = 0;
  for (std::size_t i = 1; i < spec.path.size(); ++i) length += glm::distance(spec.path[i - 1], spec.path[i]);
  const bool posed = !track.poses.empty();
  const float stretches = posed ? kStretchesAPose * static_cast<float>(track.poses.size() - 1)
                                : std::clamp(std::ceil(length / kStretch), 1.0F, kMostStretches);
  const float seconds = posed ? 0 : length / stretches / std::max(spec.speed, 0.01F);

  const std::uint32_t nextId = nextId_;
  put(spec, kPassingId);
  nextId_ = nextId;
  const std::size_t index = objects_.size() - 1;
  try {
    if (rolesStale_) listRoles();
    for (int stretch = 0; stretch <= static_cast<int>(stretches); ++stretch) {
      Contacts contacts;
      if (posed) {
        const auto [at, pose] = poseAlong(track, static_cast<float>(stretch) / kStretchesAPose);
        movers_[index]->retrace(at, pose);
      }
      movers_[index]->step(*this, index, stretch == 0 ? 0 : seconds, contacts);
      touch(contacts);
    }
  } catch (...) {
    remove(kPassingId);
    throw;
  }
  remove(kPassingId);
}

}  // namespace thaw::scene
