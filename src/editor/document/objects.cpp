#include "editor/document/objects.hpp"

#include <algorithm>

namespace thaw::editor {

std::string titleOf(const scene::ObjectSpec& spec) {
  if (!spec.name.empty()) return spec.name;
  return spec.model.empty() ? spec.shape : io::textFromPath(io::pathFromText(spec.model).filename());
}

scene::ObjectSpec movedTo(scene::ObjectSpec spec, vec2 place) {
  spec = movedBy(spec, place - placeOf(spec));
  if (spec.path.empty() && !spec.position && !spec.origin) spec.at = place;  // With no rounding error.
  return spec;
}

float longestSide(const scene::Object& object) {
  const vec3 sides = object.sides();
  return std::max({sides.x, sides.y, sides.z});
}

std::uint32_t duplicate(Document& document, const scene::Object& object) {
  const vec2 aside = xz(document.camera().axes()[0]) * (glm::length(xz(object.bounds().size())) * 0.8F);
  scene::ObjectSpec spec = document.specOf(object);
  spec = movedTo(spec, placeOf(spec) + aside);
  spec.name.clear();
  spec.character = false;
  return document.put(spec);
}

void makeCharacter(Document& document, std::uint32_t id) {
  std::vector<std::pair<std::uint32_t, scene::ObjectSpec>> changed;
  for (const scene::Object& object : document.scene().objects()) {
    if (object.spec.character != (object.id == id)) changed.emplace_back(object.id, document.specOf(object));
  }
  for (auto& [other, spec] : changed) {
    spec.character = other == id;
    document.put(spec, other);
  }
}

}  // namespace thaw::editor
