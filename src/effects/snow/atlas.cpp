#include "effects/snow/atlas.hpp"

#include <algorithm>

namespace thaw::snow {
namespace {

constexpr ivec4 kClean{Pages::kStride, Pages::kStride, 0, 0};
const vec4 kLevelGround = vec4(128, 128, 55, 128) / 255.0F;  // As effects/snow/encoding.glsl has it.

int rowsFor(std::size_t slots) { return static_cast<int>((slots + Pages::kSlotsPerRow - 1) / Pages::kSlotsPerRow); }

std::size_t capacityOf(int poolMib) {
  const std::size_t rows = (static_cast<std::size_t>(poolMib) << 20U) / Atlas::kSlotBytes / Pages::kSlotsPerRow;
  return std::max<std::size_t>(rows, 1) * Pages::kSlotsPerRow - 1;
}

vec4 corners(ivec2 origin, ivec2 min, ivec2 max) { return {origin + min, origin + max}; }

vec4 wholeSlot(Pages::Slot slot) { return corners(Pages::slotOrigin(slot), ivec2(0), ivec2(Pages::kStride)); }

gl::Pass& useTiles(gl::Pass& pass, std::string_view fragment, const gl::Texture& target) {
  return pass.use({"effects/snow/tile.vert", fragment}).set("uTargetSize", vec2(target.size()));
}

}  // namespace

Atlas::Atlas(float fieldSize, float texel, int poolMib, double halfLives)
    : pages_(fieldSize, texel, capacityOf(poolMib)),
      epoch_(halfLives),
      table_("snow page table", pages_.tableSize(), gl::Format::Rg16F, gl::Filter::Point) {
  table_.fill(vec4(0));
  grow(1);
}

void Atlas::grow(int rows) {
  std::array<Store, 2> larger;
  for (Store& store : larger) {
    store.shape = gl::Texture("snow shapes", ivec2(Pages::kSlotsPerRow, rows) * Pages::kStride, gl::Format::Rgba8);
    store.pressed = store.shape.view("snow marks", gl::Format::Rg16F);
  }
  const gl::Rect blankSlot{{0, 0}, ivec2(Pages::kStride)};
  larger[front_].pressed.fill(blankSlot, vec4(0));
  larger[1 - front_].shape.fill(blankSlot, kLevelGround);
  for (std::size_t i = 0; i < stores_.size() && stores_[i].shape; ++i)
    larger[i].shape.copyFrom(stores_[i].shape, {{0, 0}, stores_[i].shape.size()}, {0, 0});
  stores_ = std::move(larger);
}

void Atlas::makeRoom() {
  const int rows = pressed().size().y / Pages::kStride;
  if (rowsFor(pages_.slots().size()) <= rows) return;
  try {
    grow(std::min(rowsFor(pages_.slots().size() * 5 / 4) + 4, rowsFor(pages_.capacity() + 1)));
  } catch (const std::runtime_error&) {
    pages_.shrink(static_cast<std::size_t>(rows) * Pages::kSlotsPerRow - 1);
    std::erase_if(dirtySlots_, [&](Pages::Slot slot) { return slot > pages_.capacity(); });
    throw;
  }
}

std::size_t Atlas::bytes() const {
  const auto texels = [](const gl::Texture& texture) {
    return static_cast<std::size_t>(texture.size().x) * texture.size().y;
  };
  return 8 * texels(pressed()) + 4 * texels(table_);
}

void Atlas::admit(gl::Device& device) {
  makeRoom();
  const std::vector<Pages::Key> changes = pages_.takeChanges();
  if (changes.empty()) return;
  std::vector<Tile> tiles;
  tiles.reserve(2 * changes.size());
  for (const Pages::Key key : changes) {
    const vec2 place(Pages::slotOrigin(pages_.find(key)) / Pages::kStride);
    tiles.push_back({corners(pages_.tableTexel(key), ivec2(0), ivec2(1)), {}, {place, 0, 0}});
  }
  for (const Pages::Key key : changes) {
    const Pages::Slot slot = pages_.find(key);
    if (slot == 0) continue;
    tiles.push_back({wholeSlot(slot)});
    touch(slot, ivec2(0), ivec2(Pages::kStride));
  }
  tiles_.upload(tiles);
  const auto fill = [&](std::string_view name, const gl::Texture& target, std::size_t first, std::size_t end) {
    gl::Pass pass(device, name, {&target});
    useTiles(pass, "effects/snow/fill.frag", target).drawQuads(tiles_.array(), end - first, first);
  };
  fill("snow page table", table_, 0, changes.size());
  fill("snow new pages", pressed(), changes.size(), tiles.size());
}

void Atlas::touch(Pages::Slot slot, ivec2 min, ivec2 max) {
  if (slot >= dirty_.size()) dirty_.resize(slot + 1, kClean);
  ivec4& dirty = dirty_[slot];
  if (dirty == kClean) dirtySlots_.push_back(slot);
  dirty = {glm::min(ivec2(dirty), min), glm::max(ivec2(dirty.z, dirty.w), max)};
}

void Atlas::reshape(gl::Device& device) {
  if (dirtySlots_.empty()) return;
  std::vector<Tile> tiles;
  tiles.reserve(dirtySlots_.size());
  for (const Pages::Slot slot : std::exchange(dirtySlots_, {})) {
    const ivec4 dirty = std::exchange(dirty_[slot], kClean);
    const float texel = pages_.levels()[std::max(pages_.slots()[slot].key.level, 0)].texel;
    const ivec2 min = glm::max(ivec2(dirty) - 1, 1);
    const ivec2 max = glm::min(ivec2(dirty.z, dirty.w) + 1, Pages::kStride - 1);
    tiles.push_back({corners(Pages::slotOrigin(slot), min, max), {0, 0, texel, 0}});
  }
  tiles_.upload(tiles);
  const gl::Texture& shape = stores_[1 - front_].shape;
  gl::Pass pass(device, "snow height to normal", {&shape});
  useTiles(pass, "effects/snow/shape.frag", shape).set("uPressed", pressed()).drawQuads(tiles_);
}

void Atlas::decay(gl::Device& device, double halvings, float levels) {
  epoch_ += halvings;
  if (pages_.used() == 0) return;
  const gl::Texture& source = pressed();
  front_ = 1 - front_;
  gl::Pass(device, "snow decay", {&pressed()})
      .setViewport({{0, 0}, ivec2(Pages::kSlotsPerRow, rowsFor(pages_.slots().size())) * Pages::kStride})
      .useFullScreen("effects/snow/decay.frag")
      .set("uPressed", source)
      .set("uFactor", static_cast<float>(std::exp2(-halvings)))
      .set("uLevels", levels)
      .drawFullScreen();
  for (Pages::Slot slot = 0; slot < pages_.slots().size(); ++slot) {
    if (slot == 0 || pages_.slots()[slot].live()) touch(slot, ivec2(0), ivec2(Pages::kStride));
  }
}

void Atlas::save(gl::Device& device, const std::vector<Snapshot::Page>& pages, std::vector<Snapshot>& snapshots) {
  const auto count = static_cast<std::size_t>(std::ranges::count_if(pages, std::identity(), &Snapshot::Page::slot));
  const bool continues = !snapshots.empty() && snapshots.back().epoch == epoch_;
  if (!continues || snapshots.back().used + count > snapshots.back().room()) {
    // A drag saves a few pages at a time, so each texture has room for more than the last.
    const std::size_t slots = count + 1 + (continues ? std::min<std::size_t>(snapshots.back().room() * 2, 1024) : 0);
    const ivec2 size(std::min<std::size_t>(slots, Pages::kSlotsPerRow), rowsFor(slots));
    snapshots.push_back({{}, gl::Texture("snow undo", size * Pages::kStride, gl::Format::Rg16F), epoch_});
  }
  Snapshot& snapshot = snapshots.back();
  std::vector<Tile> tiles;
  for (Snapshot::Page page : pages) {
    if (page.slot != 0) {
      const Pages::Slot place = ++snapshot.used;
      tiles.push_back({wholeSlot(place), {}, {Pages::slotOrigin(std::exchange(page.slot, place)), 1, 0}});
    }
    snapshot.pages.push_back(page);
  }
  if (tiles.empty()) return;
  tiles_.upload(tiles);
  gl::Pass pass(device, "snow undo", {&snapshot.texels});
  useTiles(pass, "effects/snow/copy.frag", snapshot.texels).set("uSource", pressed()).drawQuads(tiles_);
}

void Atlas::restore(gl::Device& device, const std::vector<Snapshot>& snapshots) {
  std::vector<Tile> tiles;
  std::vector<std::size_t> firsts{0};
  for (const Snapshot& snapshot : snapshots) {
    for (const Snapshot::Page& page : snapshot.pages) {
      if (const Pages::Slot old = pages_.find(page.key)) pages_.release(old);
      const Pages::Slot slot = page.slot != 0 ? pages_.claim(page.key, page.peak) : 0;
      if (slot != 0)
        tiles.push_back({wholeSlot(slot), {}, {Pages::slotOrigin(page.slot), std::exp2(snapshot.epoch - epoch_), 0}});
    }
    firsts.push_back(tiles.size());
  }
  admit(device);
  tiles_.upload(tiles);
  gl::Pass pass(device, "snow undo", {&pressed()});
  useTiles(pass, "effects/snow/copy.frag", pressed());
  for (std::size_t i = 0; i < snapshots.size(); ++i) {
    pass.set("uSource", snapshots[i].texels).drawQuads(tiles_.array(), firsts[i + 1] - firsts[i], firsts[i]);
  }
}

void Atlas::publish(gl::Device& device, double halfLives, bool fading, gl::Filter filter) {
  struct {
    std::array<vec4, Pages::kMostLevels> levels;
    vec2 atlasTexel;
    float scale, lastLevel;
    vec4 fading;
  } block{{},
          1.0F / vec2(pressed().size()),
          scaleAt(halfLives),
          static_cast<float>(pages_.levels().size() - 1),
          vec4(fading)};
  std::ranges::transform(pages_.levels(), block.levels.begin(), [](const Pages::Level& level) {
    return vec4(1 / level.texel, level.half, level.firstRow, 0);
  });
  stores_[front_].pressed.setFilter(filter);
  stores_[1 - front_].shape.setFilter(filter);
  device.publishBlock("SnowField", block);
  device.publish("uPageTable", table_);
  device.publish("uMarks", pressed());
  device.publish("uShapes", stores_[1 - front_].shape);
}

}  // namespace thaw::snow
