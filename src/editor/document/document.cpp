// The half of Document that runs the scene and notes what a save must keep. editing.cpp has the edits and their
// undoing.
#include "editor/document/document.hpp"

#include <algorithm>

#include "editor/document/step.hpp"
#include "world/files/scene_file.hpp"
#include "world/motion/stance.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::editor {
namespace {

constexpr int kStepsBetweenForgetting = 3600;
/// The share of their way that Grow and Melt go in a second, where the cover's growth speed is 0.
constexpr float kOrderSpeed = 0.2F;

/// Whether an object that goes nowhere is low enough to press the snow.
bool restsInSnow(const scene::Object& object, const scene::Scene& scene) {
  if (object.spec.fixed || object.spec.ground) return false;
  if (isRooted(object) || object.isTied() || !object.spec.path.empty() || !scene.terrain().exists()) return false;
  const Box box = object.bounds();
  return object.spec.falls || box.min.y < scene.terrain().height(xz(box.centre())) + 0.2F;
}

}  // namespace

scene::ObjectSpec settled(const scene::Object& object) {
  scene::ObjectSpec spec = grownSpec(object);
  spec.path.clear();
  spec.position.reset();
  spec.origin.reset();
  spec.loop = false;
  const vec3 centre = transformPoint(object.transform, object.mesh().bounds.centre());
  spec.at = object.perched ? vec2(0) : xz(centre);
  spec.falls = object.perched;
  if (object.perched) spec.position = centre;
  if (object.shape->motion == scene::Shape::Motion::Rolls) return spec;
  spec.rotation.y = glm::degrees(std::remainder(object.heading, 2 * kPi));
  if (object.perched && object.tumbles) spec.rotation = scene::rotationOf(object);
  return spec;
}

params::Overrides allOf(const params::Values& values) {
  params::Overrides all;
  for (const params::Spec& spec : values.table().specs()) all.emplace(spec.key, values.get(spec.key));
  return all;
}

Document::Document(gl::Device& device, scene::Description opened, render::Quality automatic,
                   const params::Overrides& params)
    : device_(device), automatic_(automatic), baseValues_(engine::parameters()) {
  if (!opened.base.empty()) baseValues_.apply(scene::loadScene(opened.base, engine::parameters()).params);
  start(std::move(opened), params);
}

Document::~Document() = default;

std::unique_ptr<engine::Engine> Document::engineFor(const Changes& changes, const params::Overrides& params) const {
  scene::Description description = scene::withoutAssets(changes.opened(), changes.missing());
  for (const auto& [key, value] : params) description.params[key] = value;
  auto engine = std::make_unique<engine::Engine>(device_, description, automatic_);
  engine->prepareInBackground();
  return engine;
}

bool Document::busy() const { return builder_.busy() || std::ranges::any_of(engines_, &engine::Engine::busy); }

void Document::start(scene::Description opened, const params::Overrides& params) {
  Changes changes(std::move(opened));
  for (const auto& [key, value] : params) changes.setParam(key, value);
  std::vector<std::unique_ptr<engine::Engine>> engines;
  engines.push_back(engineFor(changes, params));
  if (twin() != nullptr) engines.push_back(engineFor(changes, allOf(twin()->values())));
  engines_ = std::move(engines);
  changes_ = std::move(changes);
  builder_ = {};

  keepImages(allOf(values()));
  for (const scene::Object& object : scene().objects()) keepImages(object.spec.params);
  steered_.clear();
  hasMovedObjects_ = false;
  justPlaced_.clear();
  restingPrints_.clear();
  hasErasedSnow_ = false;
  hasMovedSnow_ = false;
  hasMovedWater_ = false;
  pressing_.reset();
  lastCamera_ = camera();
  script();
  for (const scene::Object& object : scene().objects()) noteRestingPrint(object, /*isNew=*/false);
}

void Document::restartAs(scene::Description opened) {
  commit();
  start(std::move(opened));
  recording_.reset();
  for (Steps* steps : {&done_, &undone_}) {
    std::erase_if(*steps, [](const auto& step) { return step->stroke || step->geography || !step->objects.empty(); });
    for (const auto& step : *steps) {
      step->wholePacks.clear();
      step->waters.clear();
    }
  }
}

void Document::relink(const std::map<std::string, std::string>& moved) {
  restartAs(scene::withAssetsMoved(describe(), moved, engine::parameters()));
  ++revision_;
}

void Document::adopt(const std::string& path, const std::shared_ptr<const io::Model>& model) {
  adopted_[path] = model;
  for (const auto& engine : engines_) engine->scene().adopt(path, model);
}

void Document::step() {
  noteCamera();
  if (recording_ && !engine().touring()) recording_->watch(engine().seconds(), camera());
  const float speed = std::get<float>(values().get("toon.growth_speed"));
  age_.growth += speed * engine::Engine::kStepSeconds;
  age_.orders += (speed > 0 ? speed : kOrderSpeed) * engine::Engine::kStepSeconds;
  const std::uint64_t packRevision = scene().snowpack().pack().revision();
  for (const auto& engine : engines_) engine->step();
  hasMovedSnow_ |= hasMovedObjects_ && scene().snowpack().pack().revision() != packRevision;
  lastCamera_ = camera();
  script();
  noteTracks();
  if (++stepsSinceForgetting_ < kStepsBetweenForgetting) return;
  stepsSinceForgetting_ = 0;
  forgetMarks();
}

