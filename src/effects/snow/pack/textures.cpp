#include "effects/snow/pack/textures.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/gtc/type_precision.hpp>
#include <utility>

#include "base/simd.hpp"

namespace thaw::snow {
namespace {

constexpr int kSlotsAcross = 64;
/// The bytes that are uploaded at once, at the most.
constexpr std::size_t kMostStaged = 1 << 20;

/// How a record for surface.comp begins. Rows of 16-bit lifts follow, with an apron of one more all round.
struct RecordHead {
  glm::u16vec2 texel{0};  ///< Where it goes.
  glm::u16vec2 place{0};
  std::uint16_t shift = 0;   ///< The unit of its lifts is two to this power, in quanta.
  std::uint16_t hasPit = 0;  ///< If 1, the lowest bit of a lift is set where snow lies in a pit.
  glm::u16vec2 unused{0};

  [[nodiscard]] float unitsPerMetre() const { return kPackQuantaPerMetre / static_cast<float>(1U << shift); }
};
constexpr std::size_t kRecordTexelBytes = kPackLiftsPerTexel * sizeof(std::uint16_t);
static_assert(sizeof(RecordHead) == kPackRecordHead * kRecordTexelBytes);

constexpr int rowTexelsFor(int side) { return (side + 1) / kPackLiftsPerTexel + 1; }

constexpr int rowLengthFor(int side) { return rowTexelsFor(side) * kPackLiftsPerTexel; }

constexpr std::size_t recordBytesFor(int side) {
  const std::size_t bytes = sizeof(RecordHead) + sizeof(std::uint16_t) * rowLengthFor(side) * (side + 2);
  return (bytes + Pack::kCacheLine - 1) / Pack::kCacheLine * Pack::kCacheLine;
}

/// The finest unit in which 16 bits hold a range of lifts. Up to 8 m, that is the quantum itself.
std::uint16_t shiftFor(vec2 range) {
  const auto quanta = static_cast<std::uint32_t>(std::min(std::max(-range.x, range.y) / kPackQuantum, 1e9F));
  return static_cast<std::uint16_t>(std::bit_width(quanta >> 15U));
}

[[gnu::always_inline]] inline std::uint16_t inUnits(float metres, float perMetre) {
  return static_cast<std::uint16_t>(static_cast<std::int32_t>(metres * perMetre) + kPackZero);
}

ivec2 placeOfSlot(int slot) { return {slot % kSlotsAcross, slot / kSlotsAcross}; }

gl::Texture blankTexture(const char* label, ivec2 size, gl::Format format) {
  gl::Texture texture(label, size, format);
  texture.fill(vec4(0));
  return texture;
}

bool hasSnowInPit(const Pack::Page& page, ivec2 cell) {
  constexpr float kThinnest = 0.015F;
  return page.pitFloor && (*page.pitFloor)[cell] < 0 && page.lift[cell] > (*page.pitFloor)[cell] + kThinnest;
}

/// Writes a page's record: its lifts, with one cell of its neighbours before them and two after.
THAW_WIDE_SIMD void stagePage(const Pack::Page& page, int slot, std::byte* record) {
  constexpr int kRowLength = rowLengthFor(kPackSlotSide);
  static const Pack::Page kBlank{};
  std::array<const Pack::Page*, 9> holders{};
  vec2 range(0);
  for (std::size_t i = 0; i < holders.size(); ++i) {
    holders[i] = page.neighbours[i] != nullptr ? page.neighbours[i] : &kBlank;
    range = {std::min(range.x, holders[i]->range.x), std::max(range.y, holders[i]->range.y)};
  }
  RecordHead head{placeOfSlot(slot) * kPackSlotSide, page.place + kPackZero, shiftFor(range)};
  const float perMetre = head.unitsPerMetre();
  std::array<std::uint16_t, std::size_t{kRowLength} * (kPackSlotSide + 2)> lifts;
  for (int z = -1; z <= kPackSlotSide; ++z) {
    const int band = (z + kPackPageSide) / kPackPageSide * 3;
    const int inPage = (z + kPackPageSide) % kPackPageSide;
    const float* own = &holders[band + 1]->lift.values[PageArray::indexOf(0, inPage)];
    const float* after = &holders[band + 2]->lift.values[PageArray::indexOf(0, inPage)];
    std::uint16_t* row = &lifts[(z + 1) * kRowLength + 1];
    row[-1] = inUnits(holders[band]->edges[2][inPage], perMetre);
    for (int x = 0; x < kPackPageSide; ++x) row[x] = inUnits(own[x], perMetre);
    row[kPackPageSide] = inUnits(after[0], perMetre);
    row[kPackPageSide + 1] = inUnits(after[1], perMetre);
    row[kPackPageSide + 2] = 0;
  }
  if (std::ranges::any_of(holders, [](const Pack::Page* holder) { return holder->pitFloor != nullptr; })) {
    head.hasPit = 1;
    for (int i = 0; i < kPackSlotSide * kPackSlotSide; ++i) {
      const ivec2 at(i % kPackSlotSide, i / kPackSlotSide);
      const ivec2 side = at / kPackPageSide;
      std::uint16_t& lift = lifts[(at.y + 1) * kRowLength + at.x + 1];
      lift = static_cast<std::uint16_t>(lift / 2 * 2 +
                                        (hasSnowInPit(*holders[4 + side.x + 3 * side.y], at % kPackPageSide) ? 1 : 0));
    }
  }
  std::memcpy(record, &head, sizeof head);
  std::memcpy(record + sizeof head, lifts.data(), sizeof lifts);
}

THAW_WIDE_SIMD void stageDrifts(const Drifts& drifts, std::byte* record) {
  const Region everywhere{drifts.corner(), drifts.corner() + Drifts::kSide * Drifts::kCell};
  const RecordHead head{.shift = shiftFor(drifts.reliefIn(everywhere).range)};
  const float perMetre = head.unitsPerMetre();
  std::memcpy(record, &head, sizeof head);
  std::array<std::uint16_t, Drifts::kSide> row;
  for (std::size_t z = 0; z < row.size(); ++z) {
    const float* lifts = &drifts.lifts()[z * row.size()];
    for (int x = 0; x < Drifts::kSide; ++x) row[x] = inUnits(lifts[x], perMetre);
    std::memcpy(record + sizeof head + z * sizeof row, row.data(), sizeof row);
  }
}

}  // namespace

PackTextures::PackTextures(gl::Device& device)
    : device_(device),
      drifts_(blankTexture("drifts", {1, 1}, gl::Format::Rgba16F)),
      table_(blankTexture("snowpack pages", ivec2(kPackTableSide), gl::Format::Rgba8)),
      atlas_(blankTexture("snowpack", ivec2(kPackSlotSide), gl::Format::Rgba16F)),
      records_("snowpack lifts", kMostStaged) {
  uploadBlock({vec2(1), vec2(-1)});
}

void PackTextures::update(const Pack& pack, const Drifts& drifts, vec2 eye) {
  constexpr int kSlackPages = 28;
  const ivec2 wanted = ivec2(glm::clamp(eye, -1e6F, 1e6F) / kPackPageMetres) - kPackTableSide / 2;
  const bool moved = glm::any(glm::greaterThan(glm::abs(wanted - firstPage_), ivec2(kSlackPages)));
  if (!moved && !slots_.hasLeft(eye) && pack.revision() == packRevision_ && drifts.revision() == driftsRevision_)
    return;
  if (std::exchange(driftsRevision_, drifts.revision()) != drifts.revision()) updateDrifts(drifts);
  if (moved) firstPage_ = wanted;
  const AtlasSlots::Change change = slots_.update(pack, eye);
  updateTable(pack, change, moved);
  updatePages(pack, change);
  uploadBlock(pack.empty() ? Region{vec2(1), vec2(-1)} : pack.bounds());
}

void PackTextures::uploadBlock(const Region& bounds) {
  const vec2 scale = 1.0F / (Drifts::kCell * vec2(drifts_.size()));
  // The SnowPack block of pack.glsl.
  const std::array<vec4, 3> block{vec4(bounds.min, bounds.max),
                                  vec4(scale, (Drifts::kCell / 2 - driftsCorner_) * scale),
                                  vec4(vec2(firstPage_), 1.0F / vec2(atlas_.size()))};
  if (std::exchange(uploadedBlock_, block) != block) block_.uploadBlock(block);
}

void PackTextures::updateDrifts(const Drifts& drifts) {
  const int side = drifts.empty() ? 1 : Drifts::kSide - 2;
  if (drifts_.size().x != side) drifts_ = blankTexture("drifts", ivec2(side), gl::Format::Rgba16F);
  driftsCorner_ = drifts.corner() + Drifts::kCell;
  if (drifts.empty()) return;
  const gl::UploadRing::Piece record = records_.take(recordBytesFor(side));
  stageDrifts(drifts, record.bytes);
  drawSurface(drifts_, record, 1, side, Drifts::kCell, 0);
}

void PackTextures::updateTable(const Pack& pack, const AtlasSlots::Change& change, bool moved) {
  constexpr std::size_t kMostSingleEntries = 16;
  using Entry = std::array<std::uint8_t, 4>;
  const auto enter = [&](const Pack::Page& page, auto write) {
    const ivec2 at = page.place - firstPage_;
    const ivec2 slot = placeOfSlot(slots_.slotOf(page));
    // The table's rim stays blank, for all that lies beyond it.
    if (at == glm::clamp(at, 1, kPackTableSide - 2))
      write(at, Entry{static_cast<std::uint8_t>(slot.x), static_cast<std::uint8_t>(slot.y)});
  };
  if (!moved && !change.lost && change.given.size() <= kMostSingleEntries) {
    for (const std::size_t index : change.given)
      enter(pack.pages()[index], [&](ivec2 at, const Entry& entry) { table_.upload({at, ivec2(1)}, entry.data()); });
    return;
  }
  std::vector<Entry> entries(std::size_t{kPackTableSide} * kPackTableSide);
  for (const Pack::Page& page : pack.pages())
    enter(page, [&](ivec2 at, const Entry& entry) { entries[at.y * kPackTableSide + at.x] = entry; });
  table_.upload(entries.data());
}

void PackTextures::updatePages(const Pack& pack, const AtlasSlots::Change& change) {
  std::uint64_t uploaded = std::exchange(packRevision_, pack.revision());
  if (pack.empty()) return;
  const std::size_t rows = std::min<std::size_t>(pack.pages().size(), AtlasSlots::kCount - 1) / kSlotsAcross + 1;
  const ivec2 size = ivec2(kSlotsAcross, std::bit_ceil(rows)) * kPackSlotSide;
  if (glm::any(glm::greaterThan(size, atlas_.size()))) {
    atlas_ = blankTexture("snowpack", size, gl::Format::Rgba16F);
    uploaded = 0;
  }
  constexpr std::size_t kRecordBytes = recordBytesFor(kPackSlotSide);
  std::vector<const Pack::Page*> changed;
  for (const Pack::Page& page : pack.pages()) {
    if (page.changed > uploaded && slots_.slotOf(page) != 0) changed.push_back(&page);
  }
  for (const std::size_t index : change.given) {
    if (pack.pages()[index].changed <= uploaded) changed.push_back(&pack.pages()[index]);
  }
  for (std::span<const Pack::Page*> left = changed; !left.empty();) {
    const std::size_t count = std::min(left.size(), kMostStaged / kRecordBytes);
    const gl::UploadRing::Piece records = records_.take(count * kRecordBytes);
    pack.forEach(
        count, [&](std::size_t i) { stagePage(*left[i], slots_.slotOf(*left[i]), records.bytes + i * kRecordBytes); });
    drawSurface(atlas_, records, count, kPackSlotSide, kPackCell, 1);
    left = left.subspan(count);
  }
}

void PackTextures::drawSurface(const gl::Texture& target, gl::UploadRing::Piece records, std::size_t count, int side,
                               float spacing, float lumpiness) {
  if (!recordTexels_) recordTexels_ = gl::Texture(records_.buffer(), gl::Format::Rgba16);
  gl::Pass(device_, "snowpack")
      .read("uRecords", recordTexels_)
      .read("uNoise", device_.noise())
      .write("uSurface", target)
      .use({"effects/snow/pack/surface.comp"})
      .set("uFirstAndLength", ivec2(records.offset / kRecordTexelBytes, recordBytesFor(side) / kRecordTexelBytes))
      .set("uSide", side)
      .set("uSpacing", spacing)
      .set("uLumpiness", lumpiness)
      .dispatch((side * rowTexelsFor(side) + kPackGroupSize - 1) / kPackGroupSize, static_cast<int>(count));
}

}  // namespace thaw::snow
