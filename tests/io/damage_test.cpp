#include <assimp/scene.h>
#include <fmt/format.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <csignal>
#include <numeric>
#include <sstream>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "io/isolate.hpp"
#include "io/model.hpp"
#include "io/model/assimp/count.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;

namespace {

using test::rawBytes;

std::string words(auto... values) { return rawBytes<std::uint32_t>({static_cast<std::uint32_t>(values)...}); }

std::string repeated(std::string bytes, std::size_t times) {
  const std::size_t size = bytes.size() * times;
  while (bytes.size() < size) bytes.append(bytes, 0, size - bytes.size());
  return bytes;
}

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

/// Reads damaged copies of each file in its place. THAW_FUZZ_ROUNDS asks for more than the usual few.
template <class Read>
void fuzzFiles(const std::vector<io::Path>& files, int rounds, Read readSoundly) {
  if (const char* asked = std::getenv("THAW_FUZZ_ROUNDS")) rounds = std::stoi(asked);
  for (const io::Path& file : files) {
    const std::string name = io::textFromPath(file.filename());
    CAPTURE(name);
    REQUIRE(readSoundly(file));
    const std::string bytes = io::readFile(file, 10);
    int refused = 0;
    for (int seed = 0; seed < rounds; ++seed) {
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

struct FbxRecord {
  std::string name;
  std::vector<std::string> properties;
  std::vector<FbxRecord> children;

  void appendTo(std::string& file) const {
    const std::size_t start = file.size();
    const std::string joined = std::accumulate(properties.begin(), properties.end(), std::string());
    file += words(0, properties.size(), joined.size()) + static_cast<char>(name.size()) + name + joined;
    for (const FbxRecord& child : children) child.appendTo(file);
    if (!children.empty()) file.append(13, '\0');
    file.replace(start, 4, words(file.size()));
  }
};

/// A binary FBX of `polygons` with `sides` each, on four vertices.
std::string binaryFbx(std::size_t polygons, std::size_t sides, std::size_t uses = 1) {
  std::vector<std::int32_t> polygon(sides);
  polygon[1] = 1;
  polygon[2] = 2;
  polygon.back() = ~3;
  const std::string corners = repeated(rawBytes(polygon), polygons);
  uLongf length = compressBound(corners.size());
  std::string packed(length, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(corners.data()),
            corners.size(), 1);
  const auto text = [](const std::string& letters) { return "S" + words(letters.size()) + letters; };
  const auto id = [](int number) { return "L" + words(number, 0); };
  const FbxRecord vertices{"Vertices",
                           {"d" + words(12, 0, 96) + rawBytes<double>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})}};
  const FbxRecord indices{"PolygonVertexIndex", {"i" + words(polygons * sides, 1, length) + packed.substr(0, length)}};
  std::string file = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + words(7400);
  FbxRecord{"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + words(7400)}}}}.appendTo(file);
  FbxRecord{"Objects",
            {},
            {{"Geometry", {id(1), text("g"), text("Mesh")}, {vertices, indices}},
             {"Model", {id(2), text("m"), text("Mesh")}, {{"Version", {"I" + words(232)}}}}}}
      .appendTo(file);
  std::vector<FbxRecord> connections(uses, {"C", {text("OO"), id(1), id(2)}});
  connections.push_back({"C", {text("OO"), id(2), id(0)}});
  FbxRecord{"Connections", {}, connections}.appendTo(file);
  return file + std::string(13, '\0');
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
  files.push_back(folder.write("own.FBX", binaryFbx(1, 4)));
  return files;
}

/// Files that between them use all that the glTF reader knows. A GLB's own checks are all that guard it.
std::vector<io::Path> writeGltfModels(const test::TempFolder& folder) {
  test::GltfWriter file;
  const Image image{{2, 1}, 4, {1, 2, 3, 4, 5, 6, 7, 255}};
  file.addTexture(test::pngOf(image));
  file.addTexture(test::webpOf(image));
  file.set("/samplers", R"([{"wrapS": 33071, "magFilter": 9728}])");
  file.set("/textures/1", R"({"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
  file.set("/materials/0", R"({"alphaMode": "MASK", "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1},
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 0}}}}})");
  file.set("/nodes", R"([{"mesh": 0, "skin": 0, "children": [1], "weights": [0.5]}, {"mesh": 0, "scale": [1, 2, 3],
    "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])");
  file.set("/skins", R"([{"joints": [1]}])");
  file.set("/meshes/0/primitives/1", R"({"mode": 5, "attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]})");
  const int ones = file.add(std::vector<std::uint8_t>(16, 255), "VEC4", true);
  const int sparse = file.add(std::vector<std::int16_t>(12, 2), "VEC3");
  file.set(fmt::format("/accessors/{}/sparse", sparse),
           R"({"count": 2, "indices": {"bufferView": 2, "componentType": 5125}, "values": {"bufferView": 0}})");
  file.primitive()["attributes"].update({{"JOINTS_0", file.add(std::vector<std::uint8_t>(16), "VEC4")},
                                         {"WEIGHTS_0", ones},
                                         {"COLOR_0", ones},
                                         {"NORMAL", sparse}});
  file.primitive()["targets"] = {{{"POSITION", sparse}, {"NORMAL", 0}}};
  file.animate(0, "weights", {0, 1}, file.add<float>({0, 0, 1, 1, 1, 0}, "SCALAR"), "CUBICSPLINE");
  file.animate(1, "rotation", {0, 1}, ones, "STEP");
  return {file.write(folder, "all.vrm"), file.write(folder, "all.gltf"), test::dracoSquare().write(folder, "draco.glb"),
          test::meshoptSquare().write(folder, "meshopt.glb")};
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

}  // namespace

