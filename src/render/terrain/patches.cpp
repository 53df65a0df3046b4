#include "render/terrain/patches.hpp"

#include <algorithm>

#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
#include "world/level/level_snow.hpp"

namespace thaw::render {
namespace {

using glm::max;
using glm::min;
using glm::pow;
#include "render/terrain/lod.glsl"

/// The pack gets as fine a mesh as marks do, until that would have edges of this many metres.
constexpr float kWidestPileEdge = 0.25F;
/// The terrain's error is a mean over a square, and the snowpack's is known only at its worst.
constexpr float kRmsOfWorst = 0.15F;

/// How much of a square's error counts, at a distance from the eye.
float errorSeenFrom(const TerrainQuadtree::Square& square, float distance) {
  // A large square has too few samples to find a drift, which matters beside the eye.
  constexpr float kLargeSquare = 16;
  constexpr float kUnseenShareOfRelief = 0.05F;
  if (square.size > kLargeSquare && distance < square.size / 4 && square.steepest > 0)
    return std::max(square.error, kUnseenShareOfRelief * (square.highest - square.lowest));
  // Far off, only the skyline shows the mesh, as shading uses the terrain's own slopes.
  constexpr vec2 kFarBetween{100, 200};
  constexpr float kFarShare = 0.55F;
  return square.error * glm::mix(1.0F, kFarShare, glm::smoothstep(kFarBetween.x, kFarBetween.y, distance));
}

/// Chooses the patches for one view.
class PatchTree {
 public:
  PatchTree(TerrainQuadtree& terrain, const GroundLod& lod, const View& view, float mostCells)
      : terrain_(terrain), lod_(lod), view_(view), mostCells_(mostCells) {
    nodes_.reserve(2048);
    terrain.trim();
    addNode(TerrainQuadtree::kWhole, kNone);
    for (Index index = 0; index < nodes_.size(); ++index) {
      if (nodes_[index].tooLarge && nodes_[index].drawn) split(index);
    }
  }

