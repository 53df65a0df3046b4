#include "render/meshes/objects.hpp"

#include <algorithm>

#include "render/meshes/batch_drawer.hpp"
#include "render/meshes/lod_fades.hpp"
#include "render/meshes/occluders.hpp"
#include "render/meshes/settling.hpp"

namespace thaw::render {
namespace {

/// The weights of moving and disturbed objects are updated once in this many steps.
constexpr int kStepsPerUpdate = 5;
/// The shadows of still objects are drawn again once their cover has grown or melted by this many metres.
constexpr float kGrowthPerRedraw = 0.01F;
/// While cover goes on changing, they are drawn at most once in this many steps.
constexpr int kStepsPerRedraw = 12;

void drawSurface(BatchDrawer& drawer, const MeshDraw& draw, gl::Depth depth) {
  const toon::DebugView shown = draw.batch->material->params.view;
  const MeshProgram shaded = draw.perPixel ? MeshProgram::PixelLit : MeshProgram::VertexLit;
  drawer.draw(draw, shown == toon::DebugView::Shaded ? shaded : MeshProgram::Mask, depth, shown);
}

void drawOutlines(BatchDrawer& drawer, const std::vector<MeshDraw>& draws, gl::Depth depth) {
  for (const MeshDraw& draw : draws) {
    if (draw.outline) drawer.draw(draw, MeshProgram::Outline, depth);
  }
}

}  // namespace

struct Objects::Parts {
  Meshes& meshes;
  Settling settling;
  Props props;
  Batches batches;
  LodFades fades;
  Quality quality = Quality::High;
  std::uint64_t stillRevision = 0;
  float stillGrowth = 0;  ///< The most metres that still cover has grown or melted since its shadows were drawn.
  bool unsettled = false;
  bool batchesStale = true;
  int steps = 0;

  void sync(const SceneState& world) {
    if (props.sync(world)) followEdits(world);
    if (!std::exchange(unsettled, false)) return;
    settling.settle(world.scene, props.list);
    batchesStale = true;
    redrawStillShadows();
  }

  void redrawStillShadows() {
    ++stillRevision;
    stillGrowth = 0;
  }

