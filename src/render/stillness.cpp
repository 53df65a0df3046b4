#include "render/stillness.hpp"

#include <algorithm>

#include "render/meshes.hpp"

namespace thaw::render {

std::vector<Followed::Mover> Followed::in(const scene::Scene& scene) {
  std::vector<Mover> movers;
  std::size_t nextJoint = kFirstJointNumber;
  for (const scene::Object* object : moving_.in(scene)) {
    if (movers.size() == kMostFollowed) break;
    const std::size_t joints = object->joints.size();
    if (isPosed(*object) && nextJoint + joints - 1 <= kLastJointNumber) {
      movers.push_back({object, std::exchange(nextJoint, nextJoint + joints), joints});
    } else {
      movers.push_back({object, movers.size() + 1, 0});
    }
  }
  return movers;
}

float Followed::alphaOf(const scene::Object& object, const scene::Scene& scene) {
  if (!object.moves) return object.shape->sway > 0 ? 0.5F : 1;
  const std::vector<Mover> movers = in(scene);
  const auto found = std::ranges::find(movers, &object, &Mover::object);
  return found == movers.end() ? 0 : static_cast<float>(found->number) / 255;
}

}  // namespace thaw::render
