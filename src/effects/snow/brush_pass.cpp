#include "effects/snow/brush_pass.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

/// The part of a brush that lies in one page.
struct Piece {
  const Brush* brush;
  Pages::Key key;
  ivec2 min;  ///< In the page's slot.
  ivec2 max;
  float samples;
};

Pages::Range blocksUnder(const Pages& pages, const Region& bounds) {
  const float spread = pages.levels().back().texel;
  return pages.range(pages.coarsestLevel(), bounds.min - spread, bounds.max + spread);
}

vec2 offsetFromSegment(vec2 point, vec2 from, vec2 to) {
  const vec2 along = to - from;
  const float part = glm::clamp(glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12F), 0.0F, 1.0F);
  return point - (from + along * part);
}

gl::Blend blendFor(Mark::Kind kind, FieldParams::Blend chosen) {
  constexpr std::array kBlends{gl::Blend::Max, gl::Blend::Add, gl::Blend::Premultiplied};
  return kind == Mark::Kind::Smooth ? gl::Blend::Multiply : kBlends[static_cast<std::size_t>(chosen)];
}

/// Max blending gives the same result in any order, so like goes with like. Smoothing has to keep its place.
std::vector<Brush> brushesInDrawingOrder(std::span<const Mark* const> marks, const FieldParams& params) {
  std::vector<Brush> brushes;
  std::map<const Imprint*, std::size_t> ranks;
  for (const Mark* mark : marks) {
    Brush::of(*mark, params, brushes);
    ranks.emplace(mark->imprint.get(), ranks.size());
  }
  for (auto from = brushes.begin(); from != brushes.end();) {
    const auto to =
        std::find_if(from, brushes.end(), [](const Brush& brush) { return brush.mark->kind == Mark::Kind::Smooth; });
    std::ranges::stable_sort(from, to, {}, [&](const Brush& brush) { return ranks[brush.mark->imprint.get()]; });
    from = to == brushes.end() ? to : to + 1;
  }
  return brushes;
}

void cutIntoPages(const Brush& brush, const Pages& pages, int level, const Blocks* only, std::vector<Piece>& pieces) {
  const float texel = pages.levels()[level].texel;
  // Coarse levels average several samples a texel, so as not to miss a boot. No level follows the coarsest, so its
  // samples spread over two texels: see effects/snow/brush.frag.
  const bool spreads = level == pages.coarsestLevel() && brush.mark->kind != Mark::Kind::Smooth;
  const float samples = spreads ? kCoarsestSamples : level > 0 && texel > kWidestSingleSample ? 2 : 1;
  const float reach = brush.reach + (spreads ? texel / 2 : 0);
  const vec2 min = glm::min(brush.from, brush.to) - reach;
  const vec2 max = glm::max(brush.from, brush.to) + reach;
  const float half = texel * kPageStride / 2;
  const auto [first, last] = pages.range(level, min, max);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const Pages::Key key{level, {x, y}};
      if (only != nullptr && !only->has(Pages::above(key, pages.coarsestLevel() - level).page)) continue;
      const vec2 corner = pages.corner(key);
      // The slot is clear of the capsule if a gap parts them along the line between their nearest points.
      const vec2 away = offsetFromSegment(corner + half, brush.from, brush.to);
      const float distance = glm::length(away);
      if (distance > reach && distance * (distance - reach) > half * (std::abs(away.x) + std::abs(away.y))) continue;
      const ivec2 low(glm::clamp(glm::floor((min - corner) / texel), 0.0F, float{kPageStride}));
      const ivec2 high(glm::clamp(glm::ceil((max - corner) / texel), 0.0F, float{kPageStride}));
      if (low.x != high.x && low.y != high.y) pieces.push_back({&brush, key, low, high, samples});
    }
  }
}

/// Coarse levels claim first, so that it is the finest detail that a full pool does without.
void claimPages(const std::vector<Piece>& pieces, Pages& pages) {
  for (int level = pages.coarsestLevel(); level >= 0; --level) {
    for (const Piece& piece : pieces) {
      const Mark& mark = *piece.brush->mark;
      if (piece.key.level == level && mark.kind != Mark::Kind::Smooth)
        pages.claim(piece.key, static_cast<float>(std::log2(mark.strength) + mark.born));
    }
  }
  pages.endBatch();
}

}  // namespace

Blocks::Blocks(const Pages& pages) : half_(pages.levels().back().half), marks_(std::size_t{4} * half_ * half_) {}

void Blocks::add(const Pages& pages, const Region& bounds) {
  const auto [first, last] = blocksUnder(pages, bounds);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (marks_[indexOf({x, y})]++ == 0) list_.emplace_back(x, y);
    }
  }
}

