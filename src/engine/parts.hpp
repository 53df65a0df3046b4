#pragma once

#include <set>

#include "engine/engine.hpp"
#include "engine/glides.hpp"
#include "engine/melting_objects.hpp"
#include "engine/snow_contacts.hpp"
#include "render/frame.hpp"
#include "render/textures.hpp"
#include "world/scene/tour.hpp"
#include "world/scene/tween.hpp"
#include "world/water/meltwater.hpp"

namespace thaw::engine {

struct Engine::Parts {
  Parts(gl::Device& gpu, const scene::Description& description, render::Quality automaticQuality);

  [[nodiscard]] render::SceneState world() const { return worldAt(detail().quality, seconds); }
  /// The world as a still shows it.
  [[nodiscard]] render::SceneState stillWorld() const {
    return worldAt(isPaced() ? render::Quality::High : quality, seconds);
  }
  [[nodiscard]] render::SceneState worldAt(render::Quality drawn, double time) const {
    return {scene, values, valuesRevision, drawn, quality, time};
  }
  [[nodiscard]] bool isPaced() const { return isAuto && pacedDetail; }
  [[nodiscard]] render::Detail detail() const { return isPaced() ? *pacedDetail : render::Detail{quality}; }
  [[nodiscard]] double shownSeconds() const { return seconds - (1 - shownShare) * kStepSeconds; }
  [[nodiscard]] scene::Camera shownCamera() const;
  /// Uploads this engine's parameters as the device's global blocks, unless they are there already.
  void activate();
  /// Passes changed parameter values on to the parts that depend on them.
  void configure();
  /// Throws BadInput unless the action can be done.
  void check(const scene::Action& action);
  void check(const scene::ObjectSpec& spec);
  /// Reads the images that `overrides` name, so that a bad one is found now and not in the middle of a frame.
  void readImages(const params::Overrides& overrides);
  /// Changes values, or else throws and leaves them as they were.
  void change(const params::Overrides& overrides);
  /// Moves the gliding parameters on to the present time.
  void glide();
  /// Queues an action's snow brushes, or carries the action out at once if it has none.
  void perform(const scene::Action& action);
  /// The metres of cover on the object with an index, once the melt has had its share.
  float coverDepth(std::size_t index);
  void changeCover(const scene::Cover& cover);
  void performEventsUpTo(double time);
  void step(float length, bool withWater);
  void preroll(float length);
  /// Waits for any slow edit that has yet to show: see Engine::prepareInBackground().
  void catchUp();
  /// Readies the scene for a picture, and returns the size to draw. Throws BadInput.
  ivec2 frameSize(ivec2 size, bool live = false);
  const gl::Texture& drawLight(const render::SceneState& state, ivec2 size, bool masks = false);
  /// Draws the scene between its last two steps.
  const gl::Texture& drawShown(ivec2 size, bool live);

  gl::Device& device;
  const std::uint64_t serial;
  const render::Quality automatic;
  params::Values values;
  std::uint64_t valuesRevision = 0;
  Glides glides;
  render::Quality quality = render::Quality::High;
  bool isAuto = false;
  std::optional<render::Detail> pacedDetail;
  float snowfall = 0;
  float spray = 1;

  scene::Scene scene;
  scene::Meltwater meltwater{scene};
  MeltingObjects meltingObjects;
  scene::Camera camera;
  std::vector<scene::TourStop> tour;
  std::optional<scene::Flight> flight;
  double flightStart = 0;
  std::vector<scene::Event> events;
  std::size_t nextEvent = 0;
  std::int64_t steps = 0;
  double seconds = 0;
  scene::Contacts contacts;  ///< Of the last step.
  scene::Contacts pending;   ///< For the water's next step.

  bool tweens = false;  ///< Each step notes what it starts from.
  scene::Tween tween;
  /// The camera before the last step and after it, if `tween` is of that step.
  std::optional<std::pair<scene::Camera, scene::Camera>> steppedCameras;
  float shownShare = 1;

  std::set<std::shared_ptr<const void>> images;        ///< Read since the last picture.
  std::set<std::shared_ptr<const void>> imagesToTake;  ///< Held while a picture takes those it needs.
  render::HeightMap terrain{scene.terrain()};
  render::Meshes meshes;
  render::ImageSlot floorNoise;
  snow::Field field;
  snow::PackTextures pack{device};
  SnowContacts snowContacts;
  render::Objects objects;
  render::WaterInteraction interaction;
  render::Particles particles;
  render::Occlusion occlusion;
  render::Frame frame;
};

}  // namespace thaw::engine
