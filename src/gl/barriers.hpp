#pragma once

#include "gl/handle.hpp"

/// OpenGL orders every command by itself, except a shader's stores to an image or a storage block. These functions
/// remember such stores, so that each later use waits with just the barrier that it needs. Only gl/ calls them.
namespace thaw::gl {

/// A texture or a buffer.
struct Resource {
  Handle::Kind kind;
  std::uint32_t id = 0;

  bool operator==(const Resource&) const = default;
};

/// Notes that a shader has just stored to the resource.
void noteStore(Resource resource);
/// Counts the calls of noteStore().
std::uint64_t storeCount();
/// The glMemoryBarrier bits among `bits` that have not been issued since the last store to the resource.
std::uint32_t barriersDue(Resource resource, std::uint32_t bits);
/// Like barriersDue(), but since the last store to any buffer.
std::uint32_t barriersDueForBuffers(std::uint32_t bits);
void issueBarriers(std::uint32_t bits);
void forgetStores(Resource resource);

/// Waits for stores to the resource before a use of the kind that `bits` name.
inline void awaitStores(Resource resource, std::uint32_t bits) { issueBarriers(barriersDue(resource, bits)); }

}  // namespace thaw::gl
