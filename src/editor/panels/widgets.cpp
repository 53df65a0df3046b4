#include "editor/panels/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cstring>
#include <set>

#include "base/catalogue.hpp"
#include "editor/panels/line_breaks.hpp"
#include "editor/session/search.hpp"

namespace thaw::editor {
namespace {

constexpr float kLabelShare = 0.4F;
constexpr float kResetWidth = 22;
constexpr float kNumberWidth = 88;
constexpr float kTrackHeight = 16;

float spacing() { return ImGui::GetStyle().ItemSpacing.x; }

std::string fitted(std::string_view words, float widest) {
  // A pixel to spare keeps ImGui, which adds the widths in another order, from breaking a line again.
  return withLineBreaks(words, widest - 1, [](std::string_view piece) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, piece.data(), piece.data() + piece.size())
        .x;
  });
}

/// A text field that gives its text only once the typing has ended.
std::optional<std::string> typedText(std::string shown, const char* hint, float width) {
  static std::pair<ImGuiID, std::string> typed;
  ImGui::SetNextItemWidth(width);
  const ImGuiID id = ImGui::GetID("##text");
  if (ImGui::InputTextWithHint("##text", hint, &shown, ImGuiInputTextFlags_AutoSelectAll)) typed = {id, shown};
  if (ImGui::IsItemActive() || typed.first != id) return {};
  return std::exchange(typed, {}).second;
}

/// The value changes when the typing ends, so that the scene never sees half a number.
bool typedNumber(float& value, const params::Range& range, float width) {
  std::string shown = numberText(value, range.unit);
  const auto overflows = [&] {
    return ImGui::CalcTextSize(shown.c_str()).x > width - 2 * ImGui::GetStyle().FramePadding.x;
  };
  // A narrow field gives up the unit, and then decimals.
  for (const float steps : {1e4F, 1e3F, 100.0F, 10.0F}) {
    if (overflows()) shown = numberText(rounded(value, steps), {});
  }
  const std::optional<std::string> typed = typedText(shown, "", width);
  const std::optional<float> number = typed ? readNumber(*typed) : std::nullopt;
  if (number) value = std::clamp(*number, range.min, range.max);
  return number.has_value();
}

/// A slider that fills a line of its own. ImGui's slider takes the input unseen, and a thin track is drawn in its
/// place.
bool sliderTrack(float& value, const params::Range& range) {
  const bool logarithmic = range.min > 0 && range.max >= 50 * range.min;
  const float height = scaled(kTrackHeight);
  ImGui::SetNextItemWidth(rowWidth());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (height - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 0.001F);
  const bool changed = ImGui::SliderFloat("##slider", &value, range.min, range.max, "%.5f",
                                          ImGuiSliderFlags_NoInput | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  ImGui::PopStyleVar(2);
  if (changed) value = std::clamp(readNumber(fmt::format("{:.3g}", value)).value_or(value), range.min, range.max);

  const float share = logarithmic ? std::log(std::max(value, range.min) / range.min) / std::log(range.max / range.min)
                                  : (value - range.min) / (range.max - range.min);
  const float knob = scaled(ImGui::IsItemHovered() || ImGui::IsItemActive() ? 7 : 6);
  const vec2 start = fromIm(ImGui::GetItemRectMin()) + vec2(scaled(6), height / 2);
  const vec2 end{ImGui::GetItemRectMax().x - scaled(6), start.y};
  const vec2 at = glm::mix(start, end, std::clamp(share, 0.0F, 1.0F));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddLine(toIm(start), toIm(end), ImGui::GetColorU32(ImGuiCol_FrameBgHovered), scaled(4));
  list->AddLine(toIm(start), toIm(at), ImGui::GetColorU32(kChosen), scaled(4));
  list->AddCircleFilled(toIm(at + 0.5F), knob, ImGui::GetColorU32(kAccent));
  return changed;
}

/// For a label that is wider than its button, as in a narrow panel.
bool buttonInSmallerType(const char* label, float width) {
  ImGui::PushStyleColor(ImGuiCol_Text, 0);
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor();
  const vec2 size = fromIm(ImGui::CalcTextSize(label, nullptr, true));
  const float shrink = std::max(width - scaled(2), 1.0F) / size.x;
  const vec2 middle = (fromIm(ImGui::GetItemRectMin()) + fromIm(ImGui::GetItemRectMax())) / 2.0F;
  ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), shrink * ImGui::GetFontSize(),
                                      toIm(middle - shrink * size / 2.0F), ImGui::GetColorU32(ImGuiCol_Text), label,
                                      std::strstr(label, "##"));
  return pressed;
}

