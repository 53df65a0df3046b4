#pragma once

#include <fmt/format.h>

#include "world/files/file_fields.hpp"
#include "world/files/paths.hpp"

namespace thaw::scene::file {

/// Turns objects, events and values into the JSON text of a scene file in a given folder. It builds no JSON tree, so
/// that hundreds of thousands of marks are written quickly. A float gets the fewest digits that read back the same.
class Writer {
 public:
  /// Keys, each with its value as text. The text of a value that is absent is empty.
  using Fields = std::vector<std::pair<std::string_view, std::string>>;

  Writer(io::Path folder, const params::Table& table) : folder_(std::move(folder)), table_(table) {}

  /// Every field of `value`, in the order of fields().
  template <class T>
  Fields fieldsOf(T value) {
    Fields all;
    const auto collect = [&](const char* key, const auto& member, auto... extra) {
      all.emplace_back(key, write(member, extra...));
    };
    fields(value, collect);
    return all;
  }

  /// An object in { }, with the fields that differ from their defaults.
  std::string text(const ObjectSpec& spec) { return braced("", spec); }
  std::string text(const WaterBody& body) { return braced("", body); }
  std::string text(const Spring& spring) { return braced("", spring); }
  std::string text(const Reference& reference) { return braced("", reference); }
  std::string text(const TerrainSpec& terrain) {
    const auto* heights = std::get_if<Heightmap>(&terrain);
    return heights != nullptr ? braced("", *heights) : write(std::get<Landscape>(terrain), kLandscapes);
  }
  std::string text(const Event& event) {
    const std::string_view type = kEventTypes[event.action.index()];
    const std::string start = event.time == 0 ? fmt::format(R"("type": "{}")", type)
                                              : fmt::format(R"("time": {}, "type": "{}")", event.time, type);
    return std::visit([&](const auto& action) { return braced(start, action); }, event.action);
  }
  std::string text(std::string_view key, const params::Value& value) {
    if (table_.spec(key).namesFile(value)) return write(std::get<std::string>(value), AsPath{});
    return std::visit([&](const auto& plain) { return write(plain); }, value);
  }

 private:
  static void addMember(std::string& members, std::string_view key, std::string_view value) {
    members.append(members.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
  }

  template <class T>
  std::string braced(std::string members, const T& value) {
    static const Fields kDefaults = fieldsOf(T());
    const Fields all = fieldsOf(value);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].second != kDefaults[i].second) addMember(members, all[i].first, all[i].second);
    }
    return '{' + members + '}';
  }

  template <class T>
  std::string write(const T& value, auto... /*bounds*/) {
    if constexpr (std::is_arithmetic_v<T>) {
      return fmt::format("{}", value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return jsonString(value);
    } else if constexpr (std::is_same_v<T, vec2>) {
      return fmt::format("[{}, {}]", value.x, value.y);
    } else if constexpr (std::is_same_v<T, vec3>) {
      return fmt::format("[{}, {}, {}]", value.x, value.y, value.z);
    } else if constexpr (std::is_same_v<T, std::monostate>) {
      return "";
    } else if constexpr (std::is_same_v<T, FileSize>) {
      return R"("file")";
    } else if constexpr (std::is_same_v<T, decltype(ObjectSpec::size)>) {
      return std::visit([&](const auto& size) { return write(size); }, value);
    } else if constexpr (requires { value.has_value(); }) {
      return value ? write(*value) : "";
    } else {
      std::string items;
      for (const auto& item : value) items.append(items.empty() ? "" : ", ").append(write(item));
      return '[' + items + ']';
    }
  }
  template <class Enum, std::size_t kCount>
  std::string write(const Enum& choice, std::array<std::string_view, kCount> names) {
    return jsonString(std::string(names[static_cast<std::size_t>(choice)]));
  }
  std::string write(const std::string& path, AsPath /*tag*/) {
    const auto known = paths_.find(path);
    return known != paths_.end() ? known->second : paths_[path] = jsonString(relativePath(path, folder_));
  }
  std::string write(const std::vector<std::string>& paths, AsPath tag) {
    std::string items;
    for (const std::string& path : paths) items.append(items.empty() ? "" : ", ").append(write(path, tag));
    return '[' + items + ']';
  }
  std::string write(const Spring& spring) { return text(spring); }
  std::string write(const SharedSpec& spec) { return text(*spec); }
  std::string write(const params::Overrides& overrides) {
    std::string members;
    for (const auto& [key, value] : overrides) addMember(members, key, text(key, value));
    return '{' + members + '}';
  }

  io::Path folder_;
  const params::Table& table_;
  std::map<std::string, std::string> paths_;  ///< Those that have been written already.
};

}  // namespace thaw::scene::file
