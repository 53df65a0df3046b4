#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <span>
#include <string_view>
#include <utility>

#include "base/language.hpp"
#include "editor/panels/theme.hpp"
#include "editor/tools/input.hpp"
#include "params/group.hpp"

/// Small widgets in Thaw's style. Text goes in as it is, never as a format.
namespace thaw::editor {

inline constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_NoFocusOnAppearing |
                                                 ImGuiWindowFlags_NoScrollWithMouse;

/// A translated label for a button, a menu or a row, whose id is the same in every language. A `context` tells apart
/// two meanings of one English text.
const char* trLabel(std::string_view english, std::string_view context = {});

void text(std::string_view words, ImU32 color = kInk);
/// Wrapped, and faint unless told otherwise.
void note(std::string_view words, ImU32 color = kFaintInk);
void heading(std::string_view words);
/// Shows while the pointer is over the last item.
void tooltip(std::string_view words);

/// The width of each of `count` items that fill a line.
float shareOfLine(int count);
/// A button that is lit while it is chosen.
bool choiceButton(const char* label, bool chosen, float width = 0);
/// Buttons of one width, `perLine` to a line. Returns the one pressed, or -1.
int buttonRow(std::span<const char* const> labels, int chosen = -1, int perLine = 0);
inline int buttonRow(std::initializer_list<const char*> labels, int chosen = -1) {
  return buttonRow({labels.begin(), labels.size()}, chosen);
}
/// A line of a list. It answers to the second click of a double click too.
bool listItem(int id, std::string_view label, bool chosen, ImU32 color = kInk);

/// Starts a row, and leaves the cursor where its widget goes. Returns true if the pointer is over the label.
bool rowLabel(std::string_view label, ImU32 color = kInk);
/// The width for a row's widget, which leaves room for a reset button.
float rowWidth();

/// A slider's row has two lines: the label and the number, and under them the slider at full width.
float sliderRowHeight();

/// Whether a list's entries are Thaw's own words, or names that show as they are in every language.
enum class Choices : std::uint8_t { Translated, AsTheyAre };

/// Each of these fills rowWidth(), and returns true if it changed the value. Typed numbers are kept in range.
bool sliderField(float& value, const params::Range& range, bool whole = false);
bool numberFields(std::span<float> values, const params::Range& range);
bool colorField(vec3& color);
bool comboField(std::span<const std::string_view> choices, std::string& chosen, Choices kind = Choices::Translated);

bool sliderRow(const char* label, float& value, const params::Range& range, bool whole = false);
bool numbersRow(const char* label, std::span<float> values, const params::Range& range);
bool comboRow(const char* label, std::span<const std::string_view> choices, std::string& chosen,
              Choices kind = Choices::Translated);
/// `hint` shows while the value is empty.
bool textRow(const char* label, std::string& value, const std::string& hint);
bool checkRow(const char* label, bool& value);

/// A modal dialog, `width` wide at scale 1. If it returns true, end it with endDialog().
bool beginDialog(const char* id, bool open, float width);
void endDialog(bool staysOpen);

/// An unseen area that takes the mouse away from the scene.
struct Grip {
  bool hovered;
  bool held;
};
Grip grip(const char* id, const Pane& area);

/// Text on a dark plate over the scene. `pivot` says which point of the plate, 0 to 1, lies at `at`. Returns its
/// height.
float plate(std::string_view words, vec2 at, vec2 pivot, float widest, ImU32 color = kInk, float progress = 0);

}  // namespace thaw::editor
