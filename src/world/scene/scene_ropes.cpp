// The part of Scene that stretches ropes between objects, and puts tools in their hands.
#include <algorithm>

#include "world/motion/mover.hpp"
#include "world/props/builders.hpp"
#include "world/scene/scene.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {
namespace {

/// The transform that hangs a rope's mesh between two points. The mesh's ends are the upper edges of its bounds along
/// Z.
mat4 spanning(const Box& bounds, vec3 from, vec3 to) {
  const vec3 along = to - from + vec3(0, 0, 1e-4F);
  const vec3 across = glm::normalize(glm::cross(vec3(0, 1, 0), along) + vec3(1e-5F, 0, 0));
  const mat3 axes(across, glm::normalize(glm::cross(along, across)), along / bounds.size().z);
  mat4 transform(axes);
  transform[3] = vec4(from - axes * vec3(bounds.centre().x, bounds.max.y, bounds.min.z), 1);
  return transform;
}

}  // namespace

void Scene::listTies() {
  ties_.clear();
  std::map<std::string_view, std::size_t> named;
  if (std::ranges::none_of(objects_, &Object::isTied)) return;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (!objects_[index].isTied() && !objects_[index].spec.name.empty())
      named.emplace(objects_[index].spec.name, index);
  }
  const auto indexNamed = [&](const std::string& name) {
    const auto found = named.find(name);
    return found == named.end() ? std::nullopt : std::optional(found->second);
  };
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    const ObjectSpec& spec = objects_[index].spec;
    if (const auto from = indexNamed(spec.from)) ties_.push_back({index, *from, indexNamed(spec.to)});
  }
}

void Scene::holdTool(const Tie& tie) {
  constexpr float kToolOfHeight = 1 / 1.6F;
  constexpr float kSwingFollowed = 0.6F;  // The blade is steadier than the hand.
  constexpr float kDeepestDip = 0.25F;
  const Object& holder = objects_[tie.from];
  Object& tool = objects_[tie.rope];
  const float scale = tool.spec.scale * kToolOfHeight * holder.sides().y;
  const vec3 hand = movers_[tie.from]->hitch(holder);
  const vec2 ahead = headingVector(holder.heading);
  const vec2 body = xz(holder.bounds().centre());
  const vec2 edge = body + ahead * (kSwingFollowed * glm::dot(xz(hand) - body, ahead) - kit::kShovelGrip.z * scale);
  const float floor = snowpack_->columnAt(edge).top;
  const vec3 origin = atHeight(edge, std::abs(floor - holder.base) < kDeepestDip * scale ? floor : holder.base);
  // The shaft leans and stretches a little to reach the hand, and the blade stays square to the way.
  const vec3 up(0, scale, 0);
  tool.transform = mat4(
      mat3(vec3(ahead.y, 0, -ahead.x) * scale, up, (hand - origin - up * kit::kShovelGrip.y) / kit::kShovelGrip.z));
  tool.transform[3] = vec4(origin, 1);
  solids_->move(tool.id, tool.transform);
}

void Scene::stretchTies() {
  constexpr float kLongest = 4;
  if (std::exchange(tiesRevision_, revision_) != revision_) listTies();
  for (const Tie& tie : ties_) {
    if (objects_[tie.rope].shape->blade) {
      holdTool(tie);
      continue;
    }
    const Object& held = objects_[tie.from];
    const vec3 from = movers_[tie.from]->hitch(held);
    // A rope that has been let go lies on the ground ahead of the object that it is tied to.
    const vec2 ahead = xz(from) + headingVector(headingOf(xz(vec3(held.transform[2])))) * 0.9F;
    vec3 to = atHeight(ahead, std::max(terrain_.height(ahead), held.bounds().min.y) + 0.1F);
    if (tie.to) {
      const vec3 hand = movers_[*tie.to]->hitch(objects_[*tie.to]);
      if (glm::distance(from, hand) < kLongest * objects_[tie.rope].spec.scale) to = hand;
    }
    objects_[tie.rope].transform = spanning(objects_[tie.rope].mesh().bounds, from, to);
    solids_->move(objects_[tie.rope].id, objects_[tie.rope].transform);
  }
}

}  // namespace thaw::scene
