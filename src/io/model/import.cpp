#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <bit>
#include <future>
#include <span>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "io/isolate.hpp"
#include "io/model/import.hpp"
#include "io/model/stages.hpp"
#include "io/model/text_files.hpp"

namespace thaw::io::model {
namespace {

constexpr float kImportShare = 0.7F;

class Reporter : public Assimp::ProgressHandler {
 public:
  explicit Reporter(const std::function<void(float)>& progress) : progress_(progress) {}
  bool Update(float share) override {
    if (!(share > reached_ + 0.01F)) return true;
    reached_ = share;
    progress_(std::min(share, 1.0F) * kImportShare);
    return true;
  }

 private:
  const std::function<void(float)>& progress_;
  float reached_ = 0;
};

void checkFace(const aiFace& face, const aiMesh& mesh) {
  if (face.mNumIndices == 0) throw BadInput("a face has no corners");
  for (unsigned i = 0; i < face.mNumIndices; ++i) {
    if (face.mIndices[i] >= mesh.mNumVertices) throw BadInput("a face names a vertex that is not there");
  }
}

/// Assimp's triangulation trusts its input. Its own validation would refuse many files that draw well.
void checkPolygons(const aiScene& scene) {
  for (aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if ((mesh->mPrimitiveTypes & aiPrimitiveType_POLYGON) == 0) continue;
    bool found = false;
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      checkFace(face, *mesh);
      found = found || face.mNumIndices > 3;
    }
    if (!found) mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  }
}

std::array<std::uint8_t, 4> encodeColor(vec4 linear) {
  const vec3 c = glm::clamp(vec3(linear), 0.0F, 1.0F);
  const vec3 srgb =
      glm::mix(1.055F * glm::pow(c, vec3(1 / 2.4F)) - 0.055F, c * 12.92F, glm::lessThan(c, vec3(0.0031F)));
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * 255.99F : 0);
  };
  return {byte(srgb.r), byte(srgb.g), byte(srgb.b), byte(linear.a)};
}

/// Appends the meshes of a scene to one Mesh.
class Builder {
 public:
  Builder(Mesh& mesh, bool linearColors) : mesh_(mesh), linearColors_(linearColors) {}

  /// `skin` is empty or has one entry a vertex. A missing normal is left as zero.
  void add(const aiMesh& source, const Material& material, const mat4& placement,
           const std::vector<SkinWeights>& skin) {
    const auto first = static_cast<std::uint32_t>(mesh_.indices.size());
    auto corners = std::async(source.mNumFaces > kDenseTriangles ? std::launch::async : std::launch::deferred,
                              [&] { addCorners(source, glm::determinant(mat3(placement)) < 0); });
    const std::vector<std::uint32_t> places = addVertices(source, material, placement, skin);
    corners.get();
    for (std::uint32_t& index : std::span(mesh_.indices).subspan(first)) index = places[index];

    const Part& look = material.part;
    if (mesh_.parts.empty() || mesh_.parts.back().texture != look.texture ||
        mesh_.parts.back().alphaCutoff != look.alphaCutoff || mesh_.parts.back().twoSided != look.twoSided) {
      mesh_.parts.push_back(look);
      mesh_.parts.back().firstIndex = first;
    }
    mesh_.parts.back().indexCount += static_cast<std::uint32_t>(mesh_.indices.size()) - first;
  }

 private:
  /// Appends the triangles, with the source's own numbers for their vertices.
  void addCorners(const aiMesh& source, bool mirrored) {
    std::size_t end = mesh_.indices.size();
    mesh_.indices.resize(end + std::size_t{3} * source.mNumFaces);
    const std::span<std::uint32_t> indices(mesh_.indices);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      checkFace(face, source);
      indices[end++] = face.mIndices[0];
      indices[end++] = face.mIndices[mirrored ? 2 : 1];
      indices[end++] = face.mIndices[mirrored ? 1 : 2];
    }
    mesh_.indices.resize(end);
  }

  /// Returns where each vertex went. OBJ and FBX come with a vertex for each corner: a small table of the latest
  /// vertices, which stays in the cache, finds nearly all of the repeats.
  std::vector<std::uint32_t> addVertices(const aiMesh& source, const Material& material, const mat4& placement,
                                         const std::vector<SkinWeights>& skin) {
    const mat3 normalTurn = glm::transpose(glm::inverse(mat3(placement)));
    const aiVector3D* uvs = source.mTextureCoords[source.HasTextureCoords(material.uvSet) ? material.uvSet : 0];
    const aiUVTransform& warp = material.uvTransform;
    const bool repeats = source.mNumVertices > source.mNumFaces;
    std::vector<std::uint32_t> latest(repeats ? std::min(std::bit_ceil(2 * source.mNumVertices), 1U << 16U) : 0, ~0U);
    std::vector<std::uint32_t> places(source.mNumVertices);
    const Vertex plain{
        .normal = vec3(0), .weldedNormal = vec3(0), .color = encodeColor(material.color), .glow = material.glow};
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
      places[i] = static_cast<std::uint32_t>(mesh_.vertices.size());
      Vertex& vertex = mesh_.vertices.emplace_back(plain);  // Copying a vertex just written would stall the CPU.
      vertex.position = transformPoint(placement, toVec3(source.mVertices[i]));
      if (!(glm::dot(vertex.position, vertex.position) < 1e30F)) throw BadInput("a vertex has no finite position");
      if (source.HasNormals()) {
        const vec3 normal = normalTurn * toVec3(source.mNormals[i]);
        const float length = glm::length(normal);
        if (std::isnormal(length)) vertex.normal = vertex.weldedNormal = normal / length;
      }

      if (uvs != nullptr) {
        vertex.uv = {uvs[i].x * warp.mScaling.x + warp.mTranslation.x,
                     1 - uvs[i].y * warp.mScaling.y - warp.mTranslation.y};
      }
      if (!std::isfinite(vertex.uv.x + vertex.uv.y)) vertex.uv = vec2(0);
      if (source.HasVertexColors(0)) {
        const aiColor4D& c = source.mColors[0][i];
        const vec3 color(c.r, c.g, c.b);
        vertex.color = encodeColor(material.color * vec4(linearColors_ ? color : linearFromSrgb(color), c.a));
      }
      if (repeats) {
        const float key = glm::dot(vertex.position, vec3(1, 0.731F, 1.913F));
        std::uint32_t& twin = latest[hashBits(std::bit_cast<std::uint32_t>(key)) & (latest.size() - 1)];
        if (twin != ~0U && same(mesh_.vertices[twin], vertex) &&
            (skin.empty() ||
             (mesh_.skin[twin].joints == skin[i].joints && mesh_.skin[twin].weights == skin[i].weights))) {
          places[i] = twin;
          mesh_.vertices.pop_back();
          continue;
        }
        twin = places[i];
      }
      mesh_.bounds.add(vertex.position);
      if (!skin.empty()) mesh_.skin.push_back(skin[i]);
    }
    return places;
  }

  static bool same(const Vertex& a, const Vertex& b) {
    return a.position == b.position && a.normal == b.normal && a.uv == b.uv && a.color == b.color;
  }

  Mesh& mesh_;
  bool linearColors_;
};

