#include "effects/water/ice/cover.hpp"

#include <algorithm>

#include "effects/water/ice/polygon.hpp"

namespace thaw::water {
namespace {

/// Which of the cells along a page's four sides have ice.
std::array<std::bitset<kFlowPageSide>, 4> iceOnRimOf(const IcePage& page) {
  constexpr int kLast = kFlowPageSide - 1;
  const auto hasIce = [&](int x, int z) { return page.thickness[z * kFlowPageSide + x] > 0; };
  std::array<std::bitset<kFlowPageSide>, 4> sides;
  for (int i = 0; i < kFlowPageSide; ++i) {
    sides[0][i] = hasIce(i, 0);
    sides[1][i] = hasIce(i, kLast);
    sides[2][i] = hasIce(0, i);
    sides[3][i] = hasIce(kLast, i);
  }
  return sides;
}

}  // namespace

/// The water under one cell of a page.
struct IceCover::CellWater {
  IceSpot spot{0, 0, 0};
  int body = IceGround::kNoBody;  ///< The one whose water it is, unless it is the flow's own.
};

IceCover::CellWater IceCover::waterOf(const IcePage& page, const FlowPage* water, int index) const {
  CellWater cell{{0, page.ground.shelter[index], 0}};
  if (const int body = page.ground.body[index]; body != IceGround::kNoBody) {
    cell.spot.depth = std::max(flow_.basins()[body].level() - page.ground.bed[index], 0.0F);
    if (cell.spot.depth > 0) cell.body = body;
  }
  if (water == nullptr || water->water->depth[index] <= kFilmDepth) return cell;
  if (cell.body == IceGround::kNoBody) cell.spot.depth = water->water->depth[index];
  cell.spot.speed = glm::length(vec2(water->water->velocityX[index], water->water->velocityZ[index]));
  return cell;
}

const IcePage* IceCover::find(ivec2 place) const {
  const auto found = index_.find({place.x, place.y});
  return found == index_.end() ? nullptr : found->second;
}

bool IceCover::empty() const {
  return pages_.empty() && std::ranges::none_of(sheets_, [](const Sheet& sheet) { return sheet.thickness > 0; });
}

IcePage& IceCover::open(ivec2 place) {
  if (const auto found = index_.find({place.x, place.y}); found != index_.end()) return *found->second;
  if (pages_.size() >= kMostPages) {
    const auto worth = [&](const auto& page) { return std::pair(flow_.find(page->place) != nullptr, page->edited); };
    close(static_cast<std::size_t>(std::ranges::min_element(pages_, {}, worth) - pages_.begin()));
  }
  IcePage& page = *pages_.emplace_back(std::make_unique<IcePage>());
  index_[{place.x, place.y}] = &page;
  page.place = place;
  page.weathered = total_;
  page.changed = page.edited = ++revision_;
  page.edge.fill(kFarFromEdge);
  source_(place, page.ground);
  for (int i = 0; i < kFlowPageCells; ++i) {
    const CellWater cell = waterOf(page, nullptr, i);
    if (cell.body == IceGround::kNoBody) continue;
    const Sheet& sheet = sheets_[cell.body];
    page.thickness[i] = sheet.at(cell.spot.depth);
    page.age[i] = sheet.age;
    page.chill[i] = sheet.moat > 0 ? 0 : sheet.thickness * sheet.thickness;
  }
  return page;
}

void IceCover::openAll(const Region& region) {
  const ivec2 first = flowPageOf(flowCellAt(region.min));
  const ivec2 last = flowPageOf(flowCellAt(region.max));
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) open({x, z});
  }
}

void IceCover::close(std::size_t index) {
  const ivec2 place = pages_[index]->place;
  if (FlowPage* water = flow_.find(place); water != nullptr && water->frozen) {
    water->frozen.reset();
    flow_.touch(*water);
  }
  index_.erase({place.x, place.y});
  pages_.erase(pages_.begin() + static_cast<std::ptrdiff_t>(index));
  ++revision_;
}

