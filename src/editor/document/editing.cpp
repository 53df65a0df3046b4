// The half of Document that makes edits and undoes them.
#include <algorithm>

#include "editor/document/step.hpp"
#include "render/textures.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::editor {
namespace {

constexpr std::size_t kMostUndoSteps = 200;
/// The memory that undo steps may hold, beyond the latest.
constexpr std::size_t kMostUndoBytes = std::size_t{128} << 20U;
/// An undo that brings back an older image than these has to read it again.
constexpr std::size_t kMostImagesKept = 8;

/// Those of the values that say how much cover there should be. A change to one ends any Grow, Melt or Set.
params::Overrides coverAmountsIn(params::Overrides params) {
  std::erase_if(params, [](const auto& entry) {
    return entry.first != "toon.snow_amount" && entry.first != "toon.target_snow_amount" &&
           entry.first != "weather.snowfall";
  });
  return params;
}

bool hasSameMesh(const scene::ObjectSpec& a, const scene::ObjectSpec& b) {
  return a.shape == b.shape && a.model == b.model && a.seed == b.seed && a.clips == b.clips;
}

}  // namespace

Document::Step& Document::openStep() {
  if (!open_) open_ = std::make_unique<Step>();
  return *open_;
}

void Document::applyToEngines(const std::vector<scene::Action>& actions) {
  for (const auto& engine : engines_) {
    for (const scene::Action& action : actions) engine->apply(action);
  }
}

void Document::keepImages(const params::Overrides& params) {
  for (const auto& [key, value] : params) {
    if (!engine::parameters().spec(key).namesFile(value)) continue;
    std::shared_ptr<const gl::Texture> image = render::heldImage(std::get<std::string>(value));
    if (!image) continue;
    std::erase(images_, image);
    images_.push_back(std::move(image));
    if (images_.size() > kMostImagesKept) images_.pop_front();
  }
}

void Document::changeParams(const params::Overrides& params) {
  engine().apply(scene::Set{params});
  keepImages(params);
  script();
  for (const auto& [key, value] : params) changes_->setParam(key, value);
  record(scene::Set{params});
  ++revision_;
}

void Document::setParams(const params::Overrides& params) {
  params::Values next = values();
  next.apply(params);
  params::Overrides before = values().changesFrom(next);
  if (before.empty()) return;
  if (before.contains("ice.thickness") && scene().waters().ice().hasHistory()) keepWaterForUndo();
  const bool setsThermometer = before.contains("weather.temperature") || before.contains("weather.time_lapse");
  if (setsThermometer && std::get<float>(next.get("weather.temperature")) != 0) {
    // Undo takes back all that freezes and melts from here on, which may be anywhere, as for a Clear.
    keepPackForUndo(scene::Clear{});
    keepWaterForUndo();
  }
  changeParams(next.changesFrom(values()));
  if (!coverAmountsIn(before).empty()) cancelCoverOrders({});
  openStep().params.merge(before);
}

std::vector<scene::Action> Document::coverHistory() {
  std::vector<scene::Action> history = script().cover();
  std::ranges::move(marks().visibleCover(age()), std::back_inserter(history));
  return history;
}

/// A saved scene sets its parameters before it gives its commands, so the end of a command has to be saved as well.
void Document::cancelCoverOrders(CoverTarget target) {
  const std::vector<scene::Action> history = coverHistory();
  if (!hasOrders(history, target)) return;
  apply(scene::Cover{scene::Cover::Command::Reset, 1, target});
  for (const scene::Action& dab : dabsLeft(history, target)) apply(dab);
}

/// A dab is as strong as the amount of cover at the time needs, and a saved scene paints it under the latest amount.
void Document::repaintAfter(const Step& step) {
  if (coverAmountsIn(step.params).empty()) return;
  const std::vector<scene::Action> history = coverHistory();
  std::set<std::uint32_t> painted;
  for (const scene::Action& dab : dabsLeft(history, {})) painted.insert(*scene::objectIn(dab));
  for (const std::uint32_t id : painted) applyToEngines(repaint(history, id));
}

