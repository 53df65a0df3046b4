#include "editor/session/presets.hpp"

#include <algorithm>

#include "base/language.hpp"
#include "engine/engine.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::editor {
namespace {

constexpr auto kScenes = std::to_array<std::pair<const char*, const char*>>({{trLater("Noon"), "noon"},
                                                                             {trLater("Afternoon"), "valley"},
                                                                             {trLater("Golden hour"), "golden-hour"},
                                                                             {trLater("Night"), "night"},
                                                                             {trLater("Blizzard"), "blizzard"},
                                                                             {trLater("Spring thaw"), "spring-thaw"}});

params::Values valuesOf(const char* scene) {
  params::Values values(engine::parameters());
  values.apply(scene::loadScene(scene, engine::parameters()).params);
  return values;
}

std::vector<Preset> readPresets() {
  const params::Values valley = valuesOf("valley");
  std::vector<Preset> all;
  params::Overrides usual;
  for (const auto& [title, scene] : kScenes) {
    const params::Values values = valuesOf(scene);
    all.push_back({title, values.changesFrom(valley)});
    usual.merge(valley.changesFrom(values));
  }
  for (Preset& preset : all) preset.params.insert(usual.begin(), usual.end());
  return all;
}

}  // namespace

bool Preset::holdsIn(const params::Values& values) const {
  return std::ranges::all_of(params, [&](const auto& entry) { return values.get(entry.first) == entry.second; });
}

std::span<const Preset> presets() {
  static const std::vector<Preset> kPresets = readPresets();
  return kPresets;
}

std::span<const Preset> seasonPresets() {
  const auto weather = [](float temperature, float timeLapse, float snowfall) {
    return params::Overrides{
        {"weather.temperature", temperature}, {"weather.time_lapse", timeLapse}, {"weather.snowfall", snowfall}};
  };
  static const std::vector<Preset> kPresets = [&] {
    std::vector<Preset> all{{trLater("Deep winter"), weather(-18, 3600, 0.03F)},
                            {trLater("Hold"), weather(0, 1, 0)},
                            {trLater("Break-up"), weather(8, 5400, 0)}};
    all.front().params["weather.thaw"] = 0.0F;
    return all;
  }();
  return kPresets;
}

}  // namespace thaw::editor
