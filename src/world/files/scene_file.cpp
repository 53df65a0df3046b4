#include "world/files/scene_file.hpp"

#include <fstream>

#include "base/embedded.hpp"
#include "base/language.hpp"
#include "io/image.hpp"
#include "io/model.hpp"
#include "io/share.hpp"
#include "world/files/migration.hpp"
#include "world/files/object_reader.hpp"

namespace thaw::scene {
namespace {

using file::Bounds;
using file::Reader;

constexpr std::string_view kSceneFolder = "assets/scenes/";
constexpr int kDeepestBase = 16;

/// Thrown past every scene but the first, which names it once.
struct Circle : std::exception {};

struct Context {
  const params::Table& table;
  int depth = 0;  ///< How many scenes are being read on top of this one.
  bool builtIn = false;
};

Description load(const std::string& name, const Context& context);

const embedded::File* findBuiltIn(const std::string& name) {
  return embedded::find(embedded::assets(), fmt::format("{}{}.json", kSceneFolder, lowered(name)));
}

void checkVersion(int version) {
  if (version <= kFormatVersion) return;
  throw BadInput(
      trFormat("format version {} is newer than version {}, which this Thaw reads", version, kFormatVersion));
}

/// Reads the file's version, and its base unless `source` has that already.
void readBase(Reader& field, Source& source, const Context& context) {
  source.version = kFormatVersion;
  field("version", source.version, Bounds{1, 1e9F});
  checkVersion(source.version);
  std::string name(context.builtIn ? "" : kDefaultScene);
  field("base", name, file::AsPath{});
  source.baseName = file::migratedBase(name, source.version);
  if (name.empty() || source.base) return;
  field.at("base", [&] {
    if (context.depth > kDeepestBase) throw Circle();
    try {
      source.base = std::make_shared<const Description>(load(source.baseName, {context.table, context.depth + 1}));
    } catch (const Circle&) {
      if (context.depth > 0) throw;
      throw BadInput(tr("the bases of this scene go round in a circle"));
    }
  });
}

Description readScene(Reader& field, Source& source, const Context& context) {
  readBase(field, source, context);
  Description scene = source.base ? *source.base : Description();
  field("params", scene.params);
  if (field.has("featured")) scene.featured.clear();
  field("featured", scene.featured);
  field.at("featured", [&] {
    for (std::string& key : scene.featured) key = params::specNamed(context.table, key).key;
  });
  field.with("camera", [&](const io::Json& camera) {
    field.nested(camera, [&](Reader& part) { file::fields(scene.camera, part); });
    file::checkCamera(scene.camera);
  });
  if (field.has("tour")) scene.tour.clear();
  field.each("tour", [&](Reader& part) { file::fields(scene.tour.emplace_back(), part); });
  field.with("reference", [&](const io::Json& reference) {
    scene.reference.reset();
    if (reference.is_null()) return;
    field.nested(reference, [&](Reader& part) { file::fields(scene.reference.emplace(), part); });
    if (!file::namesFile(scene.reference->image)) throw BadInput(tr("image: expected the path of an image file"));
  });
  field("terrain", scene.terrain);
  field("preroll", scene.preroll, Bounds{0, 600});
  if (field.has("water")) scene.water.clear();
  field.each("water", [&](Reader& part) { file::fields(scene.water.emplace_back(), part); });
  scene.springs = file::inheritedSprings(source.base.get(), scene.terrain, scene.water);
  if (field.has("springs")) scene.springs.clear();
  field.each("springs", [&](Reader& part) { file::fields(scene.springs.emplace_back(), part); });
  file::readObjectsAndEvents(field, scene, source);
  field.rejectOthers();
  return scene;
}

Description parse(Source source, const Context& context) {
  const io::Json json = io::parseJson(file::withBackslashesEscaped(source.text), {{"objects", file::kMostObjects},
                                                                                  {"events", file::kMostEvents},
                                                                                  {"water", kMostWaterBodies},
                                                                                  {"springs", kMostSprings}});
  io::JsonTrail trail;
  try {
    Reader field(json, source.folder, context.table, trail);
    Description scene = readScene(field, source, context);
    scene.source = std::make_shared<const Source>(std::move(source));
    return scene;
  } catch (const BadInput& error) {
    throw BadInput(trFormat("line {}: {}", io::lineOf(source.text, trail), error.what()));
  }
}

Description loadBuiltIn(const std::string& name, const embedded::File& asset, const Context& context) {
  Description scene = within(name, [&] {
    return parse({.text = std::string(asset.bytes)}, {context.table, context.depth, true});
  });
  scene.base = name;
  // A saved scene refers to its base's objects by name, so each needs one.
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    if (scene.objects[i].name.empty()) scene.objects[i].name = fmt::format("{}-{}", scene.objects[i].shape, i + 1);
    scene.patterns[scene.objects[i].name] = static_cast<std::uint32_t>(i);
  }
  return scene;
}

/// The text of a file that has nothing but a base.
std::string textBasedOn(std::string_view base) {
  return fmt::format("{{\n  \"version\": {},\n  \"base\": \"{}\"\n}}\n", kFormatVersion, base);
}

/// The default scene, with the model standing in the foreground of its opening view.
Description loadModel(const io::Path& path, const Context& context) {
  io::checkFile(path, io::kMaxModelMib);
  Source source{.base = std::make_shared<const Description>(load(std::string(kDefaultScene), context))};
  const Camera& camera = source.base->camera;
  const vec2 ahead = glm::normalize(xz(camera.target - camera.position));
  const vec2 at = xz(camera.position) + ahead * 6.5F + vec2(ahead.y, -ahead.x) * 2.0F;
  const ObjectSpec spec = modelFacing(io::textFromPath(std::filesystem::absolute(path).lexically_normal()), at, camera);
  source.folder = io::pathFromText(spec.model).parent_path();
  source.text = textBasedOn(kDefaultScene);
  // The model is added to the description and not to the text, as if the user had placed it.
  Description scene = parse(std::move(source), context);
  scene.objects.push_back(spec);
  return scene;
}

Description load(const std::string& name, const Context& context) {
  if (const embedded::File* asset = findBuiltIn(name)) return loadBuiltIn(lowered(name), *asset, context);
  const io::Path path = io::pathFromText(name);
  std::error_code ignored;
  if (!path.has_extension() && !std::filesystem::exists(path, ignored)) {
    const auto isAscii = [](unsigned char letter) { return letter < 0x80; };
    if (!std::ranges::all_of(name, isAscii))
      throw BadInput(trFormat(
          R"(unknown scene "{:.80}": a built-in name is in plain Latin letters, and a file's ends in .json)", name));
    const std::vector<std::string> names = builtInScenes();
    throwUnknown("scene", name, {names.begin(), names.end()});
  }
  io::checkNotShare(path);
  if (io::isModelFile(path)) return loadModel(path, context);
  if (io::isImageFile(path)) throw BadInput(trFormat("{}: an image is not a scene or a model", name));
  const io::Path whole = std::filesystem::absolute(path).lexically_normal();
  Source source{.text = io::readFile(path, kFileLimitMib), .file = whole, .folder = whole.parent_path()};
  return within(name, [&] { return parse(std::move(source), {context.table, context.depth}); });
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
  if (findBuiltIn(nameOrPath) == nullptr) return load(nameOrPath, {table});
  return parseScene(textBasedOn(lowered(nameOrPath)), {}, table);
}

Description parseScene(std::string_view text, const io::Path& folder, const params::Table& table) {
  const io::Path whole = std::filesystem::absolute(folder.empty() ? "." : folder).lexically_normal();
  return parse({.text = std::string(text), .folder = whole}, {table});
}

Description parseEdited(std::string text, const Description& opened, const params::Table& table) {
  Description scene =
      parse({.text = std::move(text), .folder = opened.source->folder, .base = opened.source->base}, {table});
  scene.models = opened.models;
  return scene;
}

ObjectSpec modelFacing(const std::string& path, vec2 at, const Camera& camera) {
  constexpr float kThreeQuarterTurn = 35;
  const float facing = glm::degrees(headingOf(xz(camera.position) - at));
  return {.model = path, .at = at, .rotation = {0, std::round(facing) + kThreeQuarterTurn, 0}};
}

void refuseNewer(const io::Path& file) {
  const io::Json version = io::findMember(file::withBackslashesEscaped(textIfAny(file)), "version");
  if (!version.is_number()) return;
  within(trFormat("{} is kept as it is", io::textFromPath(file)),
         [&] { checkVersion(static_cast<int>(std::clamp(version.get<double>(), 1.0, 1e9))); });
}

std::string textIfAny(const io::Path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return {};
  std::string text(std::min<std::uintmax_t>(std::filesystem::file_size(file, ignored), kFileLimitMib << 20U), ' ');
  std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

}  // namespace thaw::scene
