#pragma once

#include <span>

#include "world/scene/object.hpp"

/// The cover on objects cannot be read back and restored as the snow can. An undo therefore starts it afresh and
/// repeats its history: the dabs (scene::Dust, each on one object) and the commands (scene::Cover) that are left.
namespace thaw::editor {

/// An object's id, or none for every object.
using CoverTarget = std::optional<std::uint32_t>;

/// One dab for each object that `dust` touches, in that object's own space, so that the paint moves with it.
std::vector<scene::Dust> dabsOf(const scene::Dust& dust, std::span<const scene::Object> objects);

/// The dabs of `history` on `target` that no later command has taken off.
std::vector<scene::Action> dabsLeft(const std::vector<scene::Action>& history, CoverTarget target);
/// Whether a Grow, Melt or Set of `history` still holds for some of `target`.
bool hasOrders(const std::vector<scene::Action>& history, CoverTarget target);

/// The actions that take the paint off an object and paint it again. Its amount of cover stays as it is.
std::vector<scene::Action> repaint(const std::vector<scene::Action>& history, std::uint32_t object);
/// The actions that reset the cover of `target` and do all of `history` to it again.
std::vector<scene::Action> replayCover(const std::vector<scene::Action>& history, CoverTarget target);

}  // namespace thaw::editor
