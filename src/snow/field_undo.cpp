// The half of Field that takes painting back.
#include "snow/field.hpp"

namespace thaw::snow {

struct Patch {
  struct Page {
    std::vector<float> texels;  ///< Empty for a page that had no storage.
    float peak;
    double epoch;
  };
  std::map<std::array<int, 3>, Page> pages;
  /// The pages mean something only in a field of this size and resolution.
  vec2 layout;
  /// The whole field, if it was cleared.
  std::unique_ptr<Atlas> atlas;
};

namespace {

vec2 layoutOf(const Pages& pages) { return {pages.fieldSize(), pages.levels()[0].texel}; }

Patch::Page copyOf(const Atlas& atlas, Pages::Key key) {
  const Pages::Slot slot = atlas.pages().find(key);
  return {slot == 0 ? std::vector<float>() : atlas.read(slot), atlas.pages().slots()[slot].peak, atlas.epoch()};
}

}  // namespace

void Field::beginUndo() {
  patch_ = std::make_shared<Patch>();
  patch_->layout = layoutOf(pages());
}

void Field::remember(Pages::Key key) {
  const std::array name{key.level, key.page.x, key.page.y};
  if (!patch_->atlas && !patch_->pages.contains(name)) patch_->pages.emplace(name, copyOf(*atlas_, key));
}

void Field::clear() {
  dabs_.clear();
  if (patch_ && !patch_->atlas) {
    exchange(*patch_);  // Back to how the patch found the field, which it then keeps whole.
    patch_->pages.clear();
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
  std::vector<std::pair<Pages::Slot, Patch::Page>> restored;
  for (auto& [name, page] : patch.pages) {
    const Pages::Key key{name[0], {name[1], name[2]}};
    Patch::Page old = std::exchange(page, copyOf(*atlas_, key));
    if (const Pages::Slot slot = pages().find(key)) atlas_->pages().release(slot);
    if (!old.texels.empty()) restored.emplace_back(atlas_->pages().claim(key, old.peak), std::move(old));
  }
  atlas_->admit(device_);
  for (auto& [slot, page] : restored) {
    for (float& texel : page.texels) texel *= static_cast<float>(std::exp2(page.epoch - atlas_->epoch()));
    if (slot != 0) atlas_->write(slot, page.texels);
  }
  flush();
  if (foreign) configure(wanted);
}

}  // namespace thaw::snow
