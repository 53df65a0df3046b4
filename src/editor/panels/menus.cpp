#include <fmt/format.h>

#include "editor/panels/commands.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/walkthrough_panel.hpp"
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
    if (ImGui::MenuItem(trLabel(command.name), shortcutText(command.shortcut).c_str(),
                        command.ticked != nullptr && command.ticked(ui),
                        command.enabled == nullptr || command.enabled(ui))) {
      ui.run([&] { command.run(ui); });
    }
  }
}

void sceneItems(PanelState& ui) {
  Session& session = ui.session;
  if (ImGui::BeginMenu(trLabel("Recent files"), !session.settings.recent.empty())) {
    for (const std::string& file : session.settings.recent) {
      if (item(file)) session.files.open(file);
    }
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu(trLabel("Unsaved work"))) {
    const std::vector<io::Path> unsaved = unsavedWork(session.files.folders());
    for (const io::Path& file : unsaved) {
      if (item(io::textFromPath(file.stem()))) session.files.restore(file);
    }
    if (unsaved.empty()) text(tr("None"), kFaintInk);
    if (!unsaved.empty() && ImGui::BeginMenu(trLabel("Discard"))) {
      for (const io::Path& file : unsaved) {
        if (item(trFormat("Delete {}", io::textFromPath(file.stem())))) session.files.discard(file);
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
      if (ImGui::MenuItem(trFormat("View {}", i + 1).c_str(), keys.c_str())) session.jumpTo(marks->second[i]);
    }
    if (ImGui::MenuItem(trLabel("Forget these bookmarks"))) settings.bookmarks.erase(marks);
  }
  ImGui::Separator();
  if (!ImGui::BeginMenu(trLabel("UI scale"))) return;
  for (const float scale : {0.75F, 1.0F, 1.25F, 1.5F, 2.0F}) {
    if (ImGui::MenuItem(fmt::format("{}%", scale * 100).c_str(), nullptr, settings.uiScale == scale)) {
      settings.uiScale = scale;
    }
  }
  ImGui::EndMenu();
}

/// Each language is named in itself, so that it can be found by someone who does not read the one that is showing.
void languageItems(Settings& settings) {
  const std::string title = fmt::format("Language / {}", translated(trLater("Language"), Language::Chinese));
  if (!ImGui::BeginMenu(title.c_str())) return;
  const auto offer = [&](const char* label, const char* name) {
    if (!ImGui::MenuItem(label, nullptr, settings.language == name && language() == languageNamed(name))) return;
    settings.language = name;
    setLanguage(languageNamed(name));
  };
  offer(trLabel("As the system"), "auto");
  offer("English", "en");
  offer(translated(trLater("Simplified Chinese"), Language::Chinese).data(), "zh");
  ImGui::EndMenu();
}

void lessonItems(PanelState& ui) {
  ImGui::Separator();
  std::string_view effect;
  for (const Lesson& lesson : lessons()) {
    if (std::exchange(effect, lesson.effect) != lesson.effect) text(tr(inWords(effect)), kAccent);
    if (ImGui::MenuItem(trLabel(lesson.title), nullptr, ui.session.scene().lesson == &lesson)) {
      ui.run([&] { ui.session.files.openLesson(lesson); });
    }
  }
}

}  // namespace

void drawMenus(PanelState& ui) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(14), scaled(7)});
  for (const std::string_view menu :
       {trLater("File"), trLater("Edit"), trLater("View"), trLater("Lessons"), trLater("Help")}) {
    if (!ImGui::BeginMenu(trLabel(menu))) continue;
    if (menu == "File") sceneItems(ui);
    if (menu == "Lessons") drawWalkthroughItems(ui);
    commandItems(ui, menu);
    if (menu == "View") viewItems(ui);
    if (menu == "View") languageItems(ui.session.settings);
    if (menu == "Lessons") lessonItems(ui);
    ImGui::EndMenu();
  }
  ImGui::PopStyleVar();
  ImGui::EndMenuBar();
}

}  // namespace thaw::editor
