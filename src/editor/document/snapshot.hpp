#pragma once

#include "editor/document/marks.hpp"
#include "world/files/edits.hpp"

namespace thaw::editor {

/// A document at one instant: the file as it was opened, and the user's edits. It is quick to take, and any thread can
/// then do the slow work of writing it.
struct Snapshot {
  std::shared_ptr<const scene::Description> opened;
  scene::Edits edits;  ///< All but the marks.
  Marks marks;
  Marks::Age age;
  /// The values of pressingKeys() that the user has changed, as they are now.
  params::Overrides pressing;
  /// The snowpack and the water, each whole. Such an event replaces the earlier ones of its type.
  std::vector<scene::Event> states;

  /// The text of a scene file in `folder`. Marks become events, as faint as they have become. Throws BadInput.
  [[nodiscard]] std::string text(const io::Path& folder) const;
  /// The scene that such a file opens as.
  [[nodiscard]] scene::Description reopened() const;
};

}  // namespace thaw::editor
