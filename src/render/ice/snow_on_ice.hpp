#pragma once

#include "render/ice/ice_map.hpp"
#include "render/terrain/ground.hpp"
#include "render/water/body.hpp"

namespace thaw::render {

/// Draws the mesh of the snow that lies on ice. It is the ground's mesh again, laid level over each frozen body, and is
/// shaded as a level's snow is. Where no snow lies on ice it draws nothing, and compiles nothing.
class IceSnow {
 public:
  /// Chooses the mesh that the camera sees. Call once a frame, after Ground::prepare(). All but `view` must last until
  /// the frame's draws.
  void prepare(const SceneState& world, Ground& ground, IceMap& map, const std::vector<Outline>& outlines,
               const View& view);
  [[nodiscard]] bool exists() const { return !decks_.empty(); }
  /// Draws the mesh, before the objects that it hides.
  void drawMesh(gl::Pass& pass);
  /// As Ground::drawMarksShadow().
  void drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed, Box& drawn);

 private:
  struct Deck {
    const scene::WaterBody* body;
    const Outline* outline;
    GroundLod lod;
    std::vector<GroundPatch> patches;
  };

  void draw(gl::Pass& pass, const Deck& deck, const std::vector<GroundPatch>& patches);

  const SceneState* world_ = nullptr;  ///< These are for this frame.
  Ground* ground_ = nullptr;
  IceMap* map_ = nullptr;
  vec2 eye_{0};
  std::vector<Deck> decks_;
  BodyBlock block_;
};

}  // namespace thaw::render
