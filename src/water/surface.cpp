#include "water/surface.hpp"

#include <algorithm>
#include <tuple>

#include "water/body.hpp"
#include "water/footprint.hpp"
#include "water/waterlines.hpp"

namespace thaw::water {
namespace {

constexpr int kRippleSide = 128;
constexpr int kBendShare = 20;  // Lookups move by at most the picture's height over this: see water/optics.glsl.

/// What one frame's drawing needs to know.
struct Frame {
  const stage::World& world;
  const stage::View& view;
  Params params{world.values};
  Wind wind{world.values, params, world.seconds};
  bool low = world.quality == stage::Quality::Low;
  float lift = 2 * params.waveHeight + wind.swell + 0.005F;

  [[nodiscard]] Footprint footprint(const scene::WaterBody& body) const { return {view, body, lift}; }

  /// The body that fills most of the picture, which alone reflects the scene.
  [[nodiscard]] const scene::WaterBody* foremost() const {
    const scene::WaterBody* best = nullptr;
    float most = 0;
    for (const scene::WaterBody& body : world.scene.water()) {
      const Footprint seen = footprint(body);
      const float weight = seen.area() * (seen.below ? 2.0F : 1.0F);
      if (weight > most) std::tie(best, most) = std::pair(&body, weight);
    }
    return best;
  }
};

}  // namespace

/// Draws each body in two steps: its displaced mesh records only how far away the surface is, and then each pixel is
/// shaded once. Shading the mesh itself would pay several times over for every pixel on the edge of a small triangle.
class Surface::Painter {
 public:
  Painter(gl::Device& device, stage::Meshes& meshes) : device_(device), meshes_(meshes), waterlines_(device, meshes) {}

  void draw(const Frame& frame, Interaction& interaction, const Backdrop& backdrop, const gl::Texture* foamMask) {
    const scene::WaterBody* foremost = frame.foremost();
    if (foremost == nullptr) return;
    interaction.publish(frame.world);
    waterlines_.publish(frame.world.scene, std::max(0.6F, 2 * frame.params.foamDistance));
    drawRipples(frame);
    const auto drawBody = [&](const scene::WaterBody& body) {
      const Footprint seen = frame.footprint(body);
      if (seen.area() == 0) return;
      publishBody(device_, frame.world.scene, body, frame.lift);
      keepBackdrop(frame, backdrop, grown(seen.pixels, frame.view.size().y / kBendShare + 2, frame.view.size()));
      drawMesh(frame, backdrop, interaction.calm() && frame.wind.swell == 0);
      dryHulls(frame, backdrop);
      shade(frame, seen,
            {backdrop.color, backdrop.depth, body.level == foremost->level ? backdrop.reflection : nullptr}, foamMask);
    };
    for (const scene::WaterBody& body : frame.world.scene.water()) {
      if (&body != foremost) drawBody(body);
    }
    drawBody(*foremost);  // Last, because from under it, it colours all the rest.
  }

 private:
  void drawRipples(const Frame& frame) {
    if (!ripples_) {
      const auto tile = [](const char* label) {
        gl::Texture texture(label, ivec2(kRippleSide), gl::Format::Rgba8, gl::Filter::Linear, gl::Wrap::Repeat);
        texture.fill(vec4(0.5F));
        return texture;
      };
      ripples_ = tile("water ripples");
      rippleCurvature_ = tile("water ripple curvature");
    }
    if (frame.wind.ripples > 0) {
      gl::Pass(device_, "water ripples", {.color = &ripples_, .secondColor = &rippleCurvature_})
          .useFullScreen("water/ripples.frag")
          .drawFullScreen();
    }
    device_.publish("uRipples", ripples_);
    device_.publish("uRippleCurvature", rippleCurvature_);
  }

