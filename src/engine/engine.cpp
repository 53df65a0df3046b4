#include "base/error.hpp"
#include "base/language.hpp"
#include "effects/toon/params.hpp"
#include "effects/water/flow/params.hpp"
#include "effects/water/ice/params.hpp"
#include "effects/water/params.hpp"
#include "engine/parts.hpp"
#include "engine/water_inputs.hpp"
#include "gl/submit.hpp"
#include "params/block.hpp"
#include "render/sky/daylight.hpp"
#include "render/sky/panorama.hpp"
#include "world/files/source.hpp"
#include "world/scene/weather.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::engine {
namespace {

/// Times that differ by less than this are the same instant.
constexpr double kInstant = 1e-7;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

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

/// A day's melt follows the sun's whole path, so it does not change with the hour that is shown.
vec3 meltingSunAt(const params::Values& values, float hour) {
  constexpr float kLowestSlope = 0.25F;
  render::SkyParams sky{values};
  sky.timeOfDay = hour;
  const vec3 sun = render::timeOfDayLight(sky).sunDirection;
  return glm::normalize(vec3(sun.x, std::max(sun.y, kLowestSlope), sun.z));
}

scene::Snowpack::Settings packSettingsOf(const params::Values& values) {
  constexpr float kHeaviestSnowfall = 0.04F / 3600;  // Metres a second.
  constexpr float kSteepest = 89;
  constexpr float kStrongWind = 10;
  const snow::PackParams pack{values};
  const scene::Weather weather{values};
  const auto slopeOf = [&](float degrees) { return std::tan(glm::radians(std::min(degrees, kSteepest))); };
  // Drifting grows with the square of the wind's speed over the threshold. Wet snow does not drift.
  const float over = std::max(weather.windSpeed - snow::PackParams::kDriftingWind, 0.0F) /
                     (kStrongWind - snow::PackParams::kDriftingWind);
  return {pack.push,
          pack.density,
          {slopeOf(pack.repose), slopeOf(std::max(pack.repose, snow::FieldParams{values}.wallAngle))},
          {weather.snowfall * kHeaviestSnowfall, 2 * pack.drift * over * over * weather.frozen,
           headingVector(glm::radians(weather.windDirection))},
          weather.timeLapse,
          weather.thaw,
          weather.temperature,
          {meltingSunAt(values, 10), meltingSunAt(values, 12), meltingSunAt(values, 14)}};
}

scene::Ice::Settings iceSettingsOf(const params::Values& values) {
  const water::IceParams ice{values};
  const scene::Weather weather{values};
  const render::SkyParams sky{values};
  const render::Daylight light = render::timeOfDayLight(sky);
  const float sun = std::clamp(light.sunDirection.y * (1 - light.night) * sky.sunStrength, 0.0F, 1.0F);
  return {ice.thickness, ice.growth, ice.strength, weather.temperature, sun, weather.timeLapse, weather.wind()};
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

const params::Table& parameters() {
  static const params::Table kTable = [] {
    params::Table table;
    params::declare<render::QualityParams>(table);
    snow::declareParams(table);
    params::declare<toon::Params>(table);
    params::declare<water::Params, water::FlowParams, water::IceParams>(table);
    params::declare<scene::Weather>(table);
    render::declareParams(table);
    return table;
  }();
  return kTable;
}

params::Idle idleParameters(const params::Values& values) {
  params::Idle idle;
  params::explainIdle<snow::FieldParams, snow::GroundParams, toon::Params, scene::Weather, render::SkyParams,
                      render::FrameParams>(values, idle);
  idle.when(render::QualityParams{values}.quality == render::Quality::Low, "Low quality has no bloom.",
            {"render.bloom"});
  idle.when(render::QualityParams{values}.quality != render::Quality::Auto, "It needs quality auto.",
            {"render.target_fps"});
  const scene::Weather weather{values};
  snow::FieldParams{values}.explainIdle(idle, weather.snowfall);
  idle.when(weather.windSpeed == 0, "There is no wind.", {"toon.wind_tilt"});
  idle.when(weather.snowfall == 0, "No snow is falling.", {"toon.snowfall_growth"});
  idle.when(weather.snowfall == 0 && toon::Params{values}.growthSpeed == 0, "The growth speed is 0.",
            {"toon.target_snow_amount"});
  idle.when(weather.windSpeed <= snow::PackParams::kDriftingWind, "The wind is too gentle to lift snow.",
            {"snow.drift"});
  render::explainIdleWater(values, idle);
  return idle;
}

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

void Engine::Parts::readImages(const params::Overrides& overrides) {
  for (const auto& [key, value] : overrides) {
    if (!parameters().spec(key).namesFile(value)) continue;
    const auto* path = std::get_if<std::string>(&value);
    const bool isPanorama = key == render::SkyParams::kPanoramaKey;
    images.insert(within(key, [&]() -> std::shared_ptr<const void> {
      if (isPanorama) return render::panoramaOf(*path);
      return render::imageTexture(*path);
    }));
  }
}

void Engine::Parts::check(const scene::ObjectSpec& spec) {
  for (const auto& [key, value] : spec.params) {
    if (!key.starts_with("toon."))
      throw BadInput(trFormat("{}: an object can have only toon parameters of its own", key));
  }
  readImages(spec.params);
  scene.check(spec);
}

void Engine::Parts::check(const scene::Action& action) {
  if (const auto* stamp = std::get_if<scene::Stamp>(&action)) snowContacts.checkBrush(stamp->brush);
  if (const auto* track = std::get_if<scene::Track>(&action)) scene::Scene::check(*track);
  if (const scene::ObjectSpec* spec = scene::specIn(action)) check(*spec);
  if (const auto* set = std::get_if<scene::Set>(&action)) {
    params::Values(values).apply(set->params);
    readImages(set->params);
  }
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

void Engine::Parts::perform(const scene::Action& action) {
  std::visit(Overloaded{[&](const scene::Stamp& stamp) { snowContacts.add(stamp); },
                        [&](const scene::Line& line) { snowContacts.add(line); },
                        [&](const scene::Clear& /*clear*/) {
                          field.clear();
                          scene.snowpack().ruts().clear();
                          scene.snowpack().apply(scene::SavedPack{});
                          scene.waters().clear();
                        },
                        [&](const scene::Heap& heap) { scene.snowpack().apply(heap); },
                        [&](const scene::Shovel& shovel) { scene.snowpack().apply(shovel); },
                        [&](const scene::SavedPack& saved) { scene.snowpack().apply(saved); },
                        [&](const scene::Pour& pour) { scene.waters().apply(pour); },
                        [&](const scene::Springs& springs) { scene.waters().apply(springs); },
                        [&](const scene::SavedWater& saved) {
                          scene.waters().apply(saved);
                          meltwater.takeSavedWater();
                        },
                        [&](const scene::SavedIce& saved) { scene.waters().ice().apply(saved); },
                        [&](const scene::Splash& splash) { scene.splash(splash, pending); },
                        [&](const scene::Stir& stir) { pending.stirs.push_back(stir); },
                        [&](const scene::Dust& dust) { objects.apply(world(), dust); },
                        [&](const scene::Cover& cover) { changeCover(cover); },
                        [&](const scene::Set& set) { change(glides.start(set, values, seconds)); },
                        [&](const scene::Put& put) { scene.put(*put.spec, put.object); },
                        [&](const scene::Remove& remove) { scene.remove(remove.object); },
                        [&](const scene::Track& track) { snowContacts.add(track, scene); },
                        [&](const scene::Steer& steer) { scene.steer(steer.object, steer.velocity); },
                        [&](const scene::Drag& drag) { scene.drag(drag.object, drag.point); },
                        [&](const scene::Look& look) {
                          camera = look.camera;
                          flight.reset();
                        },
                        [&](const scene::Tour& /*tour*/) {
                          flight.emplace(tour, camera);
                          flightStart = seconds;
                        }},
             action);
  if (const std::optional<scene::Line> lost = scene::printsLostTo(action)) {
    snowContacts.add(*lost);
    scene.loosenIn({glm::min(lost->from, lost->to) - lost->radius, glm::max(lost->from, lost->to) + lost->radius});
  }
}

float Engine::Parts::coverDepth(std::size_t index) {
  return objects.coverDepth(world(), index) * (1 - scene.snowpack().melt().progress());
}

void Engine::Parts::changeCover(const scene::Cover& cover) {
  for (auto [i, end] = scene.rangeOf(cover.object); cover.command == scene::Cover::Command::Shed && i < end; ++i)
    scene.snowpack().shed(scene.objects()[i], coverDepth(i));
  objects.apply(world(), cover);
}

void Engine::Parts::performEventsUpTo(double time) {
  constexpr std::size_t kBatch = 4096;
  const std::size_t first = nextEvent;
  // Put and Remove actions are batched until an event needs their result, so that thousands cost one pass over the
  // scene.
  scene::Scene::Changes waiting;
  while (nextEvent < events.size() && events[nextEvent].time <= time) {
    const scene::Action& action = events[nextEvent++].action;
    if (scene::isOneOf<scene::Put, scene::Remove>(action)) {
      waiting[*scene::objectIn(action)] = scene::specIn(action);
    } else {
      if (!scene::isOneOf<scene::Stamp, scene::Line, scene::Look>(action)) scene.change(std::exchange(waiting, {}));
      perform(action);
    }
    if (nextEvent % kBatch == 0) snowContacts.flush();
  }
  scene.change(waiting);
  if (nextEvent != first) snowContacts.flush();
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
