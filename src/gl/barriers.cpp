#include "gl/barriers.hpp"

#include <glad/gl.h>

#include <array>
#include <bit>
#include <unordered_map>

namespace thaw::gl {
namespace {

/// When each resource was last stored to, and each barrier last issued. Time is counted in stores made so far.
struct History {
  std::uint64_t now = 0;
  std::uint64_t lastBufferStore = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> lastStore;  ///< By keyOf().
  std::array<std::uint64_t, 32> lastBarrier{};                 ///< For each bit.
};

/// The history is never destroyed, because static textures may outlive any other static.
History& history() {
  static History& kept = *new History;
  return kept;
}

std::uint64_t keyOf(Resource resource) { return static_cast<std::uint64_t>(resource.kind) << 32U | resource.id; }

std::uint32_t notIssuedSince(std::uint64_t time, std::uint32_t bits) {
  std::uint32_t due = 0;
  for (; bits != 0; bits &= bits - 1) {
    const int bit = std::countr_zero(bits);
    if (history().lastBarrier[bit] < time) due |= 1U << bit;
  }
  return due;
}

}  // namespace

void noteStore(Resource resource) {
  history().lastStore[keyOf(resource)] = ++history().now;
  if (resource.kind == Handle::Kind::Buffer) history().lastBufferStore = history().now;
}

std::uint64_t storeCount() { return history().now; }

std::uint32_t barriersDue(Resource resource, std::uint32_t bits) {
  const auto found = history().lastStore.find(keyOf(resource));
  return found == history().lastStore.end() ? 0 : notIssuedSince(found->second, bits);
}

std::uint32_t barriersDueForBuffers(std::uint32_t bits) { return notIssuedSince(history().lastBufferStore, bits); }

void issueBarriers(std::uint32_t bits) {
  if (bits != 0) glMemoryBarrier(bits);
  for (; bits != 0; bits &= bits - 1) history().lastBarrier[std::countr_zero(bits)] = history().now;
}

void forgetStores(Resource resource) { history().lastStore.erase(keyOf(resource)); }

}  // namespace thaw::gl
