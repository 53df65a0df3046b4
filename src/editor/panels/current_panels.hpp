#pragma once

#include "editor/panels/pen.hpp"
#include "editor/panels/state.hpp"

/// The settings and the gizmos of the Pour and Spring tools.
namespace thaw::editor {

void drawPourSettings(PanelState& ui);
/// The rectangle that is being marked out, if there is one.
void drawPourRectangle(PanelState& ui, const Pen& pen);
/// The list of springs, and the fields of the selected one.
void drawSpringSettings(PanelState& ui);
/// Every spring's ring, and the selected one's handles.
void drawSpringHandles(PanelState& ui, const Pen& pen);

}  // namespace thaw::editor
