#include "world/scene/description.hpp"

namespace thaw::scene {

vec2 placeOf(const ObjectSpec& spec) {
  if (!spec.path.empty()) return spec.path.front();
  if (spec.origin) return xz(*spec.origin);
  return spec.position ? xz(*spec.position) : spec.at;
}

ObjectSpec movedBy(ObjectSpec spec, vec2 offset) {
  for (vec2& point : spec.path) point += offset;
  if (spec.position) *spec.position += atHeight(offset, 0);
  if (spec.origin) *spec.origin += atHeight(offset, 0);
  if (spec.path.empty() && !spec.position && !spec.origin) spec.at += offset;
  return spec;
}

}  // namespace thaw::scene
