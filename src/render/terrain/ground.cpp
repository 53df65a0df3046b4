#include "render/terrain/ground.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "world/level/level_snow.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::render {
namespace {

constexpr std::string_view kGroundVertex = "render/terrain/ground.vert";
constexpr std::string_view kGroundControl = "render/terrain/ground.tesc";
constexpr std::string_view kGroundEvaluation = "render/terrain/ground.tese";

#include "render/terrain/kinds.glsl"
static_assert(kKindsOfGround < kMostLists);

/// A sunlit wall's caster is the side that faces away from the sun. Casting with those alone leaves the lit ground
/// nothing to shade itself with, so it needs no bias and has no acne.
constexpr gl::State kCasting{.depth = gl::Depth::Write, .cull = gl::Cull::Front};

}  // namespace

Ground::Ground(const SceneState& world, const gl::Tuning& tuning)
    : tuning_(tuning), terrain_(world.scene.terrain()), exists_(world.scene.terrain().exists()), params_{world.values} {
  array_.attach(0, buffer_, sizeof(GroundPatch),
                {{0, 3, offsetof(GroundPatch, corner)},
                 {1, 2, offsetof(GroundPatch, roughness)},
                 {2, 4, offsetof(GroundPatch, sideLengths)},
                 {3, 4, offsetof(GroundPatch, sideRoughness)},
                 {4, 4, offsetof(GroundPatch, sideMarked)}});
}

void Ground::prepare(const SceneState& world, snow::Field& field, const View& view, bool run) {
  marks_ = field.inputs();
  params_ = snow::GroundParams{world.values};
  detailed_ = world.quality != Quality::Low;
  const snow::Melt& melt = world.scene.snowpack().melt();
  thawing_ = melt.begun();
  reach_ = field.params().displacement;
  constexpr float kFastestMelt = 2;
  melted_ = std::min(kFastestMelt * melt.state().melted, reach_);
  run_ = run;
  // Taller pictures get no more triangles.
  constexpr float kMostRows = 900;
  const float focal = view.focalPixels() * std::min(kMostRows / static_cast<float>(view.size().y), 1.0F);
  const float coarseness = world.quality == Quality::High ? 1 : detailed_ ? 1.4F : 1.8F;
  edgePerMetre_ = params_.meshEdge * coarseness / focal;
  if (!exists_) return;
  const scene::LevelSnow& level = world.scene.levelSnow();
  sheltered_ = !level.empty();
  iced_ = world.scene.snowpack().onIce().matters();
  drifts_ = &world.scene.snowpack().drifts();
  if (params_.uniformMesh > 0) {
    lod_ = {{std::max(params_.uniformMesh, 0.1F), 0}};
    patches_ = uniformPatches(terrain_, 100, lod_.edge.x);
    return;
  }
  lod_ = {{0, edgePerMetre_}, params_.flat ? nullptr : &field.pages(), reach_, melted_};
  if (sheltered_) lod_.level = &level;
  lod_.drifts = drifts_;
  lod_.melted = melted_;
  lod_.pack = &world.scene.snowpack().pack();
  patches_ = selectPatches(terrain_, lod_, view, tuning_);
}

gl::Options Ground::meshOptions(bool displaced) const {
  constexpr float kLeastRelief = 0.001F;  // In metres. No mesh shows a shallower noise floor.
  return {{"DISPLACED", displaced},
          {"NOISE_FLOOR", displaced && params_.noiseFloor * reach_ > kLeastRelief},
          {"THAWING", thawing_},
          {"SHELTERED", sheltered_}};
}

gl::Pass& Ground::useMesh(gl::Pass& pass, bool displaced) const {
  return pass.read(marks_).use({kGroundVertex, kGroundControl, kGroundEvaluation}, meshOptions(displaced));
}

void Ground::drawPatches(gl::Pass& pass, const GroundLod& lod, const std::vector<GroundPatch>& patches) {
  buffer_.upload(patches);
  pass.set("uEdge", lod.edge).set("uFinestMarks", lod.finestMarks()).set("uDeck", lod.deck ? lod.deck->min.y : -1e9F);
  pass.set("uIced", iced_ ? 1.0F : 0.0F).drawPatches(array_, patches.size());
}

void Ground::drawMesh(gl::Pass& pass, const View& view) {
  if (!exists_) return;
  pass.setState(view.adapt({.depth = gl::Depth::Write, .cull = gl::Cull::Back}));
  if (!view.mirrored()) {
    // Only the pack displaces the ground beyond where marks flatten out, so those patches need not read the field.
    std::vector<GroundPatch> nearby;
    std::vector<GroundPatch> distant;
    for (const GroundPatch& patch : patches_)
      (!patch.piled && lod_.flattensMarksIn(patch.box(), view.eye()) ? distant : nearby).push_back(patch);
    drawPatches(useMesh(pass, true), lod_, nearby);
    if (!distant.empty()) drawPatches(useMesh(pass, false).set("uSink", vec2(0)), lod_, distant);
    return;
  }
  const GroundLod coarse{.edge = {0, std::max(3 * lod_.edge.y, 0.05F)}, .pack = lod_.pack};
  std::vector<GroundPatch> patches = selectPatches(terrain_, coarse, view, tuning_);
  const auto piled =
      std::stable_partition(patches.begin(), patches.end(), [](const GroundPatch& patch) { return !patch.piled; });
  if (piled != patches.end()) drawPatches(useMesh(pass, true), coarse, {piled, patches.end()});
  patches.erase(piled, patches.end());
  drawPatches(useMesh(pass, false).set("uSink", vec2(0.02F, 0.004F)), coarse, patches);
}

