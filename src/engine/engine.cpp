#include "effects/water/flow/params.hpp"
#include "engine/parts.hpp"
#include "engine/settings.hpp"
#include "engine/water_inputs.hpp"
#include "gl/submit.hpp"
#include "params/block.hpp"
#include "world/files/source.hpp"
#include "world/scene/weather.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::engine {
namespace {

/// Times that differ by less than this are the same instant.
constexpr double kInstant = 1e-7;

params::Values valuesOf(const scene::Description& description) {
  params::Values values(parameters());
  values.apply(description.params);
  return values;
}

/// A camera that was placed for level ground may lie inside a heightmap's hills. It is then raised by their height.
scene::Camera aboveGround(scene::Camera camera, const scene::Terrain& terrain) {
  const float atEye = terrain.height(xz(camera.position));
  if (!terrain.isHeightmap() || camera.position.y >= atEye) return camera;
  const float atTarget = terrain.height(xz(camera.target));
  camera.position.y = std::max(camera.position.y, 1.0F) + std::max(atEye, atTarget);
  camera.target.y += atTarget;
  return camera;
}

/// The ground that a camera shows in most detail: its target, unless that is far off.
vec2 focusOf(const scene::Camera& camera, const scene::Terrain& terrain) {
  constexpr float kReachOnGround = 40;
  constexpr float kReachOfHeight = 3;
  const vec2 eye = xz(camera.position);
  const vec2 ahead = xz(camera.target) - eye;
  const float reach = kReachOnGround + kReachOfHeight * std::max(camera.position.y - terrain.height(eye), 0.0F);
  return eye + ahead * (reach / std::max(glm::length(ahead), reach));
}

std::uint64_t nextSerial() {
  static std::uint64_t count = 0;
  return ++count;
}

}  // namespace

Engine::Parts::Parts(gl::Device& gpu, const scene::Description& description, render::Quality automaticQuality)
    : device(gpu),
      serial(nextSerial()),
      automatic(automaticQuality),
      values(valuesOf(description)),
      scene(description),
      camera(description.camera),
      tour(description.tour),
      events(description.events),
      meshes(gpu),
      field(gpu, snow::FieldParams{values}),
      snowContacts(gpu, meshes, field, scene.snowpack().ruts()),
      objects(gpu, meshes),
      interaction(gpu, meshes),
      frame(gpu, meshes, world(), {terrain, field, pack, objects, interaction, particles, occlusion}) {
  params::declareBlocks(device, parameters());
}

void Engine::Parts::activate() {
  if (!device.takeGlobals(serial)) return;
  params::setGlobalBlocks(device, values);
}

void Engine::Parts::configure() {
  ++valuesRevision;
  const render::Quality chosen = render::QualityParams{values}.quality;
  isAuto = chosen == render::Quality::Auto;
  quality = isAuto ? automatic : chosen;
  snowfall = scene::Weather{values}.snowfall;
  const snow::GroundParams ground{values};
  spray = ground.spray;
  field.flush();
  params::setGlobalBlocks(device, values);
  field.configure(snow::FieldParams{values});
  field.setFloorNoise(ground.noiseMap.empty() ? device.noise() : floorNoise.get(ground.noiseMap));
  const snow::FootprintParams prints{values};
  scene.setFootprints({prints.interval, prints.radius, prints.strength, prints.turn});
  scene.snowpack().configure(packSettingsOf(values));
  scene.setSnowDepth(field.params().displacement);
  const water::FlowParams flow{values};
  scene.waters().configure(flow.friction, flow.soak);
  scene.waters().falls().setParting(flow.parting);
  scene.waters().ice().configure(iceSettingsOf(values));
  scene.waters().falls().setWarmth(scene::Weather{values}.temperature * scene::Weather{values}.timeLapse);
  terrain.updateSnow(scene.terrain());
}

void Engine::Parts::change(const params::Overrides& overrides) {
  const params::Values before = values;
  values.apply(overrides);
  try {
    configure();
  } catch (...) {
    values.apply(before.changesFrom(values));
    configure();
    throw;
  }
}

void Engine::Parts::glide() {
  if (glides.count() == 0) return;
  // A new revision remakes every material and the cached shadows. The sky and the weather can wait for that.
  const bool canWait = glides.areOfAir();
  const std::uint64_t revision = valuesRevision;
  const params::Overrides now = glides.advanceTo(seconds);
  change(now);
  if (canWait && glides.count() == now.size()) valuesRevision = revision;
}

void Engine::Parts::step(float length, bool withWater) {
  contacts = std::exchange(pending, {});
  meltingObjects.step(
      scene, length, [this](std::size_t index) { return coverDepth(index); }, contacts);
  scene.snowpack().follow(focusOf(camera, scene.terrain()));
  scene.step(length, contacts);
  meltwater.step();
  for (const std::uint32_t id : contacts.shaken) {
    constexpr float kThinnestShed = 0.02F;
    if (coverDepth(scene.rangeOf(id).first) > kThinnestShed) changeCover({scene::Cover::Command::Shed, 0, id});
  }
  field.decay(length, snowfall);
  scene.snowpack().ruts().fadeTo(field.halfLives());
  snowContacts.add(contacts, scene);
  snowContacts.flush();
  particles.step(world(), contacts.bursts, length, spray);
  occlusion.addWetPrints(contacts.wetPrints, seconds);
  if (withWater) interaction.step(world(), camera, touchesIn(contacts, scene), length, terrain.inputs());
}

