#pragma once

#include <span>

#include "editor/panels/state.hpp"

namespace thaw::editor {

struct Shortcut {
  Key key = Key::None;
  bool ctrl = false;
  bool shift = false;
  bool operator==(const Shortcut&) const = default;
};

/// Something that the user can ask for. Its menu item, its shortcut and its line of help all come from here.
struct Command {
  std::string_view menu;
  const char* name;
  Shortcut shortcut;
  void (*run)(PanelState&);
  bool (*enabled)(PanelState&) = nullptr;
  bool (*ticked)(PanelState&) = nullptr;
};

inline constexpr Key kTourKey = keyOf('T');

std::span<const Command> commands();
std::string shortcutText(const Shortcut& shortcut);

/// `typing` leaves to a text field the keys that it uses. `repeats` says that the key is being held.
void runShortcut(PanelState& ui, const Shortcut& shortcut, bool typing, bool repeats);

void duplicateSelection(PanelState& ui);
void setSelectionDown(PanelState& ui);
void deleteSelection(PanelState& ui);

}  // namespace thaw::editor
