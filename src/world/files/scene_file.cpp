#include "world/files/scene_file.hpp"

#include <fmt/ranges.h>

#include <fstream>

#include "base/embedded.hpp"
#include "base/noise.hpp"
#include "io/image.hpp"
#include "io/model.hpp"
#include "world/files/file_reader.hpp"
#include "world/files/migration.hpp"
#include "world/props/shapes.hpp"
#include "world/terrain/landform.hpp"

namespace thaw::scene {
namespace {

using file::Bounds;
using file::Reader;

constexpr std::string_view kSceneFolder = "assets/scenes/";
constexpr std::size_t kMostObjects = 100'000;
constexpr std::size_t kMostEvents = 1'000'000;
constexpr std::size_t kMostWaterBodies = 16;
constexpr int kDeepestBase = 16;

/// Thrown past every scene but the first, which names it once.
struct Circle : std::exception {};

struct Source {
  io::Path folder;
  const params::Table& table;
  int depth = 0;  ///< How many scenes are being read on top of this one.
  bool builtIn = false;
  bool opened = false;  ///< It is the file that was asked for, so the models that it names will be needed.
};

Description load(const std::string& name, const Source& source);

/// The limits hold for a file together with its bases.
void checkCount(std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit) throw BadInput(fmt::format("past the limit of {} {}", limit, things));
}

/// Copies of an object, strewn over a ring or an oval around it.
struct Scatter {
  int count = 1;
  vec2 size{10};
  float hole = 0;
  int variants = 1;
  int clumps = 0;
  vec2 scale{1};

  void read(Reader& field) {
    field("count", count, Bounds{1, kMostObjects});
    field("size", size, Bounds{0, 4000});
    field("hole", hole, Bounds{0, 1});
    field("variants", variants, Bounds{1, 64});
    field("clumps", clumps, Bounds{0, 1000});
    field("scale", scale, Bounds{0.01F, 100});
  }

  /// On a jittered sunflower spiral: uneven, yet no two in one place.
  [[nodiscard]] vec2 place(int index, int total, Random& random) const {
    const float share = (static_cast<float>(index) + random.between(0.1F, 0.9F)) / static_cast<float>(total);
    const float angle =
        2.4F * static_cast<float>(index) + random.around(1.6F / std::sqrt(static_cast<float>(index + 1)));
    return headingVector(angle) * size / 2.0F * std::sqrt(glm::mix(hole * hole, 1.0F, share));
  }

