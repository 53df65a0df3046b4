#include "render/ice/ice_map.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "render/ice/constants.hpp"
#include "world/scene/weather.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::render {
namespace {

constexpr int kIceSlotsAcross = 32;
static_assert(kIceSlotSide == water::kFlowPageSide + 2);

using PagesByPlace = std::map<std::pair<int, int>, const water::IcePage*>;
/// Row by row, with the page itself in the middle.
using PageAndNeighbours = std::array<const water::IcePage*, 9>;

struct IceSheetBlock {
  vec2 firstPage;
  vec2 atlasTexel;
  vec4 sheet;
  vec4 levelGroundedAndThaw;
};

ivec2 placeOfSlot(int index) { return {index % kIceSlotsAcross, index / kIceSlotsAcross}; }

PageAndNeighbours neighboursOf(ivec2 place, const PagesByPlace& pages) {
  PageAndNeighbours all{};
  for (int i = 0; i < 9; ++i) {
    const auto found = pages.find({place.x + i % 3 - 1, place.y + i / 3 - 1});
    if (found != pages.end()) all[i] = found->second;
  }
  return all;
}

/// The thickness, the age and the distance to a break of a cell, which may lie in a neighbour.
vec4 iceTexel(const PageAndNeighbours& pages, ivec2 cell) {
  const ivec2 side = (cell + water::kFlowPageSide) / water::kFlowPageSide;
  const water::IcePage* page = pages[side.x + 3 * side.y];
  if (page == nullptr) {
    page = pages[4];
    cell = glm::clamp(cell, 0, water::kFlowPageSide - 1);
  }
  const int index = water::indexInFlowPage(cell);
  return {page->thickness[index], page->age[index], page->edge[index], 0};
}

/// Ice that ends abruptly, at a bank or a break, is carried one cell further. Filtering would otherwise thin it there.
void stageIce(const PageAndNeighbours& pages, std::span<vec4> slot) {
  constexpr float kAbruptEnd = 0.006F;
  constexpr int kSide = kIceSlotSide + 2;
  std::array<vec4, std::size_t{kSide} * kSide> cells;  // NOLINT(*-member-init): all are set next.
  for (int i = 0; i < std::ssize(cells); ++i) cells[i] = iceTexel(pages, ivec2(i % kSide, i / kSide) - 2);
  for (int i = 0; i < std::ssize(slot); ++i) {
    const int cell = (i / kIceSlotSide + 1) * kSide + i % kIceSlotSide + 1;
    vec4& texel = slot[i] = cells[cell];
    if (texel.x > 0) continue;
    for (const int step : {-kSide - 1, -kSide, -kSide + 1, -1, 1, kSide - 1, kSide, kSide + 1}) {
      const vec4& beside = cells[cell + step];
      if (beside.x > std::max(texel.x, kAbruptEnd)) texel = {beside.x, beside.y, texel.z, 0};
    }
  }
}

}  // namespace

const scene::Ice& iceOf(const scene::Scene& scene) { return scene.waters().ice(); }

water::Sheet sheetOf(const scene::Scene& scene, const scene::WaterBody* body) {
  const std::span<const scene::WaterBody> bodies = scene.water();
  const std::span<const water::Sheet> sheets = iceOf(scene).sheets();
  for (std::size_t i = 0; i < std::min(bodies.size(), sheets.size()); ++i) {
    if (&bodies[i] == body) return sheets[i];
  }
  return {};
}

float thawOf(const SceneState& world, const scene::WaterBody* body) {
  constexpr float kWetAtDegrees = 4;
  constexpr float kThawOfWetIce = 0.35F;
  constexpr float kRottenAtLoss = 0.55F;  // As a share of its greatest thickness.
  const water::Sheet sheet = sheetOf(world.scene, body);
  const float lost = sheet.thickness > 0 && sheet.peak > 0 ? 1 - sheet.thickness / sheet.peak : kRottenAtLoss / 2;
  return glm::smoothstep(0.0F, kWetAtDegrees, scene::Weather{world.values}.temperature) *
         glm::mix(kThawOfWetIce, 1.0F, std::clamp(lost / kRottenAtLoss, 0.0F, 1.0F));
}

water::Wind windAmongIce(water::Wind wind, const scene::Scene& scene, const scene::WaterBody& body) {
  constexpr float kSwellEndsAt = 0.002F;  // Metres of the sheet's thickness.
  constexpr float kRipplesEndAt = 0.016F;
  constexpr float kFloesThatEndSwell = 6;
  const float thickness = sheetOf(scene, &body).thickness;
  const auto floes = std::ranges::count_if(iceOf(scene).floes(), [&](const water::Floe& floe) {
    return body.open || glm::all(glm::lessThan(glm::abs(floe.at - body.centre), body.reach()));
  });
  wind.swell *= std::max(1 - thickness / kSwellEndsAt - static_cast<float>(floes) / kFloesThatEndSwell, 0.0F);
  wind.ripples *= 1 - glm::smoothstep(0.0F, kRipplesEndAt, thickness);
  return wind;
}

