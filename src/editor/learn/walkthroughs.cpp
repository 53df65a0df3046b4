#include "editor/learn/walkthroughs.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "engine/engine.hpp"
#include "io/json.hpp"
#include "params/json.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::editor {
namespace {

using io::Json;

std::vector<std::string> namesIn(const Json& json, const char* key) {
  return json.value(key, std::vector<std::string>());
}

params::Overrides overridesIn(const Json& json, const char* key) {
  return params::readOverrides(engine::parameters(), json.value(key, Json::object()));
}

std::optional<Region> regionIn(const Json& json, const char* key) {
  if (!json.contains(key)) return {};
  const auto sides = json.at(key).get<std::array<float, 4>>();
  return Region{{sides[0], sides[1]}, {sides[2], sides[3]}};
}

StepTexture readStepTexture(const Json& json) {
  StepTexture texture{.map = json.at("map").get<std::string>(),
                      .params = overridesIn(json, "params"),
                      .region = regionIn(json, "region"),
                      .crop = regionIn(json, "crop"),
                      .caption = json.at("caption").get<std::string>()};
  const std::vector<std::string_view> maps = engine::mapNames();
  if (std::ranges::find(maps, texture.map) == maps.end()) throwUnknown("map", texture.map, maps);
  if (json.contains("range")) {
    const auto ends = json.at("range").get<std::array<float, 2>>();
    texture.range = vec2(ends[0], ends[1]);
  }
  return texture;
}

Sweep readSweep(const Json& json) {
  const params::Spec& spec = engine::parameters().spec(json.at("key").get<std::string>());
  const auto end = [&](const char* key) { return std::get<float>(params::readValue(spec, json.at(key))); };
  return {std::string(spec.key), end("from"), end("to"), json.at("seconds").get<double>()};
}

const Lesson& lessonNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Lesson& lesson : lessons()) {
    if (lesson.name == name) return lesson;
    names.push_back(lesson.name);
  }
  throwUnknown("lesson", name, names);
}

/// The file's scene, less the stages that are still to come, with the step's own changes on top. Where two of those
/// stages set the same parameter, the nearer one holds.
scene::Description sceneOfStep(const Json& file, int index) {
  const Json& steps = file.at("steps");
  Json scene = file.at("scene");
  for (int later = static_cast<int>(steps.size()) - 1; later > index; --later)
    scene["params"].merge_patch(steps.at(later).at("without"));
  scene.merge_patch(steps.at(index).value("scene", Json::object()));
  return scene::parseScene(scene.dump(), {}, engine::parameters());
}

FloatImage cropped(const FloatImage& image, const Region& share) {
  const ivec2 first = share.min * vec2(image.size);
  FloatImage part{ivec2(share.max * vec2(image.size)) - first, image.channels};
  for (int y = first.y; y < first.y + part.size.y; ++y) {
    const auto row = image.values.begin() + (y * image.size.x + first.x) * image.channels;
    part.values.insert(part.values.end(), row, row + part.size.x * image.channels);
  }
  return part;
}

}  // namespace

Walkthrough readWalkthrough(std::string_view fileText) {
  const Json json = io::parseJson(fileText);
  Walkthrough walkthrough{json.at("title").get<std::string>(), {}, fileText};
  for (const Json& step : json.at("steps")) walkthrough.stepTitles.push_back(step.at("title").get<std::string>());
  return walkthrough;
}

const std::vector<Walkthrough>& walkthroughs() {
  static const std::vector<Walkthrough> kWalkthroughs = [] {
    std::vector<Walkthrough> all;
    for (const embedded::File& file : embedded::assets()) {
      if (file.path.starts_with("assets/walkthroughs/")) all.push_back(readWalkthrough(file.bytes));
    }
    return all;
  }();
  return kWalkthroughs;
}

WalkthroughStep readStep(const Walkthrough& walkthrough, int index) {
  return within(walkthrough.title + ", " + walkthrough.stepTitles.at(index), [&] {
    const Json file = io::parseJson(walkthrough.fileText);
    const Json& json = file.at("steps").at(index);
    WalkthroughStep step{.walkthrough = &walkthrough,
                         .index = index,
                         .text = json.at("text").get<std::string>(),
                         .scene = sceneOfStep(file, index),
                         .values = params::Values(engine::parameters()),
                         .without = overridesIn(json, "without"),
                         .texture = readStepTexture(json.at("texture")),
                         .repeatSeconds = json.value("repeat", 0.0)};
    step.values.apply(step.scene.params);
    for (const std::string& key : namesIn(json, "sliders")) step.sliders.push_back(&engine::parameters().spec(key));
    for (const std::string& reference : namesIn(json, "code")) step.code.push_back(shaderExcerpt(reference));
    for (const std::string& name : namesIn(json, "pitfalls")) step.pitfalls.push_back(&lessonNamed(name));
    if (json.contains("sweep")) step.sweep = readSweep(json.at("sweep"));
    return step;
  });
}

FloatImage StepTexture::read(engine::Engine& engine, ivec2 size) const {
  const params::Values own = engine.values();
  params::Values changed = own;
  changed.apply(params);
  engine.setValues(changed);
  FloatImage image;
  try {
    image = engine.exportMap(map, size, region);
  } catch (...) {
    engine.setValues(own);
    throw;
  }
  engine.setValues(own);
  return crop ? cropped(image, *crop) : image;
}

bool WalkthroughStep::isOffIn(const params::Values& current) const {
  return std::ranges::all_of(without, [&](const auto& entry) { return current.get(entry.first) == entry.second; });
}

params::Overrides WalkthroughStep::with() const {
  params::Overrides on = without;
  for (auto& [key, value] : on) value = values.get(key);
  return on;
}

void WalkthroughStep::animate(engine::Engine& engine) const {
  const double now = engine.seconds();
  if (sweep) {
    const auto share = static_cast<float>(0.5 - 0.5 * std::cos(2 * kPi * now / sweep->seconds));
    engine.apply(scene::Set{{{sweep->key, std::lerp(sweep->from, sweep->to, share)}}});
  }
  const auto stepsIn = [](double seconds) { return std::llround(seconds / engine::Engine::kStepSeconds); };
  const auto period = stepsIn(repeatSeconds);
  if (period <= 0 || stepsIn(now) < period) return;  // The engine plays the first round itself.
  for (const scene::Event& event : scene.events) {
    if (stepsIn(event.time) == stepsIn(now) % period) engine.apply(event.action);
  }
}

}  // namespace thaw::editor