void IceCover::reset(std::vector<Sheet> sheets) {
  while (!pages_.empty()) close(pages_.size() - 1);
  sheets_ = std::move(sheets);
  spell_ = {};
  takeGround();
}

void IceCover::takeGround(float laid) {
  sheets_.resize(flow_.basins().size(), sheets_.empty() ? Sheet::laid(laid) : sheets_.back());
  lostGrowth_.assign(sheets_.size(), 0);
  snow_.resize(sheets_.size());
  for (const auto& page : pages_) {
    const auto before = page->ground.body;
    source_(page->place, page->ground);
    for (int i = 0; i < kFlowPageCells; ++i) page->differs[i] = page->differs[i] && page->ground.body[i] == before[i];
    update(*page);
    finishEditing(*page);
  }
  ++revision_;
}

void IceCover::lay(float thickness) {
  const Sheet sheet = Sheet::laid(thickness);
  reset(std::vector(flow_.basins().size(), sheet));
  if (thickness <= 0) return;
  for (const auto& water : flow_.pages()) {
    IcePage& page = open(water->place);
    for (int i = 0; i < kFlowPageCells; ++i) {
      constexpr float kFastestLaid = 0.3F;  // As IceSpot::rush().
      const IceSpot spot = waterOf(page, water.get(), i).spot;
      const float share = std::max(1 - spot.rush() / kFastestLaid, 0.0F);
      page.differs[i] = share < 1;
      page.thickness[i] = std::min(thickness, spot.depth / kIceDensity) * share;
      page.age[i] = sheet.age;
      page.chill[i] = 0;
    }
    finishEditing(page);
  }
}

void IceCover::finishEditing(IcePage& page) {
  page.changed = ++revision_;
  FlowPage* water = flow_.find(page.place);
  if (water == nullptr) return;
  FlowCells frozen{};
  bool any = false;
  bool freed = false;
  for (int i = 0; i < kFlowPageCells; ++i) {
    const int body = page.ground.body[i];
    if (page.thickness[i] > 0 && (body == IceGround::kNoBody || flow_.basins()[body].level() <= page.ground.bed[i])) {
      frozen[i] = std::min(kIceDensity * page.thickness[i], water->water->depth[i]);
      any = true;
    }
    const float before = water->frozen ? (*water->frozen)[i] : 0;
    freed |= frozen[i] < before;
    // The frozen part does not run, so the stream will rise by as much.
    if (frozen[i] > before) page.heldDepth[i] = water->water->depth[i] + frozen[i] - before;
  }
  if (!any) water->frozen.reset();
  if (any && !water->frozen) water->frozen = std::make_unique<FlowCells>();
  if (any) *water->frozen = frozen;
  if (freed) flow_.touch(*water);
}

void IceCover::weather(const Exposure& exposure, std::span<const float> snow) {
  /// The pages wait until the weather would change some ice by about a tenth of a millimetre.
  constexpr double kNoticedFrost = 2e-7;
  constexpr double kNoticedMelt = 5e-5;
  isFreezing_ = exposure.frost > 0;
  if (exposure.isIdle() || (!isFreezing_ && empty())) return;
  const bool hasSheet = std::ranges::any_of(sheets_, [](const Sheet& sheet) { return sheet.thickness > 0; });
  const auto isWet = [](const FlowShore& shore) { return shore.held > 0; };
  for (const auto& water : flow_.pages()) {
    if (isFreezing_ || (hasSheet && std::ranges::any_of(water->ground.shores, isWet))) open(water->place);
  }
  total_ = total_ + exposure;
  spell_ = (spell_.frost > 0) == isFreezing_ ? spell_ + exposure : exposure;
  snow_.assign(snow.begin(), snow.end());
  for (std::size_t i = 0; i < sheets_.size(); ++i) sheets_[i].weather(exposure.under(snow_[i]), lostGrowth_[i]);
  if (!sheets_.empty()) ++revision_;
  if (total_.frost - announced_.frost < kNoticedFrost && total_.melt - announced_.melt < kNoticedMelt) return;
  announced_ = total_;
  pagesBehind_ = pages_.size();
}

