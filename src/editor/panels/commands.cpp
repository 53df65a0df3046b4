#include "editor/panels/commands.hpp"

#include <array>

#include "base/language.hpp"
#include "editor/document/objects.hpp"
#include "editor/document/placing.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/walkthrough_panel.hpp"

namespace thaw::editor {
namespace {

constexpr Shortcut ctrl(char letter) { return {keyOf(letter), true}; }
constexpr Shortcut ctrlShift(char letter) { return {keyOf(letter), true, true}; }

bool hasSelection(PanelState& ui) { return ui.session.selected() != nullptr; }

bool hasWaterSelected(PanelState& ui) {
  const Tools& tools = ui.session.tools;
  return tools.tool == Tool::Water && tools.water.selected(ui.session.document()) != nullptr;
}

bool hasSpringSelected(PanelState& ui) {
  const Tools& tools = ui.session.tools;
  return tools.tool == Tool::Spring && tools.spring.selected(ui.session.document());
}

bool hasAnySelection(PanelState& ui) { return hasSelection(ui) || hasWaterSelected(ui) || hasSpringSelected(ui); }

void deleteAnySelection(PanelState& ui) {
  if (hasSpringSelected(ui)) return ui.session.tools.spring.removeSelected(ui.session.document());
  hasWaterSelected(ui) ? ui.session.tools.water.removeSelected(ui.session.document()) : deleteSelection(ui);
}

void deselect(PanelState& ui) {
  ui.session.tools.selection.reset();
  ui.session.tools.water.selection.reset();
  ui.session.tools.spring.selection.reset();
}

void toggle(bool& flag) { flag = !flag; }

void open(PanelState& ui) {
  const auto lists = [](const io::Path& file) {
    return io::extensionOf(file) == ".json" || io::isModelFile(file) || mayBeHeightmap(file);
  };
  ui.chooser.ask({tr("Open a scene, a model or an image"), lists,
                  [&ui](const io::Path& file) { ui.session.take(file, ui.session.viewRay()); }});
}

void saveAs(PanelState& ui) {
  const OpenScene& scene = ui.session.scene();
  ui.chooser.ask({tr("Save the scene"), withExtension({".json"}),
                  [&ui](const io::Path& file) { ui.session.files.save(file); }, scene.name + ".json"},
                 scene.file.parent_path());
}

void save(PanelState& ui) {
  const io::Path& file = ui.session.scene().file;
  file.empty() ? saveAs(ui) : ui.session.files.save(file);
}

void screenshot(PanelState& ui) {
  Session& session = ui.session;
  const io::Path file = datedFile(session.files.folders().pictures, session.scene().name, ".png");
  session.exports.screenshot(file, ui.layout.live.size);
}

void find(PanelState& ui) {
  ui.show(Tab::Scene);
  ui.focusQuery = true;
}

void resetAll(PanelState& ui) {
  Document& document = ui.session.document();
  document.setParams(allOf(document.baseValues()));
}

void bookmark(PanelState& ui) {
  Session& session = ui.session;
  std::vector<scene::Camera>& marks = session.settings.bookmarks[session.scene().name];
  marks.push_back(session.document().camera());
  session.notices.say(trFormat("Bookmarked as view {}", marks.size()));
}

void drivePlough(PanelState& ui) {
  Document& document = ui.session.document();
  const scene::Camera& camera = document.camera();
  const std::optional<scene::Hit> hit = document.scene().pick(camera.rayThrough({0.5F, 0.75F}, {1, 1}), false);
  const float heading = std::round(glm::degrees(headingOf(xz(camera.target - camera.position))));
  const vec2 at = rounded(xz(hit ? hit->point : camera.target), 100);
  makeCharacter(document, document.put({.shape = "plough", .at = at, .rotation = {0, heading, 0}}));
  ui.session.notices.say(tr("W, A, S and D now drive the plough"));
}

void restart(PanelState& ui) {
  ui.session.forgetObjects();
  ui.session.document().restart();
}

/// A pitfall that was opened from a step leads back to that step.
void leaveLesson(PanelState& ui) {
  Files& files = ui.session.files;
  files.current()->lesson != nullptr ? files.closeLesson() : files.closeWalkthrough();
}

constexpr auto kCommands = std::to_array<Command>({
    {"File", trLater("Built-in scenes…"), ctrl('N'), [](PanelState& ui) { ui.gallery.open(); }},
    {"File", trLater("Open…"), ctrl('O'), open},
    {"File", trLater("Save"), ctrl('S'), save},
    {"File", trLater("Save as…"), ctrlShift('S'), saveAs},
    {"File", trLater("Screenshot"), {Key::F12}, screenshot},
    {"File", trLater("Record what I do"), ctrl('R'), toggleRecording, nullptr,
     [](PanelState& ui) { return ui.session.document().recording().has_value(); }},
    {"File", trLater("Quit"), ctrl('Q'), [](PanelState& ui) { ui.quitting = true; }},
    {"Edit", trLater("Undo"), ctrl('Z'), [](PanelState& ui) { ui.session.document().undo(); },
     [](PanelState& ui) { return ui.session.document().canUndo(); }},
    {"Edit", trLater("Redo"), ctrl('Y'), [](PanelState& ui) { ui.session.document().redo(); },
     [](PanelState& ui) { return ui.session.document().canRedo(); }},
    {"Edit", trLater("Search the parameters"), ctrl('F'), find},
    {"Edit", trLater("Reset every parameter"), {}, resetAll},
    {"Edit", trLater("Duplicate the object"), ctrl('D'), duplicateSelection, hasSelection},
    {"Edit", trLater("Set the object down"), {Key::End}, setSelectionDown, hasSelection},
    {"Edit", trLater("Delete the selection"), {Key::Delete}, deleteAnySelection, hasAnySelection},
    {"Edit", trLater("Deselect"), {Key::Escape}, deselect, hasAnySelection},
    {"Edit",
     trLater("Carry a shovel"),
     {keyOf('X')},
     [](PanelState& ui) { toggleShovel(ui.session.document()); },
     [](PanelState& ui) { return ui.session.document().scene().character() != nullptr; },
     [](PanelState& ui) { return heldShovel(ui.session.document().scene()) != nullptr; }},
    {"Edit", trLater("Drive a plough"), {}, drivePlough},
    {"View",
     trLater("Pause"),
     {keyOf(' ')},
     [](PanelState& ui) { toggle(ui.session.clock.paused); },
     nullptr,
     [](PanelState& ui) { return ui.session.clock.paused; }},
    {"View", trLater("Step one frame"), {keyOf('.')}, [](PanelState& ui) { ui.session.stepOnce(); }},
    {"View",
     trLater("Restart the clock"),
     {},
     restart,
     [](PanelState& ui) { return !ui.session.document().recording(); }},
    {"View", trLater("Take the camera tour"), {kTourKey}, [](PanelState& ui) { ui.session.startTour(); }},
    {"View", trLater("Frame the selection"), {keyOf('F')}, [](PanelState& ui) { ui.session.frameSelection(); }},
    {"View", trLater("Hide the panels"), {Key::Tab}, [](PanelState& ui) { toggle(ui.panelsHidden); }},
    {"View",
     trLater("Show the water's area"),
     {},
     [](PanelState& ui) { toggle(ui.showsWaterArea); },
     nullptr,
     [](PanelState& ui) { return ui.showsWaterArea; }},
    {"View", trLater("Bookmark this view"), ctrl('B'), bookmark},
    {"Lessons",
     trLater("Next step"),
     {Key::Right},
     [](PanelState& ui) { goToStepAhead(ui, 1); },
     [](PanelState& ui) { return hasStepAhead(ui, 1); }},
    {"Lessons",
     trLater("Previous step"),
     {Key::Left},
     [](PanelState& ui) { goToStepAhead(ui, -1); },
     [](PanelState& ui) { return hasStepAhead(ui, -1); }},
    {"Lessons",
     trLater("Leave the lesson"),
     {Key::Escape},
     leaveLesson,
     [](PanelState& ui) { return !ui.session.scene().isWork(); }},
    {"Help", trLater("Controls"), {Key::F1}, [](PanelState& ui) { ui.showsHelp = true; }},
});

void goToBookmark(Session& session, std::size_t index) {
  const auto marks = session.settings.bookmarks.find(session.scene().name);
  if (marks != session.settings.bookmarks.end() && index < marks->second.size()) session.jumpTo(marks->second[index]);
}

}  // namespace

std::span<const Command> commands() { return kCommands; }

std::string shortcutText(const Shortcut& shortcut) {
  constexpr auto kNames = std::to_array<std::pair<Key, const char*>>({{Key::None, ""},
                                                                      {Key::Tab, "Tab"},
                                                                      {Key::Escape, "Esc"},
                                                                      {Key::Delete, "Delete"},
                                                                      {Key::End, "End"},
                                                                      {Key::Left, "←"},
                                                                      {Key::Right, "→"},
                                                                      {Key::F1, "F1"},
                                                                      {Key::F12, "F12"}});
  // The other keys have these names on them in every country.
  std::string name = shortcut.key == keyOf(' ') ? tr("Space") : std::string(1, static_cast<char>(shortcut.key));
  for (const auto& [key, known] : kNames) {
    if (key == shortcut.key) name = known;
  }
  return std::string(shortcut.ctrl ? "Ctrl+" : "") + (shortcut.shift ? "Shift+" : "") + name;
}

void runShortcut(PanelState& ui, const Shortcut& shortcut, bool typing, bool repeats) {
  const Shortcut meant = shortcut == ctrlShift('Z') ? ctrl('Y') : shortcut;
  const bool history = meant == ctrl('Z') || meant == ctrl('Y');
  if (typing && (history || !(meant.ctrl || meant.key == Key::F1 || meant.key == Key::F12))) return;
  if (repeats && !history && meant.key != keyOf('.')) return;
  if (meant.ctrl && meant.key >= keyOf('1') && meant.key <= keyOf('9'))
    return goToBookmark(ui.session, static_cast<std::size_t>(meant.key) - '1');
  for (std::size_t i = 0; i < kTools.size(); ++i) {
    if (!meant.ctrl && meant.key == keyOf(kTools[i].key)) chooseTool(ui, static_cast<Tool>(i));
  }
  for (const Command& command : kCommands) {
    if (command.shortcut == meant && (command.enabled == nullptr || command.enabled(ui))) command.run(ui);
  }
}

void duplicateSelection(PanelState& ui) {
  Session& session = ui.session;
  if (const scene::Object* object = session.selected())
    session.tools.selection = duplicate(session.document(), *object);
}

void setSelectionDown(PanelState& ui) {
  const scene::Object* object = ui.session.selected();
  if (object == nullptr) return;
  Document& document = ui.session.document();
  const scene::ObjectSpec spec = setDown(document.scene(), *object, document.specOf(*object));
  if (spec != document.specOf(*object)) document.put(spec, object->id);
}

void deleteSelection(PanelState& ui) {
  if (const scene::Object* object = ui.session.selected()) removeObject(ui.session.document(), object->id);
}

}  // namespace thaw::editor
