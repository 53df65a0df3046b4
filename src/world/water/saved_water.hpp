#pragma once

#include "world/scene/action.hpp"

namespace thaw::scene {

/// Throws BadInput for a page that Waters::apply() could not read.
void checkSavedWater(const SavedWater& saved);
/// The same, for Ice::apply().
void checkSavedIce(const SavedIce& saved);

}  // namespace thaw::scene
