#include "world/files/object_reader.hpp"

#include <fmt/ranges.h>

#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/language.hpp"
#include "effects/snow/pack/drifts.hpp"
#include "effects/snow/pack/pack.hpp"
#include "world/files/migration.hpp"
#include "world/files/numbering.hpp"
#include "world/files/scatter.hpp"
#include "world/props/shapes.hpp"
#include "world/water/saved_water.hpp"

namespace thaw::scene::file {
namespace {

/// The limits hold for a file together with its bases.
void checkCount(std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit) throw BadInput(trFormat("past the limit of {} {}", limit, things));
}

void checkShapeOrModel(const Reader& field, const ObjectSpec& spec) {
  if (spec.shape.empty() == spec.model.empty()) throw BadInput(tr(R"(needs either "shape" or "model")"));
  if (spec.model.empty()) field.at("shape", [&] { findShape(spec.shape); });
}

template <std::size_t... kIndices>
Action blankAction(std::size_t type, std::index_sequence<kIndices...> /*all*/) {
  static const std::array kBlanks{Action(std::in_place_index<kIndices>)...};
  return kBlanks[type];
}

void checkPack(const SavedPack& pack) {
  const auto checkLength = [](const char* key, std::size_t length, std::size_t wanted) {
    if (length != wanted) throw BadInput(trFormat("{}: expected {} numbers, not {}", key, wanted, length));
  };
  constexpr std::size_t kCells = snow::kPackPageCells;
  for (const auto& page : pack.pages)
    checkLength("pages", page.size(), 2 + (page.size() > 2 * kCells ? 2 : 1) * kCells);
  if (!pack.drifts.empty())
    checkLength("drifts", pack.drifts.size(), std::size_t{snow::Drifts::kSide} * snow::Drifts::kSide);
}

Event readEvent(Reader& field) {
  std::size_t type = kEventTypes.size();
  field("type", type, kEventTypes);
  if (type == kEventTypes.size()) throw BadInput(trFormat(R"(needs a "type": {})", fmt::join(kEventTypes, ", ")));
  Event event{0, blankAction(type, std::make_index_sequence<std::variant_size_v<Action>>())};
  field("time", event.time, Bounds{0, 1e7F});
  std::visit([&](auto& action) { fields(action, field); }, event.action);
  if (const ObjectSpec* spec = specIn(event.action)) checkShapeOrModel(field, *spec);
  if (const auto* look = std::get_if<Look>(&event.action)) checkCamera(look->camera);
  if (const auto* pack = std::get_if<SavedPack>(&event.action)) checkPack(*pack);
  if (const auto* water = std::get_if<SavedWater>(&event.action)) checkSavedWater(*water);
  if (const auto* ice = std::get_if<SavedIce>(&event.action)) checkSavedIce(*ice);
  if (const auto* springs = std::get_if<Springs>(&event.action))
    checkCount(springs->springs.size(), kMostSprings, tr("springs"));
  return event;
}

/// Finds objects by name. A name may be in another letter case, unless some object has exactly that name.
class Names {
 public:
  void add(const std::string& name, std::size_t index = 0) {
    if (name.empty()) return;
    indices_[name].push_back(index);
    spellings_.try_emplace(lowered(name), name);
  }
  [[nodiscard]] bool has(const std::string& name) const { return spellings_.contains(lowered(name)); }
  /// The name as it was added. Throws BadInput if there is none.
  [[nodiscard]] const std::string& spelling(const std::string& name) const {
    if (const auto exact = indices_.find(name); exact != indices_.end()) return exact->first;
    if (has(name)) return spellings_.at(lowered(name));
    std::vector<std::string_view> known;
    for (const auto& entry : indices_) known.emplace_back(entry.first);
    throwUnknown("object", name, known);
  }
  [[nodiscard]] const std::vector<std::size_t>& indicesOf(const std::string& name) const {
    return indices_.at(spelling(name));
  }

 private:
  std::map<std::string, std::vector<std::size_t>> indices_;
  std::unordered_map<std::string, std::string> spellings_;
};

class ObjectReader {
 public:
  ObjectReader(Reader& file, Description& scene, Source& source) : file_(file), scene_(scene), source_(source) {}

  void run() {
    listBaseObjects();
    listOwnObjects();
    readEdits();
    file_.each("events", [&](Reader& field) {
      std::uint32_t* object = objectIn(ownEvents_.emplace_back(readEvent(field)).action);
      if (object != nullptr) *object = numbering_.placeOf(*object);
    });
    checkCount(scene_.events.size() + ownEvents_.size(), kMostEvents, tr("events"));
    tieRopes();
    giveIds();
    mergeEvents();
  }

