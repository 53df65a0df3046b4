#pragma once

#include <memory>

#include "gl/device.hpp"
#include "io/image.hpp"
#include "render/scene_state.hpp"

namespace thaw::snow {
class Field;
}
namespace thaw::render {
class WaterInteraction;
}

namespace thaw::engine {

class SnowContacts;

/// Every parameter of the product.
const params::Table& parameters();

/// The parameters that do nothing under these values.
params::Idle idleParameters(const params::Values& values);
/// The parameters that do nothing in a scene with these values, allowing for the objects' own overrides.
params::Idle idleParameters(const params::Values& values, std::span<const scene::Object> objects);

/// Throws BadInput if a picture of this size is past the limit, or would not fit in memory.
void checkPictureSize(const gl::Device& device, ivec2 size);

/// The names that Engine::exportMap() takes.
std::vector<std::string_view> mapNames();

/// The values that 0 and 65535 stand for when a map is written as a 16-bit PNG.
vec2 mapRange(std::string_view name, const FloatImage& map);

/// A running scene: the one path from events to pictures that the window, `render`, `bench` and the tests share.
class Engine {
 public:
  static constexpr double kStepSeconds = 1.0 / 60;
  /// After a change, TAA goes on refining the picture for this many calls of drawLive().
  static constexpr int kSettlingFrames = 16;

  /// Plays the scene's preroll and the events due at time 0. `automatic` is what quality `auto` means. Throws BadInput.
  /// A device's global parameters are those of the engine that was last stepped or drawn.
  Engine(gl::Device& device, const scene::Description& description, render::Quality automatic = render::Quality::High);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// Runs the fixed steps and the events up to and including `seconds`.
  void advanceTo(double seconds);
  /// Runs one fixed step.
  void step();
  /// Carries out the action now. A splash or a stir reaches the water in the next step. Throws BadInput, changing
  /// nothing.
  void apply(const scene::Action& action);
  /// Goes on with another terrain, and its water. The marks in the snow stay where they are on the map.
  void setTerrain(const scene::Terrain& terrain);

  /// For a window: from now on, steps and draws do not wait for an edit that is slow to prepare, and show it once it is
  /// ready. Still pictures do wait for it.
  void prepareInBackground();
  /// For a window: draw() and drawLive() show the scene this share of the way from the step before the last to the
  /// last. Steps, stills and maps are not affected.
  void showBetweenSteps(float share);
  /// The time that draw() and drawLive() show.
  [[nodiscard]] double shownSeconds() const;
  /// Where they show an object.
  [[nodiscard]] mat4 shownTransform(const scene::Object& object) const;
  /// For a window: from now on, quality `auto` draws frames with this detail, and stills at high quality. The
  /// simulation stays as it is.
  void setDetail(render::Detail detail);
  /// Whether a slow edit has yet to show.
  [[nodiscard]] bool busy() const;
  /// How much snow has grown on the objects that follow `toon.snow_amount`, if there are any.
  [[nodiscard]] std::optional<float> coverAmount() const;

  /// Draws through camera() and returns the picture for display: sRGB, Rgba8, bottom row first.
  const gl::Texture& draw(ivec2 size);
  /// Like draw(), for a window: with temporal anti-aliasing (TAA), each picture builds on those before it. After
  /// setDetail(), the picture may be smaller than `size`, and is then to be stretched.
  const gl::Texture& drawLive(ivec2 size);
  /// A still of any size, supersampled as `render.still_samples` says. Top row first.
  Image picture(ivec2 size);
  /// Like picture(), but in linear light, before tone mapping.
  FloatImage linearPicture(ivec2 size);
  /// One of mapNames() or a `gpu-` texture, as `--export` writes it: a view of `size`, or a top-down map of `region`.
  FloatImage exportMap(std::string_view name, ivec2 size, std::optional<Region> region = {});
  /// The ground that exportMap() covers with no `region`, if the map is a top-down one.
  std::optional<Region> mapRegion(std::string_view name);

  [[nodiscard]] const params::Values& values() const;
  /// Throws BadInput, changing nothing, if an image that the values name cannot be read.
  void setValues(const params::Values& values);
  [[nodiscard]] double seconds() const;
  /// Whether the steps move the camera: from a scene::Tour until a scene::Look.
  [[nodiscard]] bool touring() const;
  [[nodiscard]] render::SceneState world() const;
  /// What touched the snow and the water in the last step.
  [[nodiscard]] const scene::Contacts& contacts() const;
  scene::Scene& scene();
  scene::Camera& camera();
  snow::Field& snowField();
  SnowContacts& snowContacts();
  render::WaterInteraction& waterInteraction();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::engine
