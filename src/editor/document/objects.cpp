#include "editor/document/objects.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "editor/document/placing.hpp"

namespace thaw::editor {
namespace {

/// Ties the ropes of an object to another name, or to nothing if that is empty.
void retie(Document& document, const scene::Object& object, const std::string& name) {
  const std::string old = object.spec.name;
  const std::span<const scene::Object> objects = document.scene().objects();
  // Ropes go to the first object that has their name.
  const auto first = std::ranges::find_if(objects, [&](const scene::Object& other) { return other.spec.name == old; });
  if (old.empty() || first->id != object.id) return;
  std::map<std::uint32_t, scene::ObjectSpec> ropes;
  for (const scene::Object& rope : objects) {
    if (rope.spec.from == old || rope.spec.to == old) ropes.emplace(rope.id, rope.spec);
  }
  for (auto& [id, spec] : ropes) {
    if (spec.from == old) spec.from = name;
    if (spec.to == old) spec.to = name;
    document.put(spec, id);
  }
}

}  // namespace

std::string titleOf(const scene::ObjectSpec& spec) {
  // Built-in scenes name their objects in English, so in another language the shape's name says what each is.
  if (!spec.name.empty()) return tr(spec.shape) == spec.shape ? spec.name : tr(spec.shape) + " " + spec.name;
  return spec.model.empty() ? tr(spec.shape) : io::textFromPath(io::pathFromText(spec.model).filename());
}

scene::ObjectSpec movedTo(scene::ObjectSpec spec, vec2 place) {
  spec = movedBy(spec, place - placeOf(spec));
  if (spec.path.empty() && !spec.position && !spec.origin) spec.at = place;  // With no rounding error.
  return spec;
}

bool hasSkeleton(const scene::Object& object) {
  return !object.spec.model.empty() && (object.model->rigged || !object.mesh().skin.empty());
}

float longestSide(const scene::Object& object) {
  const vec3 sides = object.sides();
  return std::max({sides.x, sides.y, sides.z});
}

scene::ObjectSpec specAsItStands(const Document& document, const scene::Object& object) {
  return object.spec.falls && object.spec.path.empty() ? settled(object) : document.specOf(object);
}

std::uint32_t duplicate(Document& document, const scene::Object& object) {
  scene::ObjectSpec spec = specAsItStands(document, object);
  const vec3 right = document.camera().axes()[0];
  vec3 aside = right * (glm::length(xz(object.bounds().size())) * 0.8F);
  if (spec.origin) {
    // The copy of a kit's piece joins it, along whichever of its own axes runs most nearly across the view.
    const mat3 axes = rotationAxes({.rotation = {0, spec.rotation.y, 0}});
    const int axis = std::abs(glm::dot(axes[0], right)) >= std::abs(glm::dot(axes[2], right)) ? 0 : 2;
    aside = axes[axis] * std::copysign(object.sides()[axis], glm::dot(axes[axis], right));
  }
  spec = shifted(spec, aside);
  spec.name.clear();
  spec.character = false;
  return document.put(spec);
}

void makeCharacter(Document& document, std::uint32_t id) {
  std::vector<std::pair<std::uint32_t, scene::ObjectSpec>> changed;
  for (const scene::Object& object : document.scene().objects()) {
    if (object.id == id && (!object.spec.character || roleOf(object) != Role::Loose))
      changed.emplace_back(id, withRole(object, document.specOf(object), Role::Loose));
    if (object.id != id && object.spec.character) changed.emplace_back(object.id, document.specOf(object));
  }
  for (auto& [other, spec] : changed) {
    spec.character = other == id;
    document.put(spec, other);
  }
}

void renameObject(Document& document, std::uint32_t id, const std::string& name) {
  for (const scene::Object& other : document.scene().objects()) {
    if (other.id != id && !name.empty() && equalInAnyCase(other.spec.name, name))
      throw BadInput(trFormat("Another object is called {}", other.spec.name));
  }
  retie(document, *document.scene().find(id), name);
  scene::ObjectSpec spec = document.specOf(*document.scene().find(id));
  spec.name = name;
  document.put(spec, id);
}

void removeObject(Document& document, std::uint32_t id) {
  retie(document, *document.scene().find(id), "");
  document.remove(id);
}

const scene::Object* heldShovel(const scene::Scene& scene) {
  const scene::Object* character = scene.character();
  if (character == nullptr) return nullptr;
  const auto found = std::ranges::find_if(scene.objects(), [&](const scene::Object& object) {
    return object.shape->blade && object.isTied() && object.spec.from == character->spec.name;
  });
  return found == scene.objects().end() ? nullptr : &*found;
}

void toggleShovel(Document& document) {
  const scene::Object* character = document.scene().character();
  if (character == nullptr) return;
  if (const scene::Object* shovel = heldShovel(document.scene())) return document.remove(shovel->id);
  // A tool is tied to its holder's name.
  std::string name = character->spec.name;
  if (name.empty()) {
    name = "character-" + std::to_string(character->id);
    renameObject(document, character->id, name);
  }
  document.put({.shape = "shovel", .from = name});
}

}  // namespace thaw::editor