  void strew(const ObjectSpec& original, Description& scene) const {
    Random random(original.seed + static_cast<std::uint32_t>(std::lround(original.at.x * 131 + original.at.y * 7919)));
    std::vector<vec2> hearts(clumps);
    for (int i = 0; i < clumps; ++i) hearts[i] = place(i, clumps, random);
    for (int i = 0; i < count; ++i) {
      ObjectSpec copy = original;
      vec2 offset = place(i, count, random);
      if (clumps > 0) {
        const vec2 heart = std::ranges::min(hearts, {}, [&](vec2 other) { return glm::distance(other, offset); });
        offset = glm::mix(heart, offset, random.between(0.25F, 0.6F));
      }
      copy.at += offset;
      copy.rotation.y = std::round(random.between(0, 360));
      copy.scale *= random.between(scale.x, scale.y);
      copy.seed += i % variants;
      if (!copy.name.empty()) copy.name += fmt::format("-{}", i + 1);
      const auto wet = [&](const WaterBody& pond) { return !pond.open && shoreDistance(pond, copy.at) < 0; };
      if (std::ranges::none_of(scene.water, wet)) scene.objects.push_back(std::move(copy));
    }
  }
};

void checkLook(const ObjectSpec& spec) {
  if (spec.shape.empty() == spec.model.empty()) throw BadInput(R"(needs either "shape" or "model")");
  if (spec.model.empty()) within("shape", [&] { findShape(spec.shape); });
}

void readObject(Reader& field, Description& scene, const Source& source) {
  ObjectSpec spec;
  std::optional<Scatter> scatter;
  file::fields(spec, field);
  field.with("scatter",
             [&](const io::Json& json) { field.nested(json, [&](Reader& part) { scatter.emplace().read(part); }); });
  field.rejectOthers();
  checkLook(spec);
  if (source.opened && !spec.model.empty())
    field.with("model",
               [&](const io::Json& /*path*/) { io::checkFile(io::pathFromText(spec.model), io::kMaxModelMib); });
  checkCount(scene.objects.size() + (scatter ? scatter->count : 1), kMostObjects, "objects");
  if (scatter) return scatter->strew(spec, scene);
  scene.objects.push_back(std::move(spec));
}

void checkCamera(const Camera& camera) {
  if (glm::distance(camera.position, camera.target) < 1e-4F) throw BadInput("its position is its target");
}

template <std::size_t... kIndices>
Action blankAction(std::size_t type, std::index_sequence<kIndices...> /*all*/) {
  return std::array{Action(std::in_place_index<kIndices>)...}[type];
}

Event readEvent(Reader& field) {
  std::size_t type = file::kEventTypes.size();
  field("type", type, file::kEventTypes);
  if (type == file::kEventTypes.size())
    throw BadInput(fmt::format(R"(needs a "type": {})", fmt::join(file::kEventTypes, ", ")));
  Event event{0, blankAction(type, std::make_index_sequence<std::variant_size_v<Action>>())};
  field("time", event.time, Bounds{0, 1e7F});
  std::visit([&](auto& action) { file::fields(action, field); }, event.action);
  if (const ObjectSpec* spec = specIn(event.action)) checkLook(*spec);
  if (const auto* look = std::get_if<Look>(&event.action)) checkCamera(look->camera);
  return event;
}

void removeObjects(const std::vector<std::string>& names, std::vector<ObjectSpec>& objects) {
  for (const std::string& name : names) {
    if (std::erase_if(objects, [&](const ObjectSpec& spec) { return spec.name == name; }) > 0) continue;
    std::vector<std::string_view> known;
    known.reserve(objects.size());
    for (const ObjectSpec& spec : objects) known.emplace_back(spec.name);
    throwUnknown("object", name, known);
  }
}

void checkVersion(int version) {
  if (version <= kFormatVersion) return;
  throw BadInput(
      fmt::format("format version {} is newer than version {}, which this Thaw reads", version, kFormatVersion));
}

Description readScene(const io::Json& json, const Source& source, file::Trail& trail) {
  Reader field(json, source.folder, source.table, trail);
  int version = kFormatVersion;
  field("version", version, Bounds{1, 1e9F});
  checkVersion(version);

  std::string base(source.builtIn ? "" : kDefaultScene);
  field("base", base, file::AsPath{});
  Description scene;
  const auto loadBase = [&](const auto&... /*json*/) {
    if (source.depth > kDeepestBase) throw Circle();
    try {
      scene = load(file::migratedBase(base, version), {{}, source.table, source.depth + 1});
    } catch (const Circle&) {
      if (source.depth > 0) throw;
      throw BadInput("the bases of this scene go round in a circle");
    }
  };
  if (!base.empty()) json.contains("base") ? field.with("base", loadBase) : loadBase();

  field("params", scene.params);
  if (json.contains("featured")) scene.featured.clear();
  field("featured", scene.featured);
  field.with("featured", [&](const io::Json& /*keys*/) {
    for (std::string& key : scene.featured) key = source.table.spec(key).key;
  });
  field.with("camera", [&](const io::Json& camera) {
    field.nested(camera, [&](Reader& part) { file::fields(scene.camera, part); });
    checkCamera(scene.camera);
  });
  if (json.contains("tour")) scene.tour.clear();
  field.each("tour", [&](Reader& part) { file::fields(scene.tour.emplace_back(), part); });
  field("terrain", scene.terrain, file::kLandscapes);
  field("preroll", scene.preroll, Bounds{0, 600});
  if (json.contains("water")) scene.water.clear();
  field.each("water", [&](Reader& part) { file::fields(scene.water.emplace_back(), part); });
  std::vector<std::string> removed;
  field("remove", removed);
  field.with("remove", [&](const io::Json& /*names*/) { removeObjects(removed, scene.objects); });
  field.each("objects", [&](Reader& part) { readObject(part, scene, source); });
  field.each("events", [&](Reader& part) { scene.events.push_back(readEvent(part)); });
  checkCount(scene.events.size(), kMostEvents, "events");
  field.rejectOthers();
  std::ranges::stable_sort(scene.events, {}, &Event::time);
  return scene;
}

Description parse(std::string_view text, const Source& source) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw BadInput("line 1: the file is UTF-16; save it as UTF-8");
  const bool hasBackslash = text.find('\\') != std::string_view::npos;
  const std::string escaped = hasBackslash ? file::withBackslashesEscaped(text) : "";
  if (hasBackslash) text = escaped;
  const io::Json json =
      io::parseJson(text, {{"objects", kMostObjects}, {"events", kMostEvents}, {"water", kMostWaterBodies}});
  file::Trail trail;
  try {
    return readScene(json, source, trail);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("line {}: {}", file::lineOf(text, trail), error.what()));
  }
}

