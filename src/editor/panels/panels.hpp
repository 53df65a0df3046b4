#pragma once

#include "editor/panels/state.hpp"

namespace thaw::editor {

/// Takes its width out of `ui.area`.
void drawSidePanel(PanelState& ui);
void drawMenus(PanelState& ui);
void drawSceneTab(PanelState& ui);
void drawObjectsTab(PanelState& ui);
/// The fields of the selected object.
void drawObjectFields(PanelState& ui, const scene::Object& object);
/// The tools that work on the snow and the water, and those that work on objects, with the settings of the one in use.
void drawSceneTools(PanelState& ui);
void drawObjectTools(PanelState& ui);
/// Also shows the tab that has the tool's settings, if it works on objects.
void chooseTool(PanelState& ui, Tool tool);
void drawCompareTab(PanelState& ui);
void drawInspectTab(PanelState& ui);
/// What quality `auto` has chosen, if it is at work.
void drawChosenDetail(PanelState& ui);
void drawExportTab(PanelState& ui);
/// A choice among all the maps and textures, after `none` if that is given. True if it changed `name`.
bool mapRow(const char* label, std::string& name, std::string_view none = {});
/// The offer of unsaved work, and the assets that are missing.
void drawFileAlerts(PanelState& ui);

/// Starts a recording, or stops it and asks where to save it.
void toggleRecording(PanelState& ui);

/// What is drawn into the scene: the brush ring, the selection, the water's area and the comparison's handles.
void drawGizmos(PanelState& ui);
/// The part of that which belongs to objects: the selection, its gizmo and its path.
void drawObjectGizmos(PanelState& ui);
/// The hint line, notices and progress. It needs no scene.
void drawMessages(PanelState& ui);
void drawDialogs(PanelState& ui);

/// The row of one parameter: its label, widget, changed marker and reset. It calls `set` with a new value. With a
/// reason `whyIdle`, it is greyed.
void paramRow(PanelState& ui, const params::Spec& spec, const params::Value& value, const params::Value& base,
              std::string_view whyIdle, const std::function<void(const params::Value&)>& set);
/// The row of one of the scene's own values. It resets to `base`, or else to the built-in scene's value.
void sceneParamRow(PanelState& ui, const params::Spec& spec, const params::Values* base = nullptr);
/// A header that folds, and remembers whether it is open.
bool foldingGroup(PanelState& ui, const std::string& title, bool startsOpen = false, std::ptrdiff_t changes = 0);
/// The parameters of a group such as "snow", in folding sections of which the first starts open.
void drawSections(PanelState& ui, std::string_view group, const std::function<bool(const params::Spec&)>& isChanged,
                  const std::function<void(const params::Spec&)>& drawRow);
void askForImage(PanelState& ui, const std::string& title, std::function<void(const io::Path&)> use);

}  // namespace thaw::editor
