#pragma once

#include <map>

#include "render/view.hpp"
#include "world/scene/scene.hpp"

namespace thaw::render {

/// Keeps the water's surface out of every open hull, bowl or tub that stands in it.
class DryHulls {
 public:
  /// Draws their lids into the target of `pass`, which wipes away the surface that is seen through them.
  void wipe(gl::Pass& pass, const scene::Scene& scene, const View& view, const scene::WaterBody& body);

 private:
  struct Lids {
    std::weak_ptr<const io::Model> model;
    std::size_t corners = 0;
    gl::Buffer buffer{"hull lids"};
    gl::Buffer indices{"hull lid indices"};
    gl::VertexArray array;
  };

  void findCandidates(const scene::Scene& scene);
  const Lids& lidsFor(const scene::Object& object);

  std::optional<std::uint64_t> revision_;  ///< Of the scene that the candidates were found in.
  std::vector<std::size_t> candidates_;    ///< The objects that move, or that stand in water.
  /// By the model, and by which of its six sides is up.
  std::map<std::pair<const io::Model*, int>, Lids> lids_;
};

}  // namespace thaw::render