Script& Document::script() {
  changes_->script().followTo(engine().seconds(), scene());
  return changes_->script();
}

Marks::Age Document::age() {
  age_.halfLives = engine().snowField().halfLives();
  return age_;
}

Marks::Moment Document::momentOf(const scene::Action& action) {
  const auto holds = [&](const auto& entry) { return values().get(entry.first) == entry.second; };
  if (!pressing_ || !std::ranges::all_of(*pressing_, holds)) {
    params::Overrides pressing;
    for (const std::string_view key : pressingKeys()) pressing.emplace(key, values().get(key));
    pressing_ = std::make_shared<const params::Overrides>(std::move(pressing));
  }
  return {age(), script().timeForMark(action), pressing_};
}

void Document::noteCamera() {
  if (std::exchange(lastCamera_, camera()) != camera()) changes_->setCamera(camera());
}

/// What a script alone knocks over is knocked over again when the scene is reopened. Once the user has moved anything,
/// that is no longer sure, and what is knocked is saved where it has got to.
void Document::noteKnocks() {
  if (!hasMovedObjects_) return;
  for (const scene::Object& object : scene().objects()) {
    if (!object.knocked || !steered_.insert(object.id).second) continue;
    if (open_ && !open_->objects.empty()) open_->objects.emplace(object.id, object.spec);
    leaveRestingPrint(object.id);
    ++revision_;
  }
}

void Document::noteTracks() {
  for (const std::uint32_t id : std::exchange(justPlaced_, {})) {
    if (const scene::Object* object = scene().find(id)) noteRestingPrint(*object, /*isNew=*/true);
  }
  noteKnocks();
  for (const std::uint32_t id : steered_) {
    const scene::Object* object = scene().find(id);
    if (object == nullptr) continue;
    const auto index = static_cast<std::size_t>(object - scene().objects().data());
    if (changes_->marks().addTracks(*object, index, engine().contacts(), momentOf(scene::Track{}))) ++revision_;
  }
}

/// An object at rest presses the snow once. The print stays on screen when the object is moved or deleted, so from then
/// on it has to be saved. So does that of a new object, if a reopened scene would erase the one that it makes itself.
void Document::noteRestingPrint(const scene::Object& object, bool isNew) {
  if (steered_.contains(object.id) || !restsInSnow(object, scene())) return;
  scene::ObjectSpec resting = trackSpec(object.spec);
  if (object.spec.falls) {
    resting.at = xz(object.bounds().centre());
    resting.position = resting.origin = std::nullopt;
  }
  const scene::Track print{scene::SharedSpec(std::move(resting))};
  Marks& marks = changes_->marks();
  const Marks::Stroke stroke = marks.newStroke();
  marks.add({print, isNew ? momentOf(print) : Marks::Moment{age(), Script::kBeforeEvents}, stroke});
  if (isNew && (hasErasedSnow_ || script().hasErasedSnow())) return;
  marks.setHidden(stroke, true);
  restingPrints_[object.id] = stroke;
}

Snapshot Document::snapshot() {
  noteCamera();
  script();
  for (const std::uint32_t id : steered_) {
    if (const std::optional<scene::ObjectSpec> spec = specOf(id)) changes_->setObject(id, spec);
  }
  Snapshot snapshot = changes_->snapshot(scene(), age());
  if (std::optional<scene::Event> pack = packEvent()) snapshot.states.push_back(*std::move(pack));
  std::ranges::move(waterEvents(!snapshot.states.empty()), std::back_inserter(snapshot.states));
  return snapshot;
}

scene::Description Document::describe() {
  scene::Description description = snapshot().reopened();
  for (const auto& [path, model] : adopted_) description.models[path] = model;
  return description;
}

void Document::setTwin(const params::Overrides& changes) {
  params::Values other = values();
  other.apply(changes);
  if (twin() != nullptr) return twin()->setValues(other);
  if (engine().seconds() > 0 || revision_ > 0) restart();
  engines_.push_back(engineFor(*changes_, allOf(other)));
  twin()->camera() = camera();
}

void Document::swapWithTwin() {
  const params::Values mine = values();
  setParams(allOf(twin()->values()));
  twin()->setValues(mine);
}

void Document::startRecording() {
  restart();
  recording_.emplace(camera());
}

void Document::record(const scene::Action& action) {
  if (recording_) recording_->add({engine().seconds(), action}, isUndoable(action) ? *open_->stroke : Marks::kTracks);
}

Snapshot Document::stopRecording() {
  Recording recording = std::exchange(recording_, {}).value_or(Recording(camera()));
  if (!engine().touring()) recording.watch(engine().seconds(), camera());
  return changes_->withEvents(recording.events(marks()));
}

}  // namespace thaw::editor