/// A row of `label` and whatever `field` draws.
template <class Field>
bool row(const char* label, Field field) {
  ImGui::PushID(label);
  const std::string_view withId = label;
  rowLabel(withId.substr(0, withId.find("###")));
  const bool changed = field();
  ImGui::PopID();
  return changed;
}

}  // namespace

const char* trLabel(std::string_view english, std::string_view context) {
  static std::set<std::string> labels;
  const std::string key =
      context.empty() ? std::string(english) : fmt::format("{}{}{}", context, kAfterContext, english);
  const std::string_view shown = tr(std::string_view(key));
  // ImGui shows what is before ###, and makes the id from the rest.
  return labels.insert(fmt::format("{}###{}", shown == key ? english : shown, key)).first->c_str();
}

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

void note(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos();
  text(fitted(words, ImGui::GetContentRegionAvail().x), color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::Dummy({0, scaled(4)});
  text(words, kAccent);
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered() || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  ImGui::BeginTooltip();
  const float end = scaled(320);
  ImGui::PushTextWrapPos(end);
  text(fitted(words, end - ImGui::GetCursorPosX()));
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

float shareOfLine(int count) {
  const auto items = static_cast<float>(count);
  return std::floor((ImGui::GetContentRegionAvail().x - spacing() * (items - 1)) / items);
}

bool choiceButton(const char* label, bool chosen, float width) {
  if (chosen) {
    ImGui::PushStyleColor(ImGuiCol_Button, kChosen);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, kChosen);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const bool overflows = width > 0 && ImGui::CalcTextSize(label, nullptr, true).x > width;
  const bool pressed = overflows ? buttonInSmallerType(label, width) : ImGui::Button(label, {width, 0});
  ImGui::PopStyleVar();
  if (chosen) ImGui::PopStyleColor(2);
  return pressed;
}

int buttonRow(std::span<const char* const> labels, int chosen, int perLine) {
  const auto count = static_cast<int>(labels.size());
  if (perLine == 0) perLine = count;
  const float width = shareOfLine(perLine);
  int pressed = -1;
  for (int i = 0; i < count; ++i) {
    if (i % perLine != 0) ImGui::SameLine();
    if (choiceButton(labels[i], i == chosen, width)) pressed = i;
  }
  return pressed;
}

bool listItem(int id, std::string_view label, bool chosen, ImU32 color) {
  ImGui::PushID(id);
  ImGui::PushStyleColor(ImGuiCol_Header, kChosen);
  const bool clicked =
      ImGui::Selectable("##item", chosen, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
  ImGui::PopStyleColor();
  ImGui::PopID();
  ImGui::SameLine();
  text(label, color);
  return clicked;
}

bool rowLabel(std::string_view label, ImU32 color) {
  const vec2 start = fromIm(ImGui::GetCursorScreenPos());
  const char* end = label.data() + label.size();
  // A long label takes room from its widget, and so is never clipped.
  const float share = std::floor(ImGui::GetContentRegionAvail().x * kLabelShare);
  ImGui::Dummy({std::max(share, ImGui::CalcTextSize(label.data(), end).x), ImGui::GetFrameHeight()});
  ImGui::GetWindowDrawList()->AddText({start.x, start.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetColorU32(color),
                                      label.data(), end);
  const bool hovered = ImGui::IsItemHovered();
  ImGui::SameLine();
  return hovered;
}

float rowWidth() { return std::max(ImGui::GetContentRegionAvail().x - scaled(kResetWidth), 1.0F); }

float sliderRowHeight() { return ImGui::GetFrameHeight() + scaled(kTrackHeight); }

bool sliderField(float& value, const params::Range& range, bool whole) {
  const float numberWidth = std::min(scaled(kNumberWidth), rowWidth());
  const float top = ImGui::GetCursorPosY();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + rowWidth() - numberWidth);
  bool changed = typedNumber(value, range, numberWidth);
  ImGui::SetCursorPosY(top + ImGui::GetFrameHeight());
  changed |= sliderTrack(value, range);
  if (whole) value = std::round(value);
  return changed;
}

bool numberFields(std::span<float> values, const params::Range& range) {
  const auto count = static_cast<float>(values.size());
  const float width = std::max(std::floor((rowWidth() - spacing() * (count - 1)) / count), 1.0F);
  bool changed = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    ImGui::PushID(static_cast<int>(i));
    changed |= typedNumber(values[i], range, width);
    ImGui::PopID();
  }
  return changed;
}

bool colorField(vec3& color) {
  ImGui::SetNextItemWidth(rowWidth());
  const bool changed = ImGui::ColorEdit3("##color", &color.x, ImGuiColorEditFlags_DisplayHex);
  if (changed) color = rounded(glm::clamp(color, 0.0F, 1.0F), 1e4F);
  return changed;
}

bool comboField(std::span<const std::string_view> choices, std::string& chosen, Choices kind) {
  const auto shown = [&](std::string_view name) { return std::string(kind == Choices::Translated ? tr(name) : name); };
  ImGui::SetNextItemWidth(rowWidth());
  if (!ImGui::BeginCombo("##choice", shown(chosen).c_str(), ImGuiComboFlags_HeightLarge)) return false;
  bool changed = false;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (!listItem(static_cast<int>(i), shown(choices[i]), choices[i] == chosen)) continue;
    chosen = choices[i];
    changed = true;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndCombo();
  return changed;
}

bool sliderRow(const char* label, float& value, const params::Range& range, bool whole) {
  return row(label, [&] { return sliderField(value, range, whole); });
}

bool numbersRow(const char* label, std::span<float> values, const params::Range& range) {
  return row(label, [&] { return numberFields(values, range); });
}

bool comboRow(const char* label, std::span<const std::string_view> choices, std::string& chosen, Choices kind) {
  return row(label, [&] { return comboField(choices, chosen, kind); });
}

bool textRow(const char* label, std::string& value, const std::string& hint) {
  return row(label, [&] {
    const std::optional<std::string> typed = typedText(value, hint.c_str(), rowWidth());
    if (typed) value = *typed;
    return typed.has_value();
  });
}

bool checkRow(const char* label, bool& value) {
  return row(label, [&] { return ImGui::Checkbox("##flag", &value); });
}

bool beginDialog(const char* id, bool open, float width) {
  if (!open) return false;
  if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const vec2 window = fromIm(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(toIm(window / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(scaled(width), window.x), 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, toIm(window));
  return ImGui::BeginPopupModal(id, nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

void endDialog(bool staysOpen) {
  if (!staysOpen) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

Grip grip(const char* id, const Pane& area) {
  ImGui::SetNextWindowPos(toIm(area.origin));
  ImGui::SetNextWindowSize(toIm(area.size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin(id, nullptr, kFixedWindow | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::InvisibleButton("grip", toIm(glm::max(area.size, 1.0F)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  const Grip state{ImGui::IsItemHovered(), ImGui::IsItemActive()};
  ImGui::End();
  ImGui::PopStyleVar();
  return state;
}

float plate(std::string_view words, vec2 at, vec2 pivot, float widest, ImU32 color, float progress) {
  const vec2 padding{scaled(10), scaled(5)};
  const float wrap = std::max(widest - 2 * padding.x, scaled(40));
  const std::string lines = fitted(words, wrap);
  const vec2 size = fromIm(ImGui::CalcTextSize(lines.c_str(), nullptr, false, wrap)) + 2.0F * padding;
  const vec2 corner = glm::floor(at - size * pivot);
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddRectFilled(toIm(corner), toIm(corner + size), IM_COL32(20, 24, 31, 205), scaled(6));
  if (progress > 0) list->AddRectFilled(toIm(corner), toIm(corner + size * vec2(progress, 1)), kChosen, scaled(6));
  list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), toIm(corner + padding), color, lines.c_str(), nullptr, wrap);
  return size.y;
}

}  // namespace thaw::editor
