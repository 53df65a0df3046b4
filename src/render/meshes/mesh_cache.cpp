#include "render/meshes/mesh_cache.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/waiting.hpp"
#include "render/textures.hpp"

namespace thaw::render {

namespace {

constexpr std::size_t kMeshesAtOnce = 64;

gl::Texture sampledTexture(const Image& image, const Sampler& sampler) {
  const auto wrapOf = [](TextureWrap wrap) {
    return wrap == TextureWrap::Repeat  ? gl::Wrap::Repeat
           : wrap == TextureWrap::Clamp ? gl::Wrap::Clamp
                                        : gl::Wrap::Mirror;
  };
  gl::Texture texture = colorTexture("model texture", image);
  texture.setWrap(wrapOf(sampler.wrapU), wrapOf(sampler.wrapV));
  if (sampler.nearest) texture.magnifyToSquares();
  return texture;
}

}  // namespace

PreparedMesh::PreparedMesh(std::shared_ptr<const io::Model> source, const toon::CoverMesh& mesh,
                           std::optional<Cluster> tree)
    : GpuMesh(mesh), model(std::move(source)), clusters(std::move(tree)) {
  const auto addTexture = [&](const Image* image, const Sampler& sampler) {
    if (image != nullptr && !textures.contains({image, sampler}))
      textures.emplace(std::pair(image, sampler), sampledTexture(*image, sampler));
  };
  for (const Part& part : model->mesh.parts) {
    addTexture(part.texture.get(), part.sampler);
    addTexture(part.emissiveTexture.get(), part.emissiveSampler);
    blends |= part.alphaMode == AlphaMode::Blend;
    needsPixels |= part.texture || part.alphaMode != AlphaMode::Opaque || part.emissive != vec3(0);
  }
}

std::shared_ptr<const PreparedMesh> MeshCache::find(const Key& key) const {
  const auto found = shared_.find(key);
  return found == shared_.end() ? nullptr : found->second.lock();
}

MeshCache::Made MeshCache::build(const std::vector<Order>& orders) {
  Made made(orders.size());
  inParallel(made.size(), [&](std::size_t i) {
    auto& [order, mesh, clusters] = made[i];
    order = orders[i];
    std::vector<std::uint32_t> indices;
    if (order.lips == toon::Lips::Bare) clusters = makeClusters(order.model->mesh, indices);
    mesh = toon::makeCoverMesh(order.model->mesh, order.spareTriangles, order.lips);
    if (clusters) mesh.indices = std::move(indices);
  });
  return made;
}

void MeshCache::upload(const Made& made) {
  for (const auto& [order, mesh, clusters] : made)
    shared_[{order.model.get(), order.lips}] =
        fresh_.emplace_back(std::make_shared<const PreparedMesh>(order.model, mesh, clusters));
}

void MeshCache::make(const Orders& orders) {
  std::vector<Order> batch;
  for (const auto& [key, order] : orders) {
    batch.push_back(order);
    if (batch.size() == kMeshesAtOnce) upload(build(std::exchange(batch, {})));
  }
  upload(build(batch));
}

void MeshCache::start(const Orders& orders) {
  if (busy() || orders.empty()) return;
  std::vector<Order> list;
  for (const auto& [key, order] : orders) {
    if (list.size() < kMeshesAtOnce) list.push_back(order);
  }
  making_ = std::async(std::launch::async, build, std::move(list));
}

bool MeshCache::collect(bool wait) {
  if (!busy() || (!wait && making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) return false;
  upload(awaitResponsively(making_));
  return true;
}

void MeshCache::keepForUndo(std::shared_ptr<const PreparedMesh> mesh) {
  constexpr std::size_t kMostKept = 8;
  std::erase(keptForUndo_, mesh);
  keptForUndo_.push_back(std::move(mesh));
  if (keptForUndo_.size() > kMostKept) keptForUndo_.pop_front();
}

void MeshCache::release() {
  fresh_.clear();
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace thaw::render