void Document::apply(const scene::Action& action) {
  const auto* dust = std::get_if<scene::Dust>(&action);
  if (dust != nullptr && !dust->object) {
    for (const scene::Dust& dab : dabsOf(*dust, scene().objects())) apply(dab);
    return;
  }
  if (isUndoable(action) && !openStep().stroke) {
    open_->stroke = changes_->marks().newStroke();
    for (const auto& engine : engines_) engine->snowField().beginUndo();
  }
  if (scene::movesPack(action)) keepPackForUndo(action);
  if (scene::movesPack(action) || movesWater(action)) noteWaterAction(action);
  noteCamera();
  for (const auto& engine : engines_) engine->apply(action);
  record(action);
  hasMovedObjects_ |= scene::objectIn(action) != nullptr && !lasts(action);
  if (scene::isOneOf<scene::Steer, scene::Drag>(action)) {
    const std::uint32_t id = *scene::objectIn(action);
    steered_.insert(id);
    leaveRestingPrint(id);
    ++revision_;
  }
  if (!lasts(action)) return;
  changes_->marks().add({lastingPartOf(action), momentOf(action), *open_->stroke});
  open_->hasMarks = true;
  if (dust != nullptr) open_->painted.insert(*dust->object);
  if (const auto* cover = std::get_if<scene::Cover>(&action)) open_->commanded.insert(cover->object);
  hasErasedSnow_ |= erasesSnow(action);
  ++revision_;
}

scene::ObjectSpec Document::specOf(const scene::Object& object) const {
  return steered_.contains(object.id) ? settled(object) : object.spec;
}

std::optional<scene::ObjectSpec> Document::specOf(std::uint32_t id) const {
  const scene::Object* object = scene().find(id);
  return object != nullptr ? std::optional(specOf(*object)) : std::nullopt;
}

void Document::leaveRestingPrint(std::uint32_t id) {
  if (const auto print = restingPrints_.extract(id)) changes_->marks().setHidden(print.mapped(), false);
}

void Document::changeObject(std::uint32_t id, const std::optional<scene::ObjectSpec>& spec) {
  const std::optional<scene::ObjectSpec> before = specOf(id);
  apply(spec ? scene::Action(scene::Put{id, scene::SharedSpec(*spec)}) : scene::Remove{id});
  script();
  changes_->setObject(id, spec);
  changes_->marks().endTrack(id);
  const bool wasSteered = steered_.erase(id) > 0;
  ++revision_;
  if (!spec || !before || wasSteered || trackSpec(*spec) != trackSpec(*before)) {
    leaveRestingPrint(id);
    justPlaced_.insert(id);
  }
  if (!spec) return;
  keepImages(spec->params);

  // The engine keeps an object's cover only while its mesh stays. A dab's size in metres does not follow the object's.
  const bool isNewMesh = !before || !hasSameMesh(*before, *spec);
  if (!isNewMesh && before->size == spec->size && before->scale == spec->scale) return;
  const std::vector<scene::Action> history = coverHistory();
  if (isNewMesh && hasOrders(history, id)) return applyToEngines(replayCover(history, id));
  if (!dabsLeft(history, id).empty()) applyToEngines(repaint(history, id));
}

std::uint32_t Document::put(const scene::ObjectSpec& spec, std::optional<std::uint32_t> id) {
  const std::optional<scene::ObjectSpec> before = id ? specOf(*id) : std::nullopt;
  const std::uint32_t given = id.value_or(changes_->freeId());
  if (spec.falls && !before) noteThreatToIce();
  changeObject(given, spec);
  if (before && coverAmountsIn(before->params) != coverAmountsIn(spec.params)) cancelCoverOrders(given);
  openStep().objects.emplace(given, before);
  return given;
}

void Document::remove(std::uint32_t id) {
  const std::optional<scene::ObjectSpec> before = specOf(id);
  if (!before) return;
  changeObject(id, {});
  openStep().objects.emplace(id, before);
}

