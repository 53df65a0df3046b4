#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "params/table.hpp"
#include "world/scene/camera.hpp"

/// What the mouse and a scene's events can do to the world. Angles are degrees, as in files.
namespace thaw::scene {

struct ObjectSpec;

/// An object's spec inside an action. It is shared, so that a long list of events stays small.
class SharedSpec {
 public:
  SharedSpec();
  explicit SharedSpec(ObjectSpec spec);
  const ObjectSpec& operator*() const { return *spec_; }
  const ObjectSpec* operator->() const { return spec_.get(); }
  bool operator==(const SharedSpec& other) const;

 private:
  std::shared_ptr<const ObjectSpec> spec_;
};

/// Presses a brush into the snow. At angle 0 its top points to +Z.
struct Stamp {
  vec2 at{0};
  std::string brush = "round";  ///< A built-in name or an image path.
  float radius = 0.3F;
  float strength = 1;
  float angle = 0;
  bool operator==(const Stamp&) const = default;
};

/// Presses all the snow within `radius` of a segment. A negative strength smooths marks away.
struct Line {
  vec2 from{0};
  vec2 to{0};
  float radius = 0.3F;
  float strength = 1;
  bool operator==(const Line&) const = default;
};

/// Wipes every mark from the snow, and puts back all that has been pushed, piled or dug.
struct Clear {
  bool operator==(const Clear&) const = default;
};

/// Strikes the water once.
struct Splash {
  vec2 at{0};
  float radius = 0.2F;
  float strength = 1;
  bool operator==(const Splash&) const = default;
};

/// Drags something through the water for one step.
struct Stir {
  vec2 from{0};
  vec2 to{0};
  float radius = 0.3F;
  float strength = 1;
  bool operator==(const Stir&) const = default;
};

/// Paints cover onto the objects inside a sphere. A negative strength wipes cover off, and a strength of 0 takes all
/// paint off the objects that the sphere touches.
struct Dust {
  vec3 at{0};           ///< In the world, or in the space of the mesh of `object` if there is one.
  float radius = 0.3F;  ///< Metres.
  float strength = 1;
  std::optional<std::uint32_t> object;  ///< The Object::id of the only object to paint, wherever that object is.
  bool operator==(const Dust&) const = default;
};

/// Changes the cover of one object, or of all.
struct Cover {
  enum class Command : std::uint8_t { Grow, Melt, Set, Reset, Shed };
  Command command = Command::Grow;
  float amount = 1;                     ///< For Set.
  std::optional<std::uint32_t> object;  ///< An Object::id.
  bool operator==(const Cover&) const = default;
};

/// Changes parameters.
struct Set {
  params::Overrides params;
  float seconds = 0;  ///< Numbers and colours glide to their new values in this time.
  bool operator==(const Set&) const = default;
};

/// Takes an object off its path and moves it at `velocity`.
struct Steer {
  std::uint32_t object = 0;
  vec2 velocity{0};
  bool operator==(const Steer&) const = default;
};

/// Takes an object off its path and pulls it to `point`.
struct Drag {
  std::uint32_t object = 0;
  vec2 point{0};
  bool operator==(const Drag&) const = default;
};

/// Moves the camera.
struct Look {
  Camera camera;
  bool operator==(const Look&) const = default;
};

/// Sends the camera along the scene's tour, until the next Look.
struct Tour {
  bool operator==(const Tour&) const = default;
};

/// Adds an object with this id, or replaces the one that has it.
struct Put {
  std::uint32_t object = 0;
  SharedSpec spec;
  bool operator==(const Put&) const = default;
};

struct Remove {
  std::uint32_t object = 0;
  bool operator==(const Remove&) const = default;
};

/// Leaves at once the marks that an object would leave along its path. The object itself is never seen.
struct Track {
  SharedSpec spec;
  float strength = 1;            ///< The share of their full depth that the marks have.
  std::optional<float> heading;  ///< It faces this way throughout, rather than along the path.
  /// The pose of an animated model at each point of the path: its heading, how far through its clip it is, and how far
  /// it has blended into standing still. The last two are from 0 to 1.
  std::vector<vec3> poses;
  bool operator==(const Track&) const = default;
};

/// Drops `volume` cubic metres of snow. A negative volume digs.
struct Heap {
  vec2 at{0};
  float radius = 0.3F;
  float volume = 0.1F;
  bool operator==(const Heap&) const = default;
};

/// Pushes all the snow within `radius` of a segment along it.
struct Shovel {
  vec2 from{0};
  vec2 to{0};
  float radius = 0.3F;
  bool operator==(const Shovel&) const = default;
};

/// Puts the snowpack back as it was when the scene was saved.
struct SavedPack {
  /// Each is its place along X and Z, and then the lift of each of its cells: see snow::PackState.
  std::vector<std::vector<std::int32_t>> pages;
  /// The lift at each node of the snow::Drifts round `centre`, in millimetres. With none, they are as the scene opens.
  std::vector<std::int32_t> drifts;
  vec2 centre{0};
  std::vector<float> melted;  ///< How far the melt has gone.
  bool operator==(const SavedPack&) const = default;
};

/// Puts still water on a rectangle.
struct Pour {
  vec2 at{0};
  vec2 size{1};
  float depth = 0.1F;
  bool operator==(const Pour&) const = default;
};

/// Water that wells up over a disc. With a negative flow, it drains away there.
struct Spring {
  vec2 at{0};
  float flow = 0.05F;  ///< Cubic metres a second.
  float radius = 0.3F;
  bool operator==(const Spring&) const = default;
};

inline constexpr std::size_t kMostSprings = 256;

/// Replaces all the scene's springs.
struct Springs {
  std::vector<Spring> springs;
  bool operator==(const Springs&) const = default;
};

/// Puts the water back as it was when the scene was saved.
struct SavedWater {
  std::vector<std::vector<std::int32_t>> pages;  ///< Each is its place along X and Z, and then its cells' water.
  std::vector<float> gained;                     ///< The cubic metres that each body has gained.
  bool operator==(const SavedWater&) const = default;
};

/// Puts the ice back as it was when the scene was saved.
struct SavedIce {
  std::vector<float> sheets;
  std::vector<std::vector<std::int32_t>> pages;
  std::vector<std::vector<float>> floes;
  std::vector<std::vector<float>> marks;  ///< Cracks and scratches.
  bool operator==(const SavedIce&) const = default;
};

using Action = std::variant<Stamp, Line, Clear, Splash, Stir, Dust, Cover, Set, Steer, Drag, Look, Tour, Put, Remove,
                            Track, Heap, Shovel, SavedPack, Pour, Springs, SavedWater, SavedIce>;

template <class... Kinds>
bool isOneOf(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

inline bool marksSnow(const Action& action) { return isOneOf<Stamp, Line, Clear, Track, Heap, Shovel>(action); }

/// Whether the action itself moves snow in the pack.
bool movesPack(const Action& action);
/// The stroke that smooths away the prints which a Heap or a Shovel buries or carries off.
std::optional<Line> printsLostTo(const Action& action);

/// The spec that a Put or a Track carries, or else null.
const ObjectSpec* specIn(const Action& action);

/// The id of the object that an action is about, or null.
std::uint32_t* objectIn(Action& action);
const std::uint32_t* objectIn(const Action& action);

struct Event {
  double time = 0;
  Action action;
  bool operator==(const Event&) const = default;
};

}  // namespace thaw::scene
