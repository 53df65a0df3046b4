#include "render/level/snow_chunk.hpp"

#include <algorithm>
#include <map>

namespace thaw::render {
namespace {

/// A cell's corners, and the way from each to the next. Seen from above, they run counter-clockwise.
constexpr std::array<ivec2, 4> kCellCorners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
constexpr std::array<ivec2, 4> kWays{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

SnowVertex mixed(const SnowVertex& a, const SnowVertex& b, float along) {
  return {glm::mix(a.position, b.position, along), glm::mix(a.share, b.share, along),
          glm::mix(a.slope, b.slope, along)};
}

/// Meshes a height field that has steps in it, by marching squares: each surface in a cell gets a polygon of its own,
/// which ends where that surface does.
class SnowMesher {
 public:
  SnowMesher(const scene::SnowPage& page, const scene::SnowGrid& grid, ivec2 corner, int side, SnowChunk& chunk)
      : page_(page),
        grid_(grid),
        stride_(std::max(side / SnowChunk::kCells, 1)),
        cells_(side / stride_),
        chunk_(chunk) {
    samples_.reserve((cells_ + 1) * (cells_ + 1));
    for (int z = 0; z <= cells_; ++z) {
      for (int x = 0; x <= cells_; ++x) samples_.push_back(sampleAt(corner + ivec2(x, z) * stride_));
    }
  }

  [[nodiscard]] int cells() const { return cells_; }

  /// Adds the triangles. A square of cells that is flat enough, and up to `widest` texels wide, gets only a few.
  void addAll(int widest) {
    addBlock({0, 0}, cells_, widest);
    for (const auto& [first, size] : merged_) addMerged(first, size);
  }

 private:
  static constexpr std::uint32_t kUnused = ~0U;

  struct Sample {
    ivec2 texel;
    SnowVertex vertex;
    std::array<int, 4>
        edges;  ///< For each of kWays: the texels to go to an edge, or -1 if the next sample comes first.
    std::uint32_t index = kUnused;  ///< Of its vertex in the chunk, once that is there.
  };

  Sample& at(ivec2 cell) { return samples_[cell.y * (cells_ + 1) + cell.x]; }

  [[nodiscard]] scene::SnowEdge edgeFrom(ivec2 texel, ivec2 way) const {
    return page_.at(glm::min(texel, texel + way)).edges[way.x != 0 ? 0 : 1];
  }

  [[nodiscard]] SnowVertex vertexAt(ivec2 texel) const {
    const scene::SnowTexel& own = page_.at(texel);
    return {atHeight(grid_.pointAt(page_.place * scene::kLevelPageSide + texel), own.top), own.share(), own.slope()};
  }

  /// The vertex at which the surface ends, between a texel and the next.
  [[nodiscard]] SnowVertex vertexAtEdge(ivec2 texel, ivec2 way) const {
    // Both are in texels. Snow reaches into a wall and hangs over a drop, so that no gap shows.
    constexpr float kIntoWall = 0.8F;
    constexpr float kOverhang = 0.25F;
    constexpr float kSteepeningPerTexel = 0.5F;
    const scene::SnowEdge edge = edgeFrom(texel, way);
    SnowVertex vertex = vertexAt(texel);
    if (vertex.share == 0) return vertex;
    const float drop = vertex.position.y - page_.at(texel + way).top;
    const float crossing = way.x + way.y > 0 ? edge.crossing() : 1 - edge.crossing();
    const float rise = edgeFrom(texel, -way).broken() ? 0 : vertex.position.y - page_.at(texel - way).top;
    const bool intoWall = drop < 0 && edge.abuts != 0;
    // A rounded rock curves away under its snow, which would stand out from it.
    const float overhang = glm::mix(kOverhang, -crossing, glm::smoothstep(1.0F, 1.5F, -rise / grid_.texel));
    vertex.position += atHeight(vec2(way) * grid_.texel, rise) * (crossing + (intoWall ? kIntoWall : overhang));
    if (intoWall) return vertex;
    vertex.share = std::min(vertex.share, drop > 0 ? grid_.shareAbove(drop) : 0);
    const vec2 downhill = vertex.slope / std::max(glm::length(vertex.slope), 1e-3F);
    vertex.slope *= 1 + kSteepeningPerTexel * crossing * std::abs(glm::dot(downhill, vec2(way)));
    return vertex;
  }

  [[nodiscard]] Sample sampleAt(ivec2 texel) const {
    Sample sample{texel, vertexAt(texel), {-1, -1, -1, -1}};
    for (std::size_t way = 0; way < 4; ++way) {
      const ivec2 next = texel + kWays[way] * stride_;
      if (next != glm::clamp(next, 0, scene::kLevelPageSide)) continue;
      for (int step = 0; step < stride_ && sample.edges[way] < 0; ++step) {
        if (edgeFrom(texel + kWays[way] * step, kWays[way]).broken()) sample.edges[way] = step;
      }
    }
    return sample;
  }

  bool isFlat(ivec2 first, int size) {
    constexpr float kErrorOfCell = 0.05F;
    constexpr float kSlopeError = 0.04F;
    constexpr float kShareError = 0.05F;
    const float error = kErrorOfCell * static_cast<float>(stride_) * grid_.texel;
    const auto corner = [&](std::size_t i) -> const SnowVertex& { return at(first + kCellCorners[i] * size).vertex; };
    const float twist = corner(0).position.y + corner(2).position.y - corner(1).position.y - corner(3).position.y;
    if (std::abs(twist) > 4 * error) return false;
    for (int z = 0; z <= size; ++z) {
      const float down = static_cast<float>(z) / static_cast<float>(size);
      const SnowVertex left = mixed(corner(0), corner(1), down);
      const SnowVertex right = mixed(corner(3), corner(2), down);
      for (int x = 0; x <= size; ++x) {
        const Sample& sample = at(first + ivec2(x, z));
        if ((z < size && sample.edges[0] >= 0) || (x < size && sample.edges[1] >= 0)) return false;
        const SnowVertex flat = mixed(left, right, static_cast<float>(x) / static_cast<float>(size));
        if (std::abs(flat.position.y - sample.vertex.position.y) > error ||
            std::abs(flat.share - sample.vertex.share) > kShareError ||
            glm::distance(flat.slope, sample.vertex.slope) > kSlopeError)
          return false;
      }
    }
    return true;
  }

  std::uint32_t add(const SnowVertex& vertex) {
    chunk_.vertices.push_back(vertex);
    chunk_.bounds.add(vertex.position);
    return static_cast<std::uint32_t>(chunk_.vertices.size() - 1);
  }

  std::uint32_t addAtEdge(const Sample& sample, std::size_t way) {
    return add(vertexAtEdge(sample.texel + kWays[way] * sample.edges[way], kWays[way]));
  }

  std::uint32_t indexOf(Sample& sample) {
    if (sample.index == kUnused) sample.index = add(sample.vertex);
    return sample.index;
  }

  /// Adds `polygon_` as a fan.
  void addPolygon() {
    for (std::size_t i = 2; i < polygon_.size(); ++i)
      chunk_.indices.insert(chunk_.indices.end(), {polygon_[0], polygon_[i - 1], polygon_[i]});
  }

  void addBlock(ivec2 first, int size, int widest) {
    if (size == 1) return addCell(first);
    if (size * stride_ > widest || !isFlat(first, size)) {
      for (const ivec2 quarter : kCellCorners) addBlock(first + quarter * (size / 2), size / 2, widest);
      return;
    }
    if (std::ranges::none_of(kCellCorners, [&](ivec2 corner) { return at(first + corner * size).vertex.share > 0; }))
      return;
    for (const ivec2 corner : kCellCorners) indexOf(at(first + corner * size));
    merged_.emplace_back(first, size);
  }

  /// A merged block takes in each vertex that a neighbour has on its border, so that no crack opens between them.
  void addMerged(ivec2 first, int size) {
    polygon_.clear();
    for (std::size_t side = 0; side < 4; ++side) {
      for (int step = 0; step < size; ++step) {
        const Sample& sample = at(first + kCellCorners[side] * size + kWays[side] * step);
        if (sample.index != kUnused) polygon_.push_back(sample.index);
      }
    }
    if (polygon_.size() > 4) polygon_.insert(polygon_.begin(), {indexOf(at(first + size / 2)), polygon_.back()});
    addPolygon();
  }

  void addCell(ivec2 first) {
    const auto corner = [&](std::size_t i) -> Sample& { return at(first + kCellCorners[i % 4]); };
    const auto endsAfter = [&](std::size_t i) { return corner(i).edges[i % 4] >= 0; };
    const bool whole = !endsAfter(0) && !endsAfter(1) && !endsAfter(2) && !endsAfter(3);
    // A surface begins at each corner that an edge parts from the one before.
    for (std::size_t start = 0; start < (whole ? 1 : 4); ++start) {
      if (!whole && !endsAfter(start + 3)) continue;
      std::size_t last = start;
      bool snowy = corner(start).vertex.share > 0;
      for (; last < start + 3 && !endsAfter(last); ++last) snowy = snowy || corner(last + 1).vertex.share > 0;
      if (!snowy) continue;
      polygon_.clear();
      for (std::size_t i = start; i <= last; ++i) polygon_.push_back(indexOf(corner(i)));
      if (!whole)
        polygon_.insert(polygon_.end(), {addAtEdge(corner(last), last % 4), addAtEdge(corner(start), (start + 1) % 4)});
      addPolygon();
    }
  }

  const scene::SnowPage& page_;
  const scene::SnowGrid& grid_;
  int stride_;  ///< The texels to a cell.
  int cells_;
  SnowChunk& chunk_;
  std::vector<Sample> samples_;
  std::vector<std::pair<ivec2, int>> merged_;  ///< The first cell and the size of each merged block.
  std::vector<std::uint32_t> polygon_;
};

/// Cuts each triangle into four.
void subdivide(SnowChunk& chunk) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  const auto middleOf = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, isNew] =
        middles.try_emplace(std::minmax(a, b), static_cast<std::uint32_t>(chunk.vertices.size()));
    if (isNew) chunk.vertices.push_back(mixed(chunk.vertices[a], chunk.vertices[b], 0.5F));
    return entry->second;
  };
  const std::vector<std::uint32_t> coarse = std::exchange(chunk.indices, {});
  for (std::size_t i = 0; i < coarse.size(); i += 3) {
    const std::array corners{coarse[i], coarse[i + 1], coarse[i + 2]};
    const auto [a, b, c] = corners;
    const std::uint32_t ab = middleOf(a, b);
    const std::uint32_t bc = middleOf(b, c);
    const std::uint32_t ca = middleOf(c, a);
    chunk.indices.insert(chunk.indices.end(), {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
  }
}

}  // namespace

SnowChunk::SnowChunk(const scene::SnowPage& page, const scene::SnowGrid& grid, ivec2 corner, int side, bool marked,
                     int widest) {
  SnowMesher mesher(page, grid, corner, side, *this);
  mesher.addAll(marked ? 0 : widest);
  for (int cells = mesher.cells(); marked && cells < kCells; cells *= 2) subdivide(*this);
}

}  // namespace thaw::render
