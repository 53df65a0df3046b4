#include "effects/snow/atlas.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

constexpr ivec4 kClean{kPageStride, kPageStride, 0, 0};
const vec4 kLevelGround = vec4(kZeroSlopeByte, kZeroSlopeByte, kZeroDepthByte, kZeroSlopeByte) / 255.0F;

int rowsFor(std::size_t slots) { return static_cast<int>((slots + Pages::kSlotsPerRow - 1) / Pages::kSlotsPerRow); }

std::size_t capacityOf(int poolMib) {
  const std::size_t rows = (static_cast<std::size_t>(poolMib) << 20U) / Atlas::kSlotBytes / Pages::kSlotsPerRow;
  return std::max<std::size_t>(rows, 1) * Pages::kSlotsPerRow - 1;
}

vec4 corners(ivec2 origin, ivec2 min, ivec2 max) { return {origin + min, origin + max}; }

/// A texel of the page table, as atlasUv() in effects/snow/field.glsl reads it.
vec4 tableEntry(Pages::Source source) {
  const ivec2 place = Pages::slotOrigin(source.slot) / kPageStride;
  return vec4(place.x, place.y % 256, place.y / 256, Pages::span(kMostLevels - 1 - source.levelsUp)) / 255.0F;
}

gl::Pass& usePages(gl::Pass& pass, const std::string& shaders, const gl::Texture& target) {
  return pass.use({shaders + ".vert", shaders + ".frag"}).set("uTargetSize", vec2(target.size()));
}

}  // namespace

Atlas::Atlas(float fieldSize, float texel, int poolMib, double halfLives, vec2 centre)
    : pages_(fieldSize, texel, capacityOf(poolMib), centre),
      epoch_(halfLives),
      table_("snow page table", pages_.tableSize(), gl::Format::Rgba8, gl::Filter::Point) {
  table_.fill(tableEntry({}));
  grow(1);
}

void Atlas::grow(int rows) {
  const ivec2 size = ivec2(Pages::kSlotsPerRow, rows) * kPageStride;
  gl::Texture marks("snow marks", size, gl::Format::Rg16F);
  gl::Texture shapes("snow shapes", size, gl::Format::Rgba8);
  const gl::Rect blankSlot{{0, 0}, ivec2(kPageStride)};
  marks.fill(blankSlot, vec4(0));
  shapes.fill(blankSlot, kLevelGround);
  if (marks_) {
    marks.copyFrom(marks_, {{0, 0}, marks_.size()}, {0, 0});
    shapes.copyFrom(shapes_, {{0, 0}, shapes_.size()}, {0, 0});
  }
  marks_ = std::move(marks);
  shapes_ = std::move(shapes);
}

void Atlas::makeRoom() {
  const int rows = marks_.size().y / kPageStride;
  const std::size_t slots = pages_.slots().size();
  if (rowsFor(slots) <= rows) return;
  try {
    grow(std::min(rowsFor(slots * 5 / 4) + 4, rowsFor(std::max(pages_.capacity() + 1, slots))));
  } catch (const std::runtime_error&) {
    pages_.shrink(static_cast<std::size_t>(rows) * Pages::kSlotsPerRow - 1);
    throw;
  }
}

/// The quad with which effects/snow/new_page.frag fills a slot.
PageQuad Atlas::freshSlot(Pages::Slot slot) const {
  const vec4 texels = corners(Pages::slotOrigin(slot), ivec2(0), ivec2(kPageStride));
  const Pages::Key key = pages_.slots()[slot].key;
  const Pages::Source source = pages_.slots()[slot].inherits;
  if (source.slot == 0) return {texels, vec4(0)};
  const Pages::Key coarse = Pages::above(key, source.levelsUp);
  const vec2 offset = (pages_.corner(key) - pages_.corner(coarse)) / pages_.levels()[coarse.level].texel;
  return {texels,
          {vec2(Pages::slotOrigin(source.slot)) + offset, 1 / static_cast<float>(Pages::span(source.levelsUp)),
           std::exp2(epochOf(source.slot) - epochOf(slot))}};
}

void Atlas::admit(gl::Device& device) {
  makeRoom();
  const std::vector<Pages::Key> changes = pages_.takeChanges();
  if (changes.empty()) return;
  std::vector<PageQuad> quads;
  quads.reserve(2 * changes.size());
  for (const Pages::Key key : changes)
    quads.push_back({corners(pages_.tableTexel(key), ivec2(0), ivec2(1)), tableEntry(pages_.sourceOf(key))});
  for (const Pages::Key key : changes) {
    const Pages::Slot slot = pages_.find(key);
    if (!pages_.takeFresh(slot)) continue;
    quads.push_back(freshSlot(slot));
    touch(slot, ivec2(0), ivec2(kPageStride));
  }
  quads_.upload(quads);
  {
    gl::Pass pass(device, "snow page table", {&table_});
    usePages(pass, "effects/snow/page_table", table_).drawQuads(quads_.array(), changes.size());
  }
  gl::Pass pass(device, "snow new pages", {&marks_});
  usePages(pass, "effects/snow/new_page", marks_)
      .read("uShapes", shapes_)
      .drawQuads(quads_.array(), quads.size() - changes.size(), changes.size());
}

