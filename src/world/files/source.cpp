#include "world/files/source.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/json_text.hpp"

namespace thaw::scene {
namespace {

/// "line 7: objects[2]: ". It is empty for a text that the user has never seen, such as the one that places a model.
std::string placeIn(const Source& source, const io::JsonTrail& trail) {
  if (source.file.empty()) return "";
  const std::size_t line = io::lineOf(source.text, trail);
  if (trail.front() == "params") return trFormat("line {}: params: ", line);
  return trFormat("line {}: {}[{}]: ", line, trail[0], trail[1]);
}

std::string placeInBase(const Source& source, const std::string& place) {
  return place.empty() ? "" : fmt::format("base: {}: {}", source.baseName, place);
}

std::string placeOfObject(const Description& scene, std::size_t id, const std::string& field) {
  if (!scene.source || id >= scene.source->numbers.size()) return "";
  const Source& source = *scene.source;
  const Source::Object& object = source.objects[source.numbers[id]];
  if (object.edit) return placeIn(source, {"edits", std::to_string(*object.edit), "as", field});
  if (object.own) return placeIn(source, {"objects", std::to_string(object.index), field});
  return placeInBase(source, placeOfObject(*source.base, object.index, field));
}

std::string placeOfEvent(const Description& scene, std::size_t index) {
  if (!scene.source || index >= scene.source->events.size()) return "";
  const Source& source = *scene.source;
  const Source::Event& event = source.events[index];
  if (event.own) return placeIn(source, {"events", std::to_string(event.index), "brush"});
  return placeInBase(source, placeOfEvent(*source.base, event.index));
}

std::string placeOfParam(const Description& scene, const std::string& key) {
  if (!scene.source) return "";
  const Source& source = *scene.source;
  if (io::JsonEditor(io::JsonEditor(source.text).valueOr("params", "{}")).find(key))
    return placeIn(source, {"params", key});
  return source.base ? placeInBase(source, placeOfParam(*source.base, key)) : "";
}

void blame(const std::function<void()>& work, const auto& place) {
  try {
    work();
  } catch (const BadInput& error) {
    throw BadInput(place() + error.what());
  }
}

}  // namespace

std::vector<io::Path> sceneFilesOf(const Description& scene) {
  std::vector<io::Path> files;
  for (const Description* link = &scene; link != nullptr && link->source; link = link->source->base.get()) {
    if (!link->source->file.empty()) files.push_back(link->source->file);
  }
  return files;
}

void blameObject(const Description& scene, std::size_t id, std::string_view field, const std::function<void()>& work) {
  blame(work, [&] { return placeOfObject(scene, id, std::string(field)); });
}

void blameEvent(const Description& scene, std::size_t index, const std::function<void()>& work) {
  blame(work, [&] {
    const std::string place = placeOfEvent(scene, index);
    return place.empty() ? "events: " : place;
  });
}

void blameParam(const Description& scene, const std::string& key, const std::function<void()>& work) {
  blame(work, [&] { return placeOfParam(scene, key); });
}

}  // namespace thaw::scene
