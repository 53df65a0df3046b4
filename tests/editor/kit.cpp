#include "editor/kit.hpp"

#include <fmt/format.h>

#include "io/writers.hpp"

namespace thaw::test {
namespace {

/// The triangles of a box, whose corners count X, Y and Z in their bits.
const std::vector<std::uint32_t> kBlockIndices{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                               2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

std::vector<float> cornersOf(const Block& block) {
  std::vector<float> numbers;
  for (int corner = 0; corner < 8; ++corner) {
    for (int axis = 0; axis < 3; ++axis) numbers.push_back(((corner >> axis & 1) != 0 ? block.max : block.min)[axis]);
  }
  return numbers;
}

}  // namespace

io::Path writeBlocks(const TempFolder& folder, const std::string& name, const std::vector<Block>& blocks) {
  std::string text;
  std::uint32_t first = 1;
  for (const Block& block : blocks) {
    text += "o " + block.name + "\n";
    const std::vector<float> at = cornersOf(block);
    for (std::size_t i = 0; i < at.size(); i += 3) text += fmt::format("v {} {} {}\n", at[i], at[i + 1], at[i + 2]);
    for (auto index = kBlockIndices.begin(); index != kBlockIndices.end(); index += 3)
      text += fmt::format("f {} {} {}\n", first + index[0], first + index[1], first + index[2]);
    first += 8;
  }
  return folder.write(name, text);
}

io::Path writeTile(const TempFolder& folder) {
  return writeBlocks(folder, "tile.obj", {{"Floor", {0, 0, 0}, {2, 0.2F, 2}}});
}

io::Path writeBridge(const TempFolder& folder, float length) {
  const float end = length / 2;
  return writeBlocks(folder, "bridge.obj",
                     {{"Deck", {-end, -0.2F, -1.2F}, {end, 0, 1.2F}},
                      {"NearRail", {-end, 0, 1.1F}, {end, 0.4F, 1.2F}},
                      {"FarRail", {-end, 0, -1.2F}, {end, 0.4F, -1.1F}},
                      {"Pier", {-0.3F, -3, -1}, {0.3F, -0.2F, 1}}});
}

io::Path writeFigure(const TempFolder& folder, const std::string& name, bool mesh) {
  const std::vector<Block> blocks{{"Body", {-0.25F, 0.75F, -0.15F}, {0.25F, 1.6F, 0.15F}},
                                  {"LeftLeg", {0.05F, 0, -0.12F}, {0.22F, 0.7F, 0.15F}},
                                  {"RightLeg", {-0.22F, 0, -0.12F}, {-0.05F, 0.7F, 0.15F}}};
  GltfWriter file;
  file.json["meshes"] = file.json["nodes"] = nlohmann::json::array();
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    file.json["nodes"][i]["name"] = blocks[i].name;
    if (!mesh) continue;
    file.json["nodes"][i]["mesh"] = i;
    nlohmann::json& primitive = file.json["meshes"][i]["primitives"][0];
    primitive["attributes"]["POSITION"] = file.add(cornersOf(blocks[i]), "VEC3");
    primitive["indices"] = file.add(kBlockIndices, "SCALAR");
  }
  file.set("/nodes/0/children", "[1, 2]");
  // Each leg slides back along the ground for half of the clip, and swings forward through the air in the other half.
  const auto stride = [&](int node, const std::vector<float>& seconds, const std::vector<float>& places) {
    file.animate(node, "translation", seconds, file.add(places, "VEC3"));
  };
  stride(1, {0, 0.5F, 0.75F, 1}, {0, 0, 0.35F, 0, 0, -0.35F, 0, 0.25F, 0, 0, 0, 0.35F});
  stride(2, {0, 0.25F, 0.5F, 1}, {0, 0, -0.35F, 0, 0.25F, 0, 0, 0, 0.35F, 0, 0, -0.35F});
  file.json["animations"][0]["name"] = "Walk";
  return file.write(folder, name);
}

}  // namespace thaw::test
