#pragma once

#include <functional>
#include <map>

#include "base/noise.hpp"
#include "world/scene/scene.hpp"

namespace thaw::engine {

/// What the melt does to the objects that stand still: they sink with the snow, and their caps drip and slide off.
class MeltingObjects {
 public:
  /// `coverDepth` gives the metres of cover on the object with an index. The ids of the objects whose caps slide go
  /// into Contacts::shaken.
  void step(scene::Scene& scene, float seconds, const std::function<float(std::size_t)>& coverDepth,
            scene::Contacts& contacts);

 private:
  /// An object whose cap drips.
  struct Cap {
    std::uint32_t id;
    mat4 transform{0};        ///< That for which `eaves` were found.
    std::vector<vec3> eaves;  ///< Where water leaves it.
    bool loose = false;       ///< It slides when its turn comes.
  };

  void setDown(scene::Scene& scene);
  void chooseCaps(const scene::Scene& scene);

  std::map<std::uint32_t, float> drops_;  ///< How far the snow under each object had sunk when it was last set down.
  std::uint64_t dropsRevision_ = 0;
  float sinceSetDown_ = INFINITY;
  std::vector<Cap> caps_;
  std::optional<std::uint64_t> capsRevision_;
  std::optional<float> progress_;
  float thaw_ = 0;  ///< Caps do not slide when it is this that has changed.
  float sinceSlide_ = 0;
  Random random_{5};
};

}  // namespace thaw::engine
