#include "effects/snow/melt/ruts.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

ivec2 rutCellAt(vec2 point) { return {glm::floor(glm::clamp(point, -1e6F, 1e6F) / Ruts::kCell)}; }
ivec2 rutPageOf(ivec2 cell) { return {glm::floor(vec2(cell) / float{Ruts::kPageSide})}; }

float distanceToSegment(vec2 point, vec2 from, vec2 to) {
  const vec2 along = to - from;
  const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12F);
  return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

}  // namespace

Ruts::Page& Ruts::open(ivec2 place) {
  const auto [entry, isNew] = pages_.try_emplace({place.x, place.y});
  Page& page = entry->second;
  page.pressed = revision_;
  page.region = {vec2(place) * kPageMetres, vec2(place + 1) * kPageMetres};
  if (isNew && pages_.size() > kMostPages) {
    const auto age = [&](const auto& other) { return &other.second == &page ? UINT64_MAX : other.second.pressed; };
    pages_.erase(std::ranges::min_element(pages_, {}, age));
  }
  return page;
}

void Ruts::press(vec2 from, vec2 to, float radius, float strength) {
  constexpr float kWidest = 8;
  constexpr float kLongest = 500;
  constexpr float kFlatShare = 0.6F;  // Of the radius.
  if (strength == 0 || (strength > 0 && radius > kWidest) || glm::distance(from, to) > kLongest) return;
  ++revision_;
  // However narrow it is, it leaves an unbroken line of cells.
  const float reach = std::clamp(radius, kCell, kLongest);
  const ivec2 first = rutCellAt(glm::min(from, to) - reach);
  const ivec2 last = rutCellAt(glm::max(from, to) + reach);
  for (int row = rutPageOf(first).y; row <= rutPageOf(last).y; ++row) {
    for (int column = rutPageOf(first).x; column <= rutPageOf(last).x; ++column) {
      const ivec2 place(column, row);
      if (distanceToSegment((vec2(place) + 0.5F) * kPageMetres, from, to) > reach + 0.71F * kPageMetres) continue;
      if (strength < 0 && find(place) == nullptr) continue;
      Page& page = open(place);
      const ivec2 start = glm::max(first - place * kPageSide, 0);
      const ivec2 end = glm::min(last - place * kPageSide, kPageSide - 1);
      for (int z = start.y; z <= end.y; ++z) {
        for (int index = z * kPageSide + start.x; index <= z * kPageSide + end.x; ++index) {
          const float share =
              1 - glm::smoothstep(kFlatShare * reach, reach, distanceToSegment(page.pointOf(index), from, to));
          float& cell = page.cells[index];
          const float depth = std::min(std::abs(strength), 1.0F) * share;
          const float next = strength > 0 ? std::max(cell, depth) : cell * (1 - depth);
          if (next != cell) page.changed = revision_;
          cell = next;
        }
      }
    }
  }
}

void Ruts::fadeTo(double halfLives) {
  constexpr double kLeastFade = 0.2;
  constexpr float kFaintest = 0.03F;
  halfLives_ = std::min(halfLives_, halfLives);  // The clock starts again when the field is wiped.
  if (halfLives < halfLives_ + kLeastFade) return;
  const auto kept = static_cast<float>(std::exp2(halfLives_ - halfLives));
  halfLives_ = halfLives;
  ++revision_;
  for (auto& [place, page] : pages_) {
    for (float& cell : page.cells) cell = cell * kept < kFaintest ? 0 : cell * kept;
    page.changed = revision_;
  }
  if (std::erase_if(pages_, [](const auto& entry) { return std::ranges::max(entry.second.cells) == 0; }) > 0)
    lastLoss_ = revision_;
}

void Ruts::clear() {
  if (!pages_.empty()) lastLoss_ = ++revision_;
  pages_.clear();
}

const Ruts::Page* Ruts::find(ivec2 place) const {
  const auto found = pages_.find({place.x, place.y});
  return found == pages_.end() ? nullptr : &found->second;
}

void Ruts::forEachSquare(vec2 corner, float side, const std::function<void(ivec2, float)>& visit) const {
  // A square holds the middles of a whole number of cells each way, and not always of the same number.
  const auto cellsIn = [&](ivec2 square) {
    const vec2 start = (corner + vec2(square) * side) / kCell - 0.5F;
    const vec2 count = glm::ceil(start + side / kCell) - glm::ceil(start);
    return count.x * count.y;
  };
  const int across = static_cast<int>(kPageMetres / side) + 2;
  std::vector<float> sums(static_cast<std::size_t>(across) * across);
  for (const auto& [place, page] : pages_) {
    const vec2 start = (page.pointOf(0) - corner) / side;
    const vec2 first = glm::floor(start);
    for (int index = 0; index < std::ssize(page.cells); ++index) {
      if (page.cells[index] == 0) continue;
      const ivec2 square(start - first + vec2(index % kPageSide, index / kPageSide) * (kCell / side));
      sums[square.y * across + square.x] += page.cells[index];
    }
    for (int index = 0; index < std::ssize(sums); ++index) {
      const ivec2 square = ivec2(first) + ivec2(index % across, index / across);
      if (sums[index] > 0) visit(square, sums[index] / cellsIn(square));
      sums[index] = 0;
    }
  }
}

}  // namespace thaw::snow
