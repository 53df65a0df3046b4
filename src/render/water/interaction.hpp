#pragma once

#include "base/image.hpp"
#include "effects/water/flow/textures.hpp"
#include "effects/water/probes.hpp"
#include "effects/water/simulation.hpp"
#include "effects/water/wind.hpp"
#include "render/ice/stilled_water.hpp"
#include "render/meshes.hpp"
#include "render/scene_state.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// Says which of the water's parameters do nothing, under their own values, the weather and the quality.
void explainIdleWater(const params::Values& values, params::Idle& idle);

water::Wind windOnWater(const SceneState& world, const water::Params& params);

/// Runs the water's simulation over a scene. One interaction texture covers all its bodies. Where that leaves the
/// ripples coarse, or leaves out the stream that the camera looks at, a second one follows the camera.
class WaterInteraction {
 public:
  /// One interaction texture, ready to draw with.
  struct Cascade {
    gl::Inputs inputs;  ///< What effects/water/interaction.glsl and effects/water/wind.glsl read.
    Region area;
  };

  WaterInteraction(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes), probes_(device) {}

  /// Advances by `seconds`: 1/60 in play, and up to 1/8 in a scene's preroll. `terrain` is what common/terrain.glsl
  /// reads.
  void step(const SceneState& world, const scene::Camera& camera, const water::Touches& touches, float seconds,
            const gl::Inputs& terrain);
  /// Asks for the waves under `probes`, and returns the answers to the call a fixed number of steps ago. They come from
  /// the first texture, so that floating things do not move differently as the camera does.
  std::vector<water::ProbeAnswer> measure(const std::vector<water::Probe>& probes);

  /// Call it when the scene has another terrain or other water.
  void takeWater(const scene::Scene& scene);
  /// The outlines of the scene's bodies, in their order.
  const std::vector<Outline>& outlines(const scene::Scene& scene);
  /// The scene's current on the GPU, brought up to date.
  const water::FlowTextures& flow(const scene::Scene& scene);
  IceMap& ice() { return ice_; }
  /// The square with the finest ripples.
  Region area(const SceneState& world, const scene::Camera& camera);
  /// Height in metres, foam, slope X and slope Z over `region`, at the finest resolution there. Rows run to +Z.
  FloatImage read(const SceneState& world, const scene::Camera& camera, const Region& region);

  /// One or two. The last is the finest, and fades into the first at its edges.
  std::vector<Cascade> cascades(const SceneState& world, const scene::Camera& camera);
  /// True when nothing is disturbed, and a step takes no GPU work.
  [[nodiscard]] bool calm() const;

 private:
  struct Square {
    water::Simulation simulation;
    bool follows;                                   ///< It moves with the camera.
    gl::Texture openness;                           ///< Of the bodies.
    std::optional<std::uint64_t> opennessRevision;  ///< Of the scene that it was drawn from.
    LevelWatch levels;
    gl::Texture withFlow;            ///< The openness with the flow's streams and currents, if the square has any.
    std::uint64_t flowRevision = 0;  ///< Of the flow that it was drawn from,
    float flowAge = INFINITY;        ///< this many seconds ago.
    StilledWater stilled;
  };

  void advance(Square& square, const SceneState& world, const scene::Camera& camera, const water::Touches& touches,
               float seconds, const gl::Inputs& terrain);
  /// Brings the squares into line with the parameters and the camera, and returns the first.
  Square& arrange(const SceneState& world, const scene::Camera& camera);
  /// Another solver, storage or grid starts from calm water. A grid that `follows` is centred on `grid`'s place in
  /// steps.
  Square& fit(std::optional<Square>& square, const water::Grid& grid, bool follows, const water::Params& params);
  /// The second square, if it is much finer than the first. Otherwise the first.
  const Square& finest(const SceneState& world, const scene::Camera& camera);
  gl::Inputs windInputs();

  gl::Device& device_;
  Meshes& meshes_;
  water::Probes probes_;
  water::FlowTextures flow_;
  IceMap ice_;
  std::optional<Square> first_;
  std::optional<Square> second_;
  gl::Texture blended_;    ///< The second square's texture as it is drawn.
  bool onlyFlow_ = false;  ///< There are no bodies, so the first square follows the camera.
  water::Wind wind_;
  gl::Buffer windBlock_{"water wind"};
  std::vector<Outline> outlines_;
};

}  // namespace thaw::render
