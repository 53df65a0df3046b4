#include "world/scene/scene.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "base/waiting.hpp"
#include "io/model/hide.hpp"
#include "world/files/source.hpp"
#include "world/level/level_snow.hpp"
#include "world/motion/mover.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

/// Each seed of a shape costs a mesh. Once a shape has this many meshes, further seeds reuse them.
constexpr int kMostVariants = 64;

const Shape& shapeOf(const ObjectSpec& spec) {
  static const Shape kModel{.name = "model", .press = 0.45F, .draft = 0.55F};
  return spec.model.empty() ? findShape(spec.shape) : kModel;
}

/// The seed of an object's cover pattern. It follows from what the object is, and not from its id or its place, so it
/// stays the same when the object is moved, or when the scene is saved without an earlier object.
std::uint32_t patternOf(const ObjectSpec& spec, const std::map<std::string, std::uint32_t>& builtIn) {
  if (const auto found = builtIn.find(spec.name); found != builtIn.end()) return found->second;
  auto pattern = static_cast<std::uint32_t>(spec.seed);
  for (const unsigned char letter : spec.name) pattern = hashBits(pattern + letter);
  return pattern;
}

}  // namespace

Scene::Scene(const Description& description)
    : terrain_(description.terrain, description.water),
      levelSnow_(std::make_unique<LevelSnow>()),
      snowpack_(std::make_unique<Snowpack>(*this)),
      solids_(std::make_unique<physics::Solids>()),
      bodies_(std::make_unique<physics::RigidBodies>(*solids_)),
      models_(description.models),
      patterns_(description.patterns) {
  waters_ = std::make_unique<Waters>(*this, description.springs);  // It reads the other members.
  Changes all;
  for (std::size_t id = 0; id < description.objects.size(); ++id) {
    blameObject(description, id, "model", [&] { plainModelFor(description.objects[id]); });
    blameObject(description, id, "clips", [&] { modelFor(description.objects[id]); });
    blameObject(description, id, "animation", [&] { check(description.objects[id]); });
    all.emplace_hint(all.end(), id, &description.objects[id]);
    keepResponsive();
  }
  change(all);
}

Scene::~Scene() = default;

std::shared_ptr<const io::Model> Scene::plainModelFor(const ObjectSpec& spec) {
  const auto keyFor = [&](int seed) {
    return spec.model.empty() ? spec.shape + '\n' + std::to_string(seed) : spec.model;
  };
  int seed = spec.seed;
  if (spec.model.empty() && !models_.contains(keyFor(seed)) && variantCounts_[spec.shape] >= kMostVariants)
    seed %= kMostVariants;
  const std::string key = keyFor(seed);
  // Of a file that has only given clips so far, the mesh has yet to be read.
  if (const auto found = models_.find(key); found != models_.end() && !found->second->mesh.indices.empty())
    return found->second;
  io::Model model;
  if (spec.model.empty()) {
    model.mesh = findShape(spec.shape).build(seed);
    ++variantCounts_[spec.shape];
  } else {
    model = io::readModel(io::pathFromText(spec.model));
  }
  return models_[key] = std::make_shared<const io::Model>(std::move(model));
}

std::shared_ptr<const io::Model> Scene::modelFor(const ObjectSpec& spec) {
  return clipped_.withClips(plainModelFor(spec), spec.clips, models_);
}

void Scene::adopt(const std::string& path, std::shared_ptr<const io::Model> model) { models_[path] = std::move(model); }

std::uint32_t Scene::put(const ObjectSpec& spec, std::optional<std::uint32_t> id) {
  const std::uint32_t given = id.value_or(nextId_);
  change({{given, &spec}});
  return given;
}

void Scene::remove(std::uint32_t id) {
  if (indexOf(id)) change({{id, nullptr}});
}

void Scene::change(const Changes& changes) {
  if (changes.empty()) return;
  std::map<std::uint32_t, std::pair<Object, std::unique_ptr<Mover>>> tail;
  for (const auto& [id, given] : changes) {
    if (given == nullptr) continue;
    const ObjectSpec& spec = *given;
    Object object{id, spec, &shapeOf(spec), io::withoutParts(modelFor(spec), spec.hide)};
    object.pattern = patternOf(spec, patterns_);
    auto mover = within(spec.model.empty() ? spec.shape : spec.model, [&] { return std::make_unique<Mover>(object); });
    if (id == kPassingId) mover->makeGhost();
    tail.try_emplace(id, std::move(object), std::move(mover));
  }
  std::vector<Box> vacated;
  for (const auto& [id, given] : changes) {
    const physics::Solid* solid = solids_->find(id);
    if (solid == nullptr) continue;
    if (solid->isFirm()) vacated.push_back(solid->bounds());
    wakeRound(id);
    bodies_->forget(id);
    // A solid that is replaced stays until then, so that its mesh's tree of triangles is kept.
    if (given == nullptr) solids_->remove(id);
  }
  // The objects from the first changed one on are taken out, and go back in order of id among the new ones.
  const auto first = static_cast<std::size_t>(
      std::ranges::lower_bound(objects_, changes.begin()->first, {}, &Object::id) - objects_.begin());
  const auto isStillAndChanged = [&](const Object& object) { return !object.moves && changes.contains(object.id); };
  const bool wasStill = std::ranges::any_of(std::span(objects_).subspan(first), isStillAndChanged);
  for (std::size_t index = first; index < objects_.size(); ++index) {
    const std::uint32_t id = objects_[index].id;
    if (objects_[index].spec.ground && changes.contains(id)) levelSnow_->invalidate();
    if (!changes.contains(id)) tail.try_emplace(tail.end(), id, std::move(objects_[index]), std::move(movers_[index]));
  }
  objects_.resize(first);
  movers_.resize(first);
  std::vector<std::size_t> changed;
  for (auto& [id, entry] : tail) {
    objects_.push_back(std::move(entry.first));
    movers_.push_back(std::move(entry.second));
    nextId_ = std::max(nextId_, id + 1);
    if (changes.contains(id)) changed.push_back(objects_.size() - 1);
  }
  placeChanged(std::move(changed), std::move(vacated));
  rolesStale_ = true;
  ++revision_;
  snowpack_->takeEdit(wasStill || std::ranges::any_of(std::span(objects_).subspan(first), isStillAndChanged));
}

