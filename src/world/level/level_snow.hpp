#pragma once

#include <map>
#include <memory>
#include <optional>

#include "world/level/snow_page.hpp"

namespace thaw::io {
struct Model;
}

namespace thaw::scene {

/// Whether the object is part of a level: its upward faces carry the ground's snow.
bool isLevel(const Object& object);

/// The snow on a scene's levels. It is a height field of the faces that see the sky, so the pieces of a kit join, and
/// nothing lies under a roof. The field is cut into pages, which exist only where there is a level, and an edit makes
/// only the pages that it touches again.
class LevelSnow {
 public:
  using Place = std::pair<int, int>;
  using Pages = std::map<Place, std::shared_ptr<const SnowPage>>;

  /// Call it when a part of a level is added, moved or removed.
  void invalidate() { stale_ = true; }
  /// Call it when the terrain or the water changes, which may bury any face or lay it bare.
  void invalidateAll() {
    grid_ = {};
    stale_ = true;
  }
  /// Deeper snow has wider shoulders.
  void setDepth(float metres);
  /// Brings the pages up to date, if they are not.
  void update(const Scene& scene);

  [[nodiscard]] bool empty() const { return pages_.empty(); }
  [[nodiscard]] const SnowGrid& grid() const { return grid_; }
  /// A page never changes: an edit replaces it.
  [[nodiscard]] const Pages& pages() const { return pages_; }
  /// Changes whenever pages() do.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// The highest face over a point.
  [[nodiscard]] std::optional<float> topAt(vec2 point) const;
  /// The share of the full depth of snow on the face at a point. There is none if no face there sees the sky.
  [[nodiscard]] std::optional<float> shareAt(vec3 point) const;
  /// The world Y of the untouched snow on the highest face, when its full depth is `depth`.
  [[nodiscard]] std::optional<float> surfaceAt(vec2 point, float depth) const;
  /// The share of the terrain's snow that a level keeps off.
  [[nodiscard]] float shelterAt(vec2 point) const;
  /// Bounds on the least and the most of that in a region.
  [[nodiscard]] vec2 shelterIn(const Region& region) const;

 private:
  /// A part of a level, as it was at the last update().
  struct Piece {
    std::shared_ptr<const io::Model> model;
    mat4 transform;
    Box bounds;
  };
  struct Tap {
    SnowTexel texel;
    float weight = 0;
  };

  /// The four texels round a point, with their bilinear weights.
  [[nodiscard]] std::array<Tap, 4> tapsAt(vec2 point) const;

  static constexpr float kUsualDepth = 0.125F;

  bool stale_ = false;
  float depth_ = kUsualDepth;
  SnowGrid grid_;
  std::map<std::uint32_t, Piece> pieces_;  ///< By the object's id.
  Pages pages_;
  std::uint64_t revision_ = 0;
};

}  // namespace thaw::scene
