#include "render/frame.hpp"

#include "base/language.hpp"
#include "gl/submit.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::render {

using AntiAliasing = FrameParams::AntiAliasing;
using Casters = Objects::Casters;
using Layer = Reflections::Layer;
using Output = Objects::Output;
using WaterSide = Objects::WaterSide;

Frame::Frame(gl::Device& device, Meshes& meshes, const SceneState& world, const Effects& effects)
    : device_(device),
      effects_(effects),
      roofs_(device, meshes),
      ground_(world, device.tuning()),
      water_(device, meshes) {}

const gl::Texture& Frame::drawLight(const SceneState& world, const scene::Camera& camera, const View& view, Use use) {
  const bool masks = use == Use::Masks;
  const ivec2 size = view.size();
  gl::fit(light_, "light", size, gl::Format::Rgba16F, gl::Filter::Linear);
  gl::fit(depth_, "depth", size, gl::Format::Depth32F);
  Tiles::blank(device_, light_, depth_);
  gl::submit();  // The GPU has work while the CPU chooses what to draw.
  const vec3 sun = lighting_.makeCurrent(device_, world, view.eye());
  view.makeCurrent(device_);
  effects_.objects.prepare(world);
  ground_.prepare(world, effects_.field, view, use == Use::Run);
  level_.prepare(world, effects_.field, ground_, view);
  iceSnow_.prepare(world, ground_, effects_.interaction.ice(), effects_.interaction.outlines(world.scene), view);

  const gl::Inputs land = effects_.terrain.inputs() + effects_.pack.inputs() + level_.inputs(world.scene) +
                          gl::Inputs{{"uNoise", device_.noise()}};
  drawGroundDepth(view, depth_, {{0, 0}, size}, land);
  const gl::Inputs roofs = roofs_.update(world, view.eye());
  const gl::Inputs shadows = drawShadows(world, camera, view, sun, land);
  gl::submit();
  const gl::Inputs occlusion = drawOcclusion(world, view, land);
  maps_.update(device_, snow::GroundParams{world.values});
  const gl::Inputs surroundings = land + roofs + shadows + occlusion;
  const auto& reflections = drawReflections(world, view, surroundings, use);
  drawOpaque(world, view, {&light_, &depth_}, {{0, 0}, size}, surroundings,
             use == Use::Run ? Output::LiveColor : Output::Color);
  if (masks) {
    gl::fit(coverMask_, "cover mask", size, gl::Format::R16F, gl::Filter::Linear);
    gl::fit(foamMask_, "foam mask", size, gl::Format::R16F, gl::Filter::Linear);
    foamMask_.fill(vec4(0));
  }
  water_.draw(world, camera, view, effects_.interaction, {light_, depth_, reflections, surroundings + ground_.marks()},
              masks ? &foamMask_ : nullptr);
  effects_.objects.drawBlended(device_, {&light_, &depth_}, surroundings, world.scene, view, WaterSide::Near);
  if (masks) {
    gl::Pass pass(device_, "cover mask", {&coverMask_, &depth_, vec4(0)});
    effects_.objects.draw(pass.read(surroundings), view, Output::CoverMask);
  }
  const bool particles = FrameParams{world.values}.particles;
  effects_.particles.splashes().draw(device_, {&light_, &depth_}, world, view, surroundings, particles);
  if (particles) effects_.particles.draw(device_, {&light_, &depth_}, world, surroundings);
  return light_;
}

const gl::Texture& Frame::draw(const SceneState& world, const scene::Camera& camera, ivec2 size, Use use) {
  const gl::Texture& toned = post_.tone(device_, drawLight(world, camera, {camera, size}, use), world);
  return FrameParams{world.values}.antiAliasing == AntiAliasing::Off ? toned : post_.smooth(device_, toned);
}

const gl::Texture& Frame::drawLive(const SceneState& world, const scene::Camera& camera, ivec2 size, float scale) {
  const FrameParams params{world.values};
  const Use use = std::exchange(running_, true) ? Use::Run : Use::Still;
  if (params.antiAliasing != AntiAliasing::Temporal) return draw(world, camera, scaledSize(size, scale), use);
  if (std::exchange(valuesRevision_, world.valuesRevision) != world.valuesRevision) temporal_.shortenHistory();
  const View view = temporal_.nextView(camera, size, params.scale * scale);
  return temporal_.blend(device_, post_.tone(device_, drawLight(world, camera, view, use), world), depth_, world);
}

