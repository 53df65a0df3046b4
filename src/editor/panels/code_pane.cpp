#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/language.hpp"
#include "base/text.hpp"
#include "editor/panels/walkthrough_panel.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

constexpr ImU32 kCodePaper = IM_COL32(19, 22, 29, 255);
constexpr ImU32 kLineNumberInk = IM_COL32(88, 98, 116, 255);
/// In the order of GlslToken::Kind.
constexpr std::array kTokenInks{kInk,
                                IM_COL32(132, 168, 138, 255),
                                IM_COL32(200, 156, 232, 255),
                                IM_COL32(104, 198, 196, 255),
                                IM_COL32(236, 160, 170, 255),
                                kAccent,
                                kInk,
                                IM_COL32(170, 180, 196, 255)};
/// The line numbers take this many characters, with the gap after them.
constexpr int kGutterColumns = 5;
/// The least and the most of the window's height that the code may take.
constexpr vec2 kCodeShares{0.15F, 0.8F};

/// Whether GLSL's `snow.bermWidth` is the parameter `snow.berm_width`. A choice is read as `snow.blendChoice`.
bool readsParameter(std::string_view name, const params::Spec& spec) {
  std::string key(spec.key);
  std::erase(key, '_');
  return equalInAnyCase(name, key) || equalInAnyCase(name, key + "Choice");
}

/// What the step's sliders set stands out.
ImU32 inkOf(const GlslToken& token, const WalkthroughStep& step) {
  const auto isRead = [&](const params::Spec* spec) { return readsParameter(token.text, *spec); };
  if (token.kind == GlslToken::Kind::Name && std::ranges::any_of(step.sliders, isRead)) return kChanged;
  return kTokenInks.at(static_cast<std::size_t>(token.kind));
}

void drawCodeRow(const CodeRow& row, const WalkthroughStep& step, float advance) {
  const vec2 start = fromIm(ImGui::GetCursorScreenPos());
  ImGui::Dummy({1, ImGui::GetFontSize()});
  if (!ImGui::IsItemVisible()) return;
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (row.line > 0) list->AddText(toIm(start), kLineNumberInk, fmt::format("{:3}", row.line).c_str());
  vec2 at = start + vec2(static_cast<float>(kGutterColumns + row.indent) * advance, 0);
  for (const GlslToken& token : row.tokens) {
    const char* end = token.text.data() + token.text.size();
    list->AddText(toIm(at), inkOf(token, step), token.text.data(), end);
    at.x += ImGui::CalcTextSize(token.text.data(), end).x;
  }
}

void drawCode(const Excerpt& excerpt, const WalkthroughStep& step) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, scaled(2)});
  ImGui::PushFont(codeFont());
  const float advance = ImGui::CalcTextSize("0").x;
  const int columns = static_cast<int>(ImGui::GetContentRegionAvail().x / advance) - kGutterColumns;
  for (const CodeRow& row : wrapCode(excerpt, columns)) drawCodeRow(row, step, advance);
  ImGui::PopFont();
  ImGui::PopStyleVar();
}

/// A file's path, with a button that copies all that is shown of that file.
void drawCodeHeading(PanelState& ui, const WalkthroughStep& step, const std::string& path) {
  const float copyWidth = scaled(64);
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  text(path, kFaintInk);
  ImGui::SameLine(end - copyWidth);
  ImGui::PushID(path.c_str());
  if (choiceButton(trLabel("Copy"), false, copyWidth)) {
    std::string copied;
    for (const Excerpt& excerpt : step.code) {
      if (excerpt.path == path) copied.append(copied.empty() ? "" : "\n").append(excerpt.text).append("\n");
    }
    ImGui::SetClipboardText(copied.c_str());
    ui.session.notices.say(tr("The code is on the clipboard"));
  }
  ImGui::PopID();
}

/// The pane's upper edge, which can be dragged.
void drawCodeEdge(PanelState& ui, float windowHeight) {
  const Grip edge = grip("code edge", {{0, ui.area.end().y - scaled(5)}, {ui.area.size.x, scaled(5)}});
  if (edge.hovered || edge.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (edge.held) ui.codeShare = std::clamp(1 - ImGui::GetMousePos().y / windowHeight, kCodeShares.x, kCodeShares.y);
}

}  // namespace

void drawCodePane(PanelState& ui, const WalkthroughStep& step) {
  const float windowHeight = ui.area.size.y;
  const float height = std::floor(windowHeight * ui.codeShare);
  ui.area.size.y -= height;
  drawCodeEdge(ui, windowHeight);

  ImGui::SetNextWindowPos({0, ui.area.size.y});
  ImGui::SetNextWindowSize({ui.area.size.x, height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, kCodePaper);
  ImGui::Begin("code pane", nullptr, kFixedWindow);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  if (ImGui::BeginChild(step.title().c_str())) {
    std::string_view path;
    for (const Excerpt& excerpt : step.code) {
      std::exchange(path, excerpt.path) == excerpt.path ? ImGui::Spacing() : drawCodeHeading(ui, step, excerpt.path);
      drawCode(excerpt, step);
    }
  }
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace thaw::editor
