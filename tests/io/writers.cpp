#include "io/writers.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <stb_image_write.h>
#include <tiffio.h>
#include <webp/encode.h>
#include <zlib.h>

#include <numeric>

namespace thaw::test {
namespace {

const std::vector<float> kSquareCorners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
const std::vector<std::uint32_t> kSquareIndices{0, 1, 2, 2, 1, 3};

std::string bigEndian(std::size_t number, int width) {
  std::string bytes;
  while (width-- > 0) bytes += static_cast<char>(number >> (8 * width));
  return bytes;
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

}  // namespace

std::string repeated(std::string bytes, std::size_t times) {
  const std::size_t size = bytes.size() * times;
  while (bytes.size() < size) bytes.append(bytes, 0, size - bytes.size());
  return bytes;
}

std::string binaryFbx(std::size_t polygons, std::size_t sides, std::size_t uses) {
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

GltfWriter::GltfWriter() {
  json = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
    "materials": [{}], "buffers": [{}]})");
  add(kSquareCorners, "VEC3");
  add<float>({0, 0, 1, 0, 0, 1, 1, 1}, "VEC2");
  add(kSquareIndices, "SCALAR");
}

int GltfWriter::addView(std::string_view bytes) {
  json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
  data += bytes;
  data.resize((data.size() + 3) / 4 * 4);
  json["buffers"][0]["byteLength"] = data.size();
  return static_cast<int>(json["bufferViews"].size()) - 1;
}

int GltfWriter::addTexture(std::string_view bytes) {
  json["images"].push_back({{"bufferView", addView(bytes)}});
  json["textures"].push_back({{"source", json["images"].size() - 1}});
  return static_cast<int>(json["textures"].size()) - 1;
}

void GltfWriter::animate(int node, const std::string& path, const std::vector<float>& seconds, int output,
                         const std::string& interpolation) {
  const int input = add(seconds, "SCALAR");
  nlohmann::json& clip = json["animations"][0];
  clip["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
  clip["channels"].push_back({{"sampler", clip["samplers"].size() - 1}, {"target", {{"node", node}, {"path", path}}}});
}

void GltfWriter::set(const std::string& pointer, const std::string& text) {
  json[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(text);
}

io::Path GltfWriter::write(const TempFolder& folder, const std::string& name) const {
  if (name.ends_with(".gltf")) {
    nlohmann::json named = json;
    named["buffers"][0]["uri"] = name + ".bin";
    folder.write(name + ".bin", data);
    return folder.write(name, named.dump());
  }
  std::string text = json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  return folder.write(name, "glTF" + words(2, 28 + text.size() + data.size(), text.size()) + "JSON" + text +
                                words(data.size()) + std::string("BIN\0", 4) + data);
}

io::Model GltfWriter::read(const std::string& name) const { return io::readModel(write(TempFolder(), name)); }

GltfWriter richGltf() {
  GltfWriter file;
  const Image image{{2, 1}, 4, {1, 2, 3, 4, 5, 6, 7, 255}};
  file.addTexture(pngOf(image));
  file.addTexture(webpOf(image));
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
  file.set("/accessors/" + std::to_string(sparse) + "/sparse",
           R"({"count": 2, "indices": {"bufferView": 2, "componentType": 5125}, "values": {"bufferView": 0}})");
  file.primitive()["attributes"].update({{"JOINTS_0", file.add(std::vector<std::uint8_t>(16), "VEC4")},
                                         {"WEIGHTS_0", ones},
                                         {"COLOR_0", ones},
                                         {"NORMAL", sparse}});
  file.primitive()["targets"] = {{{"POSITION", sparse}, {"NORMAL", 0}}};
  file.animate(0, "weights", {0, 1}, file.add<float>({0, 0, 1, 1, 1, 0}, "SCALAR"), "CUBICSPLINE");
  file.animate(1, "rotation", {0, 1}, ones, "STEP");
  return file;
}

GltfWriter dracoSquare() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
  for (std::uint32_t face = 0; face < 2; ++face) {
    const auto corner = [&](std::size_t i) {
      return &kSquareCorners[std::size_t{3} * kSquareIndices[std::size_t{3} * face + i]];
    };
    for (const int attribute : {positions, uvs})
      builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), corner(0), corner(1), corner(2));
  }
  draco::EncoderBuffer packed;
  draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed);
  GltfWriter file;
  for (nlohmann::json& accessor : file.json["accessors"]) accessor.erase("bufferView");
  file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", file.addView({packed.data(), packed.size()})},
      {"attributes", {{"POSITION", positions}, {"TEXCOORD_0", uvs}}}};
  file.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  return file;
}

