#include "world/files/edits.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/json_text.hpp"
#include "world/files/file_writer.hpp"
#include "world/files/migration.hpp"
#include "world/files/numbering.hpp"
#include "world/files/scene_file.hpp"
#include "world/files/source.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::scene {
namespace {

using io::JsonEditor;

/// The spaces in front of a top-level member, and in front of an item of one.
constexpr std::size_t kMemberIndent = 2;
constexpr std::size_t kItemIndent = 4;

/// The source's text as it must read in `folder`. A path that is written in full stays so.
std::string textMovedTo(const Source& source, const io::Path& folder, const params::Table& table) {
  if ((source.folder / "") == (folder / "")) return source.text;
  return file::withPathsChanged(source.text, table, [&](const std::string& written) {
    if (io::pathFromText(written).has_root_directory()) return written;
    return file::relativePath(file::resolvedPath(written, source.folder), folder);
  });
}

[[noreturn]] void throwTooLarge(std::string_view limit) {
  throw BadInput(trFormat("the scene is past the limit of {}, and could not be opened again", limit));
}

std::string withMember(std::string_view object, std::string_view key, std::string value) {
  JsonEditor editor(object);
  editor.set(key, std::move(value));
  return editor.text();
}

/// Carries one set of edits into the text of the opened file.
class SceneEditor {
 public:
  SceneEditor(const Description& opened, const Edits& edits, const io::Path& folder, const params::Table& table)
      : opened_(opened),
        source_(*opened.source),
        edits_(edits),
        writer_(folder, table),
        text_(textMovedTo(source_, folder, table)) {}

  std::string run() {
    editVersion();
    editParams();
    editCamera();
    editTerrain();
    editWater();
    editSprings();
    editReference();
    editObjects();
    editEvents();
    for (const auto& [key, list] : {std::pair("remove", &remove_), std::pair("objects", &objects_),
                                    std::pair("edits", &objectEdits_), std::pair("events", &events_)}) {
      if (list->changed()) top_.set(key, list->text());
    }
    return top_.text();
  }

 private:
  /// Also writes out what the migration of an older format has changed.
  void editVersion() {
    if (source_.version < kFormatVersion || !top_.find("version"))
      top_.setFirst("version", std::to_string(kFormatVersion));
    if (source_.version < kFormatVersion && !file::namesFile(source_.baseName))
      top_.set("base", file::jsonString(source_.baseName));
    if (!file::allowsLooseRopes(source_.version)) return;
    for (const Source::Object& object : source_.objects) {
      if (!object.own || !object.id || object.edit) continue;
      JsonEditor entry(objects_.value(object.index));
      if (opened_.objects[*object.id].from.empty()) entry.erase("from");
      if (opened_.objects[*object.id].to.empty()) entry.erase("to");
      if (entry.changed()) objects_.set(object.index, entry.text());
    }
  }

  void editParams() {
    JsonEditor params(top_.valueOr("params", "{}"), kItemIndent);
    for (const auto& [key, value] : edits_.params) params.set(key, writer_.text(key, value));
    if (params.changed()) top_.set("params", params.text());
  }

  void editCamera() {
    if (!edits_.camera || *edits_.camera == opened_.camera) return;
    JsonEditor camera(top_.valueOr("camera", "{}"));
    const file::Writer::Fields before = writer_.fieldsOf(opened_.camera);
    for (const auto& field : writer_.fieldsOf(*edits_.camera)) {
      if (std::ranges::count(before, field) == 0) camera.set(field.first, field.second);
    }
    top_.set("camera", camera.text());
  }

  void editReference() {
    if (!edits_.reference || *edits_.reference == opened_.reference) return;
    if (const std::optional<Reference>& now = *edits_.reference) return top_.set("reference", writer_.text(*now));
    const bool baseHasOne = source_.base && source_.base->reference;
    baseHasOne ? top_.set("reference", "null") : top_.erase("reference");
  }

  void editTerrain() {
    if (!edits_.terrain || *edits_.terrain == opened_.terrain) return;
    const auto* was = std::get_if<Heightmap>(&opened_.terrain);
    const auto* is = std::get_if<Heightmap>(&*edits_.terrain);
    const bool hasEntry = was != nullptr && is != nullptr && top_.find("terrain");
    top_.set("terrain", hasEntry ? editedEntry(top_.valueOr("terrain", ""), *was, *is) : writer_.text(*edits_.terrain));
  }

  /// Makes a top-level list say `items`, with as little change to its text as it can.
  template <class Item>
  void editList(std::string_view key, const std::vector<Item>& opened, const std::vector<Item>& items) {
    JsonEditor list(top_.valueOr(key, "[]"), kItemIndent);
    std::size_t next = 0;
    for (std::size_t index = 0; index < list.size(); ++index) {
      if (next < items.size() && items[next] == opened[index]) {
        ++next;
      } else if (list.size() - index > items.size() - next) {
        list.erase(index);
      } else {
        list.set(index, editedEntry(list.value(index), opened[index], items[next++]));
      }
    }
    for (; next < items.size(); ++next) list.append(writer_.text(items[next]));
    top_.set(key, list.text());
  }

