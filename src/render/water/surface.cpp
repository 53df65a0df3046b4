#include "render/water/surface.hpp"

#include <algorithm>

#include "effects/water/constants.hpp"
#include "gl/per_pixel.hpp"
#include "render/texels.hpp"
#include "world/water/ice.hpp"

namespace thaw::render {
namespace {

struct VisibleBody {
  const scene::WaterBody* body;
  const Outline* outline;
  ScreenBounds bounds;
  FlowInView flow;
};

/// The drawn surface stays within this many metres of its level.
float greatestLift(const water::Params& params, const water::Wind& wind) {
  return 2 * params.waveHeight + wind.swell + 0.005F;
}

/// They come in the order of drawing. One that the eye is in comes last, because it colours all the rest.
std::vector<VisibleBody> visibleBodies(const SceneState& world, const View& view, WaterInteraction& interaction,
                                       float lift) {
  std::vector<VisibleBody> all;
  const Outline* outline = interaction.outlines(world.scene).data();
  for (const scene::WaterBody& body : world.scene.water()) {
    const ScreenBounds bounds(view, body, *outline, lift);
    if (bounds.area() > 0) all.push_back({&body, outline, bounds, {}});
    ++outline;
  }
  std::ranges::stable_sort(all, {},
                           [](const VisibleBody& one) { return std::pair(one.bounds.below, one.bounds.area()); });
  return all;
}

/// Shares the current in view among the bodies, so that a stream and its pond are shaded as one surface. What is beside
/// none goes with the largest. If no body is seen from above alone, it goes with `standIn`.
void addFlow(std::vector<VisibleBody>& bodies, const VisibleBody& standIn, const scene::Scene& scene, const View& view,
             const water::FlowTextures& flow, float lift) {
  if (flow.blocks().empty()) return;
  if (bodies.empty() || bodies.front().bounds.below) bodies.insert(bodies.begin(), standIn);
  std::vector<int> basins;
  std::size_t largest = 0;
  for (const VisibleBody& one : bodies) {
    if (!one.bounds.below) largest = basins.size();
    const bool hosts = one.body != standIn.body && one.bounds.above;
    basins.push_back(hosts ? static_cast<int>(one.body - scene.water().data()) : -2);
  }
  std::vector<FlowInView> lists = flowInView(flow, view, basins, largest, lift);
  for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i].flow = std::move(lists[i]);
  std::erase_if(bodies, [](const VisibleBody& one) { return one.bounds.area() == 0 && one.flow.blocks.empty(); });
}

}  // namespace

std::vector<WaterSurface::Mirror> WaterSurface::mirrors(const SceneState& world, const View& view,
                                                        WaterInteraction& interaction) {
  constexpr int kTallestMirror = 540;
  const water::Params params{world.values};
  if (params.reflection == 0) return {};
  const int shrink = std::max((view.size().y + kTallestMirror - 1) / kTallestMirror, 2);
  const ivec2 size = (view.size() + shrink - 1) / shrink;
  const float lift = greatestLift(params, windOnWater(world, params));
  std::vector<Mirror> all;
  for (const VisibleBody& visible : visibleBodies(world, view, interaction, lift)) {
    const gl::Rect pixels = visible.bounds.pixels;
    const gl::Rect needed =
        grown({pixels.origin / shrink, pixels.size / shrink}, size.y / (2 * water::kBendsPerPicture) + 3, size);
    const auto same = std::ranges::find(all, visible.body->level, &Mirror::level);
    if (same == all.end()) {
      all.push_back({visible.body->level, size, needed});
    } else {
      same->needed = united(same->needed, needed);
    }
  }
  return all;
}

