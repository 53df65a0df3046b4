#pragma once

#include "editor/document/document.hpp"
#include "editor/session/placement.hpp"
#include "engine/pacer.hpp"
#include "gl/pass.hpp"

namespace thaw::editor {

/// The live picture against another: a reference image, or else the document's twin.
struct Comparison {
  enum class Mode : std::uint8_t { Wipe, SideBySide, Overlay, Difference };
  Mode mode = Mode::Wipe;
  float wipe = 0.5F;  ///< The other picture shows to the left of this share of the width.
  float opacity = 0.5F;
  float gain = 4;  ///< It multiplies the difference between the pictures.
  /// Side by side, each picture fills its half, and so shows less than the whole view. Lessons are framed for that.
  bool fillsHalves = false;
  gl::Texture reference;      ///< The image of Document::reference() once it has been read, top row first.
  std::string referencePath;  ///< The file that `reference` is from, or is being read from.
  bool liningUp = false;      ///< The mouse moves the reference.
};

/// How the document's reference lies over the view.
Placement referencePlacement(const Document& document);
void placeReference(Document& document, const Placement& placement);

/// One of the engine's maps, shown beside the scene.
struct Inspection {
  static constexpr int kAllChannels = 4;

  std::string map;  ///< Empty for none.
  float metres = 8;
  int channel = kAllChannels;
  bool autoRange = true;
  vec2 range{0, 1};
  bool markNan = true;
  std::optional<Placement> placement;  ///< Fitted to the pane, until the user moves it.
  FloatImage image;
  /// A walk-through reads its map in its own way, and in every frame. The second argument is the size of the view.
  std::function<FloatImage(engine::Engine&, ivec2)> read;

  /// Stretches the range over the channels shown, if `autoRange` is on.
  void fitRange();
  [[nodiscard]] bool showsSnow() const { return map.starts_with("snow-"); }
  [[nodiscard]] Placement placementIn(const Pane& pane) const {
    return placement.value_or(Placement::fitting(pane, glm::max(image.size, 1)));
  }
};

/// How the scene's part of the window is shared out.
struct Layout {
  Pane live;
  Pane other;      ///< The same as `live`, unless they are side by side.
  Pane otherRoom;  ///< All that a reference may cover. Side by side, that is more than `other`.
  Pane unframed;   ///< What `live` is when it is neither framed nor side by side.
  std::optional<Pane> map;

  [[nodiscard]] const Pane& sceneUnder(vec2 point) const { return other.holds(point) ? other : live; }
};

/// Draws the scene into the window, alone or compared, and the inspected map.
class Viewer {
 public:
  Comparison comparison;
  Inspection inspection;
  /// The size of a picture or a film that is being set up or made. The view takes its shape, and so shows its frame.
  std::optional<ivec2> frame;
  /// With none, quality `auto` does not adapt.
  std::optional<engine::Pacer> pacer;

  [[nodiscard]] bool comparing(Document& document) const { return comparison.reference || document.twin() != nullptr; }
  [[nodiscard]] Layout layout(Document& document, Pane area) const;

  /// Draws the scene and reads the map, unless both have settled since the last change. True if it did either.
  /// A map of the snow is centred on `focus`, or else on the character or the view.
  bool render(Document& document, const Layout& layout, double seconds, std::optional<vec2> focus);
  /// Makes the next render() draw.
  void invalidate() { drawn_.reset(); }
  /// Whether the map is waiting to catch up with the scene, or the picture to get its full detail.
  [[nodiscard]] bool behind() const;
  [[nodiscard]] bool hasPicture() const { return static_cast<bool>(live_); }
  void present(gl::Pass& pass, Document& document, const Layout& layout, int windowHeight) const;

 private:
  struct State {
    scene::Camera camera;
    ivec2 size;
    double seconds;
    std::uint64_t revision;
    std::uint64_t twinRevision;
    bool operator==(const State&) const = default;
  };

  void draw(Document& document, ivec2 size);
  void readMap(Document& document, ivec2 size, std::optional<vec2> focus);

  std::optional<State> drawn_;
  int picturesDue_ = 0;  ///< Temporal anti-aliasing needs several pictures to settle.
  gl::Texture live_;
  gl::Texture twin_;
  gl::Texture map_;
  std::pair<std::string, float> mapRead_;
  bool mapStale_ = true;
  double sinceMapRead_ = 0;
};

}  // namespace thaw::editor