  /// Adds the drawn leaves under a node, nearest first.
  void collect(std::vector<GroundPatch>& patches, std::uint32_t index = 0) const {
    const Node& node = nodes_[index];
    if (node.drawn) patches.push_back(patchOf(index));
    if (node.children == kNone) return;
    const vec2 middle = terrain_[node.square].corner + node.size / 2;
    const Index nearest = (view_.eye().x >= middle.x ? 1U : 0U) + (view_.eye().z >= middle.y ? 2U : 0U);
    for (Index turn = 0; turn < 4; ++turn) collect(patches, node.children + (turn ^ nearest));
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = ~0U;

  struct Node {
    TerrainQuadtree::Index square;
    Index parent;
    float size;
    Index children = kNone;  ///< The first of four, which follow each other along X and then Z.
    float roughness = 0;
    bool drawn = false;  ///< It is a leaf, and in view.
    bool marked = false;
    bool piled = false;
    bool tooLarge = false;
    vec2 heights{0};
  };

  [[nodiscard]] TerrainQuadtree::Square onDeck(TerrainQuadtree::Square square) const {
    constexpr float kErrorOfSize = 0.002F;  // The snow thins out round holes, of which the tree knows nothing.
    if (!lod_.deck) return square;
    square.lowest = lod_.deck->min.y;
    square.highest = lod_.deck->max.y;
    square.steepest = 0;
    square.error = kErrorOfSize * square.size;
    return square;
  }

  [[nodiscard]] bool reachesDeck(const TerrainQuadtree::Square& square) const {
    return lod_.deck && overlap(*lod_.deck, {atHeight(square.corner, square.lowest),
                                             atHeight(square.corner + square.size, INFINITY)});
  }

  void addNode(TerrainQuadtree::Index squareIndex, Index parent) {
    constexpr float kShadowReach = 0.15F;  // Marks this far out of sight still cast shadows into it.
    constexpr float kRounding = 0.05F;
    constexpr float kShortestDrift = 1;   // Metres in which a drift may rise by its whole height.
    constexpr float kShadowOfPile = 3;    // In heights of the pile.
    constexpr float kUnevenMelt = 0.15F;  // The melt differs by this share of itself over kMeltPatch metres.
    constexpr float kMeltPatch = 2;
    constexpr float kWidestOnDeck = 2;
    const TerrainQuadtree::Square square = onDeck(terrain_[squareIndex]);
    Node& node = nodes_.emplace_back(Node{squareIndex, parent, square.size});
    const Region region{square.corner, square.corner + square.size};
    const snow::Drifts::Relief drifts = lod_.drifts != nullptr ? lod_.drifts->reliefIn(region) : snow::Drifts::Relief();
    const float driftsHeight = drifts.range.y - drifts.range.x;
    if (square.steepest + driftsHeight / kShortestDrift < lod_.leastSlope) return;
    const bool mayBePiled = parent == kNone ? lod_.pack != nullptr : nodes_[parent].piled;
    const vec2 piles = mayBePiled ? lod_.pack->rangeIn(region).value_or(vec2(0)) : vec2(0);
    if (lod_.deck && (drifts.range.y + piles.y <= 0 || !reachesDeck(terrain_[squareIndex]))) return;
    node.piled = piles != vec2(0);
    node.heights = vec2(square.lowest, square.highest) + drifts.range + piles;
    if (lod_.sink > 0) node.heights.x -= std::max(drifts.range.x, 0.0F);  // The melt takes the drifts too.
    const Box box{atHeight(region.min, node.heights.x), atHeight(region.max, node.heights.y)};
    const float distance = glm::distance(view_.eye(), glm::clamp(view_.eye(), box.min, box.max));
    const float edge = lod_.edge.x + lod_.edge.y * distance;
    const bool mayBeMarked = lod_.marks != nullptr && (parent == kNone || nodes_[parent].marked);
    node.marked = (node.piled && edge < kWidestPileEdge) ||
                  (mayBeMarked && edge < kFlatEdge * lod_.displacement &&
                   lod_.marks->anyIn(region.min, region.max, square.size / (8 * snow::kPageSide)));
    const vec2 shelter = lod_.level != nullptr ? lod_.level->shelterIn({xz(box.min), xz(box.max)}) : vec2(0);
    const float margin = kShadowOfPile * piles.y +
                         (node.marked || shelter.y > 0 ? lod_.displacement + kShadowReach : lod_.sink + kRounding);
    node.drawn = view_.sees({box.min - margin, box.max + margin});
    if (!node.drawn) return;
    const float spacing = square.size / TerrainQuadtree::kCells;
    const float driftsError = std::min(drifts.bend * pow(spacing / snow::Drifts::kCell, kErrorExponent), driftsHeight);
    const float meltError = kUnevenMelt * lod_.melted * std::min(pow(spacing / kMeltPatch, kErrorExponent), 1.0F);
    const float error =
        std::max({errorSeenFrom(square, distance), meltError, lod_.displacement * (shelter.y - shelter.x),
                  kRmsOfWorst * driftsError, kRmsOfWorst * (piles.y - piles.x)});
    node.roughness = error / pow(spacing, kErrorExponent);
    const float cells = square.size / wantedSpacing(edge, node.roughness, node.marked, lod_.finestMarks());
    // The snow on a deck ends at its edge, so a patch whose few vertices all miss the deck would show none.
    const bool mayMissDeck = lod_.deck && square.size > std::max(kWidestOnDeck, mostCells_ * edge);
    node.tooLarge = cells > mostCells_ || mayMissDeck;
  }

  /// The node of the same size across a side, or else the larger leaf there (Samet, 1982).
  [[nodiscard]] Index neighbour(Index index, int side) const {
    const Index parent = nodes_[index].parent;
    if (parent == kNone) return kNone;
    const Index axis = side % 2 == 0 ? 1U : 2U;
    const Index quarter = index - nodes_[parent].children;
    const bool sibling = ((quarter & axis) != 0) == (side < 2);
    const Index family = sibling ? parent : neighbour(parent, side);
    if (family == kNone || nodes_[family].children == kNone) return family;
    return nodes_[family].children + (quarter ^ axis);
  }

  void split(Index index) {
    for (int side = 0; side < 4; ++side) {
      const Index other = neighbour(index, side);
      if (other != kNone && nodes_[other].drawn && nodes_[other].size > nodes_[index].size) split(other);
    }
    nodes_[index].drawn = false;
    nodes_[index].children = static_cast<Index>(nodes_.size());
    const TerrainQuadtree::Index quarters = terrain_.quartersOf(nodes_[index].square);
    for (Index quarter = 0; quarter < 4; ++quarter) addNode(quarters + quarter, index);
  }

  [[nodiscard]] GroundPatch patchOf(Index index) const {
    const Node& node = nodes_[index];
    const TerrainQuadtree::Square& square = terrain_[node.square];
    GroundPatch patch{square.corner, node.size, node.roughness, static_cast<float>(node.marked)};
    patch.heights = node.heights;
    patch.piled = node.piled;
    for (int side = 0; side < 4; ++side) {
      // The larger patch describes a shared edge. Between equals, the edge needs only what both need.
      const Index beside = neighbour(index, side);
      const Node& other = beside != kNone && nodes_[beside].drawn ? nodes_[beside] : node;
      const Node& own = other.size > node.size ? other : node;
      patch.sideLengths[side] = other.size;
      patch.sideRoughness[side] = std::min(own.roughness, other.roughness);
      patch.sideMarked[side] = static_cast<float>(own.marked && other.marked);
    }
    return patch;
  }

  TerrainQuadtree& terrain_;
  const GroundLod& lod_;
  const View& view_;
  float mostCells_;
  std::vector<Node> nodes_;
};

}  // namespace

bool GroundLod::flattensMarksIn(const Box& box, vec3 eye) const {
  const float nearest = glm::distance(eye, glm::clamp(eye, box.min, box.max)) - displacement;
  return edge.y * nearest > kFlatEdge * displacement;
}

std::vector<GroundPatch> selectPatches(TerrainQuadtree& terrain, const GroundLod& lod, const View& view,
                                       const gl::Tuning& tuning) {
  std::vector<GroundPatch> patches;
  patches.reserve(1024);
  PatchTree(terrain, lod, view, tuning.cellsPerPatch).collect(patches);
  return patches;
}

std::vector<GroundPatch> uniformPatches(const TerrainQuadtree& terrain, float side, float spacing) {
  constexpr float kCells = 16;
  // The size is a multiple of a power of two, so that neighbours work out exactly the same edge. It is just under
  // kCells spacings, so that the level rounds up to that.
  const float size = (std::ceil(spacing * 1024) - 1) / 1024 * kCells;
  const int half = static_cast<int>(std::ceil(side / 2 / size));
  const vec2 heights(terrain[TerrainQuadtree::kWhole].lowest, terrain[TerrainQuadtree::kWhole].highest);
  std::vector<GroundPatch> patches;
  for (int z = -half; z < half; ++z) {
    for (int x = -half; x < half; ++x)
      patches.push_back({vec2(x, z) * size, size, 0, 1, vec4(size), vec4(0), vec4(1), heights});
  }
  return patches;
}

}  // namespace thaw::render
