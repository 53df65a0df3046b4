#pragma once

#include "ui/panels/desk.hpp"

namespace thaw::ui {

/// Takes its width out of `desk.area`.
void drawSidePanel(Desk& desk);
void drawMenus(Desk& desk);
void drawSceneTab(Desk& desk);
void drawObjectsTab(Desk& desk);
void drawCompareTab(Desk& desk);
void drawInspectTab(Desk& desk);
void drawExportTab(Desk& desk);
/// A choice among all the maps and textures, after `none` if that is given. True if it changed `name`.
bool mapRow(const char* label, std::string& name, std::string_view none = {});
/// Starts a recording, or stops it and asks where to save it.
void toggleRecording(Desk& desk);

/// What is drawn into the scene: the brush ring, the selection, the water's area and the comparison's handles.
void drawGizmos(Desk& desk);
/// The hint line, notices and progress. It needs no scene.
void drawMessages(Desk& desk);
void drawDialogs(Desk& desk);

/// The row of one parameter: its label, widget, changed marker and reset. It calls `set` with a new value.
void paramRow(Desk& desk, const params::Spec& spec, const std::string& label, const params::Value& value,
              const params::Value& base, const std::function<void(const params::Value&)>& set);
/// The row of one of the scene's own values. It resets to `base`, or else to the built-in scene's value.
void sceneParamRow(Desk& desk, const params::Spec& spec, const std::string& label,
                   const params::Values* base = nullptr);
/// A list of changed parameters keeps this one, so that its slider can be dragged through its base value.
bool isDragged(const Desk& desk, const params::Spec& spec);
/// A header that folds, and remembers whether it is open.
bool foldingGroup(Desk& desk, const std::string& name, int changes = 0);
void askForImage(Desk& desk, const std::string& title, std::function<void(const io::Path&)> use);

}  // namespace thaw::ui