void Document::drag(std::uint32_t id, vec2 point) {
  // Undoing the drag also puts back what it pushes. noteKnocks() adds those that are knocked for the first time.
  if (openStep().objects.emplace(id, specOf(id)).second) {
    for (const std::uint32_t other : steered_) {
      const scene::Object* object = scene().find(other);
      if (object != nullptr && object->knocked) open_->objects.emplace(other, specOf(*object));
    }
  }
  noteThreatToIce();
  apply(scene::Drag{id, point});
}

void Document::setReference(const std::optional<scene::Reference>& reference) {
  if (reference == changes_->reference()) return;
  if (!openStep().reference) open_->reference.emplace(changes_->reference());
  changes_->setReference(reference);
  ++revision_;
}

void Document::commit() {
  std::unique_ptr<Step> step = std::move(open_);
  if (!step) return;
  if (step->stroke) {
    for (const auto& engine : engines_) step->snowStrokes.push_back(engine->snowField().endUndo());
    if (!step->hasMarks) step->stroke.reset();
  }
  if (step->geography == geography()) step->geography.reset();
  if (!step->stroke && !step->geography && !step->reference && step->params.empty() && step->objects.empty()) return;
  repaintAfter(*step);
  done_.push_back(std::move(step));
  undone_.clear();
  dropOldSteps();
}

void Document::dropOldSteps() {
  std::size_t kept = 1;
  for (std::size_t bytes = 0; kept < std::min(done_.size(), kMostUndoSteps); ++kept) {
    const Step& step = *done_[done_.size() - 1 - kept];
    for (const auto& painted : step.snowStrokes) bytes += snow::bytesOf(*painted);
    for (const scene::SavedPack& pack : step.wholePacks)
      bytes += std::span(pack.drifts).size_bytes() + pack.pages.size() * sizeof(snow::PageLifts);
    for (const WaterState& state : step.waters) {
      for (const auto& page : std::get<scene::SavedWater>(state.saved.front()).pages)
        bytes += std::span(page).size_bytes();
      for (const auto& page : std::get<scene::SavedIce>(state.saved.back()).pages)
        bytes += std::span(page).size_bytes();
    }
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
  if (step.geography) changeGeography(*std::exchange(step.geography, geography()));
  for (auto& [id, spec] : step.objects) {
    const std::optional<scene::ObjectSpec> current = specOf(id);
    changeObject(id, spec);
    spec = current;
  }
  if (step.reference) {
    changes_->setReference(std::exchange(*step.reference, changes_->reference()));
    ++revision_;
  }
  if (step.stroke) exchangeStroke(step);
  if (!step.stroke && !step.wholePacks.empty()) {
    if (recording_) recording_->add({engine().seconds(), step.wholePacks.front()});
    exchangePack(step);
    applyToEngines(replayCover(coverHistory(), {}));  // Caps may have slid off.
  }
  exchangeWater(step);
  repaintAfter(step);
}

void Document::exchangeStroke(Step& step) {
  for (std::size_t i = 0; i < engines_.size(); ++i) engines_[i]->snowField().exchange(*step.snowStrokes[i]);
  exchangePack(step);
  changes_->marks().setHidden(*step.stroke, !marks().isHidden(*step.stroke));
  ++revision_;

  if (step.commanded.empty() && step.painted.empty()) return;
  const std::vector<scene::Action> history = coverHistory();
  for (const CoverTarget target : step.commanded) applyToEngines(replayCover(history, target));
  for (const std::uint32_t id : step.painted) {
    if (!step.commanded.contains(id) && !step.commanded.contains({})) applyToEngines(repaint(history, id));
  }
}

void Document::forgetMarks() {
  std::set<Marks::Stroke> undoable;
  for (const auto& [id, stroke] : restingPrints_) undoable.insert(stroke);
  if (open_ && open_->stroke) undoable.insert(*open_->stroke);
  for (const Steps* steps : {&done_, &undone_}) {
    for (const auto& step : *steps) {
      if (step->stroke) undoable.insert(*step->stroke);
    }
  }
  changes_->marks().forget(age(), undoable);
}

}  // namespace thaw::editor
