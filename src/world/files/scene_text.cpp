#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "io/json.hpp"
#include "params/json.hpp"
#include "world/files/file_fields.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::scene {
namespace {

using io::Json;

/// Collects fields as JSON.
struct Writer {
  const io::Path& folder;
  const params::Table& table;
  Json json = Json::object();

  void operator()(const char* key, const auto& member, auto... extra) { json[key] = write(member, extra...); }

  /// The fields in which `value` differs from `standard`.
  template <class T>
  Json changes(T value, T standard = {}) const {
    Writer all{folder, table};
    Writer usual{folder, table};
    file::fields(value, all);
    file::fields(standard, usual);
    for (const auto& [key, field] : usual.json.items()) {
      if (all.json[key] == field) all.json.erase(key);
    }
    return std::move(all.json);
  }

  template <class T>
  Json write(const T& value, auto... /*bounds*/) const {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, vec2> || std::is_same_v<T, vec3>) {
      return params::toJson(value);
    } else if constexpr (std::is_same_v<T, std::monostate>) {
      return {};
    } else if constexpr (std::is_same_v<T, decltype(ObjectSpec::size)>) {
      return std::visit([&](const auto& size) { return write(size); }, value);
    } else if constexpr (requires { value.has_value(); }) {
      return value ? write(*value) : Json();
    } else if constexpr (std::is_same_v<T, std::vector<vec2>> || std::is_same_v<T, std::vector<vec3>>) {
      Json list = Json::array();
      for (const auto& point : value) list.push_back(write(point));
      return list;
    } else {
      return value;
    }
  }
  template <class Enum, std::size_t kCount>
  Json write(Enum choice, std::array<std::string_view, kCount> names) const {
    return names[static_cast<std::size_t>(choice)];
  }
  [[nodiscard]] Json write(const std::string& text, file::AsPath /*tag*/) const {
    const io::Path path = io::pathFromText(text);
    if (!path.has_extension()) return text;
    return io::textFromPath(std::filesystem::absolute(path).lexically_proximate(folder));
  }
  [[nodiscard]] Json write(const SharedSpec& spec) const { return changes(*spec); }
  [[nodiscard]] Json write(const params::Overrides& overrides) const {
    Json values = params::toJson(overrides);
    for (const auto& [key, value] : overrides) {
      if (table.spec(key).namesFile(value)) values[key] = write(std::get<std::string>(value), file::AsPath{});
    }
    return values;
  }
};

/// A name that is not UTF-8 could not be read back.
std::string textOf(const Json& json) {
  try {
    return json.dump();
  } catch (const Json::type_error&) {
    throw BadInput("not UTF-8: " + json.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

/// One line for each top-level field, and for each item of its lists and of its parameters.
std::string layOut(const Json& scene) {
  std::string text = "{";
  for (const auto& [key, value] : scene.items()) {
    text += (text.size() > 1 ? ",\n  \"" : "\n  \"") + key + "\": ";
    if (value.empty() || (!value.is_array() && key != "params")) {
      text += textOf(value);
      continue;
    }
    const char* separator = value.is_array() ? "[\n    " : "{\n    ";
    for (const auto& [name, item] : value.items()) {
      text += std::exchange(separator, ",\n    ") + (value.is_array() ? "" : "\"" + name + "\": ") + textOf(item);
    }
    text += value.is_array() ? "\n  ]" : "\n  }";
  }
  return text + "\n}\n";
}

}  // namespace

std::string sceneText(const Description& description, const io::Path& folder, const params::Table& table) {
  const std::string baseName(description.base.empty() ? "flat" : description.base);
  Description base = loadScene(baseName, table);
  const io::Path home = std::filesystem::absolute(folder.empty() ? "." : folder).lexically_normal();
  const Writer writer{home, table};
  Json json{{"version", kFormatVersion}, {"base", baseName}};

  params::Values before(table);
  params::Values after(table);
  before.apply(base.params);
  after.apply(description.params);
  if (before != after) json["params"] = writer.write(after.changesFrom(before));
  if (description.featured != base.featured) json["featured"] = description.featured;
  if (description.camera != base.camera) json["camera"] = writer.changes(description.camera, base.camera);
  if (description.terrain != base.terrain) json["terrain"] = writer.write(description.terrain, file::kLandscapes);
  if (description.preroll != base.preroll) json["preroll"] = writer.write(description.preroll);
  const auto replaceList = [&](const char* key, const auto& list, const auto& inBase) {
    if (list == inBase) return;
    json[key] = Json::array();
    for (const auto& item : list) json[key].push_back(writer.changes(item));
  };
  replaceList("tour", description.tour, base.tour);
  replaceList("water", description.water, base.water);

  // What matches the base is crossed off; the base's objects that are left over were removed or edited.
  const auto crossOff = [](auto& list, const auto& item) {
    const auto found = std::ranges::find(list, item);
    if (found == list.end()) return false;
    list.erase(found);
    return true;
  };
  Json objects = Json::array();
  for (const ObjectSpec& spec : description.objects) {
    if (!crossOff(base.objects, spec)) objects.push_back(writer.changes(spec));
  }
  for (const ObjectSpec& spec : base.objects) json["remove"].push_back(spec.name);
  if (!objects.empty()) json["objects"] = std::move(objects);
  for (const Event& event : description.events) {
    if (crossOff(base.events, event)) continue;
    Json row{{"time", event.time}, {"type", file::kEventTypes[event.action.index()]}};
    row.update(std::visit([&](const auto& action) { return writer.changes(action); }, event.action));
    json["events"].push_back(std::move(row));
  }
  std::string text = layOut(json);
  if (text.size() > kFileLimitMib << 20U)
    throw BadInput(fmt::format("the scene is past the limit of {} MiB, and could not be opened again", kFileLimitMib));
  return text;
}

}  // namespace thaw::scene