bool IceMap::hasIce(const scene::Scene& scene, const scene::WaterBody* body) {
  return !iceOf(scene).pages().empty() || sheetOf(scene, body).thickness > 0;
}

gl::Inputs IceMap::inputs(const SceneState& world, const scene::WaterBody* body, vec2 eye) {
  update(iceOf(world.scene), eye);
  const water::Sheet sheet = sheetOf(world.scene, body);
  block_.uploadBlock(
      IceSheetBlock{firstPage_,
                    1.0F / vec2(atlas_.size()),
                    {sheet.thickness, sheet.peak, sheet.moat, sheet.age},
                    vec4(body != nullptr ? body->level : 0, world.scene.terrain().exists(), thawOf(world, body), 0)});
  return {{"uIceTable", table_}, {"uIceAtlas", atlas_}, {"IceSheet", block_}};
}

bool IceMap::assignSlots(const scene::Ice& ice) {
  std::map<std::pair<int, int>, Slot> kept;
  std::vector<bool> taken(slots_.size() + ice.pages().size());
  for (const auto& page : ice.pages()) {
    const auto found = slots_.find({page->place.x, page->place.y});
    if (found == slots_.end() || found->second.index >= std::ssize(taken)) continue;
    taken[found->second.index] = true;
    kept.insert(*found);
  }
  const bool changed = kept.size() != slots_.size() || kept.size() != ice.pages().size();
  int index = 0;
  for (const auto& page : ice.pages()) {
    while (index < std::ssize(taken) && taken[index]) ++index;
    if (kept.try_emplace({page->place.x, page->place.y}, Slot{index}).second) ++index;
  }
  slots_ = std::move(kept);
  return changed;
}

void IceMap::uploadTable() {
  ivec2 least(INT32_MAX);
  ivec2 greatest(INT32_MIN);
  for (const auto& entry : slots_) {
    least = glm::min(least, ivec2(entry.first.first, entry.first.second));
    greatest = glm::max(greatest, ivec2(entry.first.first, entry.first.second));
  }
  firstPage_ = eyePage_ - kIceTableSide / 2;
  if (!slots_.empty()) {
    const ivec2 last = greatest + 2 - kIceTableSide;
    firstPage_ = glm::clamp(firstPage_, glm::min(least - 1, last), glm::max(least - 1, last));
  }
  std::vector<std::array<std::uint8_t, 4>> entries(std::size_t{kIceTableSide} * kIceTableSide);
  for (const auto& [place, slot] : slots_) {
    // The table's rim stays blank, for all that lies beyond it.
    const ivec2 at = ivec2(place.first, place.second) - firstPage_;
    if (at != glm::clamp(at, 1, kIceTableSide - 2)) continue;
    const ivec2 inAtlas = placeOfSlot(slot.index);
    entries[at.y * kIceTableSide + at.x] = {static_cast<std::uint8_t>(inAtlas.x), static_cast<std::uint8_t>(inAtlas.y),
                                            1};
  }
  table_.upload(entries.data());
}

void IceMap::update(const scene::Ice& ice, vec2 eye) {
  const ivec2 eyePage = water::flowPageOf(water::flowCellAt(eye));
  const bool moved = glm::any(glm::greaterThan(glm::abs(eyePage - eyePage_), ivec2(kIceTableSide / 8)));
  const bool first = !revision_;
  if (std::exchange(revision_, ice.revision()) == ice.revision() && !moved) return;
  if (first) {
    block_ = gl::Buffer("ice sheet");
    table_ = {"ice pages", ivec2(kIceTableSide), gl::Format::Rgba8, gl::Filter::Point};
  }
  if (moved) eyePage_ = eyePage;
  if (assignSlots(ice) || moved || first) uploadTable();

  unsigned rows = 1;
  for (const auto& entry : slots_) rows = std::max(rows, static_cast<unsigned>(placeOfSlot(entry.second.index).y) + 1);
  const ivec2 size = ivec2(kIceSlotsAcross, std::bit_ceil(rows)) * kIceSlotSide;
  const bool grown = size.y > atlas_.size().y;
  if (grown) {
    atlas_ = {"ice", size, gl::Format::Rgba16F};
    atlas_.fill(vec4(0));
  }

  PagesByPlace pages;
  for (const auto& page : ice.pages()) pages[{page->place.x, page->place.y}] = page.get();
  std::array<vec4, std::size_t{kIceSlotSide} * kIceSlotSide> staged{};
  for (auto& [place, slot] : slots_) {
    const PageAndNeighbours around = neighboursOf({place.first, place.second}, pages);
    const std::uint64_t uploaded = grown ? 0 : slot.uploaded;
    const auto isEdited = [&](const water::IcePage* page) { return page != nullptr && page->edited >= uploaded; };
    if (around[4]->changed < uploaded && std::ranges::none_of(around, isEdited)) continue;
    stageIce(around, staged);
    atlas_.upload({placeOfSlot(slot.index) * kIceSlotSide, ivec2(kIceSlotSide)}, staged.data());
    slot.uploaded = ice.revision() + 1;
  }
}

}  // namespace thaw::render
