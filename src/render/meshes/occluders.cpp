#include "render/meshes/occluders.hpp"

#include <algorithm>
#include <numeric>

namespace thaw::render {
namespace {

/// Halves the queries again and again, passing on only the objects that reach into each half.
void narrow(std::span<ShelterQuery*> queries, const std::vector<std::size_t>& candidates,
            const std::vector<Box>& boxes) {
  Box all;
  for (const ShelterQuery* query : queries) {
    const Box approach = approachTo(query->view.bounds, query->view.direction);
    all.add(approach);
  }
  std::vector<std::size_t> near;
  std::ranges::copy_if(candidates, std::back_inserter(near), [&](std::size_t i) { return overlap(all, boxes[i]); });
  if (queries.size() == 1) {
    const mat4 fromWorld = queries[0]->view.fromWorld();
    const Box tile{{-1, -1, queries[0]->view.bounds.transformed(fromWorld).min.z}, {1, 1, 1e30F}};
    std::erase_if(near, [&](std::size_t i) { return !overlap(tile, boxes[i].transformed(fromWorld)); });
    queries[0]->occluders = std::move(near);
    return;
  }
  const int axis = all.size().x > all.size().z ? 0 : 2;
  const std::size_t half = queries.size() / 2;
  std::ranges::nth_element(queries, queries.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const ShelterQuery* query) { return query->view.bounds.centre()[axis]; });
  narrow(queries.first(half), near, boxes);
  narrow(queries.subspan(half), near, boxes);
}

}  // namespace

Box approachTo(const Box& box, vec3 direction) {
  // Cover drifts back in behind what stands farther than this to the side.
  constexpr float kSideways = 12;
  const vec3 offset = direction * kSideways / std::max(glm::length(xz(direction)), 0.01F);
  return {glm::min(box.min, box.min + offset), glm::max(box.max, box.max + offset)};
}

void findOccluders(std::span<ShelterQuery> queries, std::span<const scene::Object> objects) {
  if (queries.empty()) return;
  std::vector<ShelterQuery*> order;
  for (ShelterQuery& query : queries) order.push_back(&query);
  std::vector<Box> boxes;
  for (const scene::Object& object : objects) boxes.push_back(object.bounds());
  std::vector<std::size_t> all(objects.size());
  std::iota(all.begin(), all.end(), 0);
  narrow(order, all, boxes);
}

void drawOccluders(gl::Device& device, Meshes& meshes, toon::ShelterMap& map, int tileSide,
                   std::span<const ShelterQuery> queries, std::span<const scene::Object> objects) {
  for (const ShelterQuery& query : queries) {
    for (const std::size_t occluder : query.occluders) {
      if (settlesPosed(objects[occluder])) meshes.prepare(objects[occluder]);
    }
  }
  map.draw(device, queries.size(), tileSide, [&](gl::Pass& pass, std::size_t tile) {
    const mat4 fromWorld = queries[tile].view.fromWorld();
    for (const std::size_t occluder : queries[tile].occluders) {
      const scene::Object& object = objects[occluder];
      const mat4 fromMesh = fromWorld * object.transform;
      pass.set("uShelterFromMesh", fromMesh);
      settlesPosed(object) ? meshes.drawPositions(pass, object) : meshes.drawIntoMap(pass, object, fromMesh, tileSide);
    }
  });
}

}  // namespace thaw::render
