#pragma once

#include "effects/snow/pack/drifts.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

/// Flat ground without ponds is for experiments, and stays exactly level until the weather changes it.
bool opensWithDrifts(const Terrain& terrain);

/// The ground at each node of the drifts, with the walls and the roofs of the objects that stand still on it. It can be
/// mapped a part at a time, as long as no object is added or removed.
class SiteMap {
 public:
  SiteMap(const Scene& scene, vec2 corner) : scene_(scene), corner_(corner) {}

  [[nodiscard]] vec2 corner() const { return corner_; }
  /// Does about a millisecond's work. False if none was left.
  bool advance();
  /// Does all that is left.
  std::vector<snow::Drifts::Site> finish() &&;

 private:
  [[nodiscard]] vec2 pointOf(ivec2 node) const { return corner_ + vec2(node) * snow::Drifts::kCell; }
  [[nodiscard]] ivec2 nodeNear(vec2 point) const;
  /// Null outside the grid.
  snow::Drifts::Site* siteAt(ivec2 node);
  [[nodiscard]] snow::Drifts::Site groundAt(vec2 point) const;
  void addRows(std::size_t count);
  /// Returns the points that it took.
  std::size_t addObject(const Object& object);
  void addPlant(const Object& plant);
  void addFoot(vec3 point);
  void addPoint(vec3 point, vec3 area);
  void addFloorOfLevel(vec3 point);
  void limitDriftsAtSteps();

  const Scene& scene_;
  vec2 corner_;
  std::vector<snow::Drifts::Site> sites_;
  std::vector<float> lowest_;  ///< How far above the ground anything begins.
  std::size_t nextObject_ = 0;
  std::size_t levelPoints_ = 0;
  std::size_t otherPoints_ = 0;
};

}  // namespace thaw::scene