void Ground::findPixels(gl::Pass& pass, const View& view, const gl::Target& target, gl::Rect rect) {
  // A GPU skips by itself what a pixel does not need.
  const bool sorted = run_ && !view.mirrored() && pass.device().tuning().sortPixels;
  kinds_ = sorted ? kKindsOfGround : 1;
  pass.read(marks_)
      .use({"render/terrain/find.comp"}, {{"SORTED", sorted}})
      .read("uColor", *target.color)
      .read("uDepth", *target.depth);
  tiles_.find(pass, rect, kinds_ + 1);
}

gl::Pass& Ground::useShading(gl::Pass& pass, std::string_view shader, const View& view, const gl::Target& target,
                             int kind) {
  const bool mapped =
      params_.snowHasMaps() || params_.soilHasMaps() || params_.shoreHasMaps() || params_.floorShows(reach_);
  const bool sparkles = detailed_ && params_.grain + params_.glints > 0;
  const int detail = view.mirrored() ? 0 : sparkles ? 3 : params_.ridges > 0 ? 2 : 1;
  pass.read(marks_).use({shader}, {{"DETAIL", kind < kPondBed ? detail : 0},
                                   {"KIND", kind},
                                   {"THAWING", thawing_},
                                   {"MAPPED", mapped},
                                   {"DEBUG", params_.view != snow::GroundParams::View::Lit}});
  return pass.set("uIced", iced_ ? 1.0F : 0.0F).write("uColor", *target.color).read("uDepth", *target.depth);
}

void Ground::shade(gl::Pass& pass, const View& view, const gl::Target& target) {
  if (!exists_) return;
  for (int kind = 0; kind < kinds_; ++kind)
    tiles_.shade(useShading(pass, "render/terrain/shade.comp", view, target, kind), kind, view.checkerboard());
  if (params_.view != snow::GroundParams::View::Wireframe || view.mirrored()) return;
  pass.setState({.blend = gl::Blend::Multiply, .cull = gl::Cull::Back, .wireframe = true})
      .use({kGroundVertex, kGroundControl, kGroundEvaluation, "render/terrain/wire.frag"}, meshOptions(true));
  drawPatches(pass.read("uDepth", *target.depth), lod_, patches_);
}

void Ground::drawShadow(gl::Pass& pass, const View& sunView, vec3 sunDirection, float texel) {
  if (!exists_) return;
  const float stray = 0.015F + 1.5F * texel;
  // In a coarse map, light would leak in at the foot of a cliff. Bringing the ground nearer to the sun closes that gap.
  constexpr float kCoarseTexel = 0.25F;
  constexpr float kLeakInTexels = 2.5F;
  const vec3 nearer = sunDirection * (texel > kCoarseTexel ? kLeakInTexels * texel : 0);
  sunView.through(glm::translate(sunView.viewProjection(), nearer)).makeCurrent(pass.device());
  const float sunSlope = sunDirection.y / std::max(glm::length(xz(sunDirection)), 1e-3F);
  const GroundLod lod{.edge = {10 * stray, 0}, .sink = stray + melted_, .leastSlope = sunSlope, .drifts = drifts_};
  useMesh(pass.setState(sunView.adapt(kCasting)), false).set("uSink", vec2(lod.sink, 0));
  drawPatches(pass, lod, selectPatches(terrain_, lod, sunView, tuning_));
  sunView.makeCurrent(pass.device());
}

std::vector<GroundPatch> Ground::castersAmong(const std::vector<GroundPatch>& patches, const View& sunView,
                                              const std::function<bool(const Box&)>& needed, Box& drawn) const {
  std::vector<GroundPatch> casters;
  if (!params_.displaceShadows) return casters;
  std::ranges::copy_if(patches, std::back_inserter(casters), [&](const GroundPatch& patch) {
    if (patch.marked == 0 && !patch.piled) return false;
    const Box box{patch.box().min - vec3(0, reach_, 0), patch.box().max + vec3(0, reach_, 0)};
    if (params_.uniformMesh <= 0 && !needed(box)) return false;  // An even grid is one mesh, drawn whole.
    drawn.add(box.transformed(sunView.viewProjection()));
    return true;
  });
  return casters;
}

void Ground::drawMarksShadow(gl::Pass& pass, const View& sunView, const std::function<bool(const Box&)>& needed,
                             Box& drawn) {
  if (!exists_) return;
  const std::vector<GroundPatch> casters = castersAmong(patches_, sunView, needed, drawn);
  if (casters.empty()) return;
  drawPatches(useMesh(pass.setState(sunView.adapt(kCasting)), true), lod_, casters);
}

}  // namespace thaw::render
