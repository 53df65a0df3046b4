#include "scene/animator.hpp"

namespace thaw::scene {

std::vector<std::string_view> clipNames(const io::Model&) { return {}; }
Animator::Animator(std::shared_ptr<const io::Model>, std::string_view) {}
void Animator::step(float, float) {}
std::vector<mat4> Animator::joints() const { return {}; }
std::vector<vec3> Animator::feet() const { return {}; }

}  // namespace thaw::scene
