#pragma once

#include <deque>
#include <future>
#include <map>
#include <memory>
#include <optional>

#include "effects/toon/gpu_mesh.hpp"
#include "gl/texture.hpp"
#include "io/model.hpp"
#include "render/level/clusters.hpp"

namespace thaw::render {

/// A model's mesh on the GPU, ready to carry cover, with its textures.
struct PreparedMesh : toon::GpuMesh {
  PreparedMesh(std::shared_ptr<const io::Model> source, const toon::CoverMesh& mesh, std::optional<Cluster> tree);

  std::shared_ptr<const io::Model> model;
  std::map<std::pair<const Image*, Sampler>, gl::Texture> textures;
  std::optional<Cluster> clusters;  ///< A level has these instead of levels of detail.
  bool blends = false;              ///< Some part is see-through.
  bool needsPixels = false;         ///< Some part has what light at the vertices cannot show.
};

/// Prepares meshes, on all cores, and shares each among the props that need it.
class MeshCache {
 public:
  using Key = std::pair<const io::Model*, toon::Lips>;
  struct Order {
    std::shared_ptr<const io::Model> model;
    toon::Lips lips;
    std::size_t spareTriangles;  ///< The triangles that refinement may add.
  };
  using Orders = std::map<Key, Order>;

  /// Null if nobody holds it.
  [[nodiscard]] std::shared_ptr<const PreparedMesh> find(const Key& key) const;
  /// Makes them now. They last until the next release().
  void make(const Orders& orders);
  /// Starts to make the first few dozen in the background, unless it is busy.
  void start(const Orders& orders);
  /// Takes in those that were started, if they are done or `wait` says so. Returns whether it did.
  bool collect(bool wait);
  [[nodiscard]] bool busy() const { return making_.valid(); }

  /// Holds the mesh of a removed object for a while, in case it comes back.
  void keepForUndo(std::shared_ptr<const PreparedMesh> mesh);
  /// Lets go of the new meshes that nobody took.
  void release();

 private:
  using Made = std::vector<std::tuple<Order, toon::CoverMesh, std::optional<Cluster>>>;

  static Made build(const std::vector<Order>& orders);
  void upload(const Made& made);

  std::map<Key, std::weak_ptr<const PreparedMesh>> shared_;
  std::vector<std::shared_ptr<const PreparedMesh>> fresh_;
  std::deque<std::shared_ptr<const PreparedMesh>> keptForUndo_;
  std::future<Made> making_;
};

}  // namespace thaw::render
