#include "ui/edit/document.hpp"

#include <algorithm>

#include "scene/scene_file.hpp"
#include "snow/field.hpp"
#include "ui/edit/cover_history.hpp"

namespace thaw::ui {
namespace {

constexpr std::size_t kMostUndoSteps = 200;
/// A mark that has faded below this strength is not saved.
constexpr float kFaintest = 0.004F;

template <class... Kinds>
bool isOneOf(const scene::Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

bool marksSnow(const scene::Action& action) { return isOneOf<scene::Stamp, scene::Line, scene::Clear>(action); }
bool lasts(const scene::Action& action) { return marksSnow(action) || isOneOf<scene::Dust, scene::Cover>(action); }

/// Weakens a mark by the half-lives of the snow and the growth of the cover since. False if nothing is left of it.
bool fade(scene::Action& action, double halfLives, double growth) {
  const auto weaken = [](float& strength, double share) {
    strength = static_cast<float>(std::round(strength * share * 1e4) / 1e4);
    return std::abs(strength) >= kFaintest;
  };
  if (auto* stamp = std::get_if<scene::Stamp>(&action)) return weaken(stamp->strength, std::exp2(-halfLives));
  auto* line = std::get_if<scene::Line>(&action);
  if (line != nullptr && line->strength > 0) return weaken(line->strength, std::exp2(-halfLives));
  auto* dust = std::get_if<scene::Dust>(&action);
  return dust == nullptr || dust->strength > 0 || weaken(dust->strength, std::max(1 - growth, 0.0));
}

/// In a file, an object's id is its place in the list. False if the action's object is gone.
bool renumber(scene::Action& action, const std::map<std::uint32_t, std::uint32_t>& places) {
  std::uint32_t* id = nullptr;
  if (auto* cover = std::get_if<scene::Cover>(&action); cover != nullptr && cover->object) id = &*cover->object;
  if (auto* steer = std::get_if<scene::Steer>(&action)) id = &steer->object;
  if (auto* drag = std::get_if<scene::Drag>(&action)) id = &drag->object;
  if (id == nullptr) return true;
  const auto found = places.find(*id);
  if (found != places.end()) *id = found->second;
  return found != places.end();
}

void sortByTime(std::vector<scene::Event>& events) { std::ranges::stable_sort(events, {}, &scene::Event::time); }

}  // namespace

/// What one drag painted.
struct Document::Stroke {
  struct Mark {
    scene::Event event;
    double halfLives;
    double growth;
  };
  std::vector<Mark> marks;
  bool undone = false;
  bool opened = false;  ///< It came with the scene.
};

/// The other state of all that one edit changed. Exchanging it with the scene's undoes the edit, and then redoes it.
struct Document::Step {
  params::Overrides params;
  std::map<std::uint32_t, std::optional<scene::ObjectSpec>> objects;
  std::shared_ptr<Stroke> stroke;
  std::vector<std::shared_ptr<snow::Patch>> patches;  ///< One for each engine.
};

scene::ObjectSpec settled(const scene::Object& object) {
  scene::ObjectSpec spec = object.spec;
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

Document::Document(gl::Device& device, scene::Description description, stage::Quality automatic)
    : device_(device),
      automatic_(automatic),
      base_(scene::loadScene(description.base, engine::parameters())),
      baseValues_(engine::parameters()) {
  baseValues_.apply(base_.params);
  start(std::move(description));
}

Document::~Document() = default;

void Document::start(scene::Description description) {
  std::vector<std::unique_ptr<engine::Engine>> engines;
  engines.push_back(std::make_unique<engine::Engine>(device_, description, automatic_));
  if (twin() != nullptr) {
    scene::Description other = description;
    other.params = allOf(twin()->values());
    engines.push_back(std::make_unique<engine::Engine>(device_, other, automatic_));
  }
  engines_ = std::move(engines);
  steered_.clear();

  auto marks = std::make_shared<Stroke>();
  marks->opened = true;
  std::erase_if(description.events, [&](const scene::Event& event) {
    if (event.time != 0 || !lasts(event.action) || std::ranges::count(base_.events, event) > 0) return false;
    marks->marks.push_back({event, engine().snowField().halfLives(), growth_});
    return true;
  });
  strokes_ = {marks};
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
  recordCamera();
  growth_ += std::get<float>(values().get("toon.growth_speed")) * engine::Engine::kStepSeconds;
  for (const auto& engine : engines_) engine->step();
}

Document::Step& Document::openStep() {
  if (!open_) open_ = std::make_unique<Step>();
  return *open_;
}

void Document::changeParams(const params::Overrides& params) {
  engine().apply(scene::Set{params});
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
    open_->stroke = strokes_.emplace_back(std::make_shared<Stroke>());
    for (const auto& engine : engines_) engine->snowField().beginUndo();
  }
  for (const auto& engine : engines_) engine->apply(action);
  if (const auto* steer = std::get_if<scene::Steer>(&action)) steered_.insert(steer->object);
  if (!lasts(action)) return record(action);
  open_->stroke->marks.push_back({{engine().seconds(), action}, engine().snowField().halfLives(), growth_});
  ++revision_;
}

scene::ObjectSpec Document::specOf(const scene::Object& object) const {
  return steered_.contains(object.id) ? settled(object) : object.spec;
}

std::optional<scene::ObjectSpec> Document::specOf(std::uint32_t id) const {
  const scene::Object* object = scene().find(id);
  return object != nullptr ? std::optional(specOf(*object)) : std::nullopt;
}

std::uint32_t Document::changeObject(std::optional<std::uint32_t> id, const std::optional<scene::ObjectSpec>& spec) {
  for (const auto& engine : engines_) {
    if (spec) {
      id = engine->scene().put(*spec, id);
    } else if (id) {
      engine->scene().remove(*id);
    }
  }
  ++revision_;
  steered_.erase(id.value_or(0));
  return id.value_or(0);
}

std::uint32_t Document::put(const scene::ObjectSpec& spec, std::optional<std::uint32_t> id) {
  const std::optional<scene::ObjectSpec> before = id ? specOf(*id) : std::nullopt;
  const std::uint32_t given = changeObject(id, spec);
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
  if (done_.size() > kMostUndoSteps) done_.pop_front();
  undone_.clear();
  std::erase_if(strokes_, [](const auto& stroke) { return stroke->undone; });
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
  step.stroke->undone = !step.stroke->undone;
  ++revision_;
  for (std::size_t i = 0; i < engines_.size(); ++i) engines_[i]->snowField().exchange(*step.patches[i]);

  std::vector<scene::Action> changed;
  for (const Stroke::Mark& mark : step.stroke->marks) {
    if (isOneOf<scene::Dust, scene::Cover>(mark.event.action)) changed.push_back(mark.event.action);
  }
  if (changed.empty()) return;
  for (const scene::Action& action : rebuildCover(changed, painted())) {
    for (const auto& engine : engines_) engine->apply(action);
  }
}

std::vector<scene::Action> Document::painted() {
  std::vector<scene::Action> actions;
  const double now = engine().snowField().halfLives();
  for (const auto& stroke : strokes_) {
    if (stroke->undone) continue;
    for (const Stroke::Mark& mark : stroke->marks) {
      scene::Action action = mark.event.action;
      if (isOneOf<scene::Clear>(action)) std::erase_if(actions, marksSnow);
      if (fade(action, now - mark.halfLives, growth_ - mark.growth)) actions.push_back(std::move(action));
    }
  }
  return actions;
}

scene::Description Document::describe() {
  scene::Description description = opened_;
  description.params = allOf(values());
  description.camera = camera();

  // The order in which a file gives them back: what is left of the base's, then the rest.
  std::vector<const scene::Object*> objects;
  for (const scene::Object& object : scene().objects()) objects.push_back(&object);
  std::stable_partition(objects.begin(), objects.end(),
                        [&](const auto* object) { return std::ranges::count(base_.objects, specOf(*object)) > 0; });
  std::map<std::uint32_t, std::uint32_t> places;
  description.objects.clear();
  for (const scene::Object* object : objects) {
    places.emplace(object->id, description.objects.size());
    description.objects.push_back(specOf(*object));
  }

  std::vector<scene::Event> events = std::exchange(description.events, {});
  for (scene::Action& action : painted()) events.push_back({0, std::move(action)});
  for (scene::Event& event : events) {
    if (renumber(event.action, places)) description.events.push_back(std::move(event));
  }
  sortByTime(description.events);
  return description;
}

void Document::setTwin(const params::Overrides& changes) {
  params::Values other = values();
  other.apply(changes);
  if (twin() != nullptr) return twin()->setValues(other);
  if (engine().seconds() > 0 || revision_ > 0) restart();
  scene::Description description = describe();
  description.params = allOf(other);
  engines_.push_back(std::make_unique<engine::Engine>(device_, description, automatic_));
}

void Document::swapWithTwin() {
  const params::Values mine = values();
  setParams(allOf(twin()->values()));
  twin()->setValues(mine);
}

void Document::startRecording() {
  restart();
  recording_ = describe();
  recordedCamera_ = camera();
}

void Document::record(const scene::Action& action) {
  if (recording_) recording_->events.push_back({engine().seconds(), action});
}

void Document::recordCamera() {
  if (std::exchange(recordedCamera_, camera()) != camera()) record(scene::Look{camera()});
}

scene::Description Document::stopRecording() {
  recordCamera();
  scene::Description description = std::exchange(recording_, {}).value_or(opened_);
  for (const auto& stroke : strokes_) {
    if (stroke->undone || stroke->opened) continue;
    for (const Stroke::Mark& mark : stroke->marks) description.events.push_back(mark.event);
  }
  sortByTime(description.events);
  return description;
}

}  // namespace thaw::ui
