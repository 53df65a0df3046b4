#include <assimp/postprocess.h>
#include <algorithm>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <span>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/clips/bone_names.hpp"
#include "io/isolate.hpp"
#include "io/model/assimp/scene.hpp"
#include "io/model/assimp/text_files.hpp"
#include "io/model/hide.hpp"
#include "io/model/stages.hpp"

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

/// Assimp's triangulation trusts its input. Its own validation would refuse many files that draw well.
void checkPolygons(const aiScene& scene) {
  for (aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if ((mesh->mPrimitiveTypes & aiPrimitiveType_POLYGON) == 0) continue;
    bool found = false;
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      if (face.mNumIndices == 0) throw BadInput(tr("a face has no corners"));
      if (std::ranges::max(std::span(face.mIndices, face.mNumIndices)) >= mesh->mNumVertices)
        throw BadInput(tr("a face names a vertex that is not there"));
      found = found || face.mNumIndices > 3;
    }
    if (!found) mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  }
}

Surface surfaceOf(const aiMesh& source, const Material& material) {
  const std::size_t count = source.mNumVertices;
  Surface surface{.positions = {source.mVertices, count}, .repeatsVertices = count > source.mNumFaces};
  if (source.HasNormals()) surface.normals = {source.mNormals, count};
  const aiVector3D* uvs = source.mTextureCoords[source.HasTextureCoords(material.uvSet) ? material.uvSet : 0];
  if (uvs != nullptr) surface.uvs = {uvs, count, sizeof(aiVector3D)};
  if (source.HasVertexColors(0)) {
    std::vector<vec4> colors;
    colors.reserve(count);
    for (const aiColor4D& c : std::span(source.mColors[0], count))
      colors.emplace_back(linearFromSrgb({c.r, c.g, c.b}), c.a);
    surface.colors = Strided<vec4>::owning(std::move(colors));
  }
  surface.appendCorners = [&source](std::vector<std::uint32_t>& indices) {
    std::size_t end = indices.size();
    indices.resize(end + std::size_t{3} * source.mNumFaces);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      std::memcpy(&indices[end], face.mIndices, 3 * sizeof indices[end]);
      end += 3;
    }
    indices.resize(end);
  };
  return surface;
}

/// Names the last triangles after their mesh, their node and the nodes above it, but for those that Assimp made up: the
/// root, and those that hold an FBX node's pivots.
void nameParts(PartNames& names, std::size_t firstIndex, const aiMesh& source, const aiNode* node) {
  for (int up = 0; up <= kMostNamedAncestors && node != nullptr && node->mParent != nullptr; node = node->mParent) {
    const std::string name = node->mName.C_Str();
    if (isHelperNode(name)) continue;
    names.add(name, firstIndex);
    ++up;
  }
  names.add(source.mName.C_Str(), firstIndex);
}

/// An FBX file gives its unit in centimetres.
float metresPerUnit(const aiScene& scene) {
  constexpr float kCentimetre = 0.01F;
  float centimetres = 0;
  if (scene.mMetaData != nullptr) scene.mMetaData->Get("UnitScaleFactor", centimetres);
  return std::isnormal(centimetres) && centimetres > 0 ? centimetres * kCentimetre : 1;
}

Model convert(const aiScene& scene, const Path& path, Wanted wanted) {
  Warnings warnings(path);
  const Hierarchy hierarchy(scene);
  Model result{.rig = {hierarchy.nodes, {}, readClips(scene, hierarchy)}};
  for (const aiNode* source : hierarchy.sources) result.rig.names.emplace_back(source->mName.C_Str());
  if (wanted == Wanted::OnlyClips) return result;

  std::vector<std::pair<const aiMesh*, std::size_t>> placed;
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  for (std::size_t node = 0; node < hierarchy.sources.size(); ++node) {
    for (unsigned i = 0; i < hierarchy.sources[node]->mNumMeshes; ++i) {
      const unsigned index = hierarchy.sources[node]->mMeshes[i];
      if (index >= scene.mNumMeshes) throw BadInput(tr("a node names a mesh that is not there"));
      const aiMesh* source = scene.mMeshes[index];
      if (source->mNumAnimMeshes > 0) warnings.leaveOut(tr("blend shapes"));
      if ((source->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0)
        warnings.leaveOut(tr("points and lines"));
      if ((source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0 || !source->HasPositions()) continue;
      placed.emplace_back(source, node);
      triangles += source->mNumFaces;
      vertices += std::min(source->mNumVertices, source->mNumFaces);
    }
  }
  checkTriangles(static_cast<double>(triangles));
  std::vector<std::string> textureFiles;
  Textures textures(warnings, textureFiles);
  const std::vector<Material> materials = readMaterials(scene, path, textures, warnings);
  const auto materialOf = [&](const aiMesh* source) -> const Material& {
    return materials[std::min<std::size_t>(source->mMaterialIndex, materials.size() - 1)];
  };
  std::ranges::stable_sort(placed, {}, [&](const auto& entry) {
    return std::pair(materialOf(entry.first).part.alphaMode == AlphaMode::Blend, entry.first->mMaterialIndex);
  });

  const bool skinned = !result.rig.clips.empty() ||
                       std::ranges::any_of(placed, [](const auto& entry) { return entry.first->HasBones(); });
  reserveMesh(result.mesh, vertices, triangles);
  result.metresPerUnit = metresPerUnit(scene);
  PartNames names(result);
  for (const auto& [source, node] : placed) {
    const std::size_t firstIndex = result.mesh.indices.size();
    Surface surface = surfaceOf(*source, materialOf(source));
    const mat4 placement =
        skinned ? readSkin(*source, node, hierarchy, result.rig, surface.skin) : hierarchy.globals[node];
    addSurface(result.mesh, surface, materialOf(source), placement);
    nameParts(names, firstIndex, *source, hierarchy.sources[node]);
  }
  result.warnings = warnings.lines();
  result.textureFiles = textureFiles;
  if (!skinned) result.rig = {};
  return result;
}

const aiScene& checked(const Assimp::Importer& importer, const aiScene* scene) {
  if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
  std::string cause = importer.GetErrorString();
  if (cause.find("bad_alloc") != std::string::npos) cause = tr("it asks for more memory than there is to give it");
  throw BadInput(trFormat("not a readable model ({:.200})", cause.substr(0, cause.find_first_of("\r\n"))));
}

}  // namespace

void readWithAssimp(const Path& path, Wanted wanted, double triangles, const std::function<void(float)>& progress,
                    const std::function<void(Model&)>& deliver) {
  const auto bytes = static_cast<double>(std::filesystem::file_size(path));
  if (bytes > 2e6) prepareForLargeWork();
  Assimp::Importer importer;
  importer.SetProgressHandler(new Reporter(progress));  // The importer deletes it.
  importer.SetIOHandler(new TextFiles);                 // The importer deletes this too.
  {
    // Several times what a sound file of this size needs.
    const Allowance allowance(1e9 + 40 * bytes + 1000 * triangles, 3 + 1e-6 * bytes + 1e-5 * triangles);
    checkPolygons(checked(importer, importer.ReadFile(textFromPath(path), 0)));
    checked(importer, importer.ApplyPostProcessing(aiProcess_Triangulate));
  }
  Model result = convert(*importer.GetScene(), path, wanted);
  deliver(result);
}

void parseWithAssimp(const Path& path) {
  Assimp::Importer importer;
  checked(importer, importer.ReadFile(textFromPath(path), 0));
}

}  // namespace thaw::io::model
