#include "editor/document/snapshot.hpp"

#include "editor/document/script.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"
#include "world/files/source.hpp"

namespace thaw::editor {

std::string Snapshot::text(const io::Path& folder) const {
  scene::Edits all = edits;
  // A mark that was pressed under other values than today's is saved between two `set` events.
  params::Overrides inForce = pressing;
  const auto pressWith = [&](const params::Overrides& values, double time) {
    scene::Set set;
    for (auto& [key, value] : inForce) {
      if (value != values.at(key)) set.params[key] = value = values.at(key);
    }
    if (!set.params.empty()) all.events.push_back({time, std::move(set)});
  };
  double snowTime = 0;
  bool cleared = false;
  std::vector<Marks::Mark> visible = marks.visible(age);
  all.events.reserve(all.events.size() + visible.size());
  for (Marks::Mark& mark : visible) {
    if (mark.made.time == Script::kBeforeEvents) {
      all.firstEvents.push_back({0, std::move(mark.action)});
      continue;
    }
    if (scene::marksSnow(mark.action)) {
      if (mark.made.time != snowTime) pressWith(pressing, std::exchange(snowTime, mark.made.time));
      pressWith(*mark.made.pressing, snowTime);
    }
    cleared |= mark.made.time == 0 && scene::isOneOf<scene::Clear>(mark.action);
    all.events.push_back({mark.made.time, std::move(mark.action)});
  }
  pressWith(pressing, snowTime);
  for (std::size_t i = 0; cleared && i < opened->events.size() && opened->events[i].time == 0; ++i) {
    const scene::Action& action = opened->events[i].action;
    if (scene::marksSnow(action) ||
        scene::isOneOf<scene::SavedPack, scene::Pour, scene::SavedWater, scene::SavedIce>(action))
      all.replacedEvents[i] = {};
  }
  for (const scene::Event& state : states) {
    for (std::size_t i = 0; i < opened->events.size() && opened->events[i].time <= state.time; ++i) {
      if (opened->events[i].action.index() == state.action.index()) all.replacedEvents[i] = {};
    }
    all.events.push_back(state);
  }
  return scene::editedText(*opened, all, folder, engine::parameters());
}

scene::Description Snapshot::reopened() const {
  return scene::parseEdited(text(opened->source->folder), *opened, engine::parameters());
}

}  // namespace thaw::editor
