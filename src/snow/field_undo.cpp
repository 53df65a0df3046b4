// The half of Field that takes painting back.
#include <set>

#include "snow/field.hpp"

namespace thaw::snow {

struct Patch {
  std::vector<Snapshot> snapshots;
  std::set<std::array<int, 3>> known;
  /// Pages that are about to be drawn on, and whose texels have yet to be copied.
  Snapshot waiting;
  /// The pages mean something only in a field of this size and resolution.
  vec2 layout;
  /// The whole field, if it was cleared.
  std::unique_ptr<Atlas> atlas;
};

namespace {

vec2 layoutOf(const Pages& pages) { return {pages.fieldSize(), pages.levels()[0].texel}; }

}  // namespace

void Field::beginUndo() {
  patch_ = std::make_shared<Patch>();
  patch_->layout = layoutOf(pages());
}

void Field::remember(Pages::Key key) {
  if (!patch_->atlas && patch_->known.insert({key.level, key.page.x, key.page.y}).second)
    patch_->waiting.add(pages(), key);
}

void Field::copyRemembered() {
  if (!patch_ || patch_->waiting.pages.empty()) return;
  atlas_->save(device_, patch_->waiting);
  patch_->snapshots.push_back(std::exchange(patch_->waiting, {}));
}

void Field::clear() {
  dabs_.clear();
  if (patch_ && !patch_->atlas) {
    exchange(*patch_);  // Back to how the patch found the field, which it then keeps whole.
    patch_->snapshots.clear();
    patch_->atlas = std::move(atlas_);
  }
  atlas_ = blankAtlas();
}

void Field::exchange(Patch& patch) {
  flush();
  if (patch.atlas) return adopt(std::exchange(patch.atlas, std::move(atlas_)));
  // After a change of resolution, the exchange is made in a copy at the patch's own.
  const FieldParams wanted = params_;
  const bool foreign = patch.layout != layoutOf(pages());
  if (foreign) {
    params_.fieldSize = patch.layout.x;
    params_.texelSize = patch.layout.y;
    adopt(std::move(atlas_));
  }
  Snapshot present;
  for (const auto& [level, x, y] : patch.known) present.add(pages(), {level, {x, y}});
  atlas_->save(device_, present);
  atlas_->restore(device_, patch.snapshots);
  patch.snapshots.clear();
  patch.snapshots.push_back(std::move(present));
  flush();
  if (foreign) configure(wanted);
}

}  // namespace thaw::snow
