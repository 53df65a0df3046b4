#include <fmt/format.h>

#include "editor/panels/commands.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/session/search.hpp"

namespace thaw::editor {
namespace {

/// An item whose label is the user's text.
bool item(const std::string& label) {
  if (!listItem(static_cast<int>(ImGui::GetID(label.c_str())), label, false)) return false;
  ImGui::CloseCurrentPopup();
  return true;
}

void commandItems(PanelState& ui, std::string_view menu) {
  for (const Command& command : commands()) {
    if (command.menu != menu) continue;
    if (ImGui::MenuItem(command.name, shortcutText(command.shortcut).c_str(),
                        command.ticked != nullptr && command.ticked(ui),
                        command.enabled == nullptr || command.enabled(ui))) {
      ui.run([&] { command.run(ui); });
    }
  }
}

void sceneItems(PanelState& ui) {
  Session& session = ui.session;
  if (ImGui::BeginMenu("Recent files", !session.settings.recent.empty())) {
    for (const std::string& file : session.settings.recent) {
      if (item(file)) session.files.open(file);
    }
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Unsaved work")) {
    const std::vector<io::Path> unsaved = unsavedWork(session.files.folders());
    for (const io::Path& file : unsaved) {
      if (item(io::textFromPath(file.stem()))) session.files.restore(file);
    }
    if (unsaved.empty()) text("None", kFaintInk);
    if (!unsaved.empty() && ImGui::BeginMenu("Discard")) {
      for (const io::Path& file : unsaved) {
        if (item("Delete " + io::textFromPath(file.stem()))) session.files.discard(file);
      }
      ImGui::EndMenu();
    }
    ImGui::EndMenu();
  }
  ImGui::Separator();
}

void viewItems(PanelState& ui) {
  Session& session = ui.session;
  Settings& settings = session.settings;
  if (const auto marks = settings.bookmarks.find(session.scene().name); marks != settings.bookmarks.end()) {
    for (std::size_t i = 0; i < marks->second.size(); ++i) {
      const std::string keys = i < 9 ? fmt::format("Ctrl+{}", i + 1) : "";
      if (ImGui::MenuItem(fmt::format("View {}", i + 1).c_str(), keys.c_str())) session.jumpTo(marks->second[i]);
    }
    if (ImGui::MenuItem("Forget these bookmarks")) settings.bookmarks.erase(marks);
  }
  ImGui::Separator();
  if (!ImGui::BeginMenu("UI scale")) return;
  for (const float scale : {0.75F, 1.0F, 1.25F, 1.5F, 2.0F}) {
    if (ImGui::MenuItem(fmt::format("{}%", scale * 100).c_str(), nullptr, settings.uiScale == scale)) {
      settings.uiScale = scale;
    }
  }
  ImGui::EndMenu();
}

void lessonItems(PanelState& ui) {
  std::string_view effect;
  for (const Lesson& lesson : lessons()) {
    if (std::exchange(effect, lesson.effect) != lesson.effect) text(inWords(effect), kAccent);
    if (ImGui::MenuItem(lesson.title.c_str(), nullptr, ui.session.scene().lesson == &lesson)) {
      ui.run([&] { ui.session.files.openLesson(lesson); });
    }
  }
}

}  // namespace

void drawMenus(PanelState& ui) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(14), scaled(7)});
  for (const std::string_view menu : {"File", "Edit", "View", "Lessons", "Help"}) {
    if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
    if (menu == "File") sceneItems(ui);
    commandItems(ui, menu);
    if (menu == "View") viewItems(ui);
    if (menu == "Lessons") lessonItems(ui);
    ImGui::EndMenu();
  }
  ImGui::PopStyleVar();
  ImGui::EndMenuBar();
}

}  // namespace thaw::editor
