#pragma once

#include <optional>

#include "gl/texture.hpp"

namespace thaw::editor {

/// A dialog that shows a thumbnail of each built-in scene. scripts/thumbnails renders them.
class SceneGallery {
 public:
  void open();
  [[nodiscard]] bool isOpen() const { return open_; }
  /// Returns the name of a scene once one has been chosen.
  std::optional<std::string> draw(bool escaped);

 private:
  struct Entry {
    std::string name;
    gl::Texture picture;  ///< A scene that is newer than the thumbnails has none.
  };

  [[nodiscard]] static bool drawEntry(const Entry& entry, float width);

  bool open_ = false;
  std::vector<Entry> entries_;  ///< They are decoded when the dialog first opens.
};

}  // namespace thaw::editor
