#pragma once

#include <array>

#include "editor/document/document.hpp"

namespace thaw::editor {

enum class Tool : std::uint8_t { Footprints, Stamp, Stroke, Smooth, Cover, Wipe, Ball, Select };

struct Brush {
  float radius;
  float strength;
};

struct ToolInfo {
  const char* name;
  const char* hint;
  Brush brush;
};

/// In the order of Tool.
inline constexpr std::array<ToolInfo, 8> kTools{
    {{"Footprints", "Drag to leave prints or stir the water", {0.16F, 0.8F}},
     {"Stamp", "Click or drag to press the brush", {0.3F, 1}},
     {"Stroke", "Drag to plough a trench", {0.3F, 1}},
     {"Smooth", "Drag to smooth marks away", {0.6F, 1}},
     {"Cover", "Drag to paint snow onto objects", {0.4F, 1}},
     {"Wipe", "Drag to wipe snow off objects", {0.4F, 1}},
     {"Ball", "Click to drop a ball", {0.25F, 1}},
     {"Select", "Click an object to select it, drag to move it", {0, 0}}}};

/// What a left drag does to the world. What it leaves depends on the pointer's path, and not on how often it reports.
class Tools {
 public:
  Tools();

  Tool tool = Tool::Footprints;
  std::string stampBrush = "paw";  ///< A built-in name or an image path.
  float stampAngle = 0;            ///< Degrees from the direction of the drag.
  std::optional<std::uint32_t> selection;
  std::optional<vec2> lastPress;  ///< Where the ground was last pressed.

  Brush& brush() { return brushes_[static_cast<std::size_t>(tool)]; }
  /// What the tool would act on.
  [[nodiscard]] std::optional<scene::Hit> aim(const scene::Scene& scene, const scene::Ray& ray) const;

  void press(Document& document, const scene::Ray& ray);
  void move(Document& document, const scene::Ray& ray);
  void release(Document& document);
  /// Spreads the stirring since the last frame over this frame's steps, of which `stepsLeft` remain.
  void beforeStep(Document& document, int stepsLeft);

 private:
  struct Drag {
    std::optional<scene::Hit> last;
    vec2 direction{0, 1};
    float untilNext = 0;  ///< Metres along the drag to the next print or dab.
    int prints = 0;
  };
  struct Grab {
    vec3 point;
    vec2 place;
    bool pulled;  ///< The object is pulled through the snow after the pointer, and not set down under it.
    bool moved = false;
  };

  void begin(Document& document, const scene::Hit& hit);
  void extend(Document& document, const scene::Hit& from, const scene::Hit& to);
  template <class Lay>
  void space(vec3 from, vec3 to, float spacing, Lay lay);
  void print(Document& document, vec2 at);
  void dab(Document& document, vec3 at);
  void plough(Document& document, vec2 from, vec2 to);
  void grab(Document& document, const std::optional<scene::Hit>& hit);
  void carry(Document& document, const scene::Ray& ray);
  [[nodiscard]] bool dabs() const { return tool == Tool::Cover || tool == Tool::Wipe; }
  [[nodiscard]] bool prints() const { return tool == Tool::Footprints || tool == Tool::Stamp; }

  std::array<Brush, kTools.size()> brushes_{};
  Drag drag_;
  std::optional<Grab> grab_;
  std::optional<scene::Stir> stir_;
};

}  // namespace thaw::editor
