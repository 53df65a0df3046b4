#include "effects/snow/pack/textures.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace thaw::snow {
namespace {

constexpr int kSlotsAcross = 64;
constexpr int kStagedSide = kPackSlotSide + 2;

struct PackBlock {
  vec4 bounds;
  vec2 driftsScale;
  vec2 driftsOffset;
  vec2 firstPage;
  vec2 atlasTexel;
};

/// The first slot is blank.
ivec2 slotOfPage(const Pack::Page& page) {
  const int slot = static_cast<int>(page.index) + 1;
  return {slot % kSlotsAcross, slot / kSlotsAcross};
}

gl::Texture blankTexture(const char* label, ivec2 size, gl::Format format) {
  gl::Texture texture(label, size, format);
  texture.fill(vec4(0));
  return texture;
}

/// Copies a page's lifts, with one cell of its neighbours before them and two after.
void stagePage(const Pack::Page& page, float* staged) {
  constexpr std::array<std::pair<int, int>, 3> kFirstAndCount{{{kPackPageSide - 1, 1}, {0, kPackPageSide}, {0, 2}}};
  for (int row = 0; row < 3; ++row) {
    const auto [firstZ, rows] = kFirstAndCount[row];
    for (int z = firstZ; z < firstZ + rows; ++z) {
      for (int column = 0; column < 3; ++column) {
        const auto [firstX, count] = kFirstAndCount[column];
        const Pack::Page* holder = page.neighbours[3 * row + column];
        staged = holder != nullptr ? std::copy_n(&holder->lift.values[PageArray::indexOf(firstX, z)], count, staged)
                                   : std::fill_n(staged, count, 0.0F);
      }
    }
  }
}

}  // namespace

PackTextures::PackTextures(gl::Device& device)
    : device_(device),
      drifts_(blankTexture("drifts", {1, 1}, gl::Format::Rgba16F)),
      table_(blankTexture("snowpack pages", ivec2(kPackTableSide), gl::Format::Rgba8)),
      atlas_(blankTexture("snowpack", ivec2(kPackSlotSide), gl::Format::Rgba16F)) {
  uploadBlock({vec2(1), vec2(-1)});
}

void PackTextures::update(const Pack& pack, const Drifts& drifts, vec2 eye) {
  constexpr int kSlackPages = 28;
  const ivec2 wanted = ivec2(glm::clamp(eye, -1e6F, 1e6F) / kPackPageMetres) - kPackTableSide / 2;
  const bool moved = glm::any(glm::greaterThan(glm::abs(wanted - firstPage_), ivec2(kSlackPages)));
  if (!moved && pack.revision() == packRevision_ && drifts.revision() == driftsRevision_) return;
  if (std::exchange(driftsRevision_, drifts.revision()) != drifts.revision()) updateDrifts(drifts);
  if (moved) firstPage_ = wanted;
  if (moved || !std::ranges::equal(places_, pack.pages(), {}, {}, &Pack::Page::place)) updateTable(pack);
  updatePages(pack);
  uploadBlock(pack.empty() ? Region{vec2(1), vec2(-1)} : pack.bounds());
}

void PackTextures::uploadBlock(const Region& bounds) {
  const vec2 scale = 1.0F / (Drifts::kCell * vec2(drifts_.size()));
  block_.uploadBlock(PackBlock{{bounds.min, bounds.max},
                               scale,
                               (Drifts::kCell / 2 - driftsCorner_) * scale,
                               firstPage_,
                               1.0F / vec2(atlas_.size())});
}

void PackTextures::updateDrifts(const Drifts& drifts) {
  const int side = drifts.empty() ? 1 : Drifts::kSide - 2;
  if (drifts_.size().x != side) drifts_ = blankTexture("drifts", ivec2(side), gl::Format::Rgba16F);
  driftsCorner_ = drifts.corner() + Drifts::kCell;
  if (!drifts.empty()) drawSurface(drifts_, {{vec2(0), driftsCorner_}}, drifts.lifts(), side, Drifts::kCell, 0);
}

void PackTextures::updateTable(const Pack& pack) {
  std::vector<std::array<std::uint8_t, 4>> entries(std::size_t{kPackTableSide} * kPackTableSide);
  places_.clear();
  for (const Pack::Page& page : pack.pages()) {
    places_.push_back(page.place);
    // The table's rim stays blank, for all that lies beyond it.
    const ivec2 at = page.place - firstPage_;
    if (at != glm::clamp(at, 1, kPackTableSide - 2)) continue;
    const ivec2 slot = slotOfPage(page);
    entries[at.y * kPackTableSide + at.x] = {static_cast<std::uint8_t>(slot.x), static_cast<std::uint8_t>(slot.y)};
  }
  table_.upload(entries.data());
}

void PackTextures::updatePages(const Pack& pack) {
  constexpr int kMostRows = Pack::kMostPages / kSlotsAcross + 1;
  std::uint64_t uploaded = std::exchange(packRevision_, pack.revision());
  if (pack.empty()) return;
  const auto rows = static_cast<unsigned>(slotOfPage(pack.pages().back()).y + 1);
  const ivec2 size = ivec2(kSlotsAcross, std::min(static_cast<int>(std::bit_ceil(rows)), kMostRows)) * kPackSlotSide;
  if (glm::any(glm::greaterThan(size, atlas_.size()))) {
    atlas_ = blankTexture("snowpack", size, gl::Format::Rgba16F);
    uploaded = 0;
  }
  constexpr std::size_t kStagedValues = std::size_t{kStagedSide} * kStagedSide;
  std::vector<const Pack::Page*> changed;
  std::vector<Square> squares;
  for (const Pack::Page& page : pack.pages()) {
    if (page.changed <= uploaded) continue;
    changed.push_back(&page);
    squares.push_back({slotOfPage(page) * kPackSlotSide, vec2(page.place) * kPackPageMetres});
  }
  staged_.resize(std::max(staged_.size(), changed.size() * kStagedValues));
  pack.forEach(changed.size(), [&](std::size_t i) { stagePage(*changed[i], &staged_[i * kStagedValues]); });
  if (!squares.empty()) drawSurface(atlas_, squares, staged_, kPackSlotSide, kPackCell, 1);
}

void PackTextures::drawSurface(const gl::Texture& target, const std::vector<Square>& squares,
                               const std::vector<float>& lifts, int side, float spacing, float lumpiness) {
  squares_.upload(squares);
  lifts_.upload(lifts.data(), squares.size() * (side + 2) * (side + 2) * sizeof(float));
  gl::Pass(device_, "snowpack")
      .read("Squares", squares_)
      .read("Lifts", lifts_)
      .read("uNoise", device_.noise())
      .write("uSurface", target)
      .use({"effects/snow/pack/surface.comp"})
      .set("uSide", side)
      .set("uSpacing", spacing)
      .set("uLumpiness", lumpiness)
      .dispatch((side * side + kPackGroupSize - 1) / kPackGroupSize, static_cast<int>(squares.size()));
}

}  // namespace thaw::snow