void WaterSurface::draw(const SceneState& world, const scene::Camera& camera, const View& view,
                        WaterInteraction& interaction, const Backdrop& backdrop, const gl::Texture* foamMask) {
  constexpr float kLeastReach = 0.6F;
  constexpr int kFewestCells = 16;  // Enough to follow a pond's outline.
  const water::Params params{world.values};
  const water::Wind wind = windOnWater(world, params);
  const float lift = greatestLift(params, wind);
  std::vector<VisibleBody> bodies = visibleBodies(world, view, interaction, lift);
  const water::FlowTextures& current = interaction.flow(world.scene);
  if (!noOutline_) noOutline_.emplace(world.scene.terrain(), noBody_);
  addFlow(bodies, {&noBody_, &*noOutline_, {}, {}}, world.scene, view, current, lift);
  if (bodies.empty()) return;
  const bool hasIce = !iceOf(world.scene).empty();
  if (hasIce && !ice_) ice_.emplace();
  if (hasIce)
    ice_->begin(device_, world, view, {backdrop.color, backdrop.depth, backdrop.reflections, backdrop.inputs});

  const bool low = world.quality == Quality::Low;
  const bool flat = interaction.calm() && wind.swell == 0;
  const int cells = flat ? kFewestCells : std::max(params.grid / (low ? 3 : 1), kFewestCells);
  const gl::Options options{{"LOW", !low                           ? 0
                                    : backdrop.reflections.empty() ? 1
                                                                   : 2},
                            {"RAIN", wind.rain > 0},
                            {"DEBUG", params.view != water::DebugView::Shaded},
                            {"FOAM", params.hasFoam()},
                            {"REFRACTION", params.refracts()}};
  std::vector<WaterInteraction::Cascade> cascades = interaction.cascades(world, camera);
  for (std::size_t i = 0; i < cascades.size(); ++i) {
    auto& [inputs, area] = cascades[i];
    inputs = inputs + waterlines_[i].draw(world.scene, interaction.outlines(world.scene), backdrop.inputs + inputs,
                                          area, std::max(kLeastReach, 2 * params.foamDistance), low ? 256 : 512);
  }
  const gl::Inputs shared =
      backdrop.inputs + normalMapFrom(params.normalMap) + cascades.back().inputs + current.inputs();

  for (const auto& [body, outline, bounds, flow] : bodies) {
    const gl::Rect pixels = united(bounds.pixels, texelsOf(flow.clip, view.size()));
    // A stream looks for its reflection anywhere in the picture.
    const int reach = flow.blocks.empty() ? view.size().y / water::kBendsPerPicture + 2 : view.size().x + view.size().y;
    const gl::Rect reached = grown(pixels, reach, view.size());
    const bool iced = hasIce && IceMap::hasIce(world.scene, body);
    gl::Inputs ofIce = iced ? interaction.ice().inputs(world, body, xz(view.eye())) : gl::Inputs();
    if (hasIce) {
      ofIce.emplace_back("WaterWind", windAmongIce_.uploadBlock(windAmongIce(wind, world.scene, *body)));
      for (WaterInteraction::Cascade& cascade : cascades) cascade.inputs.push_back(ofIce.back());
    }
    const gl::Inputs inputs = shared + ofIce + body_.of(world.scene, *body, *outline, lift) +
                              gl::Inputs{{"uSceneDepth", keepDepth(backdrop.depth, reached, low)}};
    const gl::Texture& surfaceDepth =
        mesh_.draw(world.scene, view, *body, *outline, bounds, cells, flow, inputs, backdrop.depth);
    if (hasIce && !bounds.below) ice_->wipeWaterOffFloes(device_, surfaceDepth);
    const auto mirror = backdrop.reflections.find(body->level);
    const gl::Texture* reflection =
        mirror != backdrop.reflections.end() && body != &noBody_ ? &mirror->second : nullptr;
    const IceSurface::Condition condition{thawOf(world, body), sheetOf(world.scene, body).thickness};
    const Shading shading{inputs,
                          cascades,
                          options,
                          pixels,
                          bounds.pixels,
                          backdrop.color,
                          surfaceDepth,
                          reflection,
                          foamMask,
                          !flow.empty(),
                          iced ? std::optional(condition) : std::nullopt};
    if (bounds.below) shade(shading, Side::Below);
    if (bounds.above) shade(shading, Side::Above);
  }
}