GltfWriter meshoptSquare() {
  GltfWriter file;
  const auto compress = [&](int index, const char* mode, std::size_t stride, const char* filter) {
    nlohmann::json view = file.json["bufferViews"][index];
    std::string plain = file.data.substr(view["byteOffset"], view["byteLength"]);
    const std::size_t count = plain.size() / stride;
    if (filter == std::string("EXPONENTIAL"))
      meshopt_encodeFilterExp(plain.data(), count, stride, 15, kSquareCorners.data()
#if MESHOPTIMIZER_VERSION >= 190
                                                                   ,
                              meshopt_EncodeExpSeparate
#endif
      );
    std::vector<unsigned char> packed(4096);
    packed.resize(mode == std::string("TRIANGLES")
                      ? meshopt_encodeIndexBuffer(packed.data(), packed.size(), kSquareIndices.data(), count)
                      : meshopt_encodeVertexBuffer(packed.data(), packed.size(), plain.data(), count, stride));
    view["buffer"] = 1;
    view["extensions"]["EXT_meshopt_compression"] = {{"buffer", 0},
                                                     {"byteOffset", file.data.size()},
                                                     {"byteLength", packed.size()},
                                                     {"byteStride", stride},
                                                     {"count", count},
                                                     {"mode", mode},
                                                     {"filter", filter}};
    file.addView(rawBytes(packed));
    file.json["bufferViews"][index] = view;
  };
  compress(0, "ATTRIBUTES", 12, "EXPONENTIAL");
  compress(1, "ATTRIBUTES", 8, "NONE");
  compress(2, "TRIANGLES", 4, "NONE");
  file.set("/buffers/1", R"({"byteLength": 10000, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
  file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
  return file;
}

std::string pngOf(const Image& image) {
  std::string png;
  const auto append = [](void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<char*>(bytes), count);
  };
  stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 4, image.values.data(), 0);
  return png;
}

std::string webpOf(const Image& image) {
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      WebPEncodeLosslessRGBA(image.values.data(), image.size.x, image.size.y, 4 * image.size.x, &bytes);
  std::string webp(bytes, bytes + size);
  WebPFree(bytes);
  return webp;
}

std::string tiffOf(const Image& image, int bits, int orientation) {
  const TempFolder folder;
  TIFF* tiff = TIFFOpen(io::textFromPath(folder / "image.tif").c_str(), "w");
  for (const auto& [tag, value] : {std::pair(TIFFTAG_IMAGEWIDTH, image.size.x),
                                   {TIFFTAG_IMAGELENGTH, image.size.y},
                                   {TIFFTAG_SAMPLESPERPIXEL, 4},
                                   {TIFFTAG_BITSPERSAMPLE, bits},
                                   {TIFFTAG_SAMPLEFORMAT, bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
                                   {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                                   {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                                   {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
                                   {TIFFTAG_ORIENTATION, orientation}}) {
    TIFFSetField(tiff, tag, value);
  }
  const std::uint16_t straightAlpha = EXTRASAMPLE_UNASSALPHA;
  TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &straightAlpha);
  std::string samples;
  for (const std::uint8_t value : image.values)
    samples += bits == 32 ? rawBytes<float>({static_cast<float>(value) / 255})
                          : std::string(bits / 8, static_cast<char>(value));
  TIFFWriteEncodedStrip(tiff, 0, samples.data(), std::ssize(samples));
  TIFFClose(tiff);
  return io::readFile(folder / "image.tif", 1);
}

std::string deepPsdOf(const Image& image) {
  std::string lengths;
  std::string rows;
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < image.size.y; ++y) {
      const std::size_t start = rows.size();
      // The two bytes of a sample are alike, and are coded in turn as a run and as they are.
      for (int x = 0; x < image.size.x; ++x)
        rows += (x % 2 == 0 ? "\xFF" : "\1") + std::string(1 + x % 2, static_cast<char>(image.at(x, y, channel)));
      lengths += bigEndian(rows.size() - start, 2);
    }
  }
  return "8BPS" + bigEndian(1, 2) + std::string(6, '\0') + bigEndian(3, 2) + bigEndian(image.size.y, 4) +
         bigEndian(image.size.x, 4) + bigEndian(16, 2) + bigEndian(3, 2) + std::string(12, '\0') + bigEndian(1, 2) +
         lengths + rows;
}

std::string withOrientation(std::string file, int orientation) {
  // A TIFF header and a directory of one entry, which is a single short.
  const std::string exif = "MM" + bigEndian(42, 2) + bigEndian(8, 4) + bigEndian(1, 2) + bigEndian(0x112, 2) +
                           bigEndian(3, 2) + bigEndian(1, 4) + bigEndian(orientation, 2) + std::string(6, '\0');
  if (!file.starts_with("\x89PNG"))
    return file.insert(2, "\xFF\xE1" + bigEndian(exif.size() + 8, 2) + std::string("Exif\0\0", 6) + exif);
  const std::string chunk = "eXIf" + exif;
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  return file.insert(33, bigEndian(exif.size(), 4) + chunk + bigEndian(sum, 4));
}

}  // namespace thaw::test
