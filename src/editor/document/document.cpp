#include "editor/document/document.hpp"

#include <algorithm>

#include "editor/document/cover_history.hpp"
#include "effects/snow/field.hpp"
#include "render/textures.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::editor {
namespace {

constexpr std::size_t kMostUndoSteps = 200;
/// The GPU memory that undo steps may hold, beyond the latest.
constexpr std::size_t kMostUndoBytes = std::size_t{128} << 20U;
/// An undo that brings back an older image than these has to read it again.
constexpr std::size_t kMostImagesKept = 8;
constexpr int kStepsBetweenForgetting = 3600;

/// The id of the object that an action names, or null.
std::uint32_t* objectIn(scene::Action& action) {
  if (auto* cover = std::get_if<scene::Cover>(&action)) return cover->object ? &*cover->object : nullptr;
  if (auto* dust = std::get_if<scene::Dust>(&action)) return dust->object ? &*dust->object : nullptr;
  if (auto* steer = std::get_if<scene::Steer>(&action)) return &steer->object;
  if (auto* drag = std::get_if<scene::Drag>(&action)) return &drag->object;
  if (auto* put = std::get_if<scene::Put>(&action)) return &put->object;
  auto* remove = std::get_if<scene::Remove>(&action);
  return remove != nullptr ? &remove->object : nullptr;
}

/// In a file, an object's id is its place in the list, and those that events put come after. False if the action's
/// object is gone.
bool renumber(scene::Action& action, std::map<std::uint32_t, std::uint32_t>& places) {
  std::uint32_t* id = objectIn(action);
  if (id == nullptr) return true;
  if (scene::isOneOf<scene::Put>(action)) places.emplace(*id, places.size());
  const auto found = places.find(*id);
  if (found != places.end()) *id = found->second;
  return found != places.end();
}

}  // namespace

/// The other state of all that one edit changed. Exchanging it with the scene's undoes the edit, and then redoes it.
struct Document::Step {
  params::Overrides params;
  std::map<std::uint32_t, std::optional<scene::ObjectSpec>> objects;
  std::shared_ptr<Marks::Stroke> stroke;
  std::vector<std::shared_ptr<snow::Patch>> patches;  ///< One for each engine.
};

scene::ObjectSpec settled(const scene::Object& object) {
  scene::ObjectSpec spec = grownSpec(object);
  spec.path.clear();
  spec.position.reset();
  spec.loop = spec.falls = false;
  spec.at = xz(transformPoint(object.transform, object.mesh().bounds.centre()));
  if (object.shape->motion != scene::Shape::Motion::Rolls) {
    spec.rotation.y = glm::degrees(headingOf(xz(vec3(object.transform[2]))));
  }
  return spec;
}

params::Overrides allOf(const params::Values& values) {
  params::Overrides all;
  for (const params::Spec& spec : values.table().specs()) all.emplace(spec.key, values.get(spec.key));
  return all;
}

Document::Document(gl::Device& device, scene::Description description, render::Quality automatic)
    : device_(device),
      automatic_(automatic),
      base_(scene::loadScene(description.base, engine::parameters())),
      baseValues_(engine::parameters()) {
  baseValues_.apply(base_.params);
  start(std::move(description));
}

Document::~Document() = default;

std::unique_ptr<engine::Engine> Document::engineFor(const scene::Description& description) const {
  auto engine = std::make_unique<engine::Engine>(device_, description, automatic_);
  engine->hurry();
  return engine;
}

bool Document::busy() const { return std::ranges::any_of(engines_, &engine::Engine::busy); }

void Document::start(scene::Description description) {
  std::vector<std::unique_ptr<engine::Engine>> engines;
  engines.push_back(engineFor(description));
  if (twin() != nullptr) {
    scene::Description other = description;
    other.params = allOf(twin()->values());
    engines.push_back(engineFor(other));
  }
  engines_ = std::move(engines);
  keepImages(description.params);
  for (const scene::ObjectSpec& spec : description.objects) keepImages(spec.params);
  steered_.clear();
  edited_.clear();
  nextId_ = static_cast<std::uint32_t>(description.objects.size());
  for (const scene::Event& event : description.events) {
    if (const auto* put = std::get_if<scene::Put>(&event.action)) nextId_ = std::max(nextId_, put->object + 1);
  }

  marks_ = {};
  const auto opened = marks_.beginStroke();
  std::erase_if(description.events, [&](const scene::Event& event) {
    if (event.time != 0 || !lasts(event.action) || std::ranges::count(base_.events, event) > 0) return false;
    opened->marks.push_back({event.action, age()});
    return true;
  });
  opened_ = std::move(description);
}

