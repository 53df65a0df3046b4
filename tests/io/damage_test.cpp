#include <assimp/scene.h>
#include <stb_image_write.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "io/model.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;

namespace {

using test::rawBytes;
using test::words;

/// Cuts the bytes short, or changes a few of them, a word, a digit or a run.
std::string damaged(std::string bytes, Random& random) {
  const auto below = [&](std::size_t end) {
    return std::min(static_cast<std::size_t>(random.between(0, static_cast<float>(end))), end - 1);
  };
  // Headers, where most can go wrong, come first.
  const auto place = [&] { return below(below(2) == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 400)); };
  const std::string extremes = words(0, 0x7fffffff, 0xffffffff, 0x7fc00000, 0x00ffffff, 0x00004000);
  const std::vector<std::string> numbers{"-1", "0", "7", "99999999", "4294967295", "1e39"};
  switch (below(6)) {
    case 0: return bytes.substr(0, place());
    case 1: return bytes.replace(place(), 4, extremes.substr(4 * below(extremes.size() / 4), 4));
    case 2: return bytes.erase(place(), 1 + below(40));
    case 3: {
      const std::size_t digit = std::min(bytes.find_first_of("0123456789", below(bytes.size())), bytes.size());
      // A digit that is changed for another leaves the lengths in a binary file right.
      return bytes.replace(digit, 1, below(2) == 0 ? std::to_string(below(10)) : numbers[below(numbers.size())]);
    }
    default:
      for (std::size_t left = 1 + below(4); left > 0; --left) bytes[place()] = static_cast<char>(below(256));
      return bytes;
  }
}

/// THAW_FUZZ_ROUNDS asks for more than the usual few.
int fuzzRounds(int usual) {
  const char* asked = std::getenv("THAW_FUZZ_ROUNDS");
  return asked == nullptr ? usual : std::stoi(asked);
}

/// Reads damaged copies of each file in its place.
template <class Read>
void fuzzFiles(const std::vector<io::Path>& files, int rounds, Read readSoundly) {
  for (const io::Path& file : files) {
    const std::string name = io::textFromPath(file.filename());
    CAPTURE(name);
    REQUIRE(readSoundly(file));
    const std::string bytes = io::readFile(file, 10);
    int refused = 0;
    for (int seed = 0; seed < fuzzRounds(rounds); ++seed) {
      Random random(seed);
      io::writeFile(file, seed == 0 ? bytes.substr(0, 9) : damaged(bytes, random));
      bool sound = true;
      const std::string message = test::messageOf<BadInput>([&] { sound = readSoundly(file); });
      CAPTURE(seed, message);
      CHECK(sound);
      CHECK((message.empty() || (test::mentions(message, name) && !test::mentions(message, "\n"))));
      refused += !message.empty();
    }
    CHECK(refused > 0);
    io::writeFile(file, bytes);
  }
}

/// Adds copies of the data folder's files of one kind, if there is such a folder.
void addSamples(std::vector<io::Path>& files, const test::TempFolder& folder, const std::string& kind) {
  const auto data = test::dataFolder();
  if (!data) return;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*data / kind)) {
    if (!entry.is_regular_file()) continue;
    const io::Path copy =
        folder.write(io::textFromPath(entry.path().lexically_relative(*data)), io::readFile(entry, 10));
    if (kind == "images" || io::isModelFile(copy)) files.push_back(copy);
  }
}

