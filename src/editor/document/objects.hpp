#pragma once

#include "editor/document/document.hpp"

/// Edits of one object.
namespace thaw::editor {

/// The object's name, or else that of its shape or its model's file.
std::string titleOf(const scene::ObjectSpec& spec);

/// The spec moved to `place`, path and all.
scene::ObjectSpec movedTo(scene::ObjectSpec spec, vec2 place);

/// The object's longest side, in metres.
float longestSide(const scene::Object& object);

/// Puts a copy beside it, and returns the copy's id.
std::uint32_t duplicate(Document& document, const scene::Object& object);
/// Makes it the one object that WASD drives.
void makeCharacter(Document& document, std::uint32_t id);

}  // namespace thaw::editor