bool Blocks::touches(const Pages& pages, const Region& bounds) const {
  const auto [first, last] = blocksUnder(pages, bounds);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (has({x, y})) return true;
    }
  }
  return false;
}

Blocks Blocks::takeNearest(const Pages& pages, vec2 point, std::size_t mostMarks) {
  const vec2 inBlocks = (point - pages.centre()) / (pages.levels().back().texel * kPageSide) - 0.5F;
  std::ranges::sort(list_, std::greater(), [&](ivec2 block) { return glm::distance(vec2(block), inBlocks); });
  Blocks taken(pages);
  for (std::size_t marks = 0; !list_.empty() && (marks == 0 || marks < mostMarks); list_.pop_back()) {
    const std::size_t index = indexOf(list_.back());
    marks += taken.marks_[index] = std::exchange(marks_[index], 0);
    taken.list_.push_back(list_.back());
  }
  return taken;
}

void BrushPass::draw(std::span<const Mark* const> marks, const FieldParams& params, Atlas& atlas, const Blocks* only) {
  Pages& pages = atlas.pages();
  const std::vector<Brush> brushes = brushesInDrawingOrder(marks, params);
  std::vector<Piece> pieces;
  for (const Brush& brush : brushes) {
    for (int level = 0; level <= pages.coarsestLevel(); ++level) cutIntoPages(brush, pages, level, only, pieces);
  }
  claimPages(pieces, pages);
  atlas.admit(device_);

  struct Batch {
    const Mark* mark;  ///< The first. The others have its kind and its imprint.
    const Imprint::Walls* walls;
    std::size_t firstQuad;
  };
  std::vector<Batch> batches;
  std::vector<BrushQuad> quads;
  for (const auto& [brush, key, min, max, samples] : pieces) {
    const Pages::Slot slot = pages.find(key);
    if (slot == 0) continue;
    const Mark& mark = *brush->mark;
    if (batches.empty() || batches.back().mark->kind != mark.kind || batches.back().mark->imprint != mark.imprint)
      batches.push_back({&mark, mark.imprint ? &mark.imprint->walls(device_, params) : nullptr, quads.size()});
    atlas.touch(slot, min, max);
    const ivec2 origin = Pages::slotOrigin(slot);
    const float texel = pages.levels()[key.level].texel;
    quads.push_back({{origin + min, origin + max},
                     {pages.corner(key) + vec2(min) * texel, texel, samples},
                     brush->place,
                     brush->press,
                     brush->sweep,
                     vec4(static_cast<float>(std::exp2(mark.born - atlas.epochOf(slot))))});
  }
  if (quads.empty()) return;

  quads_.upload(quads);
  const gl::Texture& noise = device_.noise();
  {
    gl::Pass pass(device_, "snow brushes", {&atlas.marks()});
    pass.read("uNoise", noise).read("uWalls", device_.white());
    for (std::size_t i = 0; i < batches.size(); ++i) {
      const auto [mark, walls, first] = batches[i];
      pass.setState({blendFor(mark->kind, params.blend)})
          .use({"effects/snow/brush.vert", "effects/snow/brush.frag"},
               {{"KIND", static_cast<int>(mark->kind)}, {"PLAIN", params.berm == 0 && params.crumble == 0}})
          .set("uTargetSize", vec2(atlas.marks().size()));
      if (mark->kind != Mark::Kind::Smooth) pass.set("uFieldCentre", pages.centre());
      if (walls != nullptr) pass.read("uWalls", walls->texture).set("uWallsArea", vec4(walls->centre, walls->halfSize));
      pass.drawQuads(quads_.array(), (i + 1 < batches.size() ? batches[i + 1].firstQuad : quads.size()) - first, first);
    }
  }
  for (const Batch& batch : batches) noteUse(*batch.mark);
}

void BrushPass::noteUse(const Mark& mark) {
  if (!mark.imprint || mark.imprint->isImage()) return;
  if (mark.animated) mark.imprint->dropWalls();
  unpacked_[mark.imprint] = step_;
}

void BrushPass::packIdleImprints() {
  constexpr std::uint64_t kIdleSteps = 120;
  constexpr int kMostAtOnce = 32;
  ++step_;
  int packed = 0;
  std::erase_if(unpacked_, [&](const auto& entry) {
    const std::shared_ptr<Imprint> imprint = entry.first.lock();
    if (imprint && (entry.second + kIdleSteps > step_ || ++packed > kMostAtOnce)) return false;
    if (imprint) imprint->pack();
    return true;
  });
}

}  // namespace thaw::snow
