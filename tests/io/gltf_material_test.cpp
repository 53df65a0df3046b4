// The materials and the textures of glTF files.
#include "io/bytes.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"

using namespace thaw;
using test::GltfWriter;

namespace {

const Image kTwoTexels{{2, 1}, 4, {200, 10, 20, 255, 30, 40, 250, 255}};

/// The square with a base colour texture.
GltfWriter texturedSquare(const Image& image = kTwoTexels) {
  GltfWriter file;
  file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = file.addTexture(test::pngOf(image));
  return file;
}

std::string base64Of(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6)
    text += kDigits[io::bigEndianAt(bytes, bit / 8, 2) >> (10 - bit % 8) & 63U];
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

}  // namespace

TEST_CASE("A texture keeps the wrap and the filter of its sampler", "[gltf]") {
  GltfWriter file = texturedSquare();
  CHECK(file.read().mesh.parts.at(0).sampler == Sampler{});
  file.set("/samplers", R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])");
  file.set("/textures/0/sampler", "0");
  const Part part = file.read(GENERATE("a.glb", "a.gltf")).mesh.parts.at(0);
  CHECK(part.sampler == Sampler{TextureWrap::Clamp, TextureWrap::Mirror, true});
  CHECK(part.texture->values == kTwoTexels.values);
}

TEST_CASE("A texture takes its own set of coordinates, and its transform", "[gltf]") {
  GltfWriter file = texturedSquare();
  file.primitive()["attributes"]["TEXCOORD_1"] = file.add<float>({1, 2, 0, 0, 0, 0, 0, 0}, "VEC2");
  file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "1");
  CHECK(file.read().mesh.vertices[0].uv == vec2(1, 2));
  // Scaled, (1, 2) is (3, 8). A quarter turn anticlockwise, with V downwards, makes that (8, -3).
  file.set("/materials/0/pbrMetallicRoughness/baseColorTexture", R"({"index": 0, "extensions": {"KHR_texture_transform":
    {"texCoord": 1, "scale": [3, 4], "rotation": 1.5707963, "offset": [0.5, 10]}}})");
  CHECK(glm::distance(file.read().mesh.vertices[0].uv, vec2(8.5F, 7)) < 1e-4F);
}

TEST_CASE("A WebP texture is read, from a buffer or a data URI", "[gltf]") {
  GltfWriter file = texturedSquare({{1, 1}, 4, {0, 0, 0, 255}});
  file.addTexture(test::webpOf(kTwoTexels));
  if (GENERATE(false, true))
    file.json["images"][1] = {{"uri", "data:image/webp;base64," + base64Of(test::webpOf(kTwoTexels))}};
  file.set("/textures/0/extensions", R"({"EXT_texture_webp": {"source": 1}})");
  file.json["extensionsUsed"] = {"EXT_texture_webp"};
  const io::Model model = file.read();
  CHECK(model.warnings.empty());
  CHECK(model.mesh.parts.at(0).texture->values == kTwoTexels.values);
}

TEST_CASE("An emissive colour, its strength and its texture are read", "[gltf]") {
  GltfWriter file;
  file.addTexture(test::pngOf(kTwoTexels));
  file.set("/materials/0", R"({"emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  const Part part = file.read(GENERATE("a.glb", "a.gltf")).mesh.parts.at(0);
  CHECK(part.emissive == vec3(4, 2, 0));
  CHECK(part.emissiveTexture->values == kTwoTexels.values);
  CHECK(!part.texture);
}

TEST_CASE("Each alpha mode is read, and simplified where that looks the same", "[gltf]") {
  const auto partWith = [](const char* mode, float factor, std::uint8_t leftAlpha) {
    GltfWriter file = texturedSquare({{2, 1}, 4, {9, 9, 9, leftAlpha, 9, 9, 9, 255}});
    nlohmann::json& material = file.json["materials"][0];
    material["alphaMode"] = mode;
    material["alphaCutoff"] = 0.25;
    material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, factor};
    const Part part = file.read("a.gltf").mesh.parts.at(0);
    return std::tuple(part.alphaMode, part.opacity, part.alphaCutoff);
  };
  CHECK(partWith("OPAQUE", 0, 0) == std::tuple(AlphaMode::Opaque, 1.0F, 0.0F));
  CHECK(partWith("MASK", 0.5F, 100) == std::tuple(AlphaMode::Mask, 0.5F, 0.25F));
  CHECK(partWith("MASK", 1, 100) == std::tuple(AlphaMode::Opaque, 1.0F, 0.0F));
  CHECK(partWith("BLEND", 0.3F, 255) == std::tuple(AlphaMode::Blend, 0.3F, 0.0F));
  CHECK(partWith("BLEND", 1, 100) == std::tuple(AlphaMode::Blend, 1.0F, 0.0F));
  CHECK(partWith("BLEND", 1, 0) == std::tuple(AlphaMode::Mask, 1.0F, 0.5F));
  CHECK(partWith("BLEND", 1, 255) == std::tuple(AlphaMode::Opaque, 1.0F, 0.0F));
}

TEST_CASE("Glass comes after the solid parts, and an invisible part is left out", "[gltf]") {
  GltfWriter file;
  file.set("/materials", R"([{"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}, {},
    {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}},
    {"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.4]}}])");
  for (int material = 1; material < 4; ++material) {
    file.json["meshes"][0]["primitives"].push_back(nlohmann::json(file.primitive()));
    file.json["meshes"][0]["primitives"][material]["material"] = material;
  }
  const Mesh mesh = file.read().mesh;
  CHECK(mesh.indices.size() == 12);
  REQUIRE(mesh.parts.size() == 2);
  CHECK(mesh.parts[0].alphaMode == AlphaMode::Opaque);
  CHECK(mesh.parts[1].alphaMode == AlphaMode::Blend);
  CHECK(mesh.parts[1].firstIndex == 6);
  CHECK(mesh.parts[1].opacity < 0.5F);

  file.json["meshes"][0]["primitives"] = nlohmann::json::array({file.json["meshes"][0]["primitives"][2]});
  const io::Model nothing = file.read();
  CHECK(std::ranges::max(nothing.mesh.indices) == std::ranges::min(nothing.mesh.indices));
  CHECK(test::mentions(nothing.warnings.at(0), "transparent"));
}

TEST_CASE("The diffuse colour of a specular-glossiness material is read", "[gltf]") {
  GltfWriter file;
  file.addTexture(test::pngOf(kTwoTexels));
  file.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness",
           R"({"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0}})");
  const Mesh mesh = file.read().mesh;
  CHECK(mesh.vertices[0].color == std::array<std::uint8_t, 4>{255, 0, 0, 255});
  CHECK(mesh.parts[0].texture->values == kTwoTexels.values);
}

TEST_CASE("Whatever changes the look and is not read is named in a warning", "[gltf]") {
  GltfWriter file = texturedSquare();
  file.addTexture("\xABKTX 20\xBB\r\n\x1A\n");
  file.set("/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 1}}})");
  file.set("/materials/0/normalTexture", R"({"index": 0})");
  file.json["extensionsUsed"] = {"KHR_texture_basisu", "KHR_materials_sheen", "KHR_texture_transform", "ACME_fur"};
  const io::Model model = file.read(GENERATE("a.glb", "a.gltf"));
  REQUIRE(model.warnings.size() == 2);
  CHECK(test::mentions(model.warnings[0], "KTX2"));
  CHECK(model.warnings[1].ends_with("without ACME_fur, KHR_materials_sheen, KHR_texture_basisu, normal maps"));
}