void Scene::setSnowDepth(float metres) {
  if (std::exchange(snowDepth_, metres) == metres) return;
  levelSnow_->setDepth(metres);
  terrain_.setSnowDepth(metres);
  placeAll();
  snowpack_->takeGround();
}

void Scene::setTerrain(const Terrain& terrain) {
  terrain_ = terrain;
  terrain_.setSnowDepth(snowDepth_);
  levelSnow_->invalidateAll();
  waters_->takeTerrain();
  placeAll();
  snowpack_->takeGround();
}

void Scene::splash(const Splash& splash, Contacts& contacts) const {
  constexpr float kFaintestThrow = 0.025F;
  const std::optional<WaterColumn> water = waterAt(splash.at);
  if (!water) return;
  contacts.splashes.push_back(splash);
  const float force = std::min(std::abs(splash.strength), 4.0F);
  if (force < kFaintestThrow) return;
  contacts.bursts.push_back({Burst::Kind::Droplets, atHeight(splash.at, water->level),
                             atHeight(water->velocity, 0.7F + 1.9F * force), splash.radius,
                             static_cast<int>(40 * force)});
}

void Scene::pose() {
  stretchTies();
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    if (!std::exchange(objects_[index].posed, true)) movers_[index]->pose(objects_[index]);
  }
}

std::vector<WaveProbe> Scene::waveProbes() const {
  std::vector<WaveProbe> probes;
  if (rolesStale_) return probes;
  for (const std::size_t index : awake_) {
    if (const auto probe = movers_[index]->probe()) probes.push_back(*probe);
  }
  return probes;
}

void Scene::setWaves(std::span<const WaveSample> samples) {
  for (const WaveSample& sample : samples) {
    if (const auto index = indexOf(sample.object)) movers_[*index]->setWave(sample);
  }
}

std::span<const WaterBody> Scene::water() const { return waters_->bodies(); }
const WaterBody* Scene::bodyAt(vec2 point) const { return waters_->bodyAt(point); }
std::optional<WaterColumn> Scene::waterAt(vec2 point) const { return waters_->columnAt(point); }

std::optional<std::size_t> Scene::indexOf(std::uint32_t id) const {
  const auto found = std::ranges::lower_bound(objects_, id, {}, &Object::id);
  if (found == objects_.end() || found->id != id) return {};
  return found - objects_.begin();
}

std::pair<std::size_t, std::size_t> Scene::rangeOf(std::optional<std::uint32_t> id) const {
  if (!id) return {0, objects_.size()};
  const std::optional<std::size_t> index = indexOf(*id);
  return {index.value_or(0), index ? *index + 1 : 0};
}

const Object* Scene::find(std::uint32_t id) const {
  const auto index = indexOf(id);
  return index ? &objects_[*index] : nullptr;
}

std::vector<std::string> Scene::warnings() const {
  std::vector<std::string> all = terrain_.notices();
  for (const auto& [key, model] : models_) all.insert(all.end(), model->warnings.begin(), model->warnings.end());
  for (const Object& object : objects_) {
    if (object.spec.hide.empty()) continue;
    for (const std::string& warning : object.model->warnings) {
      const std::string line = (object.spec.model.empty() ? object.spec.shape : object.spec.model) + ": " + warning;
      if (std::ranges::count(all, line) == 0) all.push_back(line);
    }
  }
  return all;
}

const Object* Scene::character() const {
  const Object* chosen = nullptr;
  for (const Object& object : objects_) {
    if (object.spec.character || (chosen == nullptr && object.shape->motion == Shape::Motion::Walks)) chosen = &object;
  }
  return chosen;
}

void Scene::check(const ObjectSpec& spec) {
  const std::shared_ptr<const io::Model> model = io::withoutParts(modelFor(spec), spec.hide);
  if (spec.animation.empty()) return;
  within(spec.model.empty() ? spec.shape : spec.model, [&] { const Animator animator(model, spec.animation); });
}

}  // namespace thaw::scene
