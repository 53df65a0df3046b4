#include <algorithm>

#include "base/language.hpp"
#include "io/model/gltf/materials.hpp"
#include "io/model/gltf/primitive.hpp"
#include "io/model/hide.hpp"
#include "io/model/stages.hpp"

namespace thaw::io::model::gltf {
namespace {

/// Whether the look of a model that uses an extension needs no warning: Thaw reads it, or it does not change the look.
bool isAccountedFor(std::string_view extension) {
  constexpr auto kRead = std::to_array<std::string_view>(
      {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression",
       "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission",
       "KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility", "KHR_texture_transform", "VRM",
       "VRMC_vrm"});
  constexpr auto kInvisible =
      std::to_array<std::string_view>({"EXT_mesh_features", "EXT_structural_metadata", "KHR_materials_variants",
                                       "KHR_xmp", "KHR_xmp_json_ld", "MSFT_lod"});
  return std::ranges::count(kRead, extension) + std::ranges::count(kInvisible, extension) > 0;
}

/// A primitive where a node puts it.
struct Placed {
  int node;
  const tinygltf::Primitive* source;
  Material material;
  std::size_t copies;
};

/// The primitives to draw, grouped by material, with the blended ones last.
std::vector<Placed> listPrimitives(const File& file, const Nodes& nodes, Materials materials, Warnings& warnings) {
  std::vector<Placed> list;
  double triangles = 0;
  for (const int node : nodes.shown) {
    const tinygltf::Node& source = file->nodes[node];
    const bool shrunkForGood =
        nodes.rig.clips.empty() && source.skin < 0 && mat3(nodes.globals[nodes.placeOf(node)]) == mat3(0);
    if (source.mesh < 0 || shrunkForGood) continue;
    const std::size_t copies = instancesOf(file, source).size();
    for (const tinygltf::Primitive& primitive : itemOf(file->meshes, source.mesh, "mesh").primitives) {
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES) warnings.leaveOut(tr("points and lines"));
      if (trianglesOf(file, primitive) == 0) continue;
      checkTriangles(triangles += static_cast<double>(trianglesOf(file, primitive) * copies));
      list.push_back({node, &primitive, materials.of(primitive), copies});
    }
  }
  std::ranges::stable_sort(list, {}, [](const Placed& placed) {
    return std::pair(placed.material.part.alphaMode == AlphaMode::Blend, placed.source->material);
  });
  return list;
}

/// The joints that a mesh follows, and where it stands in the model's space.
struct Binding {
  std::size_t ownJoint;
  std::size_t bones;
  mat4 placement;
};

/// Adds the joints of a mesh on `node` to the rig. With no `skin`, that is only the node itself.
Binding addJoints(const File& file, Nodes& nodes, int node, int skin) {
  Rig& rig = nodes.rig;
  const std::size_t ownJoint = rig.joints.size();
  rig.joints.push_back({nodes.placeOf(node), mat4(1)});
  if (skin >= 0) {
    const tinygltf::Skin& source = itemOf(file->skins, skin, "skin");
    const Strided<mat4> inverses =
        source.inverseBindMatrices < 0 ? Strided<mat4>{} : file.read<mat4>(source.inverseBindMatrices);
    for (std::size_t i = 0; i < source.joints.size(); ++i)
      rig.joints.push_back({nodes.placeOf(source.joints[i]), i < inverses.count ? inverses[i] : mat4(1)});
  }
  return {ownJoint, rig.joints.size() - ownJoint - 1, bindJoints(rig, ownJoint, nodes.globals)};
}

int skinOf(const File& file, const Placed& placed) {
  return placed.source->attributes.contains("JOINTS_0") ? file->nodes[placed.node].skin : -1;
}

Model buildModel(const File& file, Nodes& nodes, const std::vector<Placed>& list, Warnings& warnings) {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  bool rigged = !nodes.rig.clips.empty();
  for (const Placed& placed : list) {
    const std::size_t count = trianglesOf(file, *placed.source);
    triangles += count * placed.copies;
    vertices += std::min(3 * count, file.countOf(placed.source->attributes.at("POSITION"))) * placed.copies;
    rigged = rigged || skinOf(file, placed) >= 0;
  }
  Model result;
  Mesh& mesh = result.mesh;
  reserveMesh(mesh, vertices, triangles);
  PartNames names(result);
  std::vector<const tinygltf::Node*> sources(nodes.rig.nodes.size());
  for (std::size_t node = 0; node < nodes.places.size(); ++node) sources[nodes.places[node]] = &file->nodes[node];

  // Meshes with the same skin share their joints. Other meshes do so if they are on the same node.
  std::map<std::pair<int, int>, Binding> bindings;
  for (const Placed& placed : list) {
    const int skin = skinOf(file, placed);
    const auto [entry, isNew] = bindings.try_emplace({skin, skin < 0 ? placed.node : -1});
    if (isNew && rigged) entry->second = addJoints(file, nodes, placed.node, skin);
    const Binding& binding = entry->second;
    const mat4 placement = rigged ? binding.placement : nodes.globals[nodes.placeOf(placed.node)];

    Primitive primitive(file, placed.node, *placed.source, placed.material.uvSet);
    const auto weights =
        rigged ? primitive.readSkin(binding.ownJoint, binding.bones, warnings) : std::vector<SkinWeights>();
    const std::size_t firstIndex = mesh.indices.size();
    for (const mat4& instance : instancesOf(file, file->nodes[placed.node])) {
      primitive.surface().skin = weights;
      primitive.bindMorphs(nodes, placement * instance, warnings);
      addSurface(mesh, primitive.surface(), placed.material, placement * instance);
    }
    std::size_t place = nodes.placeOf(placed.node);
    for (int up = 0; up <= kMostNamedAncestors && place > 0; ++up, place = nodes.rig.nodes[place].parent)
      names.add(sources[place]->name, firstIndex);
    names.add(file->meshes[file->nodes[placed.node].mesh].name, firstIndex);
  }
  return result;
}

}  // namespace
}  // namespace thaw::io::model::gltf

namespace thaw::io::model {

Model readGltf(const Path& path, Wanted wanted) {
  const gltf::File file(path);
  Warnings warnings(path);
  for (const auto* extensions : {&file->extensionsUsed, &file->extensionsRequired}) {
    for (const std::string& extension : *extensions) {
      if (!gltf::isAccountedFor(extension)) warnings.leaveOut(extension);
    }
  }
  gltf::Nodes nodes(file);
  if (wanted == Wanted::OnlyClips) return {.rig = std::move(nodes.rig)};
  std::vector<std::string> textureFiles;
  std::vector<gltf::Placed> list = gltf::listPrimitives(file, nodes, {file, path, warnings, textureFiles}, warnings);
  if (list.empty()) return {.rig = std::move(nodes.rig)};
  const auto invisible = [](const gltf::Placed& placed) { return placed.material.part.opacity == 0; };
  const bool allInvisible = std::ranges::all_of(list, invisible);
  if (!allInvisible) std::erase_if(list, invisible);

  Model result = gltf::buildModel(file, nodes, list, warnings);
  if (!result.mesh.skin.empty()) result.rig = std::move(nodes.rig);
  if (allInvisible) {
    // The vertices stay, to give the object its size. One triangle of no area keeps the mesh from being empty.
    warnings.add(tr("all of it is transparent, so nothing is drawn"));
    result.mesh.indices = {0, 0, 0};
    result.mesh.parts = {{0, 3}};
    result.namedRuns.clear();
  }
  result.warnings = warnings.lines();
  result.textureFiles = textureFiles;
  return result;
}

}  // namespace thaw::io::model