  void followEdits(const SceneState& world) {
    unsettled = true;
    meshes.keepOnly(world.scene.objects());
    for (Prop& prop : props.list) {
      if (prop.isLevel()) meshes.useClusters(prop.mesh);
      const Box approach = approachTo(prop.bounds, prop.material->direction);
      // After a great many edits, updating every object is quicker than finding those that they touch.
      const auto isInTheWay = [&](const Box& box) { return overlap(approach, box); };
      if (props.disturbed.size() > 1000 || std::ranges::any_of(props.disturbed, isInTheWay)) prop.cover.disturb();
    }
  }
};

Objects::Objects(gl::Device& device, Meshes& meshes) : parts_(new Parts{meshes, {device, meshes}}) {}
Objects::~Objects() = default;

bool Objects::setInBackground(bool inBackground) { return std::exchange(parts_->props.inBackground, inBackground); }
bool Objects::busy() const { return parts_->props.busy(); }

void Objects::anticipate(const SceneState& world) { parts_->props.anticipate(world); }

void Objects::step(const SceneState& world, float seconds) {
  parts_->sync(world);

  float growth = 0;
  for (Prop& prop : parts_->props.list) {
    const float change = prop.cover.step(seconds);
    if (change > 0 && !prop.cover.moves && !prop.isLevel())
      growth = std::max(growth, change * prop.material->params.snowThickness);
  }
  parts_->stillGrowth += growth;
  const bool isDue = parts_->stillGrowth > kGrowthPerRedraw && parts_->steps % kStepsPerRedraw == 0;
  if (growth > 0 ? isDue : parts_->stillGrowth > 0) parts_->redrawStillShadows();
  if (++parts_->steps % kStepsPerUpdate == 0) parts_->settling.grow(world.scene, parts_->props.list);
}

void Objects::apply(const SceneState& world, const scene::Cover& cover) {
  using Command = scene::Cover::Command;
  if (parts_->props.sync(world)) parts_->followEdits(world);
  for (auto [i, end] = world.scene.rangeOf(cover.object); i < end; ++i) {
    Prop& prop = parts_->props.list[i];
    switch (cover.command) {
      case Command::Grow: prop.cover.grow(); break;
      case Command::Melt: prop.cover.melt(); break;
      case Command::Set: prop.cover.set(cover.amount); break;
      case Command::Shed: prop.cover.shed(); break;
      case Command::Reset: prop.cover.reset();
    }
  }
  parts_->unsettled = true;
}

void Objects::apply(const SceneState& world, const scene::Dust& dust) {
  if (dust.strength != 0) {
    parts_->sync(world);
    parts_->redrawStillShadows();
    return parts_->settling.paint(world.scene, parts_->props.list, dust);
  }
  if (parts_->props.sync(world)) parts_->followEdits(world);
  for (auto [i, end] = world.scene.rangeOf(dust.object); i < end; ++i) {
    if (touches(dust, world.scene.objects()[i])) parts_->props.list[i].cover.removePaint();
  }
  parts_->unsettled = true;
}

float Objects::coverDepth(const SceneState& world, std::size_t index) {
  if (parts_->props.sync(world)) parts_->followEdits(world);
  const Prop& prop = parts_->props.list[index];
  return prop.cover.slides || prop.isLevel() ? 0 : prop.cover.amount * prop.material->params.snowThickness;
}

std::optional<float> Objects::sharedAmount(const scene::Scene& scene) const {
  for (const Prop& prop : parts_->props.list) {
    const scene::Object* object = scene.find(prop.id);
    if (object != nullptr && !object->spec.params.contains("toon.snow_amount")) return prop.cover.amount;
  }
  return {};
}

void Objects::prepare(const SceneState& world) {
  parts_->sync(world);
  parts_->quality = world.quality;
  if (std::exchange(parts_->batchesStale, false)) {
    parts_->batches.rebuild(world.scene, parts_->props.list);
    parts_->fades.forget();
  }
  parts_->batches.refresh(world.scene.objects(), parts_->props.list);
}

void Objects::draw(gl::Pass& pass, const View& view, Output output) {
  LodFades* fades = output == Output::LiveColor ? &parts_->fades : nullptr;
  if (fades != nullptr) fades->nextFrame();
  std::optional<bool> moving;
  if (output == Output::StillColor || output == Output::MovingColor) moving = output == Output::MovingColor;
  const std::vector<MeshDraw> draws = parts_->batches.seenBy(view, parts_->quality, moving, fades);
  BatchDrawer drawer(pass, view, parts_->settling.weights(), parts_->batches.joints());
  if (output == Output::CoverMask) {
    for (const MeshDraw& draw : draws) drawer.draw(draw, MeshProgram::Mask, gl::Depth::Test);
    return;
  }
  for (const MeshDraw& draw : draws) drawSurface(drawer, draw, gl::Depth::Write);
  drawOutlines(drawer, draws, gl::Depth::Write);
}

void Objects::drawFading(gl::Device& device, const gl::Target& target, const gl::Inputs& surroundings,
                         const View& view) {
  const std::vector<MeshDraw>& draws = parts_->fades.fading();
  if (draws.empty()) return;
  gl::Pass pass(device, "objects", target);
  BatchDrawer drawer(pass.read(surroundings), view, parts_->settling.weights(), parts_->batches.joints());
  // They write no depth, so each surface must come after the hull that lies behind it.
  drawOutlines(drawer, draws, gl::Depth::Test);
  for (const MeshDraw& draw : draws) drawSurface(drawer, draw, gl::Depth::Test);
}

void Objects::drawBlended(gl::Device& device, const gl::Target& target, const gl::Inputs& surroundings,
                          const scene::Scene& scene, const View& view, WaterSide side) {
  const std::vector<MeshDraw> draws = parts_->batches.blendedSeenBy(view, parts_->quality);
  if (draws.empty()) return;
  gl::Pass pass(device, "see-through objects", target);
  BatchDrawer drawer(pass.read(surroundings), view, parts_->settling.weights(), parts_->batches.joints());
  const float levelAtEye = waterLevelUnder(scene, {view.eye(), view.eye()});
  const bool submerged = view.eye().y < levelAtEye;
  // The water dims what is beyond it according to the depth buffer, so what is seen through it must write its depth.
  const gl::Depth depth = side == WaterSide::Beyond && !view.mirrored() ? gl::Depth::Write : gl::Depth::Test;
  for (const MeshDraw& draw : draws) {
    constexpr float kEndless = 1e30F;
    const float level = submerged ? levelAtEye : waterLevelUnder(scene, draw.bounds);
    const bool below = (side == WaterSide::Beyond) != submerged;
    const vec2 heights = view.mirrored() ? vec2(-kEndless, kEndless)
                         : below         ? vec2(-kEndless, level)
                                         : vec2(level, kEndless);
    if (draw.bounds.max.y >= heights.x && draw.bounds.min.y < heights.y) drawer.drawBlended(draw, heights, depth);
  }
}

Box Objects::drawShadow(gl::Pass& pass, const View& sunView, float texel, Casters casters) {
  BatchDrawer drawer(pass, sunView, parts_->settling.weights(), parts_->batches.joints(), texel);
  Box drawn;
  for (const MeshDraw& draw : parts_->batches.castersIn(sunView, texel, casters == Casters::Moving)) {
    drawer.draw(draw, MeshProgram::Shadow, gl::Depth::Write);
    drawn.add(draw.bounds.transformed(sunView.viewProjection()));
  }
  return drawn;
}

std::uint64_t Objects::stillRevision() const { return parts_->stillRevision; }

}  // namespace thaw::render
