#pragma once

#include "editor/panels/pen.hpp"
#include "editor/panels/state.hpp"

namespace thaw::editor {

/// The choice of terrain, and a heightmap's size and heights.
void drawTerrainSection(PanelState& ui);
/// The Water tool's settings: the list of bodies, and the fields of the selected one.
void drawWaterSettings(PanelState& ui);
/// The selected body's outline and handles, in the scene.
void drawWaterHandles(PanelState& ui, const Pen& pen);

}  // namespace thaw::editor