Description load(const std::string& name, const Source& source) {
  if (const auto* builtIn = embedded::find(embedded::assets(), fmt::format("{}{}.json", kSceneFolder, name))) {
    Description scene = within(name, [&] { return parse(builtIn->bytes, {{}, source.table, source.depth, true}); });
    scene.base = name;
    // A saved scene removes its base's objects by name, so each needs one.
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      if (scene.objects[i].name.empty()) scene.objects[i].name = fmt::format("{}-{}", scene.objects[i].shape, i + 1);
    }
    return scene;
  }
  const io::Path path = io::pathFromText(name);
  std::error_code ignored;
  if (!path.has_extension() && !std::filesystem::exists(path, ignored)) {
    const std::vector<std::string> names = builtInScenes();
    throwUnknown("scene", name, {names.begin(), names.end()});
  }
  if (io::isModelFile(path)) {
    Description scene = load(std::string(kDefaultScene), source);
    // It stands in the foreground of the opening view.
    const vec2 ahead = glm::normalize(xz(scene.camera.target - scene.camera.position));
    const vec2 at = xz(scene.camera.position) + ahead * 6.5F + vec2(ahead.y, -ahead.x) * 2.0F;
    scene.objects.push_back(modelFacing(io::textFromPath(std::filesystem::absolute(path)), at, scene.camera));
    return scene;
  }
  if (io::isImageFile(path)) throw BadInput(name + ": an image is not a scene or a model");
  const std::string text = io::readFile(path, kFileLimitMib);
  return within(name, [&] {
    return parse(text,
                 {std::filesystem::absolute(path).parent_path(), source.table, source.depth, false, source.opened});
  });
}

/// Of a file that is about to be replaced: as much as a scene may have, or nothing if it cannot be read.
std::string textIfAny(const io::Path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return {};
  std::string text(std::min<std::uintmax_t>(std::filesystem::file_size(file, ignored), kFileLimitMib << 20U), ' ');
  std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

}  // namespace

std::vector<std::string> builtInScenes() {
  std::vector<std::string> names;
  for (const embedded::File& asset : embedded::assets()) {
    const io::Path path(asset.path);
    if (path.parent_path() / "" == kSceneFolder) names.push_back(path.stem().string());
  }
  return names;
}

Description loadScene(const std::string& nameOrPath, const params::Table& table) {
  return load(nameOrPath, {{}, table});
}

Description openScene(const std::string& nameOrPath, const params::Table& table) {
  return load(nameOrPath, {.table = table, .opened = true});
}

ObjectSpec modelFacing(const std::string& path, vec2 at, const Camera& camera) {
  constexpr float kThreeQuarterTurn = 35;
  const float facing = glm::degrees(headingOf(xz(camera.position) - at));
  return {.model = path, .at = at, .rotation = {0, std::round(facing) + kThreeQuarterTurn, 0}};
}

bool hasComments(const io::Path& file) { return file::hasComments(textIfAny(file)); }

void refuseNewer(const io::Path& file) {
  const io::Json version = io::findMember(file::withBackslashesEscaped(textIfAny(file)), "version");
  if (!version.is_number()) return;
  within(io::textFromPath(file) + " is kept as it is",
         [&] { checkVersion(static_cast<int>(std::clamp(version.get<double>(), 1.0, 1e9))); });
}

Description parseScene(std::string_view text, const io::Path& folder, const params::Table& table) {
  return parse(text, {folder, table});
}

}  // namespace thaw::scene
