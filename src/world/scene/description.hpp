#pragma once

#include <memory>
#include <vector>

#include "world/scene/action.hpp"

namespace thaw::io {
struct Model;
}

/// A scene before it runs: what a scene file says, with its bases merged in. docs/scenes.md explains each field.
namespace thaw::scene {

/// As a size: the model keeps the units of its file.
struct FileSize {
  bool operator==(const FileSize&) const = default;
};

struct ObjectSpec {
  std::string name;   ///< Lets a scene remove an object of its base.
  std::string shape;  ///< A built-in shape. It is empty for a model.
  std::string model;  ///< The path of a model file.
  /// Its own, its longest side, all three sides (negative mirrors), or its file's.
  std::variant<std::monostate, float, vec3, FileSize> size;
  float scale = 1;               ///< Multiplies the size.
  std::optional<vec3> position;  ///< Holds its centre here.
  std::optional<vec3> origin;    ///< Holds the origin of its file here.
  vec2 at{0};                    ///< With no position or path, it stands or floats here.
  vec3 rotation{0};              ///< Degrees, applied about Z, X and then Y.
  std::optional<vec3> color;     ///< sRGB.
  std::vector<vec2> path;
  float speed = 1.4F;
  float start = 0;  ///< Metres along the path.
  bool loop = false;
  bool smooth = false;        ///< Rounds the corners of the path.
  bool falls = false;         ///< Drops from its position.
  bool character = false;     ///< WASD drives it.
  bool ground = false;        ///< Its upward faces are ground: they carry snow that takes prints.
  bool fixed = false;         ///< It is scenery: nothing pushes it, and it leaves no track when it is moved.
  std::optional<float> mass;  ///< Kilograms. By default it follows from its size and kind.
  std::string animation;
  std::vector<std::string> clips;  ///< The paths of more files to take clips from.
  std::vector<std::string> hide;   ///< The nodes and meshes of the model to leave out, by name.
  std::string from;                ///< For a rope: the name of the object that it hangs from.
  std::string to;                  ///< The name of the object at its other end.
  int seed = 0;                    ///< Varies a built-in shape.
  params::Overrides params;
  bool operator==(const ObjectSpec&) const = default;
};

class Lake;

/// An oval pond, dug into the terrain; or, if `open`, level water that reaches the horizon; or, if `fill`, the water
/// that stands in the hollow round its centre.
struct WaterBody {
  vec2 centre{0};
  vec2 size{20};  ///< From shore to shore. The shore is uneven, so the water reaches further: see reach().
  float level = 0;
  float depth = 1.5F;
  bool open = false;
  bool fill = false;
  std::shared_ptr<const Lake> lake;  ///< The outline of a `fill`, in a running scene: see fillLakes().

  /// The half-size of the rectangle that holds all of a pond's or a lake's surface.
  [[nodiscard]] vec2 reach() const { return lake ? size / 2.0F : size * 0.6F + 0.5F; }
  bool operator==(const WaterBody&) const = default;
};

inline constexpr std::size_t kMostWaterBodies = 16;

struct TourStop {
  Camera camera;
  float seconds = 5;  ///< To the next stop.
  bool operator==(const TourStop&) const = default;
};

enum class Landscape : std::uint8_t { None, Flat, Rolling, Valley, Dunes, Brook };

/// Terrain from an image. It is centred on the origin, with columns to +X and rows to +Z.
struct Heightmap {
  std::string heightmap;       ///< The path of the image.
  std::optional<vec2> size;    ///< Metres between its outer samples.
  std::optional<vec2> height;  ///< The heights of 0 and of full white.
  bool operator==(const Heightmap&) const = default;
};

using TerrainSpec = std::variant<Landscape, Heightmap>;

/// The picture that the scene is compared with, and how it lies over the view.
struct Reference {
  std::string image;  ///< Its path.
  vec2 offset{0};     ///< From the view's middle to the image's, in heights of the view.
  float zoom = 1;
  bool operator==(const Reference&) const = default;
};

struct Source;

struct Description {
  std::string base;  ///< The built-in scene at the root of its bases.
  params::Overrides params;
  std::vector<std::string> featured;  ///< The keys of the parameters that the panel shows first.
  Camera camera;
  std::vector<TourStop> tour;
  std::optional<Reference> reference;
  TerrainSpec terrain = Landscape::Flat;
  std::vector<WaterBody> water;
  std::vector<Spring> springs;
  std::vector<ObjectSpec> objects;
  std::vector<Event> events;  ///< In order of time.
  float preroll = 0;          ///< Seconds that the objects have already been moving at time 0.
  /// The pattern of cover of each object of the built-in base, by its name.
  std::map<std::string, std::uint32_t> patterns;
  /// Models that have been read already, by path.
  std::map<std::string, std::shared_ptr<const io::Model>> models;
  /// The file that it was read from: see world/files/source.hpp. It is null in a description that code has made.
  std::shared_ptr<const Source> source;
};

/// Where the spec puts its object on the ground: the start of its path, if it has one.
vec2 placeOf(const ObjectSpec& spec);
/// The spec moved by `offset`, path and all.
ObjectSpec movedBy(ObjectSpec spec, vec2 offset);

}  // namespace thaw::scene
