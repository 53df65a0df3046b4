#include "ui/panels/commands.hpp"

#include <array>

#include "ui/edit/objects.hpp"
#include "ui/panels/panels.hpp"

namespace thaw::ui {
namespace {

constexpr Shortcut ctrl(char letter) { return {keyOf(letter), true}; }
constexpr Shortcut ctrlShift(char letter) { return {keyOf(letter), true, true}; }

bool hasSelection(Desk& desk) { return desk.session.selected() != nullptr; }
void toggle(bool& flag) { flag = !flag; }

void open(Desk& desk) {
  const auto lists = [](const io::Path& file) {
    return io::extensionOf(file) == ".json" || io::isModelFile(file) || io::isImageFile(file);
  };
  desk.chooser.ask({"Open a scene, a model or an image", lists,
                    [&desk](const io::Path& file) { desk.session.take(file, desk.session.viewRay()); }});
}

void saveAs(Desk& desk) {
  const OpenScene& scene = desk.session.scene();
  desk.chooser.ask({"Save the scene", withExtension({".json"}),
                    [&desk](const io::Path& file) { desk.session.files.save(file); }, scene.name + ".json"},
                   scene.file.parent_path());
}

void save(Desk& desk) {
  const io::Path& file = desk.session.scene().file;
  file.empty() ? saveAs(desk) : desk.session.files.save(file);
}

void screenshot(Desk& desk) {
  Session& session = desk.session;
  const io::Path file = datedFile(session.files.folders().pictures, session.scene().name, ".png");
  session.exports.screenshot(file, desk.layout.live.size);
}

void find(Desk& desk) {
  desk.show(Tab::Scene);
  desk.focusQuery = true;
}

void resetAll(Desk& desk) {
  Document& document = desk.session.document();
  document.setParams(allOf(document.baseValues()));
}

void bookmark(Desk& desk) {
  Session& session = desk.session;
  std::vector<scene::Camera>& marks = session.settings.bookmarks[session.scene().name];
  marks.push_back(session.document().camera());
  session.notices.say("Bookmarked as view " + std::to_string(marks.size()));
}

void restart(Desk& desk) {
  desk.session.forgetObjects();
  desk.session.document().restart();
}

constexpr auto kCommands = std::to_array<Command>({
    {"File", "Open…", ctrl('O'), open},
    {"File", "Save", ctrl('S'), save},
    {"File", "Save as…", ctrlShift('S'), saveAs},
    {"File", "Screenshot", {Key::F12}, screenshot},
    {"File", "Record what I do", ctrl('R'), toggleRecording, nullptr,
     [](Desk& desk) { return desk.session.document().recording().has_value(); }},
    {"File", "Quit", ctrl('Q'), [](Desk& desk) { desk.quitting = true; }},
    {"Edit", "Undo", ctrl('Z'), [](Desk& desk) { desk.session.document().undo(); },
     [](Desk& desk) { return desk.session.document().canUndo(); }},
    {"Edit", "Redo", ctrl('Y'), [](Desk& desk) { desk.session.document().redo(); },
     [](Desk& desk) { return desk.session.document().canRedo(); }},
    {"Edit", "Search the parameters", ctrl('F'), find},
    {"Edit", "Reset every parameter", {}, resetAll},
    {"Edit", "Duplicate the object", ctrl('D'), duplicateSelection, hasSelection},
    {"Edit", "Delete the object", {Key::Delete}, deleteSelection, hasSelection},
    {"Edit", "Deselect", {Key::Escape}, [](Desk& desk) { desk.session.tools.selection.reset(); }, hasSelection},
    {"View",
     "Pause",
     {keyOf(' ')},
     [](Desk& desk) { toggle(desk.session.clock.paused); },
     nullptr,
     [](Desk& desk) { return desk.session.clock.paused; }},
    {"View", "Step one frame", {keyOf('.')}, [](Desk& desk) { desk.session.stepOnce(); }},
    {"View", "Restart the clock", {}, restart, [](Desk& desk) { return !desk.session.document().recording(); }},
    {"View", "Take the camera tour", {kTourKey}, [](Desk& desk) { desk.session.startTour(); }},
    {"View", "Frame the selection", {keyOf('F')}, [](Desk& desk) { desk.session.frameSelection(); }},
    {"View", "Hide the panels", {Key::Tab}, [](Desk& desk) { toggle(desk.panelsHidden); }},
    {"View",
     "Show the water's area",
     {},
     [](Desk& desk) { toggle(desk.showsWaterArea); },
     nullptr,
     [](Desk& desk) { return desk.showsWaterArea; }},
    {"View", "Bookmark this view", ctrl('B'), bookmark},
    {"Help", "Controls", {Key::F1}, [](Desk& desk) { desk.showsHelp = true; }},
});

/// The digits choose a tool, and with Ctrl a bookmark.
void runDigit(Session& session, std::size_t index, bool withCtrl) {
  if (!withCtrl) {
    if (index < kTools.size()) session.tools.tool = static_cast<Tool>(index);
    return;
  }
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
                                                                      {Key::F1, "F1"},
                                                                      {Key::F12, "F12"},
                                                                      {keyOf(' '), "Space"}});
  std::string name(1, static_cast<char>(shortcut.key));
  for (const auto& [key, known] : kNames) {
    if (key == shortcut.key) name = known;
  }
  return std::string(shortcut.ctrl ? "Ctrl+" : "") + (shortcut.shift ? "Shift+" : "") + name;
}

void runShortcut(Desk& desk, const Shortcut& shortcut, bool typing, bool repeats) {
  const Shortcut meant = shortcut == ctrlShift('Z') ? ctrl('Y') : shortcut;
  const bool history = meant == ctrl('Z') || meant == ctrl('Y');
  if (typing && (history || !(meant.ctrl || meant.key == Key::F1 || meant.key == Key::F12))) return;
  if (repeats && !history && meant.key != keyOf('.')) return;
  if (meant.key >= keyOf('1') && meant.key <= keyOf('9')) {
    return runDigit(desk.session, static_cast<std::size_t>(meant.key) - '1', meant.ctrl);
  }
  for (const Command& command : kCommands) {
    if (command.shortcut == meant && (command.enabled == nullptr || command.enabled(desk))) command.run(desk);
  }
}

void duplicateSelection(Desk& desk) {
  Session& session = desk.session;
  if (const scene::Object* object = session.selected())
    session.tools.selection = duplicate(session.document(), *object);
}

void deleteSelection(Desk& desk) {
  if (const scene::Object* object = desk.session.selected()) desk.session.document().remove(object->id);
}

}  // namespace thaw::ui
