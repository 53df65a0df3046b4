#include "editor/document/geography.hpp"

#include <algorithm>
#include <utility>

#include "world/terrain/lake.hpp"

namespace thaw::editor {

void TerrainBuilder::ask(Geography geography) {
  waiting_ = std::move(geography);
  if (!busy()) startNext();
}

void TerrainBuilder::startNext() {
  if (!waiting_) return;
  running_ = std::async(std::launch::async, [request = *std::exchange(waiting_, {})] {
    return scene::Terrain(request.terrain, request.water);
  });
}

std::optional<scene::Terrain> TerrainBuilder::take(bool wait) {
  if (!busy() || (!wait && running_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) return {};
  std::future<scene::Terrain> done = std::move(running_);
  done.wait();
  startNext();
  return wait && busy() ? take(true) : done.get();
}

const scene::WaterBody* runningBody(const scene::Terrain& terrain, const scene::WaterBody& entry) {
  const auto found = std::ranges::find_if(terrain.water(), [&](const scene::WaterBody& body) {
    return body.lake ? entry.fill && body.lake->centre() == entry.centre : body == entry;
  });
  return found == terrain.water().end() ? nullptr : &*found;
}

float pondLevelAt(const scene::Terrain& terrain, vec2 point) {
  constexpr float kBankHeight = 0.25F;
  return rounded(terrain.naturalHeight(point) - kBankHeight, 100);
}

}  // namespace thaw::editor
