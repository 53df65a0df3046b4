#include "effects/toon/objects.hpp"

#include <algorithm>

#include "effects/toon/painter.hpp"
#include "effects/toon/weights.hpp"

namespace thaw::toon {
namespace {

/// The weights of moving and disturbed objects are updated once in this many steps.
constexpr int kStepsPerVisit = 5;

}  // namespace

struct Objects::Parts {
  render::Meshes& meshes;
  Weights weights;
  Props props;
  Batches batches;
  render::Quality quality = render::Quality::High;
  std::uint64_t stillRevision = 0;
  float stillGrowth = 0;  ///< The most metres that still cover has grown or melted since that changed.
  bool unsettled = false;
  bool batchesStale = true;
  int steps = 0;

  void sync(const render::SceneState& world) {
    if (props.sync(world)) followEdits(world);
    if (!std::exchange(unsettled, false)) return;
    weights.settle(world, props.list);
    batchesStale = true;
    reshaped();
  }

  void reshaped() {
    ++stillRevision;
    stillGrowth = 0;
  }

  void followEdits(const render::SceneState& world) {
    unsettled = true;
    meshes.keepOnly(world.scene.objects());
    for (Prop& prop : props.list) {
      const Box approach = approachTo(prop.bounds, prop.material->direction);
      // After a great many edits, waking every object is quicker than finding those that they touch.
      const auto touches = [&](const Box& box) { return overlap(approach, box); };
      if (props.disturbed.size() > 1000 || std::ranges::any_of(props.disturbed, touches)) prop.disturb();
    }
  }
};

void declareParams(params::Table& table) { [[maybe_unused]] const Params declared{table}; }

Objects::Objects(gl::Device& device, render::Meshes& meshes) : parts_(new Parts{meshes, {device, meshes}}) {}
Objects::~Objects() = default;

bool Objects::setHurried(bool hurried) { return std::exchange(parts_->props.hurried, hurried); }
bool Objects::busy() const { return parts_->props.busy(); }

void Objects::anticipate(const render::SceneState& world) { parts_->props.anticipate(world); }

void Objects::step(const render::SceneState& world, float seconds) {
  parts_->sync(world);

  float growth = 0;
  for (Prop& prop : parts_->props.list) {
    const float before = prop.amount;
    const float reach = prop.speed() * seconds;
    prop.grownSince += reach;
    prop.amount = std::clamp(prop.target(), prop.amount - reach, prop.amount + reach);
    prop.regrows = prop.regrows && prop.owed > 0;
    const float change = prop.regrows ? reach : std::abs(prop.amount - before);
    if (change > 0 && !prop.moves) growth = std::max(growth, change * prop.material->params.snowThickness);
  }
  parts_->stillGrowth += growth;
  if (parts_->stillGrowth > (growth > 0 ? 0.01F : 0)) parts_->reshaped();
  if (++parts_->steps % kStepsPerVisit == 0) parts_->weights.grow(world, parts_->props.list);
}

void Objects::apply(const render::SceneState& world, const scene::Cover& cover) {
  using Command = scene::Cover::Command;
  parts_->sync(world);
  for (Prop& prop : parts_->props.list) {
    if (cover.object && prop.id != cover.object) continue;
    switch (cover.command) {
      case Command::Grow: prop.orderedAmount = 1; break;
      case Command::Melt: prop.orderedAmount = 0; break;
      case Command::Set: prop.orderedAmount = prop.amount = std::clamp(cover.amount, 0.0F, 1.0F); break;
      case Command::Reset: prop.orderedAmount.reset(); prop.amount = prop.own.amount;
    }
    prop.settled = cover.command == Command::Grow || cover.command == Command::Melt;
    if (prop.settled) prop.disturb();
    if (cover.command != Command::Grow) prop.dabs.clear();
  }
  parts_->unsettled = true;
  parts_->sync(world);
}

void Objects::apply(const render::SceneState& world, const scene::Dust& dust) {
  if (dust.strength != 0) {
    parts_->sync(world);
    parts_->reshaped();
    return parts_->weights.paint(world, parts_->props.list, dust);
  }
  if (parts_->props.sync(world)) parts_->followEdits(world);
  for (std::size_t i = 0; i < parts_->props.list.size(); ++i) {
    if (!touches(dust, world.scene.objects()[i])) continue;
    parts_->props.list[i].settled = false;
    parts_->props.list[i].dabs.clear();
  }
  parts_->unsettled = true;
}

void Objects::prepare(const render::SceneState& world) {
  parts_->sync(world);
  parts_->quality = world.quality;
  if (std::exchange(parts_->batchesStale, false)) parts_->batches.rebuild(world.scene, parts_->props.list);
  parts_->batches.refresh(world.scene.objects(), parts_->props.list);
}

void Objects::draw(gl::Pass& pass, const render::View& view, Output output) {
  const std::vector<Draw> draws = parts_->batches.seenBy(view, parts_->quality);
  Painter painter(pass, view, parts_->weights.texture(), parts_->batches.joints());
  for (const Draw& draw : draws) {
    const DebugView shown = draw.batch->material->params.view;
    switch (output) {
      case Output::Color:
        painter.draw(draw,
                     shown != DebugView::Shaded ? Stage::Mask
                     : draw.perPixel            ? Stage::Surface
                                                : Stage::FarSurface,
                     gl::Depth::Write, shown);
        break;
      case Output::CoverMask: painter.draw(draw, Stage::Mask, gl::Depth::Test); break;
    }
  }
  for (const Draw& draw : draws) {
    if (output == Output::Color && draw.outline) painter.draw(draw, Stage::Outline, gl::Depth::Write);
  }
}

Box Objects::drawShadow(gl::Pass& pass, const render::View& sunView, float texel, Casters casters) {
  Painter painter(pass, sunView, parts_->weights.texture(), parts_->batches.joints(), texel);
  Box drawn;
  for (const Draw& draw : parts_->batches.castersIn(sunView, texel, casters == Casters::Moving)) {
    painter.draw(draw, Stage::Shadow, gl::Depth::Write);
    drawn.add(draw.bounds.transformed(sunView.viewProjection()));
  }
  return drawn;
}

std::uint64_t Objects::stillRevision() const { return parts_->stillRevision; }

}  // namespace thaw::toon
