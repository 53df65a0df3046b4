#pragma once

#include "world/scene/description.hpp"

namespace thaw::editor {

/// The actions that start the cover afresh wherever `changed` touched it, and then do to it what is left of `history`.
std::vector<scene::Action> rebuildCover(const std::vector<scene::Action>& changed,
                                        const std::vector<scene::Action>& history);

}  // namespace thaw::editor
