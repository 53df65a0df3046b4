// The half of Field that takes painting back.
#include <set>

#include "effects/snow/field.hpp"

namespace thaw::snow {

struct Patch {
  std::vector<Snapshot> snapshots;
  std::set<std::array<int, 3>> known;
  /// Pages that are about to be drawn on, and whose texels have yet to be copied.
  std::vector<Snapshot::Page> waiting;
  /// The pages mean something only in a field of this size and resolution.
  vec2 layout;
  /// The whole field, if it was cleared.
  std::unique_ptr<Atlas> atlas;
};

std::size_t bytesOf(const Patch& patch) {
  std::size_t bytes = patch.atlas ? patch.atlas->bytes() : 0;
  for (const Snapshot& snapshot : patch.snapshots) bytes += (snapshot.room() + 1) * Atlas::kSlotBytes / 2;
  return bytes;
}

void Field::beginUndo() {
  patch_ = std::make_shared<Patch>();
  patch_->layout = {params_.fieldSize, params_.texelSize};
}

void Field::remember(Pages::Key key) {
  if (!patch_->atlas && patch_->known.insert({key.level, key.page.x, key.page.y}).second)
    patch_->waiting.push_back(Snapshot::Page::of(pages(), key));
}

void Field::copyRemembered() {
  if (patch_ && !patch_->waiting.empty()) atlas_->save(device_, std::exchange(patch_->waiting, {}), patch_->snapshots);
}

void Field::clear() {
  dabs_.clear();
  std::unique_ptr<Atlas> blank = blankAtlas();
  if (patch_ && !patch_->atlas) {
    exchange(*patch_);  // Back to how the patch found the field, which it then keeps whole.
    patch_->snapshots.clear();
    patch_->atlas = std::move(atlas_);
  }
  atlas_ = std::move(blank);
}

void Field::exchange(Patch& patch) {
  flush();
  if (patch.atlas) {
    patch.atlas = adopt(*patch.atlas);
    return;
  }
  // After a change of resolution, the exchange is made in a copy at the patch's own.
  const FieldParams wanted = params_;
  FieldParams then = params_;
  then.fieldSize = patch.layout.x;
  then.texelSize = patch.layout.y;
  configure(then);
  std::vector<Snapshot::Page> changed;
  changed.reserve(patch.known.size());
  for (const auto& [level, x, y] : patch.known) changed.push_back(Snapshot::Page::of(pages(), {level, {x, y}}));
  std::vector<Snapshot> present;
  atlas_->save(device_, changed, present);
  atlas_->restore(device_, patch.snapshots);
  patch.snapshots = std::move(present);
  configure(wanted);
}

}  // namespace thaw::snow
