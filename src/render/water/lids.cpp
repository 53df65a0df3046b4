#include "render/water/lids.hpp"

#include <algorithm>
#include <array>

namespace thaw::render {
namespace {

constexpr int kVoxels = 48;  // Along each side, with one layer of air all round the mesh.
constexpr int kCutCellsPerVoxel = 8;
constexpr int kCutCells = kVoxels * kCutCellsPerVoxel;
constexpr std::array<ivec3, 6> kFaceNeighbours{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}}};

using Triangle = std::array<vec3, 3>;
enum class Cell : std::uint8_t { Air, Wall, Flooded };

/// A box of cells, with Y up. All that lies beyond it counts as wall.
class Cells {
 public:
  explicit Cells(ivec3 size) : size_(size), cells_(static_cast<std::size_t>(size.x) * size.y * size.z) {}

  [[nodiscard]] Cell at(ivec3 place) const { return holds(place) ? cells_[indexOf(place)] : Cell::Wall; }
  void set(ivec3 place, Cell cell) {
    if (holds(place)) cells_[indexOf(place)] = cell;
  }

  /// Floods the air that is joined to `start` through places that are `allowed`, and returns it.
  template <class Allowed>
  std::vector<ivec3> flood(ivec3 start, const Allowed& allowed) {
    std::vector<ivec3> flooded;
    const auto enter = [&](ivec3 place) {
      if (at(place) != Cell::Air || !allowed(place)) return;
      set(place, Cell::Flooded);
      flooded.push_back(place);
    };
    enter(start);
    for (std::size_t next = 0; next < flooded.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      for (const ivec3 step : kFaceNeighbours) enter(flooded[next] + step);
    }
    return flooded;
  }

 private:
  [[nodiscard]] bool holds(ivec3 place) const { return glm::clamp(place, ivec3(0), size_ - 1) == place; }
  [[nodiscard]] std::size_t indexOf(ivec3 place) const { return (place.y * size_.z + place.z) * size_.x + place.x; }

  ivec3 size_;
  std::vector<Cell> cells_;
};

/// Marks the cells along a line, so closely that no flood can cross it.
void drawWall(Cells& cells, vec3 from, vec3 to) {
  const int steps = static_cast<int>(2.5F * glm::distance(from, to)) + 1;
  for (int i = 0; i <= steps; ++i)
    cells.set(ivec3(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps))), Cell::Wall);
}

Cells voxelsOf(const std::vector<Triangle>& triangles) {
  Cells voxels{ivec3(kVoxels)};
  for (const auto& [a, b, c] : triangles) {
    const int lines = static_cast<int>(2.5F * std::max(glm::distance(a, b), glm::distance(a, c))) + 1;
    for (int i = 0; i <= lines; ++i) {
      const float share = static_cast<float>(i) / static_cast<float>(lines);
      drawWall(voxels, glm::mix(a, b, share), glm::mix(a, c, share));
    }
  }
  return voxels;
}

/// For each layer, the voxels in it that are the top of a hollow.
std::array<std::vector<ivec3>, kVoxels> topsOfHollows(Cells voxels) {
  constexpr std::size_t kFewestVoxels = 100;
  std::array<std::vector<ivec3>, kVoxels> tops;
  std::vector<ivec3> surface;  // The water's top layer.
  for (int level = 0; level < kVoxels; ++level) {
    std::vector<ivec3> inlets{{0, level, 0}};
    for (const ivec3 place : std::exchange(surface, {})) inlets.push_back(place + ivec3(0, 1, 0));
    while (!inlets.empty()) {
      const ivec3 inlet = inlets.back();
      inlets.pop_back();
      for (const ivec3 place : voxels.flood(inlet, [&](ivec3 other) { return other.y == level; })) {
        surface.push_back(place);
        const std::vector<ivec3> hollow =
            voxels.flood(place - ivec3(0, 1, 0), [&](ivec3 other) { return other.y < level; });
        for (const ivec3 inside : hollow) {
          if (inside.y < level - 1) continue;
          inlets.push_back(inside + ivec3(0, 1, 0));
          if (hollow.size() >= kFewestVoxels) tops[inside.y].push_back(inside);
        }
      }
    }
  }
  return tops;
}