/// A square in every format: skinned and animated in glTF, and as much of that as Assimp exports in the others.
std::vector<io::Path> writeModels(const test::TempFolder& folder) {
  folder.write("data.bin", rawBytes<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) + rawBytes<float>({0, 1}) +
                               rawBytes<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) +
                               rawBytes<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}) +
                               std::string(16, '\0') + rawBytes<std::uint16_t>({0, 1, 2, 2, 1, 3}));
  std::vector<io::Path> files{folder.write("own.GLTF", R"({"asset": {"version": "2.0"}, "scene": 0,
    "scenes": [{"nodes": [0, 1]}], "nodes": [{"name": "square", "mesh": 0, "skin": 0}, {"name": "bone"}],
    "skins": [{"joints": [1], "inverseBindMatrices": 3}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 4}, "indices": 5}]}],
    "animations": [{"name": "Slide", "samplers": [{"input": 1, "output": 6}],
                    "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
    "buffers": [{"uri": "data.bin", "byteLength": 212}], "bufferViews": [{"buffer": 0, "byteLength": 212}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "SCALAR", "count": 2},
      {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "type": "VEC4", "count": 4},
      {"bufferView": 0, "byteOffset": 120, "componentType": 5126, "type": "MAT4", "count": 1},
      {"bufferView": 0, "byteOffset": 184, "componentType": 5121, "type": "VEC4", "count": 4},
      {"bufferView": 0, "byteOffset": 200, "componentType": 5123, "type": "SCALAR", "count": 6},
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2}]})")};
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(io::textFromPath(files[0]), 0);
  REQUIRE(scene != nullptr);
  for (const auto& [format, name] : {std::pair("glb2", "own.GLB"),
                                     {"fbxa", "text.fbx"},
                                     {"obj", "own.OBJ"},
                                     {"ply", "text.ply"},
                                     {"plyb", "own.PLY"}}) {
    files.push_back(folder / name);
    REQUIRE(Assimp::Exporter().Export(scene, format, io::textFromPath(files.back())) == AI_SUCCESS);
  }
  files.push_back(folder.write("own.FBX", test::binaryFbx(1, 4)));
  return files;
}

std::vector<io::Path> writeImages(const test::TempFolder& folder) {
  constexpr int kSide = 24;
  Random random(1);
  std::string pixels(std::size_t{3} * kSide * kSide, '\0');
  for (char& value : pixels) value = static_cast<char>(random.between(0, 100));
  std::string png;
  std::string jpg;
  std::string bmp;
  std::string tga;
  const auto append = [](void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<char*>(bytes), count);
  };
  stbi_write_png_to_func(append, &png, kSide, kSide, 3, pixels.data(), 0);
  stbi_write_jpg_to_func(append, &jpg, kSide, kSide, 3, pixels.data(), 90);
  stbi_write_bmp_to_func(append, &bmp, kSide, kSide, 3, pixels.data());
  stbi_write_tga_to_func(append, &tga, kSide, kSide, 3, pixels.data());
  const std::string psd =
      rawBytes<char>({'8', 'B', 'P', 'S', 0, 1, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, kSide, 0, 0, 0, kSide, 0, 8, 0, 3}) +
      std::string(14, '\0') + pixels;
  // Seven-bit colours make each code a byte, so long as a clear code (128) keeps the table small.
  std::string gif = "GIF89a" + rawBytes<std::uint8_t>({kSide, 0, kSide, 0, 0x86, 0, 0}) + pixels.substr(0, 384) +
                    rawBytes<char>({',', 0, 0, 0, 0, kSide, 0, kSide, 0, 0, 7});
  for (std::size_t row = 0; row < kSide; ++row)
    gif += rawBytes<std::uint8_t>({kSide + 1, 128}) + pixels.substr(row * kSide, kSide);
  gif += rawBytes<std::uint8_t>({1, 129, 0, ';'});
  const Image image = io::decodeImage(png);
  io::writeExr(folder / "own.EXR", {image.size, 4, {image.values.begin(), image.values.end()}});
  return {folder.write("own.PNG", test::withOrientation(png, 3)),
          folder.write("own.JPG", test::withOrientation(jpg, 6)),
          folder.write("own.WEBP", test::webpOf(image)),
          folder.write("own.TIF", test::tiffOf(image)),
          folder.write("float.tif", test::tiffOf(image, 32)),
          folder.write("deep.psd", test::deepPsdOf(image)),
          folder / "own.EXR",
          folder.write("own.BMP", bmp),
          folder.write("own.TGA", tga),
          folder.write("own.PSD", psd),
          folder.write("own.GIF", gif),
          folder.write("own.PPM", "P6 24 24 255\n" + pixels)};
}

