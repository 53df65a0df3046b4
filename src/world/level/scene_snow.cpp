// The part of Scene that says where snow lies.
#include "world/level/level_snow.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {

const LevelSnow& Scene::levelSnow() const {
  levelSnow_->update(*this);
  return *levelSnow_;
}

float Scene::snowShareAt(vec3 onSolid) const {
  constexpr float kSlack = 0.05F;
  const LevelSnow& level = levelSnow();
  if (const std::optional<float> share = level.shareAt(onSolid)) return *share;
  if (!terrain_.exists()) return 0;
  const Terrain::Sample ground = terrain_.at(xz(onSolid));
  const bool onTerrain = onSolid.y < ground.height + kSlack && onSolid.y > ground.height - snowDepth_ - kSlack;
  return onTerrain ? ground.cover * (1 - level.shelterAt(xz(onSolid))) : 0;
}

}  // namespace thaw::scene
