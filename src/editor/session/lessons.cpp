#include "editor/session/lessons.hpp"

#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "engine/engine.hpp"
#include "io/file.hpp"
#include "params/json.hpp"

namespace thaw::editor {

const std::vector<Lesson>& lessons() {
  static const std::vector<Lesson> kLessons = [] {
    std::vector<Lesson> all;
    for (const embedded::File& file : embedded::assets()) {
      if (!file.path.starts_with("assets/lessons/")) continue;
      const params::Json json = params::Json::parse(file.bytes);
      const auto text = [&](const char* key) { return json.at(key).get<std::string>(); };
      all.push_back({io::textFromPath(io::pathFromText(file.path).stem()), text("effect"), text("title"), text("why"),
                     text("wrong_label"), text("right_label"), json.at("scene").dump(),
                     params::readOverrides(engine::parameters(), json.at("wrong")), json.value("start", 0.0)});
    }
    return all;
  }();
  return kLessons;
}

}  // namespace thaw::editor
