#include "io/writers.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <stb_image_write.h>
#include <tiffio.h>
#include <webp/encode.h>
#include <zlib.h>

namespace thaw::test {
namespace {

const std::vector<float> kSquareCorners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
const std::vector<std::uint32_t> kSquareIndices{0, 1, 2, 2, 1, 3};

std::string bigEndian(std::size_t number, int width) {
  std::string bytes;
  while (width-- > 0) bytes += static_cast<char>(number >> (8 * width));
  return bytes;
}

}  // namespace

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
  const auto word = [](std::size_t value) { return rawBytes<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
  return folder.write(name, "glTF" + word(2) + word(28 + text.size() + data.size()) + word(text.size()) + "JSON" +
                                text + word(data.size()) + std::string("BIN\0", 4) + data);
}

io::Model GltfWriter::read(const std::string& name) const { return io::readModel(write(TempFolder(), name)); }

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