TEST_CASE("A damaged model gives a message, or a mesh that is safe to draw", "[io][fuzz]") {
  const test::TempFolder folder;
  const auto readSoundly = [](const io::Path& file) {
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
  };
  fuzzFiles(writeModels(folder), 25, readSoundly);
  fuzzFiles(writeGltfModels(folder), 60, readSoundly);
  std::vector<io::Path> samples;
  addSamples(samples, folder, "models");
  fuzzFiles(samples, 6, readSoundly);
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

TEST_CASE("Isolated work that crashes, spins or allocates without end gives a message", "[io]") {
  const auto outcome = [](const std::function<void()>& work) {
    return test::messageOf<BadInput>([&] {
      io::isolate(
          [&](io::Channel& channel) {
            const io::Allowance allowance(5e7, 1);
            work();
            channel.checkpoint();
          },
          [&](io::Channel& channel) { channel.checkpoint(); });
    });
  };
  CHECK(outcome([] {}).empty());
  CHECK(test::mentions(outcome([] { std::raise(SIGSEGV); }), "crashed"));
  CHECK(test::mentions(outcome([] {
                         while (std::clock() >= 0) continue;
                       }),
                       "did not end"));
  CHECK(test::mentions(outcome([] { const std::vector<char> large(200'000'000); }), "damaged"));
}

TEST_CASE("The limits on images and on triangles are read from the file, before it is decoded", "[io]") {
  const test::TempFolder folder;
  const auto refused = [&](const std::string& bytes) {
    return test::mentions(test::messageOf<BadInput>([&] { io::readModel(folder.write("a.fbx", bytes)); }),
                          "10 million");
  };
  CHECK(refused(binaryFbx(1000, 10'003)));
  const auto counted = [](const std::string& bytes) {
    std::istringstream file(bytes);
    return io::model::fbxTriangles(file, bytes.size());
  };
  CHECK(counted(binaryFbx(1000, 10'002)) == io::kMaxModelTriangles);
  const std::string corners = repeated("0,", io::kMaxModelTriangles);
  CHECK(refused("PolygonVertexIndex: *10000003 {\n a: " + corners + "0,0,-1\n}"));
  CHECK(counted(std::string(65530, ' ') + "PolygonVertexIndex: *7 {a: 0,1,-3,0,1,2,-4} Edges: *2 {a: 0,1}") == 3);
  CHECK(counted(binaryFbx(100, 1002, 101)) == 10'100'000);
  CHECK(counted(R"(Geometry: 7, "Geometry::a" {PolygonVertexIndex: *4 {a: 0,1,2,-4}} Geometry: 8, "Geometry::b" {
    PolygonVertexIndex: *3 {a: 0,1,-3}} C: "OO",7,1 C: "OO", 7,2 C: "OO",7,3 C: "OO",8,4)") == 7);

  // Polygons of 252 corners, between other values.
  for (const std::size_t faces : {40'000, 40'001}) {
    const std::string head = fmt::format(
        " 1.0\nelement vertex 2\nproperty float x\nelement face {}\nproperty uchar flags\n"
        "property list ushort uchar vertex_indices\nproperty list uchar float texcoord\nend_header\n",
        faces);
    const std::string corners252(252, '\1');
    for (const std::string& ply :
         {"ply\nformat ascii" + head + "0\n1\n" + repeated("9 252" + repeated(" 1", 252) + " 2 0 0\r\n", faces),
          "ply\nformat binary_big_endian" + head + "12345678" +
              repeated(std::string("9\0\xfc", 3) + corners252 + "\1wxyz", faces)}) {
      std::istringstream file(ply);
      CHECK(io::model::plyTriangles(file, ply.size()) == 250.0 * faces);
    }
  }
  test::GltfWriter strip;
  strip.primitive()["mode"] = 5;
  strip.json["accessors"][2]["count"] = io::kMaxModelTriangles + 3;
  CHECK(test::mentions(test::messageOf<BadInput>([&] { (void)strip.read(); }), "10 million"));

  const std::string png = io::readFile(writeImages(folder).front(), 1);
  for (const char* size : {"\0\0\x40\1\0\0\0\1", "\0\1\0\0\0\1\0\0", "\x7f\0\0\0\0\0\0\1"}) {
    CHECK(test::mentions(test::messageOf<BadInput>([&] { io::decodeImage(std::string(png).replace(16, 8, size, 8)); }),
                         "16384"));
  }
}
