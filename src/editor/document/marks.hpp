#pragma once

#include <set>

#include "world/scene/contacts.hpp"
#include "world/scene/object.hpp"

namespace thaw::editor {

/// Whether the action leaves something that a saved scene has to bring back.
bool lasts(const scene::Action& action);
/// Whether the action itself changes the water that runs, or its springs. What it leaves is saved whole.
bool movesWater(const scene::Action& action);
inline bool isUndoable(const scene::Action& action) { return lasts(action) || movesWater(action); }
/// The action without what it does to the snowpack, which is saved whole.
scene::Action lastingPartOf(const scene::Action& action);
/// Whether the action takes marks out of the snow.
bool erasesSnow(const scene::Action& action);

/// The object's spec, at the size that it has reached if it is a snowball.
scene::ObjectSpec grownSpec(const scene::Object& object);

/// The fields of a spec that decide what marks its object leaves.
scene::ObjectSpec trackSpec(const scene::ObjectSpec& spec);

/// What the user has left on the snow and on the objects, by painting or by taking things through the snow, in order.
/// A copy shares nearly all of its memory, so another thread can save one while the user goes on painting.
class Marks {
 public:
  /// The clocks by which marks fade.
  struct Age {
    double halfLives = 0;  ///< How many times the depth of a print in the snow has halved.
    double growth = 0;     ///< How much cover has grown in all. Wiped cover is back after about 1.
    double orders = 0;     ///< The same for Grow and Melt, which work even where cover does not grow by itself.
  };
  /// When a mark was made.
  struct Moment {
    Age age;
    double time = 0;  ///< The time of its event in a saved scene, or Script::kBeforeEvents.
    /// The values of the parameters that decide how a mark is pressed into the snow.
    std::shared_ptr<const params::Overrides> pressing;
  };
  /// Names a group of marks that are hidden and shown together, such as those of one drag.
  using Stroke = std::uint32_t;
  /// The stroke of tracks, which are never undone.
  static constexpr Stroke kTracks = 0;
  struct Mark {
    scene::Action action;
    Moment made;
    Stroke stroke = kTracks;
  };

  Stroke newStroke() { return ++lastStroke_; }
  void add(Mark mark);
  void setHidden(Stroke stroke, bool hidden);
  [[nodiscard]] bool isHidden(Stroke stroke) const { return hidden_.contains(stroke); }

  /// Notes what `object`, the scene's `index`th, left in a step. False if it left nothing.
  bool addTracks(const scene::Object& object, std::size_t index, const scene::Contacts& contacts, const Moment& now);
  /// The object has changed, so its next track starts afresh.
  void endTrack(std::uint32_t id) { growingTracks_.erase(id); }

  /// Those that are neither hidden nor cleared away, as faint as they have become.
  [[nodiscard]] std::vector<Mark> visible(Age now) const;
  /// The same, for the cover alone.
  [[nodiscard]] std::vector<scene::Action> visibleCover(Age now) const;
  /// Lets go of the marks that can never show again. The strokes that are `undoable` may yet be hidden or shown.
  void forget(Age now, const std::set<Stroke>& undoable);
  [[nodiscard]] std::size_t size() const;

 private:
  using Block = std::vector<Mark>;

  [[nodiscard]] std::vector<const Block*> blocks() const;
  void seal();
  bool addPress(const scene::Object& object, const scene::Press& press, const Moment& now);

  std::vector<std::shared_ptr<const Block>> sealed_;
  Block latest_;
  std::set<Stroke> hidden_;
  Stroke lastStroke_ = kTracks;
  std::map<std::uint32_t, std::size_t>
      growingTracks_;  ///< By object: the place in `latest_` of a Track that still grows.
};

}  // namespace thaw::editor
