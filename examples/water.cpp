// Interactive water with nothing else of Thaw: a ball circles a tiled pool. Click to splash, and drag to stir.
//
// The classes are in src/effects/water, and the files on the right are under shaders/effects/water:
//
//   touched     simulation.step() sums the hulls, splashes and stirs        sources.comp
//   spread      it then advances the waves                                  waves.comp, or blur.frag
//   stored      and writes height, foam and slope: the interaction texture  resolve.comp
//   displaced   examples/shaders/water.vert lifts the grid                  material/disturbance.glsl
//   normal      examples/shaders/water.frag calls waterSurface()            material/surface.glsl
//   lit         and then waterFromAbove()                                   material/above.glsl
//
// A shader named "examples/NAME" below is examples/shaders/NAME.
#include "effects/water/normal_map.hpp"
#include "effects/water/simulation.hpp"
#include "effects/water/wind.hpp"
#include "params/block.hpp"
#include "window.hpp"

using namespace thaw;

namespace {

constexpr float kPoolSide = 8;  // In metres. The pool is centred on the origin, and its surface is at y = 0.
constexpr float kPoolDepth = 1;
constexpr float kBallRadius = 0.4F;
constexpr int kResolution = 256;
constexpr int kMeshCells = 96;
constexpr float kStep = example::Window::kStepSeconds;

vec2 ballAt(float seconds) { return 2.2F * headingVector(0.6F * seconds - 0.5F); }

/// The mask of where waves can go: 1 inside the pool, and 0 along its walls, which reflects them.
gl::Texture poolOpenness() {
  gl::Texture openness("openness", ivec2(kResolution), gl::Format::R32F);
  openness.fill(vec4(0));
  openness.fill({ivec2(2), ivec2(kResolution - 4)}, vec4(1));
  return openness;
}

void runPool() {
  example::Window window("water - Thaw", {0, 4.6F, 7.6F}, {0, -0.5F, 0.3F});
  gl::Device& device = window.device();

  // The parameters reach C++ as a struct, and GLSL as the block of "params/water_block.glsl".
  params::Table table;
  params::declare<water::Params>(table);
  params::Values values(table);
  values.apply({{"water.wave_height", 0.04F}, {"water.damping", 0.5F}, {"water.clarity", 6.0F}});
  params::declareBlocks(device, table);
  params::setGlobalBlocks(device, values);
  const water::Params params{values};

  water::Simulation simulation(device, {vec2(-kPoolSide / 2), kPoolSide, kPoolDepth, kResolution}, params);
  const water::NormalMap normalMap(device);
  const gl::Texture openness = poolOpenness();
  gl::Buffer wind("wind");
  gl::Buffer pool("pool");
  gl::Texture sceneColor;
  gl::Texture sceneDepth;
  std::optional<vec2> lastPointer;
  water::Touches touches;
  float seconds = 0;

  while (window.nextFrame()) {
    // 1. Say what touches the water, and step the simulation. It fills the interaction texture.
    const std::optional<example::Ray> ray = window.drag();
    const std::optional<vec2> pointer = ray ? ray->onGround() : std::nullopt;
    if (pointer && !lastPointer) touches.splashes.push_back({*pointer, 0.25F, 1.5F});
    if (pointer && lastPointer) touches.stirs.push_back({*lastPointer, *pointer, 0.2F, 1});
    lastPointer = pointer;
    for (int i = 0; i < window.steps(); ++i) {
      touches.hulls = {{ballAt(seconds), ballAt(seconds + kStep), vec2(kBallRadius), 0, 0.12F}};
      simulation.step(params, std::exchange(touches, {}), openness, kStep);
      seconds += kStep;
    }
    wind.uploadBlock(water::Wind::blowing(params, 2, 1, seconds));
    pool.uploadBlock(
        std::array{vec4(atHeight(ballAt(seconds), 0.1F), kBallRadius), vec4(kPoolSide / 2, kPoolDepth, 0, 0)});

    // 2. Draw the opaque scene. The water reads its colour and depth.
    const ivec2 size = window.target().windowSize;
    gl::fit(sceneColor, "scene colour", size, gl::Format::Rgba16F);
    gl::fit(sceneDepth, "scene depth", size, gl::Format::Depth32F);
    gl::Pass(device, "pool", {&sceneColor, &sceneDepth}, {.depth = gl::Depth::Overwrite})
        .read("Pool", pool)
        .useFullScreen("examples/water_pool.frag")
        .drawFullScreen();

    // 3. Show it, and draw the surface over it with the material of shaders/effects/water/material.
    gl::Pass pass(device, "water", window.target(), {.depth = gl::Depth::Overwrite});
    pass.read("uSceneColor", sceneColor).read("uSceneDepth", sceneDepth);
    pass.useFullScreen("examples/water_backdrop.frag").drawFullScreen();
    pass.setState({.depth = gl::Depth::Write})
        .read(simulation.inputs())
        .read(normalMap.inputs())
        .read("WaterWind", wind)
        .read("Pool", pool)
        .read("uNoise", device.noise())
        .use({"examples/water.vert", "examples/water.frag"})
        .set("uCells", kMeshCells)
        .drawVertices(std::size_t{6} * kMeshCells * kMeshCells);
  }
}

}  // namespace

int main() { return example::run(runPool); }
