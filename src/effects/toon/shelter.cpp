#include "effects/toon/shelter.hpp"

#include <algorithm>
#include <numeric>

namespace thaw::toon {
namespace {

/// Halves the skies again and again, passing on only the objects that reach into each half.
void narrow(std::span<Sky*> skies, const std::vector<std::size_t>& candidates, const std::vector<Box>& boxes) {
  Box all;
  for (const Sky* sky : skies) {
    const Box approach = approachTo(sky->bounds, sky->direction);
    all.add(approach);
  }
  std::vector<std::size_t> near;
  std::ranges::copy_if(candidates, std::back_inserter(near), [&](std::size_t i) { return overlap(all, boxes[i]); });
  if (skies.size() == 1) {
    const mat4 fromWorld = skies[0]->fromWorld();
    const Box tile{{-1, -1, skies[0]->bounds.transformed(fromWorld).min.z}, {1, 1, 1e30F}};
    std::erase_if(near, [&](std::size_t i) { return !overlap(tile, boxes[i].transformed(fromWorld)); });
    skies[0]->occluders = std::move(near);
    return;
  }
  const int axis = all.size().x > all.size().z ? 0 : 2;
  const std::size_t half = skies.size() / 2;
  std::ranges::nth_element(skies, skies.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const Sky* sky) { return sky->bounds.centre()[axis]; });
  narrow(skies.first(half), near, boxes);
  narrow(skies.subspan(half), near, boxes);
}

}  // namespace

Box approachTo(const Box& box, vec3 direction) {
  // Cover drifts back in behind what stands farther than this to the side.
  constexpr float kSideways = 12;
  const vec3 offset = direction * kSideways / std::max(glm::length(xz(direction)), 0.01F);
  return {glm::min(box.min, box.min + offset), glm::max(box.max, box.max + offset)};
}

void findOccluders(std::span<Sky> skies, std::span<const scene::Object> objects) {
  if (skies.empty()) return;
  std::vector<Sky*> order;
  for (Sky& sky : skies) order.push_back(&sky);
  std::vector<Box> boxes;
  for (const scene::Object& object : objects) boxes.push_back(object.bounds());
  std::vector<std::size_t> all(objects.size());
  std::iota(all.begin(), all.end(), 0);
  narrow(order, all, boxes);
}

}  // namespace thaw::toon
