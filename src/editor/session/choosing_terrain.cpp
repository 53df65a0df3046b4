// The part of Session that changes the terrain.
#include "base/language.hpp"
#include "editor/document/terrain_change.hpp"
#include "editor/session/session.hpp"
#include "editor/session/whole_path.hpp"
#include "editor/tools/camera_rig.hpp"

namespace thaw::editor {

void Session::takeImage(const io::Path& image) {
  const std::string label = trFormat("Reading {}", io::textFromPath(image.filename()));
  files.reading().add(label, [=, this](Jobs::Progress&) -> Jobs::Finish {
    return [=, this, kind = kindOf(image)] {
      if (kind == ImageKind::Heightmap) return useAsTerrain(image);
      droppedImage = image;
      droppedKind = kind;
    };
  });
}

void Session::useAsTerrain(const io::Path& heightmap) {
  const std::string path = wholePathOf(heightmap);
  // A file that has been exported again keeps the size and the heights that it was given.
  if (isSameHeightmap(chosenTerrain(), scene::Heightmap{path})) return useTerrain(chosenTerrain());
  makeTerrain([path] { return scene::landOfDroppedFile(path); });
}

void Session::useTerrain(const scene::TerrainSpec& terrain) {
  const auto chosen = std::make_shared<const scene::TerrainSpec>(terrain);
  comingTerrain_ = chosen;
  makeTerrain([chosen, water = document().geography().water] { return scene::landOf(*chosen, water); });
}

void Session::makeTerrain(const std::function<std::shared_ptr<const scene::Land>()>& make) {
  const std::string label = tr("Making the terrain");
  files.reading().add(label, [=, this, meant = std::weak_ptr(shown_)](Jobs::Progress&) -> Jobs::Finish {
    return [=, this, made = make()] {
      if (meant.lock() != shown_) return;
      const scene::Terrain old = document().scene().terrain();
      if (made == old.sharedLand() && made->spec == document().geography().terrain) return;
      controls.letGo(document());
      document().commit();
      document().setGeography(withTerrain(document().geography(), old.spec(), scene::Terrain(made->spec, {})));
      leaveTerrain(document(), old.spec(), made->spec);
      tools.water.selection.reset();
      scene::Terrain next(made->spec, document().geography().water);
      next.setSnowDepth(document().scene().snowDepth());
      carryObjects(document(), old, next);
      showGeography(/*wait=*/true);
      document().commit();
      if (std::holds_alternative<scene::Heightmap>(made->spec) && !isSameHeightmap(made->spec, old.spec()))
        notices.say(
            tr("The heightmap is the terrain. The Scene tab sets its size and heights, and shows the whole map"));
    };
  });
}

void Session::frameTerrain() {
  const scene::Terrain& terrain = document().scene().terrain();
  const Region map = terrain.land().evenPart();
  const scene::Extremes range = terrain.extremes(map.min, map.max);
  scene::Camera camera = document().camera();
  lookDownOn(camera, {atHeight(map.min, range.lowest), atHeight(map.max, range.highest)});
  confine(camera, terrain);
  jumpTo(camera);
}

scene::TerrainSpec Session::chosenTerrain() {
  const std::shared_ptr<const scene::TerrainSpec> coming = comingTerrain_.lock();
  return coming ? *coming : document().geography().terrain;
}

void Session::showGeography(bool wait) {
  const scene::Terrain& terrain = document().scene().terrain();
  scene::Camera& camera = document().camera();
  if (!document().busy()) return;
  const scene::TerrainSpec before = terrain.spec();
  const std::vector<std::string> known = terrain.notices();
  const float ground = terrain.height(xz(camera.target));
  if (!document().showGeography(wait)) return;
  if (terrain.spec() != before && terrain.exists()) {
    const float rise = terrain.height(xz(camera.target)) - ground;
    camera.position.y += rise;
    camera.target.y += rise;
  }
  confine(camera, terrain);
  viewer.invalidate();
  if (!controls.dragging() && terrain.notices() != known) showTerrainNotices();
}

void Session::showTerrainNotices() {
  for (const std::string& notice : document().scene().terrain().notices()) notices.say(notice);
}

}  // namespace thaw::editor