bool IceCover::isOverdue(const IcePage& page) const {
  // These keep a page's ice within about 3% of where the weather has brought it.
  constexpr double kShareOfFrost = 0.06;
  constexpr double kShareOfMelt = 0.03;
  constexpr double kSlightFrost = 6e-6;
  constexpr double kSlightMelt = 1e-3;
  const Exposure owed = total_ - page.weathered;
  return owed.frost > kSlightFrost + kShareOfFrost * spell_.frost ||
         owed.melt > kSlightMelt + kShareOfMelt * spell_.melt;
}

void IceCover::catchUp() {
  constexpr int kMostPagesInStep = 48;
  for (int count = 0; count < kMostPagesInStep && pagesBehind_ > 0 && !pages_.empty(); ++count, --pagesBehind_) {
    nextPage_ %= pages_.size();
    IcePage& page = *pages_[nextPage_];
    if (count > 0 && !isOverdue(page)) break;
    update(page);
    if (isNeeded(page)) {
      ++nextPage_;
    } else {
      close(nextPage_);
    }
  }
  if (pages_.empty()) pagesBehind_ = 0;
}

void IceCover::update(IcePage& page) {
  const Exposure bare = total_ - std::exchange(page.weathered, total_);
  std::vector<Exposure> onSheets;
  for (const float snow : snow_) onSheets.push_back(bare.under(snow));
  const FlowPage* water = flow_.find(page.place);
  const auto rimBefore = iceOnRimOf(page);
  bool changed = false;
  for (int i = 0; i < kFlowPageCells; ++i) {
    CellWater cell = waterOf(page, water, i);
    float& thickness = page.thickness[i];
    const float before = thickness;
    if (cell.spot.depth <= 0) {
      changed |= before > 0;
      thickness = page.chill[i] = 0;
      continue;
    }
    const bool isBodys = cell.body != IceGround::kNoBody;
    if (isBodys && !page.differs[i] && cell.spot.shelter == 0 && cell.spot.rush() == 0) {
      const Sheet& sheet = sheets_[cell.body];
      thickness = sheet.at(cell.spot.depth);
      page.age[i] = sheet.age;
      page.chill[i] = sheet.moat > 0 ? 0 : sheet.thickness * sheet.thickness;
    } else {
      page.differs[i] = isBodys;
      // A hole freezes from its rim inwards.
      if (page.edge[i] < 0) cell.spot.shelter = std::max(cell.spot.shelter, 0.7F + page.edge[i]);
      cell.spot.weather(isBodys ? onSheets[cell.body] : bare, thickness, page.chill[i]);
      page.age[i] = thickness > 0 ? page.age[i] + static_cast<float>(bare.days) : 0;
    }
    if (thickness > 0 && before == 0) page.edge[i] = kFarFromEdge;
    changed |= thickness != before;
  }
  if (changed) finishEditing(page);
  if (iceOnRimOf(page) != rimBefore) page.edited = revision_;
}

bool IceCover::isNeeded(const IcePage& page) const {
  constexpr float kAlike = 0.02F;
  const FlowPage* water = flow_.find(page.place);
  if (water != nullptr && isFreezing_) return true;
  for (int i = 0; i < kFlowPageCells; ++i) {
    const CellWater cell = waterOf(page, nullptr, i);
    if (cell.body == IceGround::kNoBody) {
      if (page.thickness[i] > 0) return true;
      continue;
    }
    const Sheet& sheet = sheets_[cell.body];
    const float plain = sheet.at(cell.spot.depth);
    if ((isFreezing_ && sheet.isCreeping()) || (water != nullptr && sheet.thickness > 0) ||
        std::abs(page.thickness[i] - plain) > kAlike * plain)
      return true;
  }
  return false;
}

