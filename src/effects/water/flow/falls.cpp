#include "effects/water/flow/falls.hpp"

#include <algorithm>

namespace thaw::water {

void Falls::step(Flow& flow, float seconds) {
  for (const Spill& spill : flow.spills()) parcels_.push_back({spill.at, atHeight(spill.velocity, 0), spill.volume});
  std::erase_if(parcels_, [&](Parcel& parcel) {
    parcel.at += (parcel.velocity - vec3(0, kGravity * seconds / 2, 0)) * seconds;
    parcel.velocity.y -= kGravity * seconds;
    const ivec2 cell = flowCellAt(xz(parcel.at));
    const FlowPage* page = flow.open(flowPageOf(cell));
    if (page == nullptr) return true;
    const int index = indexInFlowPage(cell);
    if (parcel.at.y > page->ground.bed[index] + page->water->depth[index]) return false;
    flow.add(xz(parcel.at), 0, parcel.volume, xz(parcel.velocity), 1);
    return true;
  });
}

double Falls::volume() const {
  double sum = 0;
  for (const Parcel& parcel : parcels_) sum += parcel.volume;
  return sum;
}

}  // namespace thaw::water
