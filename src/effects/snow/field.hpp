#pragma once

#include <memory>

#include "effects/snow/atlas.hpp"
#include "effects/snow/brushes.hpp"
#include "effects/snow/dab.hpp"
#include "render/scene_state.hpp"

namespace thaw::snow {

/// What some pages held before they were painted on.
struct Patch;
/// The GPU memory that it holds.
std::size_t bytesOf(const Patch& patch);

/// How far every spot of the ground is pressed. It pays only for what changes: brushes and the normal pass run on the
/// pages touched, and decay is a factor that readers apply, written into the texels once each half-life.
class Field {
 public:
  Field(gl::Device& device, render::Meshes& meshes, const FieldParams& params);

  /// A new size, resolution or pool keeps the marks. If the GPU has no room for that, it throws and changes nothing.
  void configure(const FieldParams& params);
  /// Throws BadInput for a brush that is not known or cannot be read.
  void checkBrush(const std::string& brush);

  /// These queue brushes for flush(). A stamp throws as checkBrush() does.
  void add(const scene::Stamp& stamp);
  void add(const scene::Line& line);
  void add(const scene::Contacts& contacts, const scene::Scene& scene);
  /// Draws a track, by taking its object through `scene`.
  void draw(const scene::Track& track, scene::Scene& scene);
  /// Draws the queued brushes. If they are `painted`, rather than left by objects, they count towards undo.
  void flush(bool painted = false);
  /// Lets `seconds` of refill pass.
  void age(float seconds, float snowfall);
  void clear();

  /// Makes this the field that shaders/effects/snow/field.glsl reads.
  void publish();
  [[nodiscard]] const Pages& pages() const { return atlas_->pages(); }
  [[nodiscard]] const FieldParams& params() const { return params_; }

  enum class Map : std::uint8_t { Depth, Normal };
  /// Metres below the untouched surface, or the unit normal, with rows that run to +Z. Throws BadInput if too large.
  FloatImage read(Map map, const Region& region);
  /// The rectangle that holds every mark, if there are any.
  [[nodiscard]] std::optional<Region> markedRegion() const;

  struct Usage {
    std::size_t pages;
    std::size_t capacity;
    std::size_t forgotten;  ///< Pages given up because the pool was full, faintest first.
  };
  [[nodiscard]] Usage usage() const { return {pages().used(), pages().capacity(), pages().forgotten()}; }

  /// From now until endUndo(), remembers what painting (Engine::apply) changes.
  void beginUndo();
  std::shared_ptr<Patch> endUndo() { return std::exchange(patch_, nullptr); }
  /// Exchanges the patch with the field: once to undo, again to redo.
  void exchange(Patch& patch);

  /// Rises as marks fade: a mark made when this was `then` now has exp2(then - now) of its strength.
  [[nodiscard]] double halfLives() const { return halfLives_; }

 private:
  [[nodiscard]] std::unique_ptr<Atlas> blankAtlas() const;
  /// Makes `source`'s marks the field's, at the field's own resolution, and returns the atlas that it had.
  std::unique_ptr<Atlas> adopt(Atlas& source);
  void claimPagesUnder(const Pages& source);
  void add(const scene::Press& press, const scene::Scene& scene, float share);
  void layTiles(const Dab& dab, bool painted, std::vector<Tile>& tiles);
  void remember(Pages::Key key);
  void copyRemembered();

  gl::Device& device_;
  FieldParams params_;
  Molds molds_;
  double halfLives_ = 0;
  bool fading_ = false;
  std::unique_ptr<Atlas> atlas_;
  std::vector<Dab> dabs_;
  gl::Quads<Tile> tiles_{"snow brush tiles"};
  std::shared_ptr<Patch> patch_;
};

}  // namespace thaw::snow