bool readsSoundModel(const io::Path& file) {
  const io::Model model = io::readModel(file);
  const Mesh& mesh = model.mesh;
  const auto jointsExist = [&](const SkinWeights& skin) {
    return glm::all(glm::lessThan(glm::uvec4(skin.joints), glm::uvec4(model.rig.joints.size())));
  };
  const auto finite = [](const Vertex& vertex) {
    return std::isfinite(glm::length(vertex.position + vertex.normal + vertex.weldedNormal) + vertex.uv.x +
                         vertex.uv.y + vertex.glow);
  };
  for (const io::Clip& clip : model.rig.clips) {
    if (model.rig.pose({&clip, clip.seconds / 3}).size() != model.rig.joints.size()) return false;
  }
  return std::ranges::max(mesh.indices) < mesh.vertices.size() && std::ranges::all_of(mesh.skin, jointsExist) &&
         std::ranges::all_of(mesh.vertices, finite);
}

}  // namespace

TEST_CASE("A damaged model gives a message, or a mesh that is safe to draw", "[io][fuzz]") {
  const test::TempFolder folder;
  fuzzFiles(writeModels(folder), 25, readsSoundModel);
  fuzzFiles({test::richGltf().write(folder, "all.vrm"), test::richGltf().write(folder, "all.gltf"),
             test::dracoSquare().write(folder, "draco.glb"), test::meshoptSquare().write(folder, "meshopt.glb")},
            60, readsSoundModel);
  std::vector<io::Path> samples;
  addSamples(samples, folder, "models");
  fuzzFiles(samples, 6, readsSoundModel);
}

TEST_CASE("A damaged image gives a message or all of its pixels, and half of one a message", "[io][fuzz]") {
  const test::TempFolder folder;
  std::vector<io::Path> files = writeImages(folder);
  for (const io::Path& file : files) {
    const std::string bytes = io::readFile(file, 1);
    CAPTURE(file);
    CHECK_THROWS_AS(io::decodeImage(bytes.substr(0, bytes.size() / 2)), BadInput);
  }
  CHECK(io::decodeImage("P5 1 1 255\nA").at(0, 0) == 'A');
  addSamples(files, folder, "images");
  fuzzFiles(files, 60, [](const io::Path& file) {
    const Image image = io::readImage(file);
    return !image.values.empty() && image.values.size() == std::size_t{4} * image.size.x * image.size.y;
  });
}

TEST_CASE("A glTF with wrong values in sound JSON gives a message, or a mesh that is safe to draw", "[io][fuzz]") {
  const test::TempFolder folder;
  const nlohmann::json values = nlohmann::json::parse(
      R"([-1, 0, 1, 2, 3, 4, 5, 6, 7, 12, 5120, 5123, 5126, 99999, 4294967296, 0.5, 1e300, "VEC4", "MAT3", null, [], {}])");
  for (const test::GltfWriter& whole : {test::richGltf(), test::meshoptSquare()}) {
    const nlohmann::json leaves = whole.json.flatten();
    int refused = 0;
    for (int seed = 0; seed < fuzzRounds(200); ++seed) {
      Random random(seed);
      const auto anyOf = [&](const nlohmann::json& items) {
        return std::next(items.begin(), static_cast<int>(random.between(0, static_cast<float>(items.size()) - 0.01F)));
      };
      test::GltfWriter file = whole;
      for (int change = 0; change <= seed % 2; ++change) file.set(anyOf(leaves).key(), anyOf(values)->dump());
      CAPTURE(seed);
      bool sound = true;
      refused += !test::messageOf<BadInput>([&] { sound = readsSoundModel(file.write(folder, "a.glb")); }).empty();
      CHECK(sound);
    }
    CHECK(refused > 0);
  }
}
