#include "world/level/level_snow.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "world/scene/scene.hpp"

namespace thaw::scene {
namespace {

using Place = LevelSnow::Place;
using FacesByPage = std::map<Place, std::vector<LevelFace>>;

constexpr float kFinestTexel = 1.0F / 16;
/// The texels double in size until a level has no more pages than this, and spans no more than that.
constexpr std::size_t kMostPages = 128;
constexpr float kMostPagesAcross = 512;

/// The first and the last page that a box has a say in.
std::pair<ivec2, ivec2> pagesUnder(const Box& box, const SnowGrid& grid, float apron) {
  return {glm::floor((grid.texelAt(xz(box.min)) - apron - 1.0F) / static_cast<float>(kLevelPageSide)),
          glm::floor((grid.texelAt(xz(box.max)) + apron) / static_cast<float>(kLevelPageSide))};
}

template <class Visit>
void forEachPlace(const std::pair<ivec2, ivec2>& range, Visit visit) {
  for (int z = range.first.y; z <= range.second.y; ++z) {
    for (int x = range.first.x; x <= range.second.x; ++x) visit(Place(x, z));
  }
}

float texelFor(const std::vector<Box>& boxes) {
  Box all;
  for (const Box& box : boxes) all.add(box);
  const vec2 farthest = glm::max(glm::abs(xz(all.min)), glm::abs(xz(all.max)));
  for (SnowGrid grid{kFinestTexel};; grid.texel *= 2) {
    if (2 * std::max(farthest.x, farthest.y) > kMostPagesAcross * kLevelPageSide * grid.texel) continue;
    std::set<Place> places;
    for (const Box& box : boxes) {
      if (places.size() <= kMostPages) forEachPlace(pagesUnder(box, grid, 0), [&](Place at) { places.insert(at); });
    }
    if (places.size() <= kMostPages) return grid.texel;
  }
}

/// Whether a triangle's texture has a hole at a corner or in its middle, as a card of leaves does. Snow falls through.
bool hasHoles(const Mesh& mesh, const Part& part, std::uint32_t firstIndex) {
  if (part.alphaMode == AlphaMode::Opaque || !part.texture || part.texture->channels != 4) return false;
  const Image& image = *part.texture;
  const auto uvAt = [&](std::uint32_t corner) { return mesh.vertices[mesh.indices[firstIndex + corner]].uv; };
  const vec2 middle = (uvAt(0) + uvAt(1) + uvAt(2)) / 3.0F;
  constexpr float kInset = 0.1F;
  const std::array points{middle, uvAt(0), uvAt(1), uvAt(2)};
  return std::ranges::any_of(points, [&](vec2 uv) {
    const ivec2 texel = glm::min(ivec2(glm::fract(glm::mix(uv, middle, kInset)) * vec2(image.size)), image.size - 1);
    return image.at(texel.x, texel.y, 3) < 128;
  });
}

/// Adds each of an object's triangles to those of the pages in `faces` that it has a say in.
void sortIntoPages(const Object& object, std::uint32_t index, const SnowGrid& grid, FacesByPage& faces) {
  const auto apron = static_cast<float>(grid.apron());
  const auto [first, last] = pagesUnder(object.bounds(), grid, apron);
  std::vector<std::vector<LevelFace>*> lists;
  forEachPlace({first, last}, [&](Place place) { lists.push_back(faces.contains(place) ? &faces[place] : nullptr); });
  if (std::ranges::count(lists, nullptr) == std::ssize(lists)) return;

  const Mesh& mesh = object.mesh();
  std::vector<std::pair<ivec2, ivec2>> ranges;
  ranges.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) {
    const vec3 point = transformPoint(object.transform, vertex.position);
    ranges.push_back(pagesUnder({point, point}, grid, apron));
  }
  for (const Part& part : mesh.parts) {
    for (std::uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3) {
      if (hasHoles(mesh, part, i)) continue;
      const auto& a = ranges[mesh.indices[i]];
      const auto& b = ranges[mesh.indices[i + 1]];
      const auto& c = ranges[mesh.indices[i + 2]];
      const ivec2 low = glm::max(glm::min(a.first, glm::min(b.first, c.first)), first) - first;
      const ivec2 high = glm::min(glm::max(a.second, glm::max(b.second, c.second)), last) - first;
      const int across = last.x - first.x + 1;
      forEachPlace({low, high}, [&](Place at) {
        if (auto* list = lists[at.second * across + at.first]) list->push_back({index & 0x7FFFFFFFU, part.twoSided, i});
      });
    }
  }
}

}  // namespace

bool isLevel(const Object& object) { return object.spec.ground && !object.moves; }

void LevelSnow::setDepth(float metres) {
  // The depth is rounded down to one of a few, so that most moves of its slider change no page.
  constexpr float kStepsPerDoubling = 3;
  if (metres <= 0) return;
  const float depth = std::exp2(std::floor(std::log2(metres) * kStepsPerDoubling) / kStepsPerDoubling);
  if (std::exchange(depth_, depth) != depth && !pieces_.empty()) stale_ = true;
}

