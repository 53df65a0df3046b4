#include "world/scene/tween.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace thaw::scene {
namespace {

/// What goes farther than this many metres in one step has been put there.
constexpr float kLongestMove = 1.5F;

/// The rotation of a QR decomposition. What it leaves of `axes` stretches, shears and mirrors.
mat3 rotationIn(const mat3& axes) {
  const vec3 x = glm::normalize(axes[0]);
  const vec3 z = glm::normalize(glm::cross(x, axes[1]));
  return {x, glm::cross(z, x), z};
}

}  // namespace

mat4 interpolate(const mat4& from, const mat4& to, float share, vec3 pivot) {
  const mat3 early = rotationIn(mat3(from));
  const mat3 late = rotationIn(mat3(to));
  const mat3 stretch = glm::transpose(early) * mat3(from) * (1 - share) + glm::transpose(late) * mat3(to) * share;
  const mat3 axes = glm::mat3_cast(glm::slerp(glm::quat_cast(early), glm::quat_cast(late), share)) * stretch;
  mat4 between(axes);
  between[3] = vec4(glm::mix(transformPoint(from, pivot), transformPoint(to, pivot), share) - axes * pivot, 1);
  return between;
}

Camera interpolate(const Camera& from, const Camera& to, float share) {
  return {glm::mix(from.position, to.position, share), glm::mix(from.target, to.target, share),
          glm::mix(from.fov, to.fov, share)};
}

bool isCut(const Camera& from, const Camera& to) {
  constexpr float kWidestTurnDegrees = 15;
  return glm::distance(from.position, to.position) > kLongestMove ||
         glm::dot(from.axes()[2], to.axes()[2]) < std::cos(glm::radians(kWidestTurnDegrees));
}

void Tween::remember(Scene& scene) {
  scene.pose();
  earlier_.clear();
  for (const Object& object : scene.objects()) {
    if (object.moves) earlier_.push_back({object.id, object.model.get(), object.transform, object.joints});
  }
}

const Tween::Pose* Tween::earlierPoseOf(const Object& object) const {
  const auto found = std::ranges::lower_bound(earlier_, object.id, {}, &Pose::id);
  if (!object.moves || found == earlier_.end() || found->id != object.id || found->model != object.model.get())
    return nullptr;
  const vec3 centre = object.mesh().bounds.centre();
  const float moved = glm::distance(transformPoint(found->transform, centre), transformPoint(object.transform, centre));
  const bool mirroredAlike = glm::determinant(mat3(found->transform)) * glm::determinant(mat3(object.transform)) > 0;
  return moved <= kLongestMove && mirroredAlike ? &*found : nullptr;
}

mat4 Tween::transformOf(const Object& object, float share) const {
  const Pose* earlier = share < 1 ? earlierPoseOf(object) : nullptr;
  if (earlier == nullptr || earlier->transform == object.transform) return object.transform;
  return interpolate(earlier->transform, object.transform, share, object.mesh().bounds.centre());
}

Tween::Shown::Shown(const Tween& tween, Scene& scene, float share) {
  if (share >= 1) return;
  for (Object& object : scene.objects_) {
    const Pose* earlier = object.moves ? tween.earlierPoseOf(object) : nullptr;
    if (earlier == nullptr) continue;
    Moved& moved = moved_.emplace_back(Moved{&object, tween.transformOf(object, share)});
    if (earlier->joints.size() != object.joints.size() || earlier->joints == object.joints) continue;
    // A linear blend moves each vertex in a straight line, which keeps limbs joined and planted feet in place.
    for (std::size_t i = 0; i < object.joints.size(); ++i)
      moved.joints.push_back(earlier->joints[i] * (1 - share) + object.joints[i] * share);
  }
  for (Moved& moved : moved_) moved.exchange();
}

Tween::Shown::~Shown() {
  for (Moved& moved : moved_) moved.exchange();
}

void Tween::Shown::Moved::exchange() {
  std::swap(object->transform, transform);
  if (joints.empty()) return;
  std::swap(object->joints, joints);
  ++object->poseCount;
}

}  // namespace thaw::scene