void Engine::Parts::preroll(float length) {
  // The preroll takes long steps, and simulates water only for its last few seconds: older ripples would have died
  // away.
  constexpr float kStep = 1.0F / 8;
  constexpr double kWaterSeconds = 4.5;
  step(0, false);
  for (auto left = static_cast<int>(length / kStep) - 1; left >= 0; --left) {
    seconds = static_cast<double>(-left) * kStep;
    step(kStep, seconds > -kWaterSeconds);
  }
}

Engine::Engine(gl::Device& device, const scene::Description& description, render::Quality automatic)
    : parts_(std::make_unique<Parts>(device, description, automatic)) {
  parts_->activate();
  for (const auto& entry : description.params)
    scene::blameParam(description, entry.first, [&] { parts_->readImages({entry}); });
  parts_->configure();
  parts_->camera = aboveGround(parts_->camera, parts_->scene.terrain());
  parts_->scene.snowpack().open(focusOf(parts_->camera, parts_->scene.terrain()));
  for (std::size_t id = 0; id < description.objects.size(); ++id)
    scene::blameObject(description, id, "params", [&] { parts_->check(description.objects[id]); });
  for (std::size_t i = 0; i < description.events.size(); ++i)
    scene::blameEvent(description, i, [&] { parts_->check(description.events[i].action); });
  if (description.preroll > 0) parts_->objects.anticipate(world());
  parts_->scene.waters().ice().beginPreroll();
  parts_->scene.waters().primeBrook(description.preroll);
  parts_->preroll(description.preroll);
  parts_->scene.waters().ice().endPreroll();
  parts_->scene.waters().noteOpening();
  parts_->objects.step(world(), 0);
  advanceTo(0);
  parts_->scene.snowpack().finishSettling();
}

Engine::~Engine() = default;

void Engine::advanceTo(double seconds) {
  while (static_cast<double>(parts_->steps + 1) * kStepSeconds <= seconds + kInstant) step();
  parts_->activate();
  parts_->performEventsUpTo(seconds + kInstant);
}

void Engine::step() {
  Parts& parts = *parts_;
  parts.activate();
  const scene::Camera cameraBefore = parts.camera;
  if (parts.tweens) parts.tween.remember(parts.scene);
  // An event that falls between two steps happens at the earlier one, whatever the frame rate.
  const double end = static_cast<double>(++parts.steps) * kStepSeconds;
  parts.performEventsUpTo(end - kInstant);
  parts.seconds = end;
  parts.glide();
  if (parts.flight) parts.camera = parts.flight->at(end - parts.flightStart);
  parts.step(static_cast<float>(kStepSeconds), true);
  measureWaves(parts.scene, parts.interaction);
  parts.objects.step(parts.world(), static_cast<float>(kStepSeconds));
  parts.performEventsUpTo(end + kInstant);
  if (parts.tweens) parts.steppedCameras = {cameraBefore, parts.camera};
  gl::submit();
}

void Engine::apply(const scene::Action& action) {
  parts_->activate();
  parts_->check(action);
  parts_->perform(action);
  if (scene::marksSnow(action)) parts_->snowContacts.flush(/*painted=*/true);
}

void Engine::setTerrain(const scene::Terrain& terrain) {
  Parts& parts = *parts_;
  parts.activate();
  parts.scene.setTerrain(terrain);
  parts.meltwater.takeTerrain();
  parts.terrain.update(parts.scene.terrain());
  parts.interaction.takeWater(parts.scene);
  parts.frame.takeTerrain(parts.scene.terrain());
  ++parts.valuesRevision;  // The cached shadows and the last frames are of the old ground.
}

void Engine::setValues(const params::Values& values) {
  if (values != parts_->values) apply(scene::Set{values.changesFrom(parts_->values)});
}

void Engine::showBetweenSteps(float share) {
  parts_->tweens = true;
  parts_->shownShare = parts_->steppedCameras ? share : 1;
}

mat4 Engine::shownTransform(const scene::Object& object) const {
  return parts_->tween.transformOf(object, parts_->shownShare);
}

double Engine::shownSeconds() const { return parts_->shownSeconds(); }
void Engine::setDetail(render::Detail detail) { parts_->pacedDetail = detail; }
void Engine::prepareInBackground() { parts_->objects.setInBackground(true); }
std::optional<float> Engine::coverAmount() const { return parts_->objects.sharedAmount(parts_->scene); }
bool Engine::busy() const { return parts_->objects.busy() || !parts_->field.isFresh(); }
const params::Values& Engine::values() const { return parts_->values; }
double Engine::seconds() const { return parts_->seconds; }
bool Engine::touring() const { return parts_->flight.has_value(); }
render::SceneState Engine::world() const { return parts_->world(); }
const scene::Contacts& Engine::contacts() const { return parts_->contacts; }
scene::Scene& Engine::scene() { return parts_->scene; }
scene::Camera& Engine::camera() { return parts_->camera; }

snow::Field& Engine::snowField() {
  parts_->activate();
  return parts_->field;
}

SnowContacts& Engine::snowContacts() {
  parts_->activate();
  return parts_->snowContacts;
}

render::WaterInteraction& Engine::waterInteraction() {
  parts_->activate();
  return parts_->interaction;
}

}  // namespace thaw::engine
