#include "effects/water/surface.hpp"

#include <algorithm>
#include <array>

#include "effects/water/body.hpp"
#include "effects/water/footprint.hpp"
#include "effects/water/waterlines.hpp"
#include "gl/per_pixel.hpp"
#include "render/textures.hpp"
#include "render/tiles.hpp"

namespace thaw::water {
namespace {

constexpr int kRippleSide = 256;
constexpr int kNormalMapSide = 512;
constexpr int kTallestMirror = 540;
constexpr int kBendShare =
    16;  // Lookups move by at most the picture's height over this: see effects/water/optics.glsl.

/// A body that is in the picture.
struct Seen {
  const scene::WaterBody* body;
  const Shore* shore;
  Footprint footprint;
};

/// What one frame's drawing needs to know.
struct Frame {
  const render::SceneState& world;
  const render::View& view;
  Params params{world.values};
  Wind wind{world.values, params, world.seconds};
  bool low = world.quality == render::Quality::Low;
  float lift = 2 * params.waveHeight + wind.swell + 0.005F;
};

}  // namespace

/// Draws each body in two steps: its displaced mesh records only how far away the surface is, and then each pixel is
/// shaded once. Shading the mesh itself would pay several times over for every pixel on the edge of a small triangle.
class Surface::Painter {
 public:
  Painter(gl::Device& device, render::Meshes& meshes) : device_(device), meshes_(meshes), waterlines_(device, meshes) {}

  /// The last fills most of the picture. It alone reflects the scene, and from under it, it colours all the rest.
  static std::vector<Seen> bodiesIn(const Frame& frame, Interaction& interaction) {
    std::vector<Seen> all;
    const Shore* shore = interaction.shores(frame.world.scene).data();
    for (const scene::WaterBody& body : frame.world.scene.water()) {
      const Footprint footprint(frame.view, body, *shore, frame.lift);
      if (footprint.area() > 0) all.push_back({&body, shore, footprint});
      ++shore;
    }
    std::ranges::stable_sort(all, {},
                             [](const Seen& seen) { return std::pair(seen.footprint.below, seen.footprint.area()); });
    return all;
  }

  void draw(const Frame& frame, Interaction& interaction, const Backdrop& backdrop, const gl::Texture* foamMask) {
    const std::vector<Seen> bodies = bodiesIn(frame, interaction);
    if (bodies.empty()) return;
    interaction.publish(frame.world);
    waterlines_.publish(frame.world.scene, std::max(0.6F, 2 * frame.params.foamDistance), frame.low ? 256 : 512);
    publishRipples(frame.params.normalMap);
    for (const Seen& seen : bodies) {
      publishBody(device_, frame.world.scene, *seen.body, frame.lift);
      keepDepth(frame, backdrop.depth,
                grown(seen.footprint.pixels, frame.view.size().y / kBendShare + 2, frame.view.size()));
      drawMesh(frame, seen, backdrop.depth, interaction.calm() && frame.wind.swell == 0);
      const bool mirrored = seen.body->level == bodies.back().body->level;
      const Backdrop behind{backdrop.color, backdrop.depth, mirrored ? backdrop.reflection : nullptr};
      if (seen.footprint.below) shade(frame, seen.footprint.pixels, true, behind, foamMask);
      if (seen.footprint.above) shade(frame, seen.footprint.pixels, false, behind, foamMask);
    }
  }

 private:
  void publishRipples(const std::string& path) {
    const gl::Texture& normalMap = normalMap_.get(path);
    const bool changed = std::exchange(ripplesFrom_, normalMap.id()) != normalMap.id();
    const ivec2 size(path.empty() ? kRippleSide : kNormalMapSide);
    constexpr std::array kNames{"uRippleSlopes", "uRippleBends", "uRippleTwists"};
    for (std::size_t i = 0; i < ripples_.size(); ++i) {
      if (changed) {
        ripples_[i] = {"water ripples", size, gl::Format::Rgba8, gl::Filter::Linear, gl::Wrap::Repeat};
        gl::Pass(device_, "water ripples", {&ripples_[i]})
            .useFullScreen("effects/water/ripples.frag")
            .set("uPart", static_cast<int>(i))
            .set("uNormalMap", normalMap)
            .set("uMapped", static_cast<int>(!path.empty()))
            .drawFullScreen();
      }
      device_.publish(kNames[i], ripples_[i]);
    }
  }

  void keepDepth(const Frame& frame, const gl::Texture& depth, gl::Rect rect) {
    const ivec2 size = frame.view.size();
    if (frame.low) {
      fit(sceneDepth_, "depth behind water", (size + 1) / 2, gl::Format::R32F);
      gl::Pass pass(device_, "water half depth");
      pass.use({"effects/water/half_depth.comp"}).set("uDepth", depth).set("uHalf", sceneDepth_);
      gl::dispatchOver(pass, grown({rect.origin / 2, rect.size / 2}, 1, sceneDepth_.size()));
    } else {
      fit(sceneDepth_, "depth behind water", size, depth.format());
      sceneDepth_.copyFrom(depth, rect, rect.origin);
    }
  }

  void fitGrid(int cells) {
    if (std::exchange(cells_, cells) == cells) return;
    // In strips a few cells wide, so that vertices are reused while the GPU still has them.
    constexpr std::uint32_t kStrip = 12;
    const auto side = static_cast<std::uint32_t>(cells);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t strip = 0; strip < side; strip += kStrip) {
      for (std::uint32_t z = 0; z < side; ++z) {
        for (std::uint32_t x = strip; x < std::min(strip + kStrip, side); ++x) {
          const std::uint32_t first = z * (side + 1) + x;
          const std::uint32_t next = first + side + 1;
          indices.insert(indices.end(), {first, next, first + 1, first + 1, next, next + 1});
        }
      }
    }
    indices_.upload(indices);
    grid_.attachIndices(indices_);
  }