gl::Inputs WaterSurface::normalMapFrom(const std::string& path) {
  const gl::Texture& image = image_.get(path);
  if (std::exchange(normalMapImage_, image.id()) != image.id() || !normalMap_)
    normalMap_.emplace(device_, path.empty() ? nullptr : &image);
  return normalMap_->inputs();
}

const gl::Texture& WaterSurface::keepDepth(const gl::Texture& depth, gl::Rect rect, bool halved) {
  if (halved) {
    fit(sceneDepth_, "depth behind water", (depth.size() + 1) / 2, gl::Format::R32F);
    gl::Pass pass(device_, "water half depth");
    pass.read("uDepth", depth).write("uHalf", sceneDepth_).use({"render/water/half_depth.comp"});
    gl::dispatchOver(pass, grown({rect.origin / 2, rect.size / 2}, 1, sceneDepth_.size()));
  } else {
    fit(sceneDepth_, "depth behind water", depth.size(), depth.format());
    sceneDepth_.copyFrom(depth, rect, rect.origin);
  }
  return sceneDepth_;
}

void WaterSurface::shade(const Shading& shading, Side side) {
  if (!shading.ice || !ice_) return shadeWater(shading, side);
  const bool mirrored = shading.reflection != nullptr;
  const gl::Inputs inputs =
      shading.inputs + shading.cascades.front().inputs +
      gl::Inputs{{"uSceneColor", shading.color}, {"uMirror", mirrored ? *shading.reflection : shading.color}};
  const gl::Rect own = shading.bodyPixels;
  ice_->shade(device_, {inputs,
                        {shading.options.front(), {"CURRENT", shading.current}},
                        shading.pixels,
                        vec4(own.origin, own.origin + own.size),
                        shading.surfaceDepth,
                        mirrored,
                        side == Side::Below,
                        *shading.ice});
  shadeWater(shading, side);
  ice_->put(device_, shading.color);
}

/// Refraction reads the picture, so the water is shaded aside and then put in.
void WaterSurface::shadeWater(const Shading& shading, Side side) {
  const bool below = side == Side::Below;
  const bool mirrored = shading.reflection != nullptr;
  const auto lists = static_cast<int>(shading.cascades.size());
  fit(shaded_, "shaded water", shading.color.size(), shading.color.format());
  gl::Pass pass(device_, "water surface");
  pass.read(shading.inputs).read("uSurfaceDepth", shading.surfaceDepth);
  tiles_.find(pass.use({"render/water/find.comp"}, {{"BELOW", below}, {"TWO_CASCADES", lists == 2}}), shading.pixels,
              lists);

  gl::Options options = shading.options;
  if (!below) options.push_back({"CURRENT", shading.current});
  pass.read("uSceneColor", shading.color)
      .read("uMirror", mirrored ? *shading.reflection : shading.color)
      .write("uColor", shaded_)
      .use({below ? "render/water/below.comp" : "render/water/above.comp"}, options)
      .set("uBodyPixels", vec4(shading.bodyPixels.origin, shading.bodyPixels.origin + shading.bodyPixels.size))
      .set("uMirrored", static_cast<int>(mirrored));
  for (int list = 0; list < lists; ++list) tiles_.shade(pass.read(shading.cascades[list].inputs), list);

  pass.read("uShaded", shaded_).write("uColor", shading.color).write("uWiped", shading.surfaceDepth);
  if (shading.foamMask != nullptr) pass.write("uFoamMask", *shading.foamMask);
  pass.use({"render/water/put.comp"}, {{"MASKED", shading.foamMask != nullptr}});
  for (int list = 0; list < lists; ++list) tiles_.shade(pass, list);
}

}  // namespace thaw::render
