#include "editor/document/changes.hpp"

#include <algorithm>

#include "editor/document/cover_history.hpp"
#include "engine/engine.hpp"
#include "world/files/source.hpp"

namespace thaw::editor {

Changes::Changes(scene::Description opened)
    : opened_(std::make_shared<const scene::Description>(std::move(opened))),
      missing_(scene::missingAssetsOf(*opened_, engine::parameters())),
      nextId_(static_cast<std::uint32_t>(opened_->objects.size())) {
  for (const scene::Event& event : opened_->events) {
    if (const auto* put = std::get_if<scene::Put>(&event.action)) nextId_ = std::max(nextId_, put->object + 1);
  }
  // A model that was opened as a scene is in no file yet.
  for (auto id = static_cast<std::uint32_t>(opened_->source->numbers.size()); id < opened_->objects.size(); ++id)
    setObject(id, opened_->objects[id]);
}

void Changes::setParam(const std::string& key, const params::Value& value) {
  const auto given = opened_->params.find(key);
  const params::Value& atStart =
      given != opened_->params.end() ? given->second : engine::parameters().spec(key).initial;
  Script::Setting inFile = script_.lastSet(key).value_or(Script::Setting{Script::kBeforeEvents, atStart});
  // A missing image shows as none, so a return to none is a return to the file's path.
  if (auto* path = std::get_if<std::string>(&inFile.value);
      path != nullptr && missing_.contains({*path, scene::Asset::Kind::Image}))
    path->clear();
  if (std::ranges::count(pressingKeys(), key) > 0) {
    pressing_[key] = value;
    // The file's own marks, and those of its objects, were pressed before this change.
    if (!opened_->objects.empty() || !opened_->events.empty())
      inFile.time = std::max(inFile.time, script_.timeForPressing());
  }
  params::Overrides& params = params_[inFile.time];
  params[key] = value;
  if (value == inFile.value) params.erase(key);
}

void Changes::setObject(std::uint32_t id, const std::optional<scene::ObjectSpec>& spec) {
  std::optional<scene::ObjectSpec>& saved = objects_[script_.lastChangeOf(id)][id] = spec;
  if (spec && id < opened_->objects.size()) saved = scene::withAssetsBack(*spec, opened_->objects[id], missing_);
  nextId_ = std::max(nextId_, id + 1);
}

/// The file's dust that names no object would miss an object that has been moved, and land on one that has been moved
/// into its way. Such an event is replaced by one for each object that it first landed on.
void Changes::moveLooseDust(const scene::Scene& scene, scene::Edits& edits) const {
  if (script_.looseDust().empty()) return;
  std::vector<scene::Object> edited;
  std::set<std::uint32_t> ids;
  for (const auto& [id, spec] : edits.objects) {
    const scene::Object* object = scene.find(id);
    if (object == nullptr || (id < opened_->objects.size() && spec == opened_->objects[id])) continue;
    edited.push_back(*object);
    ids.insert(id);
  }
  for (const auto& [index, dabs] : script_.looseDust()) {
    const bool moved = std::ranges::any_of(dabs, [&](const scene::Dust& dab) { return ids.contains(*dab.object); });
    if (!moved && dabsOf(std::get<scene::Dust>(opened_->events[index].action), edited).empty()) continue;
    std::vector<scene::Event>& events = edits.replacedEvents[index];
    for (const scene::Dust& dab : dabs) events.push_back({0, dab});
  }
}

Snapshot Changes::snapshot(const scene::Scene& scene, Marks::Age age) const {
  Snapshot snapshot{
      opened_, {.camera = camera_, .terrain = geography_.terrain, .water = geography_.water}, marks_, age, pressing_};
  scene::Edits& edits = snapshot.edits;
  edits.reference.emplace(reference_);
  for (const auto& [time, params] : params_) {
    if (time == Script::kBeforeEvents) edits.params = params;
    if (time != Script::kBeforeEvents && !params.empty()) edits.events.push_back({time, scene::Set{params}});
  }
  for (const auto& [time, objects] : objects_) {
    if (time == Script::kBeforeEvents) {
      edits.objects = objects;
      continue;
    }
    for (const auto& [id, spec] : objects)
      edits.events.push_back(
          {time, spec ? scene::Action(scene::Put{id, scene::SharedSpec(*spec)}) : scene::Remove{id}});
  }
  for (const auto& [time, springs] : springs_) {
    if (time == Script::kBeforeEvents) edits.springs = springs;
    if (time != Script::kBeforeEvents) edits.events.push_back({time, scene::Springs{springs}});
  }
  if (camera_ && script_.looksAtStart()) edits.events.push_back({0, scene::Look{*std::exchange(edits.camera, {})}});
  moveLooseDust(scene, edits);
  return snapshot;
}

Snapshot Changes::withEvents(std::vector<scene::Event> events) const {
  return {opened_, {.events = std::move(events)}};
}

}  // namespace thaw::editor