void Document::restart() {
  commit();
  start(describe());
  recording_.reset();
  for (Steps* steps : {&done_, &undone_}) {
    std::erase_if(*steps, [](const auto& step) { return step->stroke || !step->objects.empty(); });
  }
}

void Document::step() {
  if (recording_ && !engine().touring()) recording_->watch(engine().seconds(), camera());
  growth_ += std::get<float>(values().get("toon.growth_speed")) * engine::Engine::kStepSeconds;
  for (const auto& engine : engines_) engine->step();
  noteTracks();
  if (++stepsSinceForgetting_ < kStepsBetweenForgetting) return;
  stepsSinceForgetting_ = 0;
  marks_.forget(age());
}

void Document::noteTracks() {
  for (const std::uint32_t id : steered_) {
    const scene::Object* object = scene().find(id);
    if (object == nullptr) continue;
    const auto index = static_cast<std::size_t>(object - scene().objects().data());
    if (marks_.addTracks(*object, index, engine().contacts(), age())) ++revision_;
  }
}

Marks::Age Document::age() { return {engine().snowField().halfLives(), growth_}; }

Document::Step& Document::openStep() {
  if (!open_) open_ = std::make_unique<Step>();
  return *open_;
}

void Document::keepImages(const params::Overrides& params) {
  for (const auto& [key, value] : params) {
    if (engine::parameters().spec(key).type != params::Type::Image) continue;
    const auto& path = std::get<std::string>(value);
    std::shared_ptr<const gl::Texture> image = path.empty() ? nullptr : render::heldImage(path);
    if (!image) continue;
    std::erase(images_, image);
    images_.push_back(std::move(image));
    if (images_.size() > kMostImagesKept) images_.pop_front();
  }
}

void Document::changeParams(const params::Overrides& params) {
  engine().apply(scene::Set{params});
  keepImages(params);
  record(scene::Set{params});
  ++revision_;
}

void Document::setParams(const params::Overrides& params) {
  params::Values next = values();
  next.apply(params);
  params::Overrides before = values().changesFrom(next);
  if (before.empty()) return;
  changeParams(next.changesFrom(values()));
  openStep().params.merge(before);
}

void Document::apply(const scene::Action& action) {
  if (lasts(action) && !openStep().stroke) {
    open_->stroke = marks_.beginStroke();
    for (const auto& engine : engines_) engine->snowField().beginUndo();
  }
  for (const auto& engine : engines_) engine->apply(action);
  if (const auto* steer = std::get_if<scene::Steer>(&action)) steered_.insert(steer->object);
  if (const auto* drag = std::get_if<scene::Drag>(&action)) steered_.insert(drag->object);
  record(action);
  if (!lasts(action)) return;
  open_->stroke->marks.push_back({action, age()});
  ++revision_;
}

scene::ObjectSpec Document::specOf(const scene::Object& object) const {
  return steered_.contains(object.id) ? settled(object) : object.spec;
}

std::optional<scene::ObjectSpec> Document::specOf(std::uint32_t id) const {
  const scene::Object* object = scene().find(id);
  return object != nullptr ? std::optional(specOf(*object)) : std::nullopt;
}

void Document::changeObject(std::uint32_t id, const std::optional<scene::ObjectSpec>& spec) {
  apply(spec ? scene::Action(scene::Put{id, scene::SharedSpec(*spec)}) : scene::Remove{id});
  if (spec) keepImages(spec->params);
  ++revision_;
  edited_.insert(id);
  steered_.erase(id);
  marks_.endTrack(id);
}

std::uint32_t Document::put(const scene::ObjectSpec& spec, std::optional<std::uint32_t> id) {
  const std::optional<scene::ObjectSpec> before = id ? specOf(*id) : std::nullopt;
  const std::uint32_t given = id.value_or(nextId_);
  changeObject(given, spec);
  nextId_ = std::max(nextId_, given + 1);
  openStep().objects.emplace(given, before);
  return given;
}

void Document::remove(std::uint32_t id) {
  const std::optional<scene::ObjectSpec> before = specOf(id);
  if (!before) return;
  changeObject(id, {});
  openStep().objects.emplace(id, before);
}

void Document::adopt(const std::string& path, const std::shared_ptr<const io::Model>& model) {
  opened_.models[path] = model;
  for (const auto& engine : engines_) engine->scene().adopt(path, model);
}

void Document::drag(std::uint32_t id, vec2 point) {
  openStep().objects.emplace(id, specOf(id));
  apply(scene::Drag{id, point});
}

