// The folding groups that hold the parameters' rows.
#include <fmt/format.h>

#include <algorithm>

#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"

namespace thaw::editor {
namespace {

/// The settings remember the groups that the user has turned the other way from how they start.
bool fold(PanelState& ui, const std::string& id, const std::string& title, ImGuiTreeNodeFlags flags, bool startsOpen,
          std::ptrdiff_t changes) {
  std::set<std::string>& toggled = ui.session.settings.toggledGroups;
  ImGui::SetNextItemOpen(toggled.contains(id) != startsOpen);
  const bool open = ImGui::TreeNodeEx((tr(title) + "###" + id).c_str(), flags | ImGuiTreeNodeFlags_NoTreePushOnOpen);
  if (open != startsOpen) {
    toggled.insert(id);
  } else {
    toggled.erase(id);
  }
  if (changes > 0) {
    const std::string count = trFormat("{} changed", changes);
    const ImVec2 at{ImGui::GetItemRectMax().x - ImGui::CalcTextSize(count.c_str()).x - scaled(10),
                    ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
    ImGui::GetWindowDrawList()->AddText(at, kChanged, count.c_str());
  }
  return open;
}

}  // namespace

bool foldingGroup(PanelState& ui, const std::string& title, bool startsOpen, std::ptrdiff_t changes) {
  return fold(ui, title, title, ImGuiTreeNodeFlags_CollapsingHeader, startsOpen, changes);
}

void drawSections(PanelState& ui, std::string_view group, const std::function<bool(const params::Spec&)>& isChanged,
                  const std::function<void(const params::Spec&)>& drawRow) {
  std::vector<const params::Spec*> specs;
  for (const params::Spec& spec : engine::parameters().specs()) {
    if (spec.group() == group) specs.push_back(&spec);
  }
  std::ranges::stable_sort(specs, {}, [](const params::Spec* spec) { return spec->section.rank; });
  for (auto first = specs.begin(); first != specs.end();) {
    const params::Section section = (*first)->section;
    const auto end = std::find_if(first, specs.end(), [&](const auto* spec) { return spec->section != section; });
    const auto changes = std::count_if(first, end, [&](const auto* spec) { return isChanged(*spec); });
    ImGui::PushStyleColor(ImGuiCol_Text, kAccent);
    const bool open =
        section.title.empty() ||
        fold(ui, fmt::format("{}/{}", group, section.title), std::string(section.title),
             ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding, first == specs.begin(), changes);
    ImGui::PopStyleColor();
    if (open) std::for_each(first, end, [&](const auto* spec) { drawRow(*spec); });
    first = end;
  }
  ImGui::Spacing();
}

}  // namespace thaw::editor