void IceCover::edit(std::span<const vec2> outline, const std::function<void(IcePage&, int, float)>& visit) {
  const Region bounds = boundsOf(outline);
  const ivec2 first = flowCellAt(bounds.min - kFarFromEdge);
  const ivec2 last = flowCellAt(bounds.max + kFarFromEdge);
  for (ivec2 place = flowPageOf(first); place.y <= flowPageOf(last).y; ++place.y) {
    for (place.x = flowPageOf(first).x; place.x <= flowPageOf(last).x; ++place.x) {
      IcePage& page = open(place);
      if (!(total_ - page.weathered).isIdle()) update(page);
      const ivec2 from = glm::max(first - place * kFlowPageSide, 0);
      const ivec2 to = glm::min(last - place * kFlowPageSide, kFlowPageSide - 1);
      for (int z = from.y; z <= to.y; ++z) {
        for (int i = z * kFlowPageSide + from.x; i <= z * kFlowPageSide + to.x; ++i)
          visit(page, i, distanceTo(outline, page.pointOf(i)));
      }
      finishEditing(page);
      page.edited = revision_;
    }
  }
}

void IceCover::cut(std::span<const vec2> outline) {
  edit(outline, [](IcePage& page, int i, float distance) {
    page.edge[i] = std::clamp(distance, -kFarFromEdge, page.edge[i]);
    if (distance >= 0) return;
    page.thickness[i] = page.age[i] = page.chill[i] = 0;
    page.differs[i] = true;
  });
}

void IceCover::embed(std::span<const vec2> outline, Sample ice) {
  edit(outline, [&](IcePage& page, int i, float distance) {
    page.edge[i] = std::clamp(-distance, page.edge[i], kFarFromEdge);
    if (distance >= 0 || page.thickness[i] >= ice.thickness) return;
    page.thickness[i] = std::min(ice.thickness, waterOf(page, flow_.find(page.place), i).spot.depth / kIceDensity);
    page.age[i] = ice.age;
    page.differs[i] = true;
  });
}

std::optional<vec2> IceCover::liftedIn(const FlowPage& water) const {
  constexpr int kFewestLifted = 8;
  const IcePage* page = water.frozen ? find(water.place) : nullptr;
  for (int i = 0, lifted = 0; page != nullptr && i < kFlowPageCells; ++i) {
    if ((*water.frozen)[i] > kThinnestIce &&
        water.water->depth[i] > page->heldDepth[i] + riseThatBreaks(page->thickness[i]) && ++lifted == kFewestLifted)
      return page->pointOf(i);
  }
  return {};
}

IceCover::Sample IceCover::sample(const IcePage& page, vec2 point) const {
  const ivec2 first = flowCellAt(point - kFlowCell / 2);
  const vec2 share = glm::clamp((point - middleOfFlowCell(first)) / kFlowCell, 0.0F, 1.0F);
  const ivec2 corner = page.place * kFlowPageSide;
  Sample sum;
  float edge = 0;
  float unbroken = 0;
  for (const ivec2 offset : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
    const ivec2 cell = first + offset;
    const ivec2 own = glm::clamp(cell, corner, corner + kFlowPageSide - 1);
    const IcePage* beside = own == cell ? nullptr : find(flowPageOf(cell));
    const IcePage& holder = beside != nullptr ? *beside : page;
    const int i = indexInFlowPage(beside != nullptr ? cell : own);
    const vec2 weights = glm::mix(1.0F - share, share, vec2(offset));
    const float weight = weights.x * weights.y;
    edge += weight * holder.edge[i];
    // Ice is as thick at a broken edge as behind it.
    if (holder.edge[i] < 0) continue;
    unbroken += weight;
    sum.thickness += weight * holder.thickness[i];
    sum.age += weight * holder.age[i];
  }
  return edge < 0 || unbroken <= 0 ? Sample() : Sample{sum.thickness / unbroken, sum.age / unbroken};
}

}  // namespace thaw::water
