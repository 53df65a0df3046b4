#pragma once

#include <functional>

#include "io/file.hpp"
#include "world/scene/description.hpp"

namespace thaw::scene {

/// A scene file as it was read: its text, and where in that text each part of its Description comes from. Saving edits
/// this text, and messages find their lines in it.
///
/// A file refers to an object by its number: its place among the base's objects that `remove` leaves, followed by the
/// file's own. The running scene refers to it by its id, which is its place in Description::objects. The two differ
/// only if the file's `edits` remove something. Numbers and ids past those lists are for objects that events put.
struct Source {
  /// An object that has a number.
  struct Object {
    std::string name;                 ///< Before the file's `edits`.
    bool own = false;                 ///< The file lists it, and not its base.
    std::size_t index = 0;            ///< Its place in the file's `objects`, or else its id in the base.
    bool scattered = false;           ///< It is one of the copies that a `scatter` makes.
    bool apart = false;               ///< The number that is written for it is not its place: see file::Numbering.
    std::optional<std::size_t> edit;  ///< The place in the file's `edits` of the one that replaces or removes it.
    std::optional<std::uint32_t> id;  ///< None if it is removed.
  };
  struct Event {
    bool own = false;
    std::size_t index = 0;  ///< Its place in the file's `events`, or else in the base's Description.
  };

  std::string text;
  io::Path file;    ///< Empty if the text is not that of a file on disk.
  io::Path folder;  ///< What its paths are relative to.
  int version = 0;
  std::string baseName;                     ///< After migration, and as a whole path if it is a file.
  std::shared_ptr<const Description> base;  ///< Null at the root of the bases.
  std::vector<Object> objects;              ///< By number.
  std::vector<std::uint32_t> numbers;       ///< By id.
  std::vector<Event> events;                ///< In the order of Description::events.
  /// For each of the file's own events that is about an object: the event's place in the file, and the object's number.
  std::vector<std::pair<std::size_t, std::uint32_t>> mentions;

  [[nodiscard]] std::uint32_t numberOf(std::uint32_t id) const {
    return id < numbers.size() ? numbers[id] : static_cast<std::uint32_t>(id - numbers.size() + objects.size());
  }
};

/// The files that a scene was read from: its own, and then those of its bases.
std::vector<io::Path> sceneFilesOf(const Description& scene);

/// Each of these runs `work`. If that throws BadInput, it adds the line on which the scene's file gives that part.
void blameObject(const Description& scene, std::size_t id, std::string_view field, const std::function<void()>& work);
void blameEvent(const Description& scene, std::size_t index, const std::function<void()>& work);
void blameParam(const Description& scene, const std::string& key, const std::function<void()>& work);

}  // namespace thaw::scene
