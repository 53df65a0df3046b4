#include "io/model/survey.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "io/model.hpp"

namespace thaw::io::model {
namespace {

/// A face of n corners is n - 2 triangles.
double objTriangles(std::istream& file) {
  if (!hasManyBlanks(file)) return 0;
  double triangles = 0;
  for (std::string line; triangles <= kMaxModelTriangles && std::getline(file, line);) {
    if (!line.starts_with("f ")) continue;
    int corners = 0;
    for (std::size_t i = 2; i < line.size(); ++i) corners += (line[i] > ' ') & (line[i - 1] <= ' ');
    triangles += std::max(corners - 2, 0);
  }
  return triangles;
}

void surveyGltf(const nlohmann::json& gltf, Survey& survey) {
  constexpr double kGltfStrip = 5;  // The next mode, which is the last, is a fan.
  static const nlohmann::json kNone = nlohmann::json::array();
  const auto list = [&](const char* name) -> const nlohmann::json& { return gltf.contains(name) ? gltf[name] : kNone; };
  const auto item = [&](const char* name, const nlohmann::json& index) -> const nlohmann::json& {
    return list(name).at(index.get<std::size_t>());
  };
  for (const auto& buffer : list("buffers")) survey.otherBytes += std::max(buffer.value("byteLength", 0.0), 0.0);
  for (const auto& node : list("nodes")) {
    if (!node.contains("mesh")) continue;
    for (const auto& primitive : item("meshes", node["mesh"]).at("primitives")) {
      const auto& corners =
          primitive.contains("indices") ? primitive["indices"] : primitive.at("attributes").at("POSITION");
      const double count = item("accessors", corners).at("count").get<double>();
      const bool strip = primitive.value("mode", 0.0) >= kGltfStrip;
      survey.triangles += std::max(strip ? count - 2 : std::floor(count / 3), 0.0);
    }
  }
  for (std::size_t clip = 0; clip < list("animations").size(); ++clip) {
    const auto& animation = list("animations").at(clip);
    for (const auto& channel : animation.at("channels")) {
      const auto& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
      if (sampler.value("interpolation", "") != "STEP") continue;
      const auto& target = channel.at("target");
      const std::string unnamed = fmt::format("nodes[{}]", target.at("node").get<int>());
      survey.steppedCurves.emplace(clip, item("nodes", target["node"]).value("name", unnamed),
                                   target.at("path").get<std::string>());
    }
  }
}

}  // namespace

void checkTriangles(double count) {
  if (count <= kMaxModelTriangles) return;
  throw BadInput(fmt::format("it has more than the limit of {} million triangles", kMaxModelTriangles / 1'000'000));
}

bool hasManyBlanks(std::istream& file) {
  const std::streampos start = file.tellg();
  std::size_t blanks = 0;
  while (file && blanks <= kMaxModelTriangles) {
    std::uint16_t inBlock = 0;  // A narrow sum lets the compiler take more letters at once.
    for (const char letter : readBytes(file, 65535)) {
      inBlock = static_cast<std::uint16_t>(inBlock + (static_cast<unsigned char>(letter) <= ' '));
    }
    blanks += inBlock;
  }
  file.clear();
  file.seekg(start);
  return blanks > kMaxModelTriangles;
}

std::string readBytes(std::istream& file, std::size_t count) {
  std::string bytes(count, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

Survey surveyFile(const Path& path) {
  constexpr std::size_t kGlbHeaderBytes = 20;
  const std::string extension = extensionOf(path);
  const std::uintmax_t fileBytes = std::filesystem::file_size(path);
  std::ifstream file(path, std::ios::binary);
  Survey survey;
  if (extension == ".fbx") survey.triangles = fbxTriangles(file, fileBytes);
  if (extension == ".ply") survey.triangles = plyTriangles(file, fileBytes);
  if (extension == ".obj") survey.triangles = objTriangles(file);
  if (extension == ".gltf" || extension == ".glb") {
    const std::uintmax_t length = extension == ".glb" ? wordAt(readBytes(file, kGlbHeaderBytes), 12) : fileBytes;
    if (length > fileBytes) throw BadInput("not a readable model (its header claims more than the file holds)");
    try {
      surveyGltf(nlohmann::json::parse(readBytes(file, length)), survey);
    } catch (const nlohmann::json::parse_error&) {
      survey.broken = true;
    } catch (const nlohmann::json::exception&) {
      // Assimp says what is wrong.
    }
  }
  checkTriangles(survey.triangles);
  if (survey.otherBytes > static_cast<double>(kMaxModelMib << 20U))
    throw BadInput(fmt::format("its buffers are larger than the limit of {} MiB", kMaxModelMib));
  return survey;
}

}  // namespace thaw::io::model