Model convert(const aiScene& scene, const Path& path, const Survey& survey) {
  const Hierarchy hierarchy(scene);
  std::vector<std::pair<const aiMesh*, std::size_t>> placed;
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  for (std::size_t node = 0; node < hierarchy.sources.size(); ++node) {
    for (unsigned i = 0; i < hierarchy.sources[node]->mNumMeshes; ++i) {
      const unsigned index = hierarchy.sources[node]->mMeshes[i];
      if (index >= scene.mNumMeshes) throw BadInput("a node names a mesh that is not there");
      const aiMesh* source = scene.mMeshes[index];
      if ((source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0 || !source->HasPositions()) continue;
      placed.emplace_back(source, node);
      triangles += source->mNumFaces;
      vertices += std::min(source->mNumVertices, source->mNumFaces);
    }
  }
  checkTriangles(static_cast<double>(triangles));
  std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first->mMaterialIndex; });

  Model result;
  result.rig = {hierarchy.nodes, {}, readClips(scene, hierarchy, survey)};
  const bool skinned = !result.rig.clips.empty() ||
                       std::ranges::any_of(placed, [](const auto& entry) { return entry.first->HasBones(); });
  const std::vector<Material> materials = readMaterials(scene, path, result.warnings);
  const std::string extension = extensionOf(path);
  result.mesh.vertices.reserve(vertices);
  result.mesh.indices.reserve(3 * triangles);
  Builder builder(result.mesh, extension.starts_with(".gl"));
  for (const auto& [source, node] : placed) {
    std::vector<SkinWeights> skin;
    const mat4 placement =
        skinned ? readSkin(*source, node, hierarchy, extension == ".fbx", result.rig, skin) : hierarchy.globals[node];
    builder.add(*source, materials[std::min<std::size_t>(source->mMaterialIndex, materials.size() - 1)], placement,
                skin);
  }
  if (result.mesh.indices.empty())
    throw BadInput(survey.broken ? "not a readable model (its JSON is damaged)" : "it has no triangles");
  if (!skinned) result.rig = {};
  return result;
}

const aiScene& checked(const Assimp::Importer& importer, const aiScene* scene) {
  if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
  std::string cause = importer.GetErrorString();
  if (cause.find("bad_alloc") != std::string::npos) cause = "it asks for more memory than there is to give it";
  throw BadInput(fmt::format("not a readable model ({:.200})", cause.substr(0, cause.find_first_of("\r\n"))));
}

}  // namespace

void importFile(const Path& path, const Survey& survey, const std::function<void(float)>& progress,
                const std::function<void(Model&)>& deliver) {
  const auto bytes = static_cast<double>(std::filesystem::file_size(path)) + survey.otherBytes;
  if (bytes > 2e6) prepareForLargeWork();
  Assimp::Importer importer;
  importer.SetProgressHandler(new Reporter(progress));  // The importer deletes it.
  importer.SetIOHandler(new TextFiles);                 // And this.
  {
    // Several times what a sound file of this size needs.
    const Allowance allowance(1e9 + 40 * bytes + 1000 * survey.triangles, 3 + 1e-6 * bytes + 1e-5 * survey.triangles);
    checkPolygons(checked(importer, importer.ReadFile(textFromPath(path), 0)));
    checked(importer, importer.ApplyPostProcessing(aiProcess_Triangulate));
  }
  Model result = convert(*importer.GetScene(), path, survey);
  deliver(result);
}

}  // namespace thaw::io::model

void thaw::io::parseModelOnly(const Path& path) {
  Assimp::Importer importer;
  model::checked(importer, importer.ReadFile(textFromPath(path), 0));
}