  void keepBackdrop(const Frame& frame, const Backdrop& backdrop, gl::Rect rect) {
    const ivec2 size = frame.view.size();
    fit(sceneColor_, "behind water", size, backdrop.color.format());
    sceneColor_.copyFrom(backdrop.color, rect, rect.origin);
    if (frame.low) {
      fit(sceneDepth_, "depth behind water", (size + 1) / 2, gl::Format::R32F);
      gl::Pass(device_, "water half depth", {&sceneDepth_})
          .setViewport(grown({rect.origin / 2, rect.size / 2}, 1, sceneDepth_.size()))
          .useFullScreen("water/half_depth.frag")
          .set("uDepth", backdrop.depth)
          .drawFullScreen();
    } else {
      fit(sceneDepth_, "depth behind water", size, backdrop.depth.format());
      sceneDepth_.copyFrom(backdrop.depth, rect, rect.origin);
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

  void drawMesh(const Frame& frame, const Backdrop& backdrop, bool flat) {
    constexpr int kFewestCells = 8;
    fitGrid(flat ? kFewestCells : std::max(frame.params.grid / (frame.low ? 3 : 1), kFewestCells));
    fit(distance_, "water distance", frame.view.size(), gl::Format::R32F);
    gl::Pass(device_, "water mesh", {&distance_, &backdrop.depth, vec4(0)}, {.depth = gl::Depth::Write})
        .use({"water/mesh.vert", "water/mesh.frag"})
        .set("uCells", cells_)
        .drawIndexed(grid_, 0, indices_.bytes() / sizeof(std::uint32_t));
  }

  /// Wipes away the surface that is seen down through the rim of an open hull.
  void dryHulls(const Frame& frame, const Backdrop& backdrop) {
    for (const scene::Object& object : frame.world.scene.objects()) {
      const std::optional<vec3>& inside = object.shape->dryHull;
      if (!inside || !frame.view.sees(object.bounds())) continue;
      meshes_.prepare(object);
      gl::Pass pass(device_, "water dry hulls", {&distance_, &backdrop.depth},
                    {.depth = gl::Depth::Test, .clipPlane = true});
      pass.use({"water/lid.vert", "water/lid.frag"}).set("uTransform", object.transform).set("uRim", inside->y);
      meshes_.drawPositions(pass, object);
    }
  }

  void shade(const Frame& frame, const Footprint& seen, const Backdrop& backdrop, const gl::Texture* foamMask) {
    const Params& params = frame.params;
    const gl::Options options{{"LOW", frame.low},
                              {"RAIN", frame.wind.rain > 0},
                              {"DEBUG", params.view != DebugView::Shaded},
                              {"FOAM", params.foamDistance + params.shoreLines + params.trailFoam > 0},
                              {"REFRACTION", params.refractionStrength + params.interactRefraction > 0}};
    gl::Pass pass(device_, "water surface",
                  {.color = &backdrop.color, .depth = &backdrop.depth, .secondColor = foamMask},
                  {.depth = gl::Depth::Test});
    const auto drawSide = [&](std::string_view fragment) {
      pass.use({"water/cover.vert", fragment}, options)
          .set("uPixels", vec4(seen.pixels.origin, seen.pixels.size))
          .set("uImmersed", static_cast<int>(seen.below))
          .set("uDistance", distance_)
          .set("uSceneColor", sceneColor_)
          .set("uSceneDepth", sceneDepth_)
          .set("uMirror", backdrop.reflection != nullptr ? *backdrop.reflection : sceneColor_)
          .set("uMirrored", static_cast<int>(backdrop.reflection != nullptr))
          .drawVertices(6);
    };
    if (seen.above) drawSide("water/above.frag");
    if (seen.below) drawSide("water/below.frag");
  }

  gl::Device& device_;
  stage::Meshes& meshes_;
  Waterlines waterlines_;
  gl::Texture ripples_;
  gl::Texture rippleCurvature_;
  gl::Texture sceneColor_;
  gl::Texture sceneDepth_;
  gl::Texture distance_;  ///< Metres along the view's axis to the surface: negative from below, and 0 for none.
  gl::Buffer indices_{"water grid"};
  gl::VertexArray grid_;
  int cells_ = 0;
};

Surface::Surface(gl::Device& device, stage::Meshes& meshes) : painter_(std::make_unique<Painter>(device, meshes)) {}

Surface::~Surface() = default;

std::optional<Surface::Mirror> Surface::mirror(const stage::World& world, const stage::View& view) const {
  const Frame frame{world, view};
  const scene::WaterBody* body = frame.foremost();
  if (body == nullptr || frame.low || frame.params.reflection == 0) return {};
  const ivec2 size = (view.size() + 1) / 2;
  const gl::Rect pixels = frame.footprint(*body).pixels;
  return Mirror{body->level, size, grown({pixels.origin / 2, pixels.size / 2}, size.y / kBendShare + 3, size)};
}

void Surface::draw(const stage::World& world, const stage::View& view, Interaction& interaction,
                   const Backdrop& backdrop, const gl::Texture* foamMask) {
  painter_->draw({world, view}, interaction, backdrop, foamMask);
}

}  // namespace thaw::water