 private:
  void list(ObjectSpec spec, Source::Object origin) {
    origin.name = spec.name;
    source_.objects.push_back(std::move(origin));
    specs_.emplace_back(std::move(spec));
  }

  void listBaseObjects() {
    std::vector<std::string> removedNames;
    file_("remove", removedNames);
    Names names;
    for (std::size_t id = 0; !removedNames.empty() && id < scene_.objects.size(); ++id)
      names.add(scene_.objects[id].name, id);
    std::vector<bool> removed(scene_.objects.size());
    for (std::size_t i = 0; i < removedNames.size(); ++i) {
      file_.at("remove", i, [&] {
        const std::vector<std::size_t>& ids = names.indicesOf(removedNames[i]);
        if (removed[ids.front()]) return;
        for (const std::size_t id : ids) removed[id] = true;
      });
    }
    for (std::size_t id = 0; id < scene_.objects.size(); ++id) {
      baseNumbers_.push_back(removed[id] ? std::nullopt : std::optional<std::uint32_t>(specs_.size()));
      if (removed[id]) continue;
      const bool ofBrook = isBrookRock(scene_, scene_.objects[id].name);
      const bool apart = isNumberedApart(scene_, scene_.objects[id].name);
      if (apart) numbering_.setApart(static_cast<std::uint32_t>(specs_.size()));
      list(std::move(scene_.objects[id]), {.index = id, .apart = apart});
      if (ofBrook && scene_.terrain != source_.base->terrain) specs_.back().reset();
    }
  }

  void listOwnObjects() {
    std::size_t index = 0;
    file_.each("objects", [&](Reader& field) {
      ObjectSpec spec;
      std::optional<Scatter> scatter;
      fields(spec, field);
      std::optional<std::vector<WaterBody>> avoided;
      field.with("scatter", [&](const io::Json& json) {
        field.nested(json, [&](Reader& part) {
          fields(scatter.emplace(), part);
          if (part.has("avoid")) avoided.emplace();
          part.each("avoid", [&](Reader& pond) { fields(avoided->emplace_back(), pond); });
          if (avoided) checkCount(avoided->size(), kMostWaterBodies, tr("ponds to avoid"));
        });
      });
      field.rejectOthers();
      checkShapeOrModel(field, spec);
      checkCount(specs_.size() + (scatter ? scatter->count : 1), kMostObjects, tr("objects"));
      for (ObjectSpec& copy : scatter ? strew(spec, *scatter, avoided.value_or(scene_.water)) : std::vector{spec})
        list(std::move(copy), {.own = true, .index = index, .scattered = scatter.has_value()});
      ++index;
    });
  }

  void readEdits() {
    Names names;
    const std::size_t named = file_.has("edits") ? specs_.size() : 0;
    for (std::size_t number = 0; number < named; ++number) names.add(source_.objects[number].name, number);
    std::size_t index = 0;
    file_.each("edits", [&](Reader& field) {
      const std::size_t number = readEditedObject(field, names);
      SharedSpec spec;
      bool removed = false;
      field("as", spec);
      field("removed", removed);
      if (removed == field.has("as")) throw BadInput(tr(R"(needs either "as" or "removed": true)"));
      if (!removed) checkShapeOrModel(field, *spec);
      if (source_.objects[number].edit) throw BadInput(tr("an earlier edit is of the same object"));
      source_.objects[number].edit = index++;
      specs_[number] = removed ? std::nullopt : std::optional(*spec);
    });
  }

  std::size_t readEditedObject(Reader& field, const Names& names) const {
    if (!field.has("object")) throw BadInput(tr(R"(needs an "object": its name or its number)"));
    std::optional<std::size_t> number;
    field.with("object", [&](const io::Json& json) {
      if (json.is_string()) number = names.indicesOf(json.get<std::string>()).front();
    });
    if (!number) {
      std::uint32_t written = 0;
      field("object", written, kIndex);
      number = numbering_.placeOf(written);
    }
    if (*number >= specs_.size()) field.at("object", [&] { throwNoSuchObject(*number); });
    return *number;
  }

  [[noreturn]] void throwNoSuchObject(std::size_t number) const {
    throw BadInput(trFormat("there is no object {}: the scene lists {}, numbered from 0, and no event puts that one",
                            numbering_.written(static_cast<std::uint32_t>(number)),
                            specs_.size() - numbering_.countApart()));
  }

