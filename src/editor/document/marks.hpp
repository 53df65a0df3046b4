#pragma once

#include "world/scene/contacts.hpp"
#include "world/scene/object.hpp"

namespace thaw::editor {

/// Whether it leaves something that a saved scene has to bring back.
bool lasts(const scene::Action& action);

/// Its spec, at the size that it has reached if it is a snowball.
scene::ObjectSpec grownSpec(const scene::Object& object);

/// What the user has left on the snow and on the objects, by painting or by taking things through it, in order.
class Marks {
 public:
  /// The clocks by which marks fade.
  struct Age {
    double halfLives = 0;  ///< Of the snow.
    double growth = 0;     ///< How far the cover has grown in all: wiped cover is back after about 1.
  };
  struct Mark {
    scene::Action action;
    Age made;
  };
  /// What one drag painted. It can be undone for as long as somebody else holds it.
  struct Stroke {
    std::vector<Mark> marks;
    bool undone = false;
  };

  std::shared_ptr<Stroke> beginStroke();
  /// Notes what `object`, the scene's `index`th, left in a step. False if it left nothing.
  bool addTracks(const scene::Object& object, std::size_t index, const scene::Contacts& contacts, Age now);
  /// The object has changed, so its next track starts afresh.
  void endTrack(std::uint32_t id) { trails_.erase(id); }

  /// Those that are not undone, as faint as they have become.
  [[nodiscard]] std::vector<scene::Action> actions(Age now) const;
  /// Lets go of the marks that can never show again, and of the oldest if there are too many for a file.
  void forget(Age now);
  [[nodiscard]] std::size_t size() const;

 private:
  /// The last stroke, which is one of tracks.
  Stroke& tracks();
  bool addPress(const scene::Object& object, const scene::Press& press, Age now);

  std::vector<std::shared_ptr<Stroke>> strokes_;
  bool tracking_ = false;
  std::map<std::uint32_t, std::size_t>
      trails_;  ///< By object, the place in the last stroke of a Track that still grows.
};

}  // namespace thaw::editor