  void editWater() {
    if (!edits_.water || *edits_.water == opened_.water) return;
    editList("water", opened_.water, *edits_.water);
    if (pondsText(*edits_.water) != pondsText(opened_.water)) keepScatters();
  }

  /// Other terrain or water may lose the base's springs, so those that stay are then written out.
  void editSprings() {
    const std::vector<Spring>& springs = edits_.springs ? *edits_.springs : opened_.springs;
    const std::vector<Spring> unedited =
        top_.find("springs") ? opened_.springs
                             : file::inheritedSprings(source_.base.get(), edits_.terrain.value_or(opened_.terrain),
                                                      edits_.water.value_or(opened_.water));
    if (springs != unedited) editList("springs", opened_.springs, springs);
  }

  std::string pondsText(const std::vector<WaterBody>& water) {
    std::vector<std::string> ponds;
    for (const WaterBody& body : water) {
      if (isDug(body)) ponds.push_back(writer_.text(WaterBody{body.centre, body.size}));
    }
    return fmt::format("[{}]", fmt::join(ponds, ", "));
  }

  /// A scatter leaves out the copies that would stand in a pond. It has to go on avoiding the ponds as they were, or
  /// copies would come and go, and the objects after them would get other numbers.
  void keepScatters() {
    for (std::size_t index = 0; index < objects_.size(); ++index) {
      const std::string_view scatter = JsonEditor(objects_.value(index)).valueOr("scatter", "");
      if (scatter.empty() || JsonEditor(scatter).find("avoid")) continue;
      objects_.set(
          index, withMember(objects_.value(index), "scatter", withMember(scatter, "avoid", pondsText(opened_.water))));
    }
  }

  /// An entry with only those fields rewritten that have changed.
  template <class Spec>
  std::string editedEntry(std::string_view text, const Spec& was, const Spec& is) {
    JsonEditor entry(text);
    const file::Writer::Fields before = writer_.fieldsOf(was);
    const file::Writer::Fields after = writer_.fieldsOf(is);
    const file::Writer::Fields defaults = writer_.fieldsOf(Spec());
    for (std::size_t i = 0; i < after.size(); ++i) {
      const auto& [key, value] = after[i];
      const bool looseEnd = (key == "from" || key == "to") && after[i] == defaults[i];
      if (after[i] == before[i] && !looseEnd) continue;
      after[i] == defaults[i] ? entry.erase(key) : entry.set(key, value);
    }
    return entry.text();
  }

  /// Counts the names of the listed objects and those that ropes are tied to.
  void countNames() {
    for (const Source::Object& object : source_.objects) ++bearers_[object.name];
    const auto note = [&](const ObjectSpec& spec) { ropeEnds_.insert({spec.from, spec.to}); };
    std::ranges::for_each(opened_.objects, note);
    for (const auto& entry : edits_.objects) note(entry.second.value_or(ObjectSpec()));
    for (const Event& event : opened_.events) {
      if (const ObjectSpec* spec = specIn(event.action)) note(*spec);
    }
    ropeEnds_.erase("");
  }
  [[nodiscard]] bool hasOwnName(const Source::Object& object) const {
    return !object.name.empty() && bearers_.at(object.name) == 1;
  }

  /// Takes an object out of the numbering, by erasing its entry or by `remove`. False if neither can do that.
  bool unlist(const Source::Object& object) {
    if (object.own ? object.scattered || ropeEnds_.contains(object.name) : !hasOwnName(object)) return false;
    object.own ? objects_.erase(object.index) : remove_.append(file::jsonString(object.name));
    if (object.edit) objectEdits_.erase(*object.edit);
    return true;
  }

  [[nodiscard]] std::string textOfNumber(std::uint32_t number) const {
    return std::to_string(numbering_.written(number));
  }

  void editObjects() {
    if (!edits_.objects.empty()) countNames();
    std::uint32_t next = 0;
    for (const Source::Object& object : source_.objects) {
      const auto edit = object.id ? edits_.objects.find(*object.id) : edits_.objects.end();
      const bool edited = edit != edits_.objects.end() && edit->second != opened_.objects[*object.id];
      if (edited && !edit->second && unlist(object)) {
        newNumbers_.emplace_back();
        continue;
      }
      const std::uint32_t number = next++;
      newNumbers_.emplace_back(number);
      if (object.apart) numbering_.setApart(number);
      if (edited) {
        changeObject(object, number, edit->second);
      } else if (object.edit && number + 1 != newNumbers_.size()) {
        const std::string_view entry = objectEdits_.value(*object.edit);
        if (!JsonEditor(entry).valueOr("object", "").starts_with('"'))
          objectEdits_.set(*object.edit, withMember(entry, "object", textOfNumber(number)));
      }
    }
    for (const auto& [id, spec] : edits_.objects) {
      if (id < source_.numbers.size()) continue;
      addedNumbers_[id] = spec ? std::optional(next++) : std::nullopt;
      if (spec) objects_.append(writer_.text(*spec));
    }
    listed_ = next;
    if (listed_ > file::kMostObjects) throwTooLarge(trFormat("{} objects", file::kMostObjects));
  }

