#include <fmt/format.h>

#include "app/bench/case.hpp"
#include "base/noise.hpp"
#include "effects/water/flow/textures.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"
#include "world/water/waters.hpp"

namespace thaw::app {
namespace {

constexpr float kFlowStepSeconds = 1.0F / 60;

/// Times `work`, which steps a flow, and the upload of what that changed.
BenchResult timeFlowStep(gl::Device& device, const water::Flow& flow, const std::function<void()>& work) {
  water::FlowTextures textures;
  textures.update(flow);
  const std::size_t uploadsBefore = textures.uploads();
  BenchResult result = Stopwatch{}.time(device, [&] {
    work();
    textures.update(flow);
  });
  result.note = textures.uploads() == uploadsBefore
                    ? "no GPU work"
                    : fmt::format("{} cells in the last step", flow.stepped().size() * water::kFlowPageCells);
  return result;
}

BenchResult timeBrook(gl::Device& device, ivec2 /*size*/) {
  engine::Engine engine(device, scene::loadScene("valley", engine::parameters()));
  scene::Waters& waters = engine.scene().waters();
  return timeFlowStep(device, waters.flow(), [&] {
    scene::Contacts contacts;
    waters.step(kFlowStepSeconds, contacts);
  });
}

/// A flow with no friction over a square of `side` cells, which has an uneven bed and a wall round it.
water::Flow walledFlow(int side, float roughness) {
  const float metres = static_cast<float>(side) * water::kFlowCell;
  water::Flow flow([=](ivec2 place, water::FlowGround& ground) {
    constexpr float kWall = 5;
    const water::FlowPage page{place};
    for (int i = 0; i < water::kFlowPageCells; ++i) {
      const ivec2 cell = page.cellOf(i);
      const bool isWall = std::min(cell.x, cell.y) == 0 || std::max(cell.x, cell.y) == side - 1;
      ground.bed[i] = isWall ? kWall : roughness * noise(page.pointOf(i) / 2.0F, 1);
    }
  });
  flow.configure({.friction = 0, .field = {vec2(0), vec2(metres - water::kFlowCell / 2)}});
  flow.pour({vec2(water::kFlowCell), vec2(metres - water::kFlowCell)}, 0.5F);
  return flow;
}

/// Water of an even depth on an uneven bed sloshes for longer than the case runs.
BenchResult timeSloshing(gl::Device& device, int side) {
  water::Flow flow = walledFlow(side, 0.2F);
  return timeFlowStep(device, flow, [&] { flow.step(kFlowStepSeconds); });
}

BenchResult timeStillWater(gl::Device& device, ivec2 /*size*/) {
  constexpr int kMostSteps = 600;
  water::Flow flow = walledFlow(512, 0);
  for (int step = 0; step < kMostSteps && !flow.atRest(); ++step) flow.step(kFlowStepSeconds);
  return timeFlowStep(device, flow, [&] { flow.step(kFlowStepSeconds); });
}

}  // namespace

std::vector<BenchCase> flowCases() {
  return {{"flow-valley", "A step of the valley's brook, fall and outlet", timeBrook},
          {"flow-512", "A step of the current with 512 by 512 cells wet and moving",
           [](gl::Device& device, ivec2 /*size*/) { return timeSloshing(device, 512); }},
          {"flow-1024", "The same with 1024 by 1024",
           [](gl::Device& device, ivec2 /*size*/) { return timeSloshing(device, 1024); }},
          {"flow-rest", "A step with 512 by 512 cells of water at rest", timeStillWater}};
}

}  // namespace thaw::app
