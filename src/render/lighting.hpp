#pragma once

#include "gl/pass.hpp"
#include "render/scene_state.hpp"
#include "world/scene/selection.hpp"

namespace thaw::render {

struct Panorama;

/// The light of the sun and the sky in the scene's weather. Its members are as in common/lighting.glsl.
struct SceneLight {
  vec3 sunDirection;
  vec3 sun;
  vec3 skyAmbient;
  vec3 groundAmbient;
  vec3 zenith;
  vec3 horizon;
  vec3 glow;
  vec3 nearAir;
  float haze;
  float night;
  float overcast;
  float lampGain;  ///< Scales the colour of each lamp.
};

/// `panorama` is the one that the values name, or null.
SceneLight sceneLight(const params::Values& values, const Panorama* panorama);

/// Works out the light of the sun, the sky and the lamps, for common/light.glsl.
class Lighting {
 public:
  /// Sets the device's global light block, with the lamps nearest to `eye`. Returns the direction of the sun or the
  /// moon.
  vec3 makeCurrent(gl::Device& device, const SceneState& world, vec3 eye);
  /// Selects the program that draws the sky of the last makeCurrent().
  gl::Pass& useSky(gl::Pass& pass) const;
  [[nodiscard]] bool hasPanorama() const { return panorama_ != nullptr; }

 private:
  void holdPanorama(const std::string& path);
  std::vector<scene::Lamp> lampsByDistance(const scene::Scene& scene, vec3 eye);

  scene::Selection lit_{[](const scene::Object& object) { return !object.shape->lamps.empty(); }};
  gl::Texture puffs_;
  std::string panoramaPath_;
  std::shared_ptr<const Panorama> panorama_;
  std::shared_ptr<const Panorama> formerPanorama_;  ///< Held so that an undo need not read it again.
};

}  // namespace thaw::render
