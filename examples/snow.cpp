// Snow that takes footprints, with nothing else of Thaw. Boots walk round by themselves; drag to plough a trench.
//
// A footprint goes through five steps. The files on the right are under shaders/effects/snow:
//
//   stamped     field.add() queues it, and field.flush() max-blends it in   brush.frag
//   decayed     field.decay() lets it refill                                decay.frag, and fadeAt() in field.glsl
//   normal      field.flush() also turns its depths into slopes             height_to_normal.frag
//               examples/shaders/snow.frag makes a normal of them           material/surface.glsl
//   displaced   examples/shaders/snow.tese sinks the mesh                   displace() in material/mark.glsl
//   lit         examples/shaders/snow.frag shades it                        shadeSnow() in material/lighting.glsl
//
// snow::Field is in src/effects/snow/field.hpp. A shader named "examples/NAME" below is examples/shaders/NAME.
#include "effects/snow/brushes.hpp"
#include "effects/snow/field.hpp"
#include "params/block.hpp"
#include "window.hpp"

namespace {

using namespace thaw;

/// The ground is a grid of square patches, which the tessellation shaders refine.
constexpr ivec2 kPatches{28, 18};
constexpr float kPatchSide = 0.5F;
constexpr vec2 kGroundCorner{-7, -6};

/// A pair of boots that walks round a circle.
class Boots {
 public:
  /// Stamps a print whenever a step has been walked.
  void walk(snow::Field& field, float seconds) {
    constexpr float kSpeed = 1.1F;
    constexpr float kCircleRadius = 1.25F;
    constexpr int kStepsPerLap = 16;
    constexpr float kHalfTrack = 0.12F;
    constexpr float kStepAngle = 2 * kPi / kStepsPerLap;
    angle_ += kSpeed * seconds / kCircleRadius;
    for (; static_cast<float>(steps_) * kStepAngle < angle_; ++steps_) {
      const float angle = static_cast<float>(steps_) * kStepAngle;
      const bool left = steps_ % 2 == 0;
      field.add(snow::Stamp{.imprint = left ? left_ : right_,
                            .at = headingVector(angle) * (kCircleRadius + (left ? -kHalfTrack : kHalfTrack)),
                            .radius = 0.17F,
                            .strength = 0.7F,
                            .heading = angle + kPi / 2});
    }
  }

 private:
  std::shared_ptr<snow::Imprint> left_ = snow::Imprint::ofImage(snow::builtInBrush("boot-left"));
  std::shared_ptr<snow::Imprint> right_ = snow::Imprint::ofImage(snow::builtInBrush("boot-right"));
  float angle_ = 0;
  int steps_ = 0;
};

void show() {
  example::Window window("snow - Thaw", /*eye=*/{0, 2.9F, 3.5F}, /*target=*/{0, 0, 0.2F});
  gl::Device& device = window.device();

  // The parameters are declared once, in effects/snow/params.hpp. Shaders read the same values, as `snow`.
  params::Table table;
  snow::declareParams(table);
  params::Values values(table);
  values.apply({{"snow.field_size", 16.0F},
                {"snow.displacement", 0.09F},
                {"snow.decay_seconds", 45.0F},
                {"snow.refill_softening", 0.3F},
                {"snow.ridges", 0.5F}});
  params::declareBlocks(device, table);
  params::setGlobalBlocks(device, values);

  snow::Field field(device, snow::FieldParams{values});
  Boots boots;
  const auto advance = [&](int steps) {
    for (int step = 0; step < steps; ++step) {
      field.decay(example::Window::kStepSeconds);
      boots.walk(field, example::Window::kStepSeconds);
    }
  };
  advance(320);  // The window opens on most of a lap.
  std::optional<vec2> lastPointer;
  const gl::VertexArray noVertices;

  while (window.nextFrame()) {
    advance(window.steps());
    // A line from where the pointer was in the last frame leaves no gaps, however quick the drag.
    const std::optional<example::Ray> drag = window.drag();
    const std::optional<vec2> pointer = drag ? drag->onGround() : std::nullopt;
    if (pointer)
      field.add(snow::Line{.from = lastPointer.value_or(*pointer), .to = *pointer, .radius = 0.2F, .strength = 1});
    lastPointer = pointer;
    field.flush();

    const gl::Inputs marks = field.inputs();
    gl::Pass(device, "snow ground", window.target(), {.depth = gl::Depth::Write})
        .read(marks)
        .read("uNoise", device.noise())
        .use({"examples/snow.vert", "examples/snow.tesc", "examples/snow.tese", "examples/snow.frag"})
        .set("uColumns", kPatches.x)
        .set("uPatchSide", kPatchSide)
        .set("uGroundCorner", kGroundCorner)
        .drawPatches(noVertices, std::size_t{kPatches.x} * kPatches.y);
  }
}

}  // namespace

int main() { return thaw::example::run(show); }
