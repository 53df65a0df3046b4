#pragma once

#include <future>

#include "world/terrain/terrain.hpp"

namespace thaw::editor {

/// A scene's terrain and water, as its file gives them.
struct Geography {
  scene::TerrainSpec terrain;
  std::vector<scene::WaterBody> water;
  bool operator==(const Geography&) const = default;
};

/// Builds terrains off the UI thread, one at a time. A request that is still waiting gives way to a newer one, so a
/// drag shows as many of its steps as there is time for.
class TerrainBuilder {
 public:
  void ask(Geography geography);
  /// A terrain that has become ready, if there is one. With `wait`, that of the latest request. Throws BadInput.
  std::optional<scene::Terrain> take(bool wait);
  [[nodiscard]] bool busy() const { return running_.valid(); }

 private:
  void startNext();

  std::optional<Geography> waiting_;
  std::future<scene::Terrain> running_;
};

/// The running body that a scene's entry has become, or null if that is dry.
const scene::WaterBody* runningBody(const scene::Terrain& terrain, const scene::WaterBody& entry);

/// The level of a pond that is dug at a point.
float pondLevelAt(const scene::Terrain& terrain, vec2 point);

}  // namespace thaw::editor
