#include "world/terrain/terrain.hpp"

#include <algorithm>

#include "world/terrain/cover.hpp"
#include "world/terrain/lake.hpp"
#include "world/terrain/ponds.hpp"
#include "world/terrain/shaping.hpp"

namespace thaw::scene {

Terrain::Terrain(const TerrainSpec& spec, const std::vector<WaterBody>& water) : Terrain(landOf(spec, water), water) {}

Terrain::Terrain(std::shared_ptr<const Land> land, std::vector<WaterBody> water)
    : land_(std::move(land)), water_(std::move(water)), pages_(land_) {
  if (exists()) digPonds(pages_, water_, spec() == TerrainSpec(Landscape::Brook));
  std::ranges::move(fillLakes(water_, lattices()), std::back_inserter(notices_));
  if (exists()) addShores(pages_, water_);
  buildRanges();
}

Terrain Terrain::withWater(const std::vector<WaterBody>& water) const {
  Terrain changed(isHeightmap() ? land_ : landOf(spec(), water), water);
  changed.snowOnTop_ = snowOnTop_;
  return changed;
}

void Terrain::setSnowDepth(float metres) { snowOnTop_ = isHeightmap() ? metres : 0; }

std::vector<HeightSamples> Terrain::lattices() const {
  if (!exists()) return {};
  if (std::holds_alternative<Heightmap>(spec())) {
    const auto heightOf = [this](ivec2 sample) {
      const ivec2 node = sample + land_->layout().borderCells;
      const ivec2 page = node / land_->pageCells();
      const bool changed = pages_.find(page.y * land_->pageCount().x + page.x) != nullptr;
      return changed ? bareHeight(land_->pointOf(node)) : land_->heightAt(node);
    };
    return {{land_->evenPart(), land_->layout().evenCells + 1, heightOf}};
  }
  // A built-in landscape has no edge short of the horizon, so a wider lake is traced more coarsely.
  constexpr int kSamples = 513;
  std::vector<HeightSamples> all;
  for (const float half : {64.0F, 256.0F, reach()}) {
    const HeightSamples lattice{{vec2(-half), vec2(half)}, ivec2(kSamples)};
    all.push_back(
        {lattice.map, lattice.count, [=, this](ivec2 sample) { return bareHeight(lattice.pointOf(sample)); }});
  }
  return all;
}

void Terrain::buildRanges() {
  ranges_.emplace_back();
  for (int page = 0; page < pages_.count(); ++page) ranges_[0].push_back(pages_.extremesOf(page));
  const Region part = land_->evenPart();
  for (const int page : pages_.pagesOver(part))
    evenBounds_.add({atHeight(part.min, ranges_[0][page].lowest), atHeight(part.max, ranges_[0][page].highest)});
  for (ivec2 size = land_->pageCount(); size != ivec2(1); size = (size + 1) / 2) {
    const ivec2 half = (size + 1) / 2;
    std::vector<Extremes> coarser(static_cast<std::size_t>(half.x) * half.y);
    for (int z = 0; z < size.y; ++z) {
      for (int x = 0; x < size.x; ++x) coarser[z / 2 * half.x + x / 2].add(ranges_.back()[z * size.x + x]);
    }
    ranges_.push_back(std::move(coarser));
  }
}

Terrain::Sample Terrain::at(vec2 point) const {
  const TerrainNode node = pages_.sample(point);
  const float shore = std::min(node.surface, 1.0F);
  const float cover = std::max(shore, 0.0F) * snowHeldOn(glm::length(node.slope));
  return {node.height + snowOnTop_ * cover, node.slope, cover, shore};
}

Terrain::Extremes Terrain::extremes(vec2 min, vec2 max) const {
  ivec2 first = pages_.pageAt(min);
  ivec2 last = pages_.pageAt(max);
  std::size_t level = 0;
  int across = land_->pageCount().x;
  for (; std::max(last.x - first.x, last.y - first.y) > 4; ++level, across = (across + 1) / 2) {
    first /= 2;
    last /= 2;
  }
  Extremes range;
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) range.add(ranges_[level][z * across + x]);
  }
  // Within a small rectangle, the slope bounds the height more tightly than the pages do.
  constexpr float kSlopeMargin = 1.1F;  // The border's cells are a little steeper on their inner side.
  constexpr float kSeam = 0.01F;        // Pages of different fineness do not meet exactly.
  const float stray = kSlopeMargin * range.steepest * glm::distance(min, max) / 2 + kSeam;
  if (stray < range.highest - range.lowest) {
    const float middle = bareHeight((min + max) / 2.0F);
    range = {std::max(range.lowest, middle - stray), std::min(range.highest, middle + stray), range.steepest};
  }
  range.highest += snowOnTop_;
  return range;
}

float Terrain::snowLine() const {
  constexpr float kLeastRise = 35;
  constexpr float kShareOfRelief = 0.6F;
  return evenBounds_.min.y + std::max(kLeastRise, kShareOfRelief * evenBounds_.size().y);
}

float Terrain::deepestPondAcross(vec2 corner, float size) const {
  float deepest = 0;
  for (const WaterBody& pond : water_) {
    const vec2 gap = glm::abs(corner + size / 2 - pond.centre) - size / 2 - pond.reach();
    if (!isDug(pond) || gap.x > 0 || gap.y > 0) continue;
    const Extremes range = extremes(corner, corner + size);
    if (range.lowest < pond.level && range.highest > pond.level) deepest = std::max(deepest, pond.depth);
  }
  return deepest;
}

// The ray takes long steps only where it passes above the extremes, so it does not jump a ridge or a wall.
std::optional<vec3> Terrain::hit(const Ray& ray) const {
  constexpr float kLeastStep = 0.05F;
  constexpr float kLeastStepPerMetre = 0.003F;
  constexpr int kBisections = 16;
  if (!exists()) return {};
  const auto pointAt = [&](float distance) { return ray.origin + ray.direction * distance; };
  const auto isAbove = [&](float distance) { return pointAt(distance).y > height(xz(pointAt(distance))); };
  float above = 0;
  float below = 0;
  for (float step = 1; isAbove(below);) {
    if (below > 3 * reach()) return {};
    above = below;
    const float least = kLeastStep + kLeastStepPerMetre * above;
    step = std::max(2 * step, least);
    while (step > least) {
      const vec3 low = glm::min(pointAt(above), pointAt(above + step));
      if (low.y > extremes(xz(low), xz(glm::max(pointAt(above), pointAt(above + step)))).highest) break;
      step /= 2;
    }
    below += std::max(step, least);
  }
  for (int i = 0; i < kBisections; ++i) {
    const float middle = (above + below) / 2;
    (isAbove(middle) ? above : below) = middle;
  }
  return pointAt(below);
}

}  // namespace thaw::scene
