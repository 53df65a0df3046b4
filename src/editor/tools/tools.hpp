#pragma once

#include <array>

#include "base/language.hpp"
#include "editor/tools/path_tool.hpp"
#include "editor/tools/pour_tool.hpp"
#include "editor/tools/scatter_tool.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/spring_tool.hpp"
#include "editor/tools/water_tool.hpp"

namespace thaw::editor {

enum class Tool : std::uint8_t {
  Footprints,
  Stamp,
  Stroke,
  Smooth,
  Cover,
  Wipe,
  Ball,
  Select,
  Path,
  Scatter,
  Water,
  Shovel,
  Heap,
  Dig,
  Pour,
  Spring
};

struct Brush {
  float radius;
  float strength;
};

struct ToolInfo {
  const char* name;
  const char* hint;
  char key;
  Brush brush{};
};

/// In the order of Tool.
inline constexpr auto kTools = std::to_array<ToolInfo>({
    {trLater("Footprints"), trLater("Drag to leave prints or stir the water"), '1', {0.16F, 0.8F}},
    {trLater("Stamp"), trLater("Click or drag to press the brush"), '2', {0.3F, 1}},
    {trLater("Stroke"), trLater("Drag to plough a trench"), '3', {0.3F, 1}},
    {trLater("Smooth"), trLater("Drag to smooth marks away"), '4', {0.6F, 1}},
    {trLater("Cover"), trLater("Drag to paint snow onto objects"), '5', {0.4F, 1}},
    {trLater("Wipe"), trLater("Drag to wipe snow off objects"), '6', {0.4F, 1}},
    {trLater("Ball"), trLater("Click to drop a ball"), '7', {0.25F, 1}},
    {trLater("Select"), trLater("Click an object to select it; drag it or its handles"), '8'},
    {trLater("Path"), trLater("Click or drag to draw a path; Shift+click deletes a point"), 'P'},
    {trLater("Scatter"), trLater("Drag to scatter copies; Shift+drag takes them away"), 'B'},
    {trLater("Water"), trLater("Press in a hollow and drag up to fill it; on level ground, dig a pond"), '9'},
    {trLater("Shovel"), trLater("Drag to push the snow along"), '0', {0.3F, 1}},
    {trLater("Heap"), trLater("Hold to pile snow up"), 'H', {0.4F, 0.6F}},
    {trLater("Dig"), trLater("Hold to dig snow away"), 'G', {0.4F, 0.6F}},
    {trLater("Pour"), trLater("Hold to pour water; Shift+drag floods a rectangle"), 'O'},
    {trLater("Spring"), trLater("Click to place a spring, or drag one; Shift+click places a drain"), 'N'},
});

/// What a left drag does to the world. It works the brushes itself, and hands a drag on to any other tool. What a brush
/// leaves depends on the pointer's path, and not on how often it reports.
class Tools {
 public:
  Tools();
  Tools(const Tools&) = delete;
  Tools& operator=(const Tools&) = delete;

  Tool tool = Tool::Footprints;
  std::string stampBrush = "paw";  ///< A built-in name or an image path.
  float stampAngle = 0;            ///< Degrees from the direction of the drag.
  Selected selection;
  std::optional<vec2> lastPress;  ///< Where the ground was last pressed.
  SelectTool select{selection};
  PathTool path{selection};
  ScatterTool scatter{selection};
  WaterTool water;
  PourTool pour;
  SpringTool spring;

  /// The tool in use, or null if that is a brush.
  DragTool* current();
  Brush& brush() { return brushes_[static_cast<std::size_t>(tool)]; }
  /// What the brush would act on.
  [[nodiscard]] std::optional<scene::Hit> aim(const scene::Scene& scene, const scene::Ray& ray) const;

  void press(Document& document, const Pointer& pointer);
  void move(Document& document, const Pointer& pointer);
  void release(Document& document);
  /// Spreads the stirring since the last frame over this frame's steps, of which `stepsLeft` remain.
  /// Heap, Dig and Pour work in each step.
  void beforeStep(Document& document, int stepsLeft);

 private:
  struct Drag {
    std::optional<scene::Hit> last;
    vec2 direction{0, 1};
    float untilNext = 0;  ///< Metres along the drag to the next print or dab.
    int prints = 0;
  };

  void begin(Document& document, const scene::Hit& hit);
  void extend(Document& document, const scene::Hit& from, const scene::Hit& to);
  template <class Lay>
  void space(vec3 from, vec3 to, float spacing, Lay lay);
  void print(Document& document, vec2 at);
  void dab(Document& document, vec3 at);
  void plough(Document& document, vec2 from, vec2 to);
  /// Heaps or digs for this long.
  void heap(Document& document, vec2 at, float seconds);
  [[nodiscard]] bool heaps() const { return tool == Tool::Heap || tool == Tool::Dig; }
  [[nodiscard]] bool dabs() const { return tool == Tool::Cover || tool == Tool::Wipe; }
  [[nodiscard]] bool prints() const { return tool == Tool::Footprints || tool == Tool::Stamp; }

  std::array<Brush, kTools.size()> brushes_{};
  Drag drag_;
  DragTool* pressed_ = nullptr;  ///< It keeps the drag, even if another tool is chosen meanwhile.
  std::optional<scene::Stir> stir_;
};

}  // namespace thaw::editor
