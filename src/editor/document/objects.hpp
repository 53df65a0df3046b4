#pragma once

#include "editor/document/document.hpp"

/// Edits of one object.
namespace thaw::editor {

/// The object's name, or else that of its shape or its model's file.
std::string titleOf(const scene::ObjectSpec& spec);

/// The spec moved to `place`, path and all.
scene::ObjectSpec movedTo(scene::ObjectSpec spec, vec2 place);

/// Whether it is a model that clips can move.
bool hasSkeleton(const scene::Object& object);

/// The object's longest side, in metres.
float longestSide(const scene::Object& object);

/// The spec from which to change an object's place. That of one that was dropped from a height says where it fell to.
scene::ObjectSpec specAsItStands(const Document& document, const scene::Object& object);

/// Puts a copy beside it, and returns the copy's id.
std::uint32_t duplicate(Document& document, const scene::Object& object);
/// Makes it the one object that WASD drives.
void makeCharacter(Document& document, std::uint32_t id);
/// The shovel that the character holds, or null.
const scene::Object* heldShovel(const scene::Scene& scene);
/// Gives the character a shovel, or takes away the one that it holds.
void toggleShovel(Document& document);
/// The ropes that are tied to it stay tied. Throws BadInput if another object has the name.
void renameObject(Document& document, std::uint32_t id, const std::string& name);
/// Removes it, and unties the ropes that were tied to it.
void removeObject(Document& document, std::uint32_t id);

}  // namespace thaw::editor