void LevelSnow::update(const Scene& scene) {
  if (!std::exchange(stale_, false)) return;
  const std::span<const Object> objects = scene.objects();
  std::map<std::uint32_t, Piece> before = std::exchange(pieces_, {});
  std::vector<Box> all;
  std::vector<Box> changed;
  for (const Object& object : objects) {
    if (!isLevel(object) || !std::isfinite(glm::length(object.bounds().size()))) continue;
    pieces_[object.id] = {object.model, object.transform, all.emplace_back(object.bounds())};
    const auto old = before.find(object.id);
    if (old != before.end() && old->second.model == object.model && old->second.transform == object.transform) {
      before.erase(old);
    } else {
      changed.push_back(all.back());
    }
  }
  for (const auto& [id, piece] : before) changed.push_back(piece.bounds);
  const SnowGrid grid = all.empty() ? SnowGrid{} : SnowGrid{texelFor(all), depth_};
  if (std::exchange(grid_, grid) != grid) {
    pages_.clear();
    changed = all;
    ++revision_;
  }
  if (changed.empty()) return;
  ++revision_;

  FacesByPage faces;
  for (const Box& box : changed)
    forEachPlace(pagesUnder(box, grid, static_cast<float>(grid.apron())), [&](Place place) { faces[place]; });
  for (std::uint32_t i = 0; i < objects.size(); ++i) {
    if (pieces_.contains(objects[i].id)) sortIntoPages(objects[i], i, grid, faces);
  }
  std::vector<Place> places;
  for (const auto& [place, list] : faces) {
    pages_.erase(place);
    if (!list.empty()) places.push_back(place);
  }
  std::vector<SnowPage> made(places.size());
  inParallel(places.size(), [&](std::size_t i) {
    made[i] = makeSnowPage(scene, grid, {places[i].first, places[i].second}, faces.at(places[i]));
  });
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (std::ranges::any_of(made[i].texels, [](const SnowTexel& texel) { return texel.top != kNoLevel; }))
      pages_[places[i]] = std::make_shared<const SnowPage>(std::move(made[i]));
  }
}

std::array<LevelSnow::Tap, 4> LevelSnow::tapsAt(vec2 point) const {
  std::array<Tap, 4> taps{};
  if (pages_.empty()) return taps;
  const vec2 texel = grid_.texelAt(point);
  const vec2 place = glm::floor(texel / static_cast<float>(kLevelPageSide));
  if (!(glm::length(place) < 2 * kMostPagesAcross)) return taps;
  const auto page = pages_.find({static_cast<int>(place.x), static_cast<int>(place.y)});
  if (page == pages_.end()) return taps;
  for (int i = 0; i < 4; ++i) {
    const ivec2 corner(i % 2, i / 2);
    const vec2 weights = 1.0F - glm::abs(glm::fract(texel) - vec2(corner));
    taps[i] = {page->second->at(ivec2(glm::floor(texel)) - ivec2(place) * kLevelPageSide + corner),
               weights.x * weights.y};
  }
  return taps;
}

std::optional<float> LevelSnow::topAt(vec2 point) const {
  const std::array<Tap, 4> taps = tapsAt(point);
  const float nearest = std::ranges::max(taps, {}, &Tap::weight).texel.top;
  if (nearest <= kNoLevel) return {};
  vec2 sum(0);
  for (const Tap& tap : taps) {
    if (std::abs(tap.texel.top - nearest) < 2 * grid_.texel) sum += vec2(tap.texel.top, 1) * tap.weight;
  }
  return sum.x / sum.y;
}

std::optional<float> LevelSnow::shareAt(vec3 point) const {
  constexpr float kSlack = 0.06F;  // Metres, for what smoothing has done to the heights.
  vec2 sum(0);
  for (const Tap& tap : tapsAt(xz(point))) {
    if (std::abs(tap.texel.top - point.y) < kSlack + grid_.texel) sum += vec2(tap.texel.share(), 1) * tap.weight;
  }
  return sum.y > 0 ? std::optional(sum.x / sum.y) : std::nullopt;
}

std::optional<float> LevelSnow::surfaceAt(vec2 point, float depth) const {
  const std::optional<float> top = topAt(point);
  return top ? std::optional(*top + depth * shareAt(atHeight(point, *top)).value_or(0)) : std::nullopt;
}

float LevelSnow::shelterAt(vec2 point) const {
  float sum = 0;
  for (const Tap& tap : tapsAt(point)) sum += static_cast<float>(tap.texel.shelter) * tap.weight;
  return sum / 255;
}

vec2 LevelSnow::shelterIn(const Region& region) const {
  if (pages_.empty()) return vec2(0);
  const auto blockAt = [&](vec2 point) {
    constexpr float kFarthest = kMostPagesAcross * SnowPage::kBlocks;
    return ivec2(glm::clamp(glm::floor(point / (grid_.texel * SnowPage::kBlockSide)), -kFarthest, kFarthest));
  };
  const ivec2 first = blockAt(region.min);
  const ivec2 last = glm::max(blockAt(region.max - grid_.texel), first);
  vec2 range(255, 0);
  int blocks = 0;
  const auto pageOf = [](int block) {
    return static_cast<int>(std::floor(static_cast<float>(block) / SnowPage::kBlocks));
  };
  const auto end = pages_.upper_bound({pageOf(last.x), INT32_MAX});
  for (auto entry = pages_.lower_bound({pageOf(first.x), INT32_MIN}); entry != end; ++entry) {
    const SnowPage& page = *entry->second;
    const ivec2 corner = page.place * SnowPage::kBlocks;
    forEachPlace({glm::max(first - corner, 0), glm::min(last - corner, SnowPage::kBlocks - 1)}, [&](Place block) {
      const vec2 own = page.shelters[block.second * SnowPage::kBlocks + block.first];
      range = {std::min(range.x, own.x), std::max(range.y, own.y)};
      ++blocks;
    });
  }
  if (blocks < (last.x - first.x + 1) * (last.y - first.y + 1)) range.x = 0;
  return range / 255.0F;
}

}  // namespace thaw::scene
