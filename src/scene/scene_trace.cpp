// The part of Scene that lays a track at once.
#include <algorithm>

#include "base/error.hpp"
#include "scene/mover.hpp"

namespace thaw::scene {

void Scene::check(const ObjectSpec& spec) {
  const std::shared_ptr<const io::Model> model = modelFor(spec);
  if (spec.animation.empty()) return;
  within(spec.model.empty() ? spec.shape : spec.model, [&] { const Animator animator(model, spec.animation); });
}

void Scene::trace(const ObjectSpec& spec, const std::function<void(Contacts&)>& touch) {
  constexpr std::uint32_t kPassingId = UINT32_MAX - 1;  // Last in the order, and no other object's.
  constexpr float kStretch = 0.05F;
  constexpr float kMostStretches = 2000;
  float length = 0;
  for (std::size_t i = 1; i < spec.path.size(); ++i) length += glm::distance(spec.path[i - 1], spec.path[i]);
  const float stretches = std::clamp(std::ceil(length / kStretch), 1.0F, kMostStretches);

  const std::uint32_t nextId = nextId_;
  put(spec, kPassingId);
  nextId_ = nextId;
  const std::size_t index = objects_.size() - 1;
  try {
    if (rolesStale_) listRoles();
    for (int stretch = 0; stretch <= static_cast<int>(stretches); ++stretch) {
      Contacts contacts;
      movers_[index]->step(*this, index, stretch == 0 ? 0 : length / stretches / std::max(spec.speed, 0.01F), contacts);
      touch(contacts);
    }
  } catch (...) {
    remove(kPassingId);
    throw;
  }
  remove(kPassingId);
}

}  // namespace thaw::scene
