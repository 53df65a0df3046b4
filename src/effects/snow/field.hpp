#pragma once

#include <optional>

#include "effects/snow/brush_pass.hpp"
#include "effects/snow/history.hpp"

namespace thaw::snow {

/// The marks that were painted in one step of undo. Once it is destroyed, they stay as they are.
struct Stroke {
  std::shared_ptr<StrokeState> state = std::make_shared<StrokeState>();
  std::size_t marks = 0;

  Stroke() = default;
  Stroke(const Stroke&) = delete;
  Stroke& operator=(const Stroke&) = delete;
  ~Stroke() { state->settled = true; }
};
/// The memory that its marks take.
inline std::size_t bytesOf(const Stroke& stroke) { return stroke.marks * sizeof(Mark); }

/// How far every spot of the ground is pressed. In each step, call decay(), add() what has touched the snow, and
/// flush(). The field pays only for what changes: the brushes and the normal pass run on the pages that were touched.
class Field {
 public:
  Field(gl::Device& device, const FieldParams& params);

  /// The marks that are there take the new shape, size and resolution. If the GPU has no room for that, it throws and
  /// changes nothing.
  void configure(const FieldParams& params);
  /// Moves the square that shows marks, if it does not hold `region`. The history keeps the marks that lie outside it.
  void moveOver(const Region& region);
  /// The noise floor is read from this texture's red channel. The texture must repeat, and outlive the field.
  void setFloorNoise(const gl::Texture& noise) { floorNoise_ = &noise; }

  /// These queue marks for flush().
  void add(const Stamp& stamp);
  void add(const Line& line);
  void add(const Sweep& sweep);
  [[nodiscard]] std::size_t queued() const { return queue_.size(); }
  /// Draws the queued marks and updates the normals. If they are `painted`, they count towards undo.
  void flush(bool painted = false);
  /// Lets `seconds` of refill pass. `snowfall` runs from 0 to 1.
  void decay(float seconds, float snowfall = 0);
  void clear();

  /// After a change of shape, or an undo, this draws the marks again. Call it before each picture. A window can spread
  /// the work over its frames, by limiting each to about `mostMarks`, nearest to `focus` first.
  void refresh(vec2 focus = {}, std::size_t mostMarks = SIZE_MAX);
  /// Whether refresh() has nothing left to do.
  [[nodiscard]] bool isFresh() const { return stale_.list().empty() && !reshaped_; }

  /// All that shaders/effects/snow/field.glsl reads. It is good until the field next changes.
  gl::Inputs inputs();
  [[nodiscard]] const Pages& pages() const { return atlas_->pages(); }
  [[nodiscard]] const FieldParams& params() const { return params_; }

  /// The rectangle that holds every mark, if there are any.
  std::optional<Region> markedRegion();

  struct Usage {
    std::size_t pages;
    std::size_t capacity;
    std::size_t coarsened;  ///< Pages that are read from a coarser level, because the pool was full.
    std::size_t marks;      ///< In the history.
  };
  [[nodiscard]] Usage usage() const {
    return {pages().used(), pages().capacity(), pages().coarsened(), history_.all().size()};
  }

  /// What is painted from now until endUndo() is one step of undo.
  void beginUndo() { stroke_ = std::make_shared<Stroke>(); }
  std::shared_ptr<Stroke> endUndo() { return std::exchange(stroke_, nullptr); }
  /// Call it once to undo the step, and again to redo it.
  void exchange(Stroke& stroke);

  /// Rises as marks fade: a mark made when this was `then` now has exp2(then - now) of its strength.
  [[nodiscard]] double halfLives() const { return halfLives_; }

 private:
  [[nodiscard]] std::unique_ptr<Atlas> blankAtlas(const FieldParams& params) const;
  /// Takes an atlas whose pages are all up to date.
  void adopt(std::unique_ptr<Atlas> atlas);
  /// Draws the history into a new atlas.
  void layOutAfresh(const FieldParams& params);
  void redraw(Atlas& atlas, const FieldParams& params, const Blocks* only);
  void remember(Mark mark, bool painted);

  gl::Device& device_;
  FieldParams params_;
  vec2 centre_{0};
  double halfLives_ = 0;
  bool refilling_ = false;
  std::vector<Mark> queue_;
  History history_;
  BrushPass brushes_;
  std::unique_ptr<Atlas> atlas_;
  Blocks stale_;           ///< The blocks whose pages do not show what the history holds.
  bool reshaped_ = false;  ///< All of them are stale.
  const gl::Texture* floorNoise_;
  std::shared_ptr<Stroke> stroke_;
};

}  // namespace thaw::snow
