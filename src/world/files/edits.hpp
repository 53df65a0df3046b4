#pragma once

#include "io/file.hpp"
#include "world/scene/description.hpp"

/// Saving. A saved scene is the text of the file that was opened, changed only where the user's edits change it.
namespace thaw::scene {

/// What the user has changed in an opened scene. Objects are given by their ids in that scene.
struct Edits {
  params::Overrides params;
  std::optional<Camera> camera;
  std::optional<TerrainSpec> terrain;
  std::optional<std::vector<WaterBody>> water;
  /// New specs, or none for an object that is removed. An id past those that the file lists is of a new object.
  std::map<std::uint32_t, std::optional<ObjectSpec>> objects;
  /// They follow the file's events of the same time. Those about an object that is removed are left out.
  std::vector<Event> events;
  /// They come before the file's events.
  std::vector<Event> firstEvents;
  /// What takes the place of an event, by its index in the opened scene. A base's event stays, and these are added.
  std::map<std::size_t, std::vector<Event>> replacedEvents;
  /// If the reference has changed, what it is now, which may be none.
  std::optional<std::optional<Reference>> reference{};
  std::optional<std::vector<Spring>> springs{};
};

/// The text of a file in `folder` that opens as `opened` with `edits`. It is of the current format. Bases, scatters,
/// scripts, layout and comments stay as they were. Throws BadInput if the text would be too large to open again.
std::string editedText(const Description& opened, const Edits& edits, const io::Path& folder,
                       const params::Table& table);

}  // namespace thaw::scene
