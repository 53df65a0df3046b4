#pragma once

#include "editor/learn/walkthroughs.hpp"
#include "editor/panels/state.hpp"

namespace thaw::editor {

/// A button for each walk-through, which starts it.
void drawWalkthroughButtons(PanelState& ui);
/// The same as items of a menu.
void drawWalkthroughItems(PanelState& ui);

/// Whether a walk-through is showing, and has a step this many ahead.
bool hasStepAhead(PanelState& ui, int steps);
void goToStepAhead(PanelState& ui, int steps);

/// The side panel's content during a walk-through, less `footer` pixels at its foot.
void drawWalkthroughStep(PanelState& ui, const WalkthroughStep& step, float footer);
/// The step's GLSL, under the view. Takes its height out of `ui.area`.
void drawCodePane(PanelState& ui, const WalkthroughStep& step);

}  // namespace thaw::editor