/// A fine level cut through the mesh at `height`, as one layer of cells.
Cells cutThrough(const std::vector<Triangle>& triangles, float height) {
  Cells cut({kCutCells, 1, kCutCells});
  for (const Triangle& corners : triangles) {
    std::array<vec3, 2> ends{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const vec3 a = corners[i];
      const vec3 b = corners[(i + 1) % 3];
      if ((a.y > height) == (b.y > height)) continue;
      ends[count++] = glm::mix(a, b, (height - a.y) / (b.y - a.y)) * vec3(kCutCellsPerVoxel, 0, kCutCellsPerVoxel);
    }
    if (count == 2) drawWall(cut, ends[0], ends[1]);
  }
  return cut;
}

/// Floods a cut from the `tops` of hollows. A crack that the voxels did not see lets it only a little way out.
void floodHollows(Cells& cut, const Cells& voxels, const std::vector<ivec3>& tops) {
  constexpr int kWallVoxels = 3;
  Cells reach({kVoxels, 1, kVoxels});
  for (const ivec3 top : tops) {
    reach.set({top.x, 0, top.z}, Cell::Flooded);
    for (int z = top.z - kWallVoxels; z <= top.z + kWallVoxels; ++z) {
      for (int x = top.x - kWallVoxels; x <= top.x + kWallVoxels; ++x) {
        if (voxels.at({x, top.y, z}) == Cell::Wall) reach.set({x, 0, z}, Cell::Flooded);
      }
    }
  }
  for (const ivec3 top : tops) {
    cut.flood((ivec3(top.x, 0, top.z) * 2 + ivec3(1, 0, 1)) * (kCutCellsPerVoxel / 2),
              [&](ivec3 place) { return reach.at(place / kCutCellsPerVoxel) == Cell::Flooded; });
  }
}

/// Adds a quad for each run of flooded cells along a row. It overlaps the cells round it, in which the wall stands.
void addQuads(std::vector<vec3>& corners, const Cells& cut, float height) {
  constexpr float kOverlap = 0.7F;
  for (int z = 0; z < kCutCells; ++z) {
    for (int first = 0, end = 0; first < kCutCells; first = ++end) {
      while (cut.at({end, 0, z}) == Cell::Flooded) ++end;
      if (end == first) continue;
      const vec2 low = (vec2(first, z) - kOverlap) / float{kCutCellsPerVoxel};
      const vec2 high = (vec2(end, z + 1) + kOverlap) / float{kCutCellsPerVoxel};
      for (const vec2 corner : {low, vec2(low.x, high.y), high, low, high, vec2(high.x, low.y)})
        corners.push_back(atHeight(corner, height));
    }
  }
}

}  // namespace

std::vector<vec3> lidsOf(const Mesh& mesh, ivec3 up) {
  const vec3 across(glm::abs(ivec3(up.y, up.z, up.x)));
  const mat4 upright(glm::transpose(mat3(across, vec3(up), glm::cross(across, vec3(up)))));
  const Box box = mesh.bounds.transformed(upright);
  const vec3 scale = (kVoxels - 2.02F) / box.size();
  if (!(std::min({box.size().x, box.size().y, box.size().z}) > 0) || !std::isfinite(scale.x + scale.y + scale.z))
    return {};
  const mat4 voxelsFromMesh =
      mat4(vec4(scale.x, 0, 0, 0), vec4(0, scale.y, 0, 0), vec4(0, 0, scale.z, 0), vec4(1.01F - box.min * scale, 1)) *
      upright;

  std::vector<Triangle> triangles(mesh.indices.size() / 3);
  for (std::size_t i = 0; i < 3 * triangles.size(); ++i) {
    const vec3 corner = transformPoint(voxelsFromMesh, mesh.vertices[mesh.indices[i]].position);
    triangles[i / 3][i % 3] = glm::clamp(corner, 0.0F, float{kVoxels});
  }
  const Cells voxels = voxelsOf(triangles);
  std::vector<vec3> corners;
  for (const std::vector<ivec3>& tops : topsOfHollows(voxels)) {
    if (tops.empty()) continue;
    // The rim is somewhere in this layer, so only the layer's floor is sure to be walled all round.
    const float height = static_cast<float>(tops.front().y) + 0.01F;
    Cells cut = cutThrough(triangles, height);
    floodHollows(cut, voxels, tops);
    addQuads(corners, cut, height);
  }
  const mat4 meshFromVoxels = glm::inverse(voxelsFromMesh);
  for (vec3& corner : corners) corner = transformPoint(meshFromVoxels, corner);
  return corners;
}

}  // namespace thaw::render
