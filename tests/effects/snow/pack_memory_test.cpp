// The snowpack at its largest.
#include <set>

#include "base/noise.hpp"
#include "effects/snow/pack/textures.hpp"
#include "support/catch.hpp"
#include "support/gpu.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace thaw;

namespace {

/// Fills every page that a pack can have with a spike, so that all of them slide.
void fillEveryPage(snow::Pack& pack) {
  constexpr int kAcross = 100;
  snow::PageLifts spike(snow::kPackPageCells);
  spike[snow::kPackPageCells / 2 + snow::kPackPageSide / 2] = 1 << 16;
  snow::PackState state;
  for (int page = 0; page < int{snow::Pack::kMostPages}; ++page)
    state[{page % kAcross, page / kAcross}] = std::make_shared<const snow::PageLifts>(spike);
  pack.restore(state);
}

}  // namespace

#ifdef __GLIBC__
TEST_CASE("A full pack and its drifts take at most 64 MiB, on the CPU and the GPU together", "[snow][pack]") {
  const auto heapBytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  gl::Device& device = test::device();
  const std::size_t heapBefore = heapBytes();
  const auto pack = std::make_unique<snow::Pack>(snow::levelGround(0.3F));
  snow::Drifts drifts;
  drifts.setSites(std::vector<snow::Drifts::Site>(std::size_t{snow::Drifts::kSide} * snow::Drifts::kSide, {.cover = 1}),
                  0.3F);
  drifts.settle({0, 1});
  fillEveryPage(*pack);
  std::size_t onCpu = 0;
  for (int step = 0; step < 20; ++step) {
    pack->step();
    drifts.step({1e-5F, 1}, 60, [] {});
    onCpu = std::max(onCpu, heapBytes() - heapBefore);
  }
  REQUIRE(pack->sliding().size() == snow::Pack::kMostPages);

  const std::size_t gpuBefore = gl::allocatedBytes();
  snow::PackTextures textures(device);
  textures.update(*pack, drifts, vec2(0));
  const std::size_t onGpu = gl::allocatedBytes() - gpuBefore;
  INFO(onCpu << " and " << onGpu << " bytes");
  CHECK(onCpu + onGpu <= std::size_t{64} << 20U);
}
#endif

TEST_CASE("With more pages than the atlas has slots, each of the nearest has one of its own", "[snow][pack]") {
  snow::Pack pack(snow::levelGround(0.3F));
  fillEveryPage(pack);
  snow::AtlasSlots slots;
  std::vector<int> written(pack.pages().size());
  Random random(4);
  for (int move = 0; move < 6; ++move) {
    const vec2 eye{random.between(0, 200), random.between(0, 100)};
    for (const std::size_t index : slots.update(pack, eye).given) written[index] = slots.slotOf(pack.pages()[index]);
    std::set<int> taken;
    float farthestDrawn = 0;
    float nearestLeftOut = INFINITY;
    int unwritten = 0;
    for (const snow::Pack::Page& page : pack.pages()) {
      const int slot = slots.slotOf(page);
      const float distance = glm::distance((vec2(page.place) + 0.5F) * snow::kPackPageMetres, eye);
      taken.insert(slot);
      if (slot == 0) nearestLeftOut = std::min(nearestLeftOut, distance);
      if (slot != 0) farthestDrawn = std::max(farthestDrawn, distance);
      if (slot == 0) written[page.index] = 0;
      unwritten += written[page.index] != slot ? 1 : 0;
    }
    CHECK(std::ssize(taken) == snow::AtlasSlots::kCount);
    CHECK(*taken.rbegin() == snow::AtlasSlots::kCount - 1);
    CHECK(farthestDrawn <= nearestLeftOut);
    CHECK(unwritten == 0);
  }
}