  void changeObject(const Source::Object& object, std::uint32_t number, const std::optional<ObjectSpec>& spec) {
    // The entry of an object that a rope was tied to keeps its name, as an event may still tie one to that.
    const bool keepsName = spec && spec->name != object.name && ropeEnds_.contains(object.name);
    if (spec && object.own && !object.scattered && !object.edit && !keepsName)
      return objects_.set(object.index, editedEntry(objects_.value(object.index), opened_.objects[*object.id], *spec));
    std::string entry = fmt::format(R"({{"object": {}, {}}})",
                                    hasOwnName(object) ? file::jsonString(object.name) : textOfNumber(number),
                                    spec ? R"("as": )" + writer_.text(*spec) : R"("removed": true)");
    object.edit ? objectEdits_.set(*object.edit, std::move(entry)) : objectEdits_.append(std::move(entry));
  }

  /// What the edited file calls the object that the opened file calls `number`, unless it is no longer listed.
  [[nodiscard]] std::optional<std::uint32_t> renumbered(std::uint32_t number) const {
    return number < newNumbers_.size() ? newNumbers_[number] : number - newNumbers_.size() + listed_;
  }

  /// With numbers in place of ids, and without the events about objects that are gone.
  std::vector<std::string> textsOf(const std::vector<Event>& events) {
    std::vector<std::string> texts;
    texts.reserve(events.size());
    for (Event event : events) {
      if (std::uint32_t* object = objectIn(event.action)) {
        const auto added = addedNumbers_.find(*object);
        const auto number = added != addedNumbers_.end() ? added->second : renumbered(source_.numberOf(*object));
        if (!number) continue;
        *object = numbering_.written(*number);
      }
      texts.push_back(writer_.text(event));
    }
    return texts;
  }

  void editEvents() {
    for (const auto& [index, number] : source_.mentions) {
      const std::optional<std::uint32_t> next = renumbered(number);
      if (!next) events_.erase(index);
      if (next && next != number) events_.set(index, withMember(events_.value(index), "object", textOfNumber(*next)));
    }
    for (const auto& [index, events] : edits_.replacedEvents) {
      const std::vector<std::string> texts = textsOf(events);
      const Source::Event& origin = source_.events[index];
      if (origin.own && texts.empty()) events_.erase(origin.index);
      if (origin.own && !texts.empty()) events_.set(origin.index, fmt::to_string(fmt::join(texts, ", ")));
      for (std::size_t i = 0; !origin.own && i < texts.size(); ++i) events_.append(texts[i]);
    }
    for (std::string& text : textsOf(edits_.firstEvents)) events_.prepend(std::move(text));
    for (std::string& text : textsOf(edits_.events)) events_.append(std::move(text));
    if (events_.count() + (source_.base ? source_.base->events.size() : 0) > file::kMostEvents)
      throwTooLarge(trFormat("{} events", file::kMostEvents));
  }

  const Description& opened_;
  const Source& source_;
  const Edits& edits_;
  file::Writer writer_;
  const std::string text_;
  JsonEditor top_{text_, kMemberIndent};
  JsonEditor remove_{top_.valueOr("remove", "[]"), kItemIndent};
  JsonEditor objects_{top_.valueOr("objects", "[]"), kItemIndent};
  JsonEditor objectEdits_{top_.valueOr("edits", "[]"), kItemIndent};
  JsonEditor events_{top_.valueOr("events", "[]"), kItemIndent};
  std::map<std::string, int> bearers_;  ///< How many listed objects have each name.
  std::set<std::string> ropeEnds_;
  std::vector<std::optional<std::uint32_t>> newNumbers_;                ///< By number in the opened file.
  std::map<std::uint32_t, std::optional<std::uint32_t>> addedNumbers_;  ///< Of the new objects, by id.
  file::Numbering numbering_;                                           ///< Of the edited file.
  std::uint32_t listed_ = 0;                                            ///< How many objects the edited file lists.
};

}  // namespace

std::string editedText(const Description& opened, const Edits& edits, const io::Path& folder,
                       const params::Table& table) {
  const io::Path home = std::filesystem::absolute(folder.empty() ? "." : folder).lexically_normal();
  std::string text = SceneEditor(opened, edits, home, table).run();
  if (text.size() > kFileLimitMib << 20U) throwTooLarge(fmt::format("{} MiB", kFileLimitMib));
  return text;
}

}  // namespace thaw::scene
