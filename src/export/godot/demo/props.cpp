#include <fmt/ranges.h>

#include "base/noise.hpp"
#include "export/godot/demo/parts.hpp"
#include "export/godot/parameters.hpp"
#include "export/godot/syntax.hpp"
#include "params/block.hpp"
#include "render/meshes/props.hpp"
#include "render/params.hpp"
#include "world/scene/weather.hpp"

namespace thaw::exporting::godot {
namespace {

/// The stem, with the next number that no such name has had.
std::string numbered(Demo& demo, const std::string& stem) { return stem + std::to_string(++demo.nameCounts[stem]); }

vec3 ownTintOf(const Demo& demo, const scene::Object& object) {
  toon::Params white{demo.values};
  white.baseColor = vec3(1);
  return render::tintOf(object, white);
}

void addCollision(TextFile& file, const std::string& path, const scene::Object& object) {
  const Box& box = object.mesh().bounds;
  const vec3 scale = axisScales(object.transform);
  const float trunk = object.shape->trunk * scale.x;
  const std::string shape =
      trunk > 0
          ? file.internal("CylinderShape3D", {{"radius", floatText(trunk)}, {"height", floatText(object.sides().y)}})
          : file.internal("BoxShape3D", {{"size", vectorText(object.sides())}});
  const vec3 centre = trunk > 0 ? vec3(0, box.centre().y, 0) : box.centre();
  file.node(path + "/Collision", "CollisionShape3D", {{"position", vectorText(centre * scale)}, {"shape", shape}});
}

void addLamps(Demo& demo, const std::string& path, const scene::Object& object) {
  for (const scene::Lamp& lamp : object.shape->lamps) {
    demo.file.node(numbered(demo, path + "/Lamp"), "OmniLight3D",
                   {{"position", vectorText(lamp.position * axisScales(object.transform))},
                    {"light_color", colorText(lamp.color / lamp.color.r)},
                    {"light_energy", floatText(lamp.color.r * demo.lampGain)},
                    {"omni_range", "10.0"},
                    {"omni_attenuation", "2.0"}});
  }
}

/// The one node that draws the smoke draws what falls from the sky too.
void addParticles(Demo& demo, vec3 chimney) {
  constexpr float kMostFlakes = 14000;
  constexpr float kMostDrops = 8400;
  const scene::Weather weather{demo.values};
  demo.file.node("Particles", "Node3D",
                 {{"position", vectorText(chimney)},
                  demo.file.script("demo/particles.gd"),
                  {"flakes", std::to_string(std::lround(kMostFlakes * weather.snowfall))},
                  {"raindrops", std::to_string(std::lround(kMostDrops * weather.rain))}});
}

/// The prop's node has only its place and its heading, since a body cannot be stretched.
void addProp(Demo& demo, const scene::Object& object) {
  TextFile& file = demo.file;
  const std::string path = numbered(demo, "Props/" + params::capitalised(object.shape->name));
  const float heading = headingOf(xz(object.transform[2]));
  const vec3 ahead = atHeight(headingVector(heading), 0);
  mat4 place(mat3({ahead.z, 0, -ahead.x}, {0, 1, 0}, ahead));
  place[3] = object.transform[3];

  const bool floats = !object.shape->rooted && demo.scene.bodyAt(xz(place[3])) != nullptr;
  const bool blocks = !floats && !object.shape->passable;
  Properties properties{{"transform", transformText(place)}};
  if (floats) properties.push_back(file.script("demo/floater.gd"));
  file.node(path, blocks ? "StaticBody3D" : "Node3D", properties);
  file.node(path + "/Mesh", "MeshInstance3D",
            {{"transform", transformText(glm::inverse(place) * object.transform)},
             {"mesh", addMesh(demo, object, SeenFrom::Nearby)}});
  addToon(demo, path, object, SeenFrom::Nearby);
  addLamps(demo, path, object);
  if (object.shape->chimney && render::FrameParams{demo.values}.particles)
    addParticles(demo, transformPoint(object.transform, *object.shape->chimney));
  if (blocks) addCollision(file, path, object);
  if (floats)
    file.node(path + "/Stirrer", "Node3D", {file.script("addons/thaw/water/thaw_stirrer.gd"), {"floating", "true"}});
}

/// Distant objects that share a mesh are drawn together.
void addCrowd(Demo& demo, const std::vector<const scene::Object*>& crowd) {
  constexpr float kSteps = 1000;
  std::vector<float> numbers;
  for (const scene::Object* object : crowd) {
    const mat4 rows = glm::transpose(object->transform);
    for (const vec4 four : {rows[0], rows[1], rows[2], vec4(godotColor(ownTintOf(demo, *object)), 1)}) {
      for (int i = 0; i < 4; ++i) numbers.push_back(rounded(four[i], kSteps));
    }
  }
  const scene::Object& first = *crowd.front();
  const std::string path = numbered(demo, "Props/Wood");
  const std::string copies =
      demo.file.internal("MultiMesh", {{"transform_format", "1"},
                                       {"use_colors", "true"},
                                       {"instance_count", std::to_string(crowd.size())},
                                       {"mesh", addMesh(demo, first, SeenFrom::Afar)},
                                       {"buffer", fmt::format("PackedFloat32Array({})", fmt::join(numbers, ", "))}});
  demo.file.node(path, "MultiMeshInstance3D", {{"cast_shadow", "0"}, {"multimesh", copies}});
  addToon(demo, path, first, SeenFrom::Afar);
}

}  // namespace

std::string addMesh(Demo& demo, const scene::Object& object, SeenFrom seenFrom) {
  constexpr std::size_t kSpareTriangles = 6000;
  params::Values own = demo.values;
  own.apply(object.spec.params);
  const toon::Params params{own};
  const toon::Lips lips = render::lipsFor(object, params, toon::coverDirection(params, scene::Weather{own}.wind()));
  std::string& path = demo.meshPaths[{object.model.get(), lips}];
  if (path.empty()) {
    path = numbered(demo, fmt::format("demo/meshes/{}_", snakeCased(object.shape->name))) + ".tres";
    const bool staysBare = object.spec.params.contains("toon.target_snow_amount") && params.targetSnowAmount == 0;
    const toon::CoverMesh mesh = toon::makeCoverMesh(object.mesh(), staysBare ? 0 : kSpareTriangles, lips);
    demo.bundle.files[path] = coverMeshResource(mesh, object.mesh().bounds, seenFrom);
  }
  return demo.file.external("ArrayMesh", path);
}

void addToon(Demo& demo, const std::string& parent, const scene::Object& object, SeenFrom seenFrom) {
  std::vector<std::string> overrides;
  for (const auto& [key, value] : object.spec.params) {
    const params::Spec& spec = demo.values.table().spec(key);
    overrides.push_back(fmt::format("&\"{}\": {}", propertyOf(spec), valueText(spec, value)));
  }
  demo.file.node(parent + "/Toon", "Node",
                 {demo.file.script("addons/thaw/toon/thaw_toon.gd"),
                  {"overrides", fmt::format("Dictionary[StringName, Variant]({{{}}})", fmt::join(overrides, ", "))},
                  {"tint", colorText(seenFrom == SeenFrom::Afar ? vec3(1) : ownTintOf(demo, object))},
                  {"pattern", floatText(kNoisePeriod * hashUnit(object.pattern))},
                  {"rooted", object.shape->rooted && !object.spec.position ? "true" : "false"},
                  {"sway", floatText(object.shape->sway)},
                  {"water_level", floatText(demo.scene.water().front().level)}});
}

void addProps(Demo& demo) {
  demo.file.node("Props", "Node3D", {});
  std::vector<std::vector<const scene::Object*>> crowds;
  for (const scene::Object& object : demo.scene.objects()) {
    if (&object == demo.scene.character()) continue;
    if (object.shape->name != "far-pine") {
      addProp(demo, object);
      continue;
    }
    const auto crowd = std::ranges::find(crowds, object.model, [](const auto& all) { return all.front()->model; });
    (crowd == crowds.end() ? crowds.emplace_back() : *crowd).push_back(&object);
  }
  for (const auto& crowd : crowds) addCrowd(demo, crowd);
}

}  // namespace thaw::exporting::godot