void Atlas::touch(Pages::Slot slot, ivec2 min, ivec2 max) {
  if (slot >= dirty_.size()) dirty_.resize(slot + 1, kClean);
  ivec4& dirty = dirty_[slot];
  if (dirty == kClean) dirtySlots_.push_back(slot);
  dirty = {glm::min(ivec2(dirty), min), glm::max(ivec2(dirty.z, dirty.w), max)};
}

void Atlas::updateNormals(gl::Device& device) {
  if (dirtySlots_.empty()) return;
  std::vector<PageQuad> quads;
  quads.reserve(dirtySlots_.size());
  for (const Pages::Slot slot : std::exchange(dirtySlots_, {})) {
    const ivec4 dirty = std::exchange(dirty_[slot], kClean);
    if (slot >= pages_.slots().size() || !pages_.slots()[slot].live()) continue;
    const ivec2 min = glm::max(ivec2(dirty) - 1, 1);
    const ivec2 max = glm::min(ivec2(dirty.z, dirty.w) + 1, kPageStride - 1);
    const float texel = pages_.levels()[pages_.slots()[slot].key.level].texel;
    quads.push_back({corners(Pages::slotOrigin(slot), min, max), vec4(texel)});
  }
  quads_.upload(quads);
  gl::Pass pass(device, "snow height to normal", {&shapes_});
  usePages(pass, "effects/snow/height_to_normal", shapes_).read("uMarks", marks_).drawQuads(quads_);
}

/// A pass may not read the texture that it writes, so the row goes out to `decayed_` and comes back.
void Atlas::decayRow(gl::Device& device, int row, double halvings, float levels) {
  const auto first = static_cast<Pages::Slot>(row * Pages::kSlotsPerRow);
  const auto end = std::min(first + Pages::kSlotsPerRow, static_cast<Pages::Slot>(pages_.slots().size()));
  if (halvings == 0 || pages_.used() == 0) return;
  gl::fit(decayed_, "snow decay", ivec2(Pages::kSlotsPerRow, 1) * kPageStride, gl::Format::Rg16F);
  const gl::Rect inAtlas{Pages::slotOrigin(first), ivec2(end - first, 1) * kPageStride};
  const gl::Rect alone{{0, 0}, inAtlas.size};
  const auto multiply = [&](const gl::Texture& from, const gl::Texture& to, gl::Rect rect, ivec2 offset, double factor,
                            float roundTo) {
    gl::Pass(device, "snow decay", {&to})
        .setViewport(rect)
        .useFullScreen("effects/snow/decay.frag")
        .read("uMarks", from)
        .set("uOffset", offset)
        .set("uFactor", static_cast<float>(factor))
        .set("uLevels", roundTo)
        .drawFullScreen();
  };
  multiply(marks_, decayed_, alone, inAtlas.origin, std::exp2(-halvings), levels);
  multiply(decayed_, marks_, inAtlas, -inAtlas.origin, 1, 0);
  for (Pages::Slot slot = first; slot < end; ++slot) touch(slot, ivec2(0), ivec2(kPageStride));
}

void Atlas::decayAllRows(gl::Device& device, double halvings, float levels) {
  for (int row = 0; row < rowsFor(pages_.slots().size()); ++row)
    decayRow(device, row, row < halvedRows_ ? halvings - 1 : halvings, levels);
  epoch_ += halvings;
  halvedRows_ = 0;
}

bool Atlas::decayExactly(gl::Device& device, double halfLives) {
  // The rows take their turns in this last part of each half-life. A row that was halved any sooner would leave its
  // 8-bit shapes too little precision.
  constexpr double kShareOfHalfLife = 0.4;
  const double whole = std::floor(halfLives - epoch_);
  if (whole > 0) decayAllRows(device, whole, 0);
  const double progress = 1 - (epoch_ + 1 - halfLives) / kShareOfHalfLife;
  const auto due = static_cast<int>(progress * rowsFor(pages_.slots().size()));
  for (; halvedRows_ < due; ++halvedRows_) decayRow(device, halvedRows_, 1, 0);
  return whole > 0;
}

void Atlas::decayEveryTexel(gl::Device& device, double halfLives, float levels) {
  decayAllRows(device, halfLives - epoch_, levels);
}

gl::Inputs Atlas::inputs(double halfLives, bool refilling, gl::Filter filter) {
  struct {
    std::array<vec4, kMostLevels> levels;
    vec2 atlasTexel;
    float fade, lastLevel;
    float refilling, halvedBelow;
    vec2 centre;
  } block{{},
          1.0F / vec2(marks_.size()),
          static_cast<float>(std::exp2(epoch_ - halfLives)),
          static_cast<float>(pages_.coarsestLevel()),
          refilling ? 1.0F : 0.0F,
          static_cast<float>(halvedRows_ * kPageStride) / static_cast<float>(marks_.size().y),
          pages_.centre()};
  std::ranges::transform(pages_.levels(), block.levels.begin(), [](const Pages::Level& level) {
    return vec4(1 / level.texel, level.half, level.firstRow, 0);
  });
  marks_.setFilter(filter);
  shapes_.setFilter(filter);
  block_.upload(&block, sizeof block);
  return {{"SnowField", block_}, {"uPageTable", table_}, {"uMarks", marks_}, {"uShapes", shapes_}};
}

}  // namespace thaw::snow