gl::Inputs Frame::drawShadows(const SceneState& world, const scene::Camera& camera, const View& view, vec3 sun,
                              const gl::Inputs& land) {
  const auto still = [&](gl::Pass& pass, const Shadows::Cascade& cascade) {
    pass.read(land);
    if (!cascade.landOnly) effects_.objects.drawShadow(pass, cascade.view, cascade.texel, Casters::Still);
    ground_.drawShadow(pass, cascade.view, sun, cascade.texel);
    level_.drawShadow(pass, cascade.view, cascade.texel);
  };
  const auto moving = [&](gl::Pass& pass, const Shadows::Cascade& cascade) {
    Box drawn = effects_.objects.drawShadow(pass.read(land), cascade.view, cascade.texel, Casters::Moving);
    if (cascade.coarsest) return drawn;
    ground_.drawMarksShadow(pass, cascade.view, cascade.needs, drawn);
    level_.drawMarksShadow(pass, cascade.view, cascade.needs, drawn);
    iceSnow_.drawMarksShadow(pass, cascade.view, cascade.needs, drawn);
    return drawn;
  };
  const scene::Terrain& terrain = world.scene.terrain();
  const Shadows::Casters casters{
      still,
      moving,
      effects_.objects.stillRevision() + world.valuesRevision + world.scene.snowpack().lazyRevision(),
      terrain.reach(),
      shadowingHills(terrain),
      shadowedLayer(world.scene, effects_.field.params().displacement)};
  // The first thing in view is the ground at the foot of the picture, or else what the camera looks at.
  float nearest = glm::distance(camera.position, camera.target) / 2;
  if (const auto hit = world.scene.pick(camera.rayThrough({0.5F, 1}, {1, 1}), false))
    nearest = glm::distance(hit->point, camera.position);
  return shadows_.draw(device_, view, sun, nearest, world.quality,
                       FrameParams{world.values}.shadows ? &casters : nullptr);
}

gl::Inputs Frame::drawOcclusion(const SceneState& world, const View& view, const gl::Inputs& land) {
  return effects_.occlusion.draw(device_, world, view, land, [&](gl::Pass& pass, const View& plan, float texel) {
    return effects_.objects.drawShadow(pass.read(land), plan, texel, Casters::Still);
  });
}

const std::map<float, gl::Texture>& Frame::drawReflections(const SceneState& world, const View& view,
                                                           const gl::Inputs& surroundings, Use use) {
  // At low quality, water mirrors nothing but the sky, and needs a picture only for a panorama.
  const bool low = world.quality == Quality::Low;
  std::vector<WaterSurface::Mirror> mirrors;
  if (!low || lighting_.hasPanorama()) mirrors = WaterSurface::mirrors(world, view, effects_.interaction);
  std::optional<Reflections::Moment> moment;
  if (use == Use::Run && !low) moment = {effects_.objects.stillRevision() + world.valuesRevision, world.seconds};
  const auto paint = [&](Layer layer, const View& mirrored, const gl::Target& target, gl::Rect rect) {
    if (layer != Layer::Moving && !low) drawGroundDepth(mirrored, *target.depth, rect, surroundings);
    const Output output = layer == Layer::Still    ? Output::StillColor
                          : layer == Layer::Moving ? Output::MovingColor
                                                   : Output::Color;
    drawOpaque(world, mirrored, target, rect, surroundings, output);
    if (layer != Layer::Still && !low)
      effects_.particles.splashes().draw(device_, target, world, mirrored, surroundings, false);
  };
  return reflections_.draw(device_, view, mirrors, moment, paint);
}

void Frame::drawGroundDepth(const View& view, const gl::Texture& depth, gl::Rect rect, const gl::Inputs& land) {
  view.makeCurrent(device_);
  gl::Pass pass(device_, view.mirrored() ? "reflection" : trLater("ground mesh"), {.depth = &depth});
  ground_.drawMesh(pass.read(land).setScissor(rect), view.croppedTo(rect));
  gl::submit();
}

void Frame::drawOpaque(const SceneState& world, const View& view, const gl::Target& target, gl::Rect rect,
                       const gl::Inputs& surroundings, Output output) {
  view.makeCurrent(device_);
  const View seen = view.croppedTo(rect);
  const auto layer = [&](std::string_view name, const gl::Target& into, const auto& draw) {
    gl::Pass pass(device_, view.mirrored() ? "reflection" : name, into);
    draw(pass.read(surroundings).setScissor(rect));
  };
  const auto findPixels = [&](gl::Pass& pass) { ground_.findPixels(pass, seen, target, rect); };
  const auto shadeSky = [&](gl::Pass& pass) {
    ground_.shadeSky(lighting_.useSky(pass).write("uColor", *target.color));
  };
  if (view.mirrored() && world.quality == Quality::Low) {
    layer("tiles", {}, findPixels);
    return layer("sky", {}, shadeSky);
  }

  const bool land = output != Output::MovingColor;
  if (land && level_.exists()) layer("level snow mesh", target, [&](gl::Pass& pass) { level_.drawMesh(pass, seen); });
  const bool onIce = iceSnow_.exists() && !view.mirrored();
  if (onIce) layer("snow on ice", target, [&](gl::Pass& pass) { iceSnow_.drawMesh(pass); });
  layer("objects", target, [&](gl::Pass& pass) { effects_.objects.draw(pass, seen, output); });
  if (land) {
    if (level_.exists() || onIce)
      layer("level shading", {},
            [&](gl::Pass& pass) { level_.shade(pass.read(maps_.inputs()), ground_, seen, target, rect); });
    layer("tiles", {}, findPixels);
    layer("ground shading", target, [&](gl::Pass& pass) { ground_.shade(pass.read(maps_.inputs()), seen, target); });
    layer("sky", {}, shadeSky);
  }
  if (output == Output::LiveColor) effects_.objects.drawFading(device_, target, surroundings, seen);
  if (output != Output::StillColor)
    effects_.objects.drawBlended(device_, target, surroundings, world.scene, seen, WaterSide::Beyond);
  gl::submit();
}

}  // namespace thaw::render
