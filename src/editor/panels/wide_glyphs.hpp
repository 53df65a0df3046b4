#pragma once

#include <imgui.h>

#include <map>

#include "base/math.hpp"

namespace thaw::editor {

/// Gives the interface's font the Chinese, Japanese and Korean characters, and draws each only when it first shows.
///
/// Before 1.92, ImGui draws all of a font's glyphs at the start, which for 40,000 would take seconds. But these are all
/// one square, so text can be laid out without them. The font gets a stand-in for each, whose texture coordinates name
/// its character. resolve() finds the stand-ins among a frame's vertices, and points them at cells of the atlas.
class WideGlyphs {
 public:
  /// The interface's font must be the last that was added to the atlas. Add any others before finish().
  explicit WideGlyphs(float fontPixels);
  /// Builds the atlas.
  void finish();
  /// Call it just before the frame is drawn.
  void resolve(ImDrawData& frame);

 private:
  [[nodiscard]] ivec2 cornerOf(int cell) const;
  void fill(int cell, char32_t character) const;

  int side_;
  float em_;
  int room_ = 0;  ///< The atlas's rectangle that holds the cells.
  std::map<char32_t, int> cells_;
};

}  // namespace thaw::editor
