#pragma once

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "io/json.hpp"
#include "io/json_text.hpp"
#include "params/json.hpp"
#include "world/files/file_fields.hpp"
#include "world/files/paths.hpp"

namespace thaw::scene::file {

inline void checkCamera(const Camera& camera) {
  if (glm::distance(camera.position, camera.target) < 1e-4F) throw BadInput(tr("its position is its target"));
}

/// Reads the fields of one JSON object into members, checking each. What the object leaves out keeps its value.
/// Keys and names match in any letter case.
class Reader {
 public:
  /// After a fault, `trail` leads to the value that it is in.
  Reader(const io::Json& json, const io::Path& folder, const params::Table& table, io::JsonTrail& trail)
      : json_(json), folder_(folder), table_(table), trail_(trail) {
    expect(json.is_object(), trLater("an object in { }"), json);
  }

  /// Calls `work` with the field's JSON, if it is there.
  void with(std::string_view key, auto work) {
    known_.push_back(key);
    if (const io::Json* found = find(key)) at(key, [&] { work(*found); });
  }

  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }

  void operator()(std::string_view key, auto& member, auto... extra) {
    with(key, [&](const io::Json& json) { read(json, member, extra...); });
  }

  /// Calls `work` with a Reader of each object in a list.
  void each(std::string_view key, auto work) {
    const io::Json* list = nullptr;
    with(key, [&](const io::Json& json) { expect((list = &json)->is_array(), trLater("a list in [ ]"), json); });
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) at(key, i, [&] { nested((*list)[i], work); });
  }

  /// Runs `work`, and blames any fault in it on an item of a list.
  void at(std::string_view key, std::size_t index, auto work) const {
    try {
      follow(key, [&] { follow(index, work); });
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}[{}]: {}", key, index, error.what()));
    }
  }
  /// Runs `work`, and blames any fault in it on a field.
  void at(std::string_view key, auto work) const {
    within(key, [&] { follow(key, work); });
  }

  void nested(const io::Json& json, auto work) const {
    Reader reader(json, folder_, table_, trail_);
    work(reader);
    reader.rejectOthers();
  }

  void rejectOthers() const {
    for (const auto& member : json_.get_ref<const io::Json::object_t&>()) {
      const std::string& key = member.first;
      if (std::ranges::any_of(known_, [&](std::string_view name) { return equalInAnyCase(name, key); })) continue;
      trail_.emplace_back(key);
      throwUnknown("field", key, known_);
    }
  }

 private:
  [[nodiscard]] const io::Json* find(std::string_view key) const {
    for (const auto& [name, value] : json_.get_ref<const io::Json::object_t&>()) {
      if (equalInAnyCase(name, key)) return &value;
    }
    return nullptr;
  }

  void follow(std::string_view key, auto work) const {
    trail_.emplace_back(key);
    work();
    trail_.pop_back();
  }
  void follow(std::size_t index, auto work) const { follow(std::to_string(index), work); }

  static void expect(bool holds, std::string_view what, const io::Json& json) {
    if (!holds) throw BadInput(trFormat("expected {}, not {:.60}", tr(what), json.dump()));
  }

  static void read(const io::Json& json, bool& flag) {
    expect(json.is_boolean(), trLater("true or false"), json);
    flag = json.get<bool>();
  }
  static void read(const io::Json& json, std::string& text) {
    expect(json.is_string(), trLater("text in quotes"), json);
    text = json.get<std::string>();
  }
  void read(const io::Json& json, std::string& text, AsPath /*tag*/) const {
    read(json, text);
    text = resolvedPath(text, folder_);
  }
  static void read(const io::Json& json, std::string& name, AsName /*tag*/) {
    read(json, name);
    name = lowered(name);
  }
  static void read(const io::Json& json, std::optional<vec3>& color, AsColor /*tag*/) {
    if (json.is_array()) return read(json, color.emplace(), Bounds{0, 1});
    color = json.is_string() ? params::colorFromHex(json.get<std::string>()) : std::nullopt;
    expect(color.has_value(), trLater(R"(three numbers or "#RRGGBB")"), json);
  }
  template <class Number>
  requires std::is_arithmetic_v<Number>
  static void read(const io::Json& json, Number& number, Bounds bounds) {
    expect(json.is_number(), trLater("a number"), json);
    const auto value = json.get<double>();
    if (static_cast<float>(value) < bounds.min || static_cast<float>(value) > bounds.max) {
      throw BadInput(trFormat("{} is out of range ({} to {})", value, bounds.min, bounds.max));
    }
    expect(!std::is_integral_v<Number> || value == std::round(value), trLater("a whole number"), json);
    number = static_cast<Number>(value);
  }
  template <glm::length_t kLength>
  static void read(const io::Json& json, glm::vec<kLength, float>& vector, Bounds bounds) {
    expect(json.is_array() && json.size() == kLength, kLength == 2 ? trLater("two numbers") : trLater("three numbers"),
           json);
    for (int i = 0; i < kLength; ++i) read(json[i], vector[i], bounds);
  }
  static void read(const io::Json& json, decltype(ObjectSpec::size)& size, Bounds bounds) {
    if (json.is_string()) {
      expect(lowered(json.get<std::string>()) == "file", trLater(R"(a number, three numbers or "file")"), json);
      size = FileSize();
      return;
    }
    if (!json.is_array()) return read(json, size.emplace<float>(), Bounds{1e-4F, bounds.max});
    read(json, size.emplace<vec3>(), bounds);
    expect(glm::all(glm::greaterThanEqual(glm::abs(std::get<vec3>(size)), vec3(1e-4F))),
           trLater("sides that are not 0"), json);
  }
  template <class Enum, std::size_t kCount>
  static void read(const io::Json& json, Enum& choice, const std::array<std::string_view, kCount>& names) {
    std::string name;
    read(json, name);
    const auto found = std::ranges::find(names, lowered(name));
    if (found == names.end()) throwUnknown("value", name, {names.begin(), names.end()});
    choice = static_cast<Enum>(found - names.begin());
  }
  template <class T>
  void read(const io::Json& json, std::optional<T>& value, Bounds bounds) const {
    read(json, value.emplace(), bounds);
  }
  template <class T>
  void read(const io::Json& json, std::vector<T>& list, auto... extra) const {
    expect(json.is_array(), trLater("a list in [ ]"), json);
    for (const io::Json& item : json) follow(list.size(), [&] { read(item, list.emplace_back(), extra...); });
  }
  void read(const io::Json& json, params::Overrides& overrides) const {
    expect(json.is_object(), trLater("an object of keys and values"), json);
    for (const auto& item : json.items()) {
      follow(item.key(), [&] {
        const params::Spec& spec = params::specNamed(table_, item.key());
        params::Value& value = overrides[std::string(spec.key)] = params::readValue(spec, item.value());
        if (spec.namesFile(value)) value = resolvedPath(std::get<std::string>(value), folder_);
      });
    }
  }
  void read(const io::Json& json, TerrainSpec& terrain) const {
    if (!json.is_object()) return read(json, terrain.emplace<Landscape>(), kLandscapes);
    Heightmap& heights = terrain.emplace<Heightmap>();
    nested(json, [&](Reader& part) { fields(heights, part); });
    expect(!heights.heightmap.empty(), trLater(R"(the path of an image in "heightmap")"), json);
  }
  void read(const io::Json& json, Spring& spring) const {
    nested(json, [&](Reader& part) { fields(spring, part); });
  }
  void read(const io::Json& json, SharedSpec& shared) const {
    ObjectSpec spec;
    nested(json, [&](Reader& part) { fields(spec, part); });
    shared = SharedSpec(std::move(spec));
  }

  const io::Json& json_;
  const io::Path& folder_;
  const params::Table& table_;
  io::JsonTrail& trail_;
  std::vector<std::string_view> known_;
};

}  // namespace thaw::scene::file