  /// Every name that a rope may be tied to. A removed object counts, since its rope then lies loose.
  [[nodiscard]] Names ropeEnds() const {
    Names names;
    for (const Source* link = &source_; link != nullptr; link = link->base ? link->base->source.get() : nullptr) {
      for (const Source::Object& object : link->objects) names.add(object.name);
      if (!link->base) continue;
      for (const ObjectSpec& spec : link->base->objects) names.add(spec.name);
    }
    for (const std::optional<ObjectSpec>& spec : specs_) names.add(spec ? spec->name : "");
    for (const std::vector<Event>* events : {&std::as_const(scene_.events), &std::as_const(ownEvents_)}) {
      for (const Event& event : *events) {
        if (const auto* put = std::get_if<Put>(&event.action)) names.add(put->spec->name);
      }
    }
    return names;
  }

  void tieRopes() {
    std::optional<Names> names;
    const auto tieEnd = [&](std::string_view key, std::string& end) {
      if (end.empty()) return;
      if (!names) names = ropeEnds();
      if (!names->has(end) && allowsLooseRopes(source_.version)) return end.clear();
      file_.at(key, [&] { end = names->spelling(end); });
    };
    const auto tie = [&](ObjectSpec& spec) {
      tieEnd("from", spec.from);
      tieEnd("to", spec.to);
    };
    for (std::size_t number = 0; number < specs_.size(); ++number) {
      const Source::Object& origin = source_.objects[number];
      if (!specs_[number] || !(origin.own || origin.edit)) continue;
      file_.at(origin.edit ? "edits" : "objects", origin.edit.value_or(origin.index), [&] { tie(*specs_[number]); });
    }
    for (std::size_t index = 0; index < ownEvents_.size(); ++index) {
      auto* put = std::get_if<Put>(&ownEvents_[index].action);
      if (put == nullptr || (put->spec->from.empty() && put->spec->to.empty())) continue;
      ObjectSpec spec = *put->spec;
      file_.at("events", index, [&] { tie(spec); });
      put->spec = SharedSpec(std::move(spec));
    }
  }

  void giveIds() {
    scene_.objects.clear();
    for (std::uint32_t number = 0; number < specs_.size(); ++number) {
      if (!specs_[number]) continue;
      source_.objects[number].id = scene_.objects.size();
      source_.numbers.push_back(number);
      scene_.objects.push_back(std::move(*specs_[number]));
    }
  }

  /// Puts the base's events and the file's in order of time, with ids in place of numbers. Those about an object that
  /// the file removes are left out.
  void mergeEvents() {
    std::vector<Event> events;
    std::vector<Source::Event> origins;
    std::set<std::uint32_t> putNumbers;
    const auto add = [&](Event& event, Source::Event origin) {
      if (std::uint32_t* object = objectIn(event.action)) {
        if (isOneOf<Put>(event.action)) putNumbers.insert(*object);
        const bool listed = *object < specs_.size();
        if (listed && !source_.objects[*object].id) return;
        *object = listed ? *source_.objects[*object].id
                         : static_cast<std::uint32_t>(*object - specs_.size() + scene_.objects.size());
      }
      events.push_back(std::move(event));
      origins.push_back(origin);
    };
    for (std::size_t index = 0; index < scene_.events.size(); ++index) {
      if (std::uint32_t* id = objectIn(scene_.events[index].action)) {
        const bool listed = *id < baseNumbers_.size();
        if (listed && !baseNumbers_[*id]) continue;
        *id = listed ? *baseNumbers_[*id] : static_cast<std::uint32_t>(*id - baseNumbers_.size() + specs_.size());
      }
      add(scene_.events[index], {false, index});
    }
    for (std::size_t index = 0; index < ownEvents_.size(); ++index) {
      if (const std::uint32_t* number = objectIn(ownEvents_[index].action))
        source_.mentions.emplace_back(index, *number);
      add(ownEvents_[index], {true, index});
    }
    for (const auto& mention : source_.mentions) {
      if (mention.second < specs_.size() || putNumbers.contains(mention.second)) continue;
      file_.at("events", mention.first, [&] { file_.at("object", [&] { throwNoSuchObject(mention.second); }); });
    }

    std::vector<std::size_t> order(events.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return events[index].time; });
    scene_.events.clear();
    for (const std::size_t index : order) {
      scene_.events.push_back(std::move(events[index]));
      source_.events.push_back(origins[index]);
    }
  }

  Reader& file_;
  Description& scene_;
  Source& source_;
  std::vector<std::optional<ObjectSpec>> specs_;  ///< By number. One that an edit removes is empty.
  std::vector<std::optional<std::uint32_t>>
      baseNumbers_;  ///< The number of each of the base's objects, by its id there.
  std::vector<Event> ownEvents_;
  Numbering numbering_;
};

}  // namespace

void readObjectsAndEvents(Reader& file, Description& scene, Source& source) { ObjectReader(file, scene, source).run(); }

}  // namespace thaw::scene::file