void Document::commit() {
  std::unique_ptr<Step> step = std::move(open_);
  if (!step) return;
  if (step->stroke) {
    for (const auto& engine : engines_) step->patches.push_back(engine->snowField().endUndo());
    if (step->stroke->marks.empty()) step->stroke.reset();
  }
  if (!step->stroke && step->params.empty() && step->objects.empty()) return;
  done_.push_back(std::move(step));
  undone_.clear();
  dropOldSteps();
}

void Document::dropOldSteps() {
  std::size_t kept = 1;
  for (std::size_t bytes = 0; kept < std::min(done_.size(), kMostUndoSteps); ++kept) {
    for (const auto& patch : done_[done_.size() - 1 - kept]->patches) bytes += snow::bytesOf(*patch);
    if (bytes > kMostUndoBytes) break;
  }
  done_.erase(done_.begin(), done_.end() - static_cast<std::ptrdiff_t>(kept));
}

void Document::exchange(Steps& from, Steps& to) {
  commit();
  if (from.empty()) return;
  Step& step = *to.emplace_back(std::move(from.back()));
  from.pop_back();
  if (!step.params.empty()) {
    params::Overrides current;
    for (const auto& entry : step.params) current.emplace(entry.first, values().get(entry.first));
    changeParams(step.params);
    step.params = current;
  }
  for (auto& [id, spec] : step.objects) {
    const std::optional<scene::ObjectSpec> current = specOf(id);
    changeObject(id, spec);
    spec = current;
  }
  if (step.stroke) exchangeStroke(step);
}

void Document::exchangeStroke(Step& step) {
  for (std::size_t i = 0; i < engines_.size(); ++i) engines_[i]->snowField().exchange(*step.patches[i]);
  step.stroke->undone = !step.stroke->undone;
  ++revision_;

  std::vector<scene::Action> changed;
  for (const Marks::Mark& mark : step.stroke->marks) {
    if (!scene::marksSnow(mark.action)) changed.push_back(mark.action);
  }
  if (changed.empty()) return;
  for (const scene::Action& action : rebuildCover(changed, marks_.actions(age()))) {
    for (const auto& engine : engines_) engine->apply(action);
  }
}

std::map<std::uint32_t, scene::ObjectSpec> Document::objectsToSave() const {
  std::map<std::uint32_t, scene::ObjectSpec> objects;
  for (std::uint32_t id = 0; id < opened_.objects.size(); ++id) {
    if (!edited_.contains(id)) objects.emplace(id, opened_.objects[id]);
  }
  for (const scene::Object& object : scene().objects()) {
    if (edited_.contains(object.id) || steered_.contains(object.id)) objects[object.id] = specOf(object);
  }
  return objects;
}

scene::Description Document::describe() {
  scene::Description description = opened_;
  description.params = allOf(values());
  description.camera = camera();

  // The order in which a file gives them back: what is left of the base's, then the rest.
  const std::map<std::uint32_t, scene::ObjectSpec> objects = objectsToSave();
  std::map<std::uint32_t, std::uint32_t> places;
  description.objects.clear();
  for (const bool ofBase : {true, false}) {
    for (const auto& [id, spec] : objects) {
      if ((std::ranges::find(base_.objects, spec) != base_.objects.end()) != ofBase) continue;
      places.emplace(id, description.objects.size());
      description.objects.push_back(spec);
    }
  }

  std::vector<scene::Event> events = std::exchange(description.events, {});
  for (scene::Action& action : marks_.actions(age())) events.push_back({0, std::move(action)});
  for (scene::Event& event : events) {
    if (renumber(event.action, places)) description.events.push_back(std::move(event));
  }
  std::ranges::stable_sort(description.events, {}, &scene::Event::time);
  return description;
}

void Document::setTwin(const params::Overrides& changes) {
  params::Values other = values();
  other.apply(changes);
  if (twin() != nullptr) return twin()->setValues(other);
  if (engine().seconds() > 0 || revision_ > 0) restart();
  scene::Description description = describe();
  description.params = allOf(other);
  engines_.push_back(engineFor(description));
}

void Document::swapWithTwin() {
  const params::Values mine = values();
  setParams(allOf(twin()->values()));
  twin()->setValues(mine);
}

void Document::startRecording() {
  restart();
  recording_.emplace(describe());
}

void Document::record(const scene::Action& action) {
  if (recording_) recording_->add({engine().seconds(), action}, lasts(action) ? open_->stroke : nullptr);
}

scene::Description Document::stopRecording() {
  Recording recording = std::exchange(recording_, {}).value_or(Recording(opened_));
  if (!engine().touring()) recording.watch(engine().seconds(), camera());
  return recording.describe();
}

}  // namespace thaw::editor