  void drawMesh(const Frame& frame, const Seen& seen, const gl::Texture& depth, bool flat) {
    constexpr int kFewestCells = 8;
    fitGrid(flat ? kFewestCells : std::max(frame.params.grid / (frame.low ? 3 : 1), kFewestCells));
    if (distance_.size() != frame.view.size()) {
      distance_ = {"water distance", frame.view.size(), gl::Format::R32F, gl::Filter::Point};
      distance_.fill(vec4(0));
    }
    std::vector<const scene::Object*> hulls;
    for (const scene::Object& object : frame.world.scene.objects()) {
      if (!object.shape->dryHull || !frame.view.sees(object.bounds())) continue;
      meshes_.prepare(object);
      hulls.push_back(&object);
    }
    // Only what will be shaded may be drawn, since shading wipes it.
    const Footprint& footprint = seen.footprint;
    const gl::Cull cull = !footprint.below ? gl::Cull::Back : !footprint.above ? gl::Cull::Front : gl::Cull::None;
    gl::Pass pass(device_, "water mesh", {&distance_, &depth}, {.depth = gl::Depth::Write, .cull = cull});
    pass.setScissor(footprint.pixels)
        .use({"effects/water/mesh.vert", "effects/water/mesh.frag"})
        .set("uCells", cells_)
        .set("uBounds", vec4(xz(seen.shore->bounds.centre()), xz(seen.shore->bounds.size()) / 2.0F))
        .drawIndexed(grid_, 0, indices_.bytes() / sizeof(std::uint32_t));
    if (hulls.empty()) return;

    // Wipes away the surface that is seen down through the rim of an open hull.
    pass.setState({.depth = gl::Depth::Test, .clipPlane = true})
        .use({"effects/water/lid.vert", "effects/water/lid.frag"});
    for (const scene::Object* hull : hulls) {
      pass.set("uTransform", hull->transform).set("uRim", hull->shape->dryHull.value_or(vec3(0)).y);
      meshes_.drawPositions(pass, *hull);
    }
  }

  /// Shades one side aside from the picture, which refraction reads, and then puts it in.
  void shade(const Frame& frame, gl::Rect pixels, bool below, const Backdrop& backdrop, const gl::Texture* foamMask) {
    const Params& params = frame.params;
    fit(shaded_, "shaded water", frame.view.size(), backdrop.color.format());
    device_.publish("uDistance", distance_);

    gl::Pass pass(device_, "water surface");
    tiles_.find(pass.use({"effects/water/find.comp"}, {{"BELOW", below}}), pixels);
    pass.use({below ? "effects/water/below.comp" : "effects/water/above.comp"},
             {{"LOW", frame.low},
              {"RAIN", frame.wind.rain > 0},
              {"DEBUG", params.view != DebugView::Shaded},
              {"FOAM", params.hasFoam()},
              {"REFRACTION", params.refracts()}})
        .set("uColor", shaded_)
        .set("uSceneColor", backdrop.color)
        .set("uSceneDepth", sceneDepth_)
        .set("uMirror", backdrop.reflection != nullptr ? *backdrop.reflection : backdrop.color)
        .set("uMirrored", static_cast<int>(backdrop.reflection != nullptr));
    tiles_.shade(pass);
    pass.use({"effects/water/put.comp"}, {{"MASKED", foamMask != nullptr}});
    if (foamMask != nullptr) pass.set("uFoamMask", *foamMask);
    tiles_.shade(pass.set("uShaded", shaded_).set("uColor", backdrop.color).set("uWiped", distance_));
  }

  gl::Device& device_;
  render::Meshes& meshes_;
  Waterlines waterlines_;
  std::array<gl::Texture, 3> ripples_;  ///< See effects/water/tile.glsl.
  render::ImageSlot normalMap_;
  std::uint32_t ripplesFrom_ = 0;  ///< The texture that `ripples_` were drawn from.
  render::Tiles tiles_{"water tiles"};
  gl::Texture shaded_;
  gl::Texture sceneDepth_;
  gl::Texture distance_;  ///< Metres along the view's axis to the surface: negative from below, and 0 for none.
  gl::Buffer indices_{"water grid"};
  gl::VertexArray grid_;
  int cells_ = 0;
};

Surface::Surface(gl::Device& device, render::Meshes& meshes) : painter_(std::make_unique<Painter>(device, meshes)) {}

Surface::~Surface() = default;

std::optional<Surface::Mirror> Surface::mirror(const render::SceneState& world, const render::View& view,
                                               Interaction& interaction) {
  const Frame frame{world, view};
  if (frame.low || frame.params.reflection == 0) return {};
  const std::vector<Seen> bodies = Painter::bodiesIn(frame, interaction);
  if (bodies.empty()) return {};
  const int shrink = std::max((view.size().y + kTallestMirror - 1) / kTallestMirror, 2);
  const ivec2 size = (view.size() + shrink - 1) / shrink;
  const gl::Rect pixels = bodies.back().footprint.pixels;
  return Mirror{bodies.back().body->level, size,
                grown({pixels.origin / shrink, pixels.size / shrink}, size.y / (2 * kBendShare) + 3, size)};
}

void Surface::draw(const render::SceneState& world, const render::View& view, Interaction& interaction,
                   const Backdrop& backdrop, const gl::Texture* foamMask) {
  painter_->draw({world, view}, interaction, backdrop, foamMask);
}

}  // namespace thaw::water
