// The part of Document that changes the terrain and the water.
#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/document/step.hpp"
#include "world/terrain/lake.hpp"

namespace thaw::editor {

void Document::setGeography(const Geography& geography, std::optional<std::size_t> filling) {
  if (recording_) throw BadInput(tr("Stop the recording first: it cannot replay a change to the terrain or the water"));
  if (geography.water.size() > scene::kMostWaterBodies)
    throw BadInput(trFormat("A scene has at most {} bodies of water", scene::kMostWaterBodies));
  if (!openStep().geography) open_->geography = this->geography();
  changeGeography(geography);
  filling_ = filling;
}

void Document::changeGeography(const Geography& geography) {
  changes_->setGeography(geography);
  filling_.reset();
  builder_.ask({scene::withoutAssets(geography.terrain, missing()), geography.water});
  ++revision_;
}

bool Document::showGeography(bool wait) {
  const std::optional<scene::Terrain> terrain = builder_.take(wait);
  if (!terrain) return false;
  // On other ground, what was moving starts again, so that it does not have to fall or climb to it.
  std::vector<scene::Action> restarts;
  for (const scene::Object& object : scene().objects()) {
    if (object.moves && terrain->spec() != scene().terrain().spec())
      restarts.emplace_back(scene::Put{object.id, scene::SharedSpec(specOf(object))});
  }
  for (const auto& engine : engines_) engine->setTerrain(*terrain);
  applyToEngines(restarts);
  if (builder_.busy() || !filling_) return true;

  Geography capped = geography();
  scene::WaterBody& entry = capped.water[*std::exchange(filling_, {})];
  const scene::WaterBody* body = runningBody(*terrain, entry);
  if (body == nullptr || !body->lake || !body->lake->overflows()) return true;
  entry.level = body->level;
  changes_->setGeography(capped);
  ++revision_;
  return true;
}

}  // namespace thaw::editor
