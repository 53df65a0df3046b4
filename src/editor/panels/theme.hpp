#pragma once

#include <imgui.h>

#include "base/math.hpp"

namespace thaw::editor {

inline constexpr float kFontPixels = 16;
inline constexpr float kCodeFontPixels = 14;

inline constexpr ImU32 kPaper = IM_COL32(26, 30, 38, 255);
inline constexpr ImU32 kInk = IM_COL32(221, 227, 236, 255);
inline constexpr ImU32 kFaintInk = IM_COL32(139, 150, 168, 255);
inline constexpr ImU32 kAccent = IM_COL32(120, 178, 232, 255);
inline constexpr ImU32 kChosen = IM_COL32(52, 96, 140, 255);
inline constexpr ImU32 kChanged = IM_COL32(242, 190, 110, 255);
inline constexpr ImU32 kFault = IM_COL32(255, 160, 140, 255);

/// Pixels at scale 1, as pixels at the current scale.
inline float scaled(float pixels) { return std::round(pixels * ImGui::GetFontSize() / kFontPixels); }

/// The monospaced font, which Gui loads last.
inline ImFont* codeFont() { return ImGui::GetIO().Fonts->Fonts.back(); }

inline ImVec2 toIm(vec2 point) { return {point.x, point.y}; }
inline vec2 fromIm(ImVec2 point) { return {point.x, point.y}; }

}  // namespace thaw::editor
