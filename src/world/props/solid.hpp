#pragma once

#include <functional>
#include <optional>

#include "base/mesh.hpp"
#include "base/noise.hpp"

/// A small kit for modelling by code: make closed solids, shape and paint them, and add them to a mesh.
namespace thaw::scene::kit {

/// sRGB, 0 to 1.
using Color = vec3;

constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<float>(hex >> 16U) / 255, static_cast<float>((hex >> 8U) & 255U) / 255,
          static_cast<float>(hex & 255U) / 255};
}

/// For a vertex.
std::array<std::uint8_t, 4> toBytes(Color color);
/// A little lighter or darker, and warmer or cooler.
Color varied(Color color, Random& random, float amount = 0.1F);
/// Each component from -limit to limit.
vec3 jitter(Random& random, vec3 limit);
/// `index / count`.
inline float share(int index, int count) { return static_cast<float>(index) / static_cast<float>(count); }

/// One closed piece. Its calls change it and return it, so that they chain.
class Solid {
 public:
  struct Face {
    std::array<std::uint32_t, 3> corners;
    std::array<Color, 3> colors;
  };

  Solid(std::vector<vec3> points, std::vector<Face> faces) : points_(std::move(points)), faces_(std::move(faces)) {}

  Solid& warp(const std::function<vec3(vec3)>& to);
  Solid& move(vec3 by);
  Solid& scale(vec3 by);
  /// About the origin, by the right-hand rule.
  Solid& turnX(float angle);
  Solid& turnY(float angle);
  Solid& turnZ(float angle);
  /// Takes the origin to `from` and +Y towards `to`, keeping +X level.
  Solid& aim(vec3 from, vec3 to);
  /// Moves each point at random.
  Solid& roughen(Random& random, vec3 limit);

  Solid& paint(Color color);
  /// Gives each corner a new colour, from its position and its old colour.
  Solid& shade(const std::function<Color(vec3, Color)>& to);
  /// Gives each face one colour, from its middle.
  Solid& paintFaces(const std::function<Color(vec3)>& to);
  Solid& glow(float strength);
  /// Keeps cover off it: for fine details that a cap of snow would swallow.
  Solid& bare();
  /// Bare, and lit as snow is.
  Solid& packedSnow();
  /// Edges that bend by more than this are sharp. 0 is faceted and pi is smooth; the default is about 55 degrees.
  Solid& crease(float angle);

  /// Appends it, wound outwards even if it has been mirrored.
  void addTo(Mesh& mesh) const;

 private:
  Solid& turn(int from, int to, float angle);

  std::vector<vec3> points_;
  std::vector<Face> faces_;
  float glow_ = 0;
  Finish finish_ = Finish::Open;
  float crease_ = 0.96F;
};

/// A loop of points, or a single one for a tip.
struct Ring {
  std::vector<vec3> points;
  std::optional<Color> color = {};  ///< Of the surface from this ring on.
};
enum class Ends : std::uint8_t { Capped, Joined };
/// A skin over rings of equally many points. A capped end must be convex.
Solid loft(const std::vector<Ring>& rings, Ends ends = Ends::Capped);

struct Turning {
  float radius;
  float y;
  std::optional<Color> color = {};
};
/// A profile spun about Y. A flat side faces +Z.
Solid lathe(const std::vector<Turning>& profile, int sides, Ends ends = Ends::Capped);

struct Knot {
  vec3 at;
  float radius;
  std::optional<Color> color = {};
};
/// A round bar along a path.
Solid tube(const std::vector<Knot>& path, int sides);

/// A convex outline of (x, y), swept along a path with x kept along `across`.
Solid sweep(const std::vector<vec2>& outline, const std::vector<vec3>& path, vec3 across);

/// A box about the origin, whose top edges are cut back by `bevel`.
Solid block(vec3 size, float bevel = 0);
/// A block whose top is a grid of `cells`, fine enough to bend and to carry a rounded cap of snow.
Solid pad(vec3 size, float bevel, ivec2 cells);
/// A square-cut timber. `section` is its level width and its other thickness.
Solid beam(vec3 from, vec3 to, vec2 section);
/// A ball about the origin, of `sides` slices and half as many stacks.
Solid globe(float radius, int sides);
/// A ball of radius 1 with even triangles: 20, times 4 for each split.
Solid geode(int splits);

}  // namespace thaw::scene::kit
