#include "io/model/gltf/primitive.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/language.hpp"
#include "io/model/stages.hpp"

namespace thaw::io::model::gltf {
namespace {

/// The corners of a strip or a fan, as separate triangles.
std::vector<std::uint32_t> separateTriangles(const std::vector<std::uint32_t>& corners, bool fan) {
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    // Every other triangle of a strip is wound the other way.
    const std::size_t odd = fan ? 0 : i % 2;
    triangles.insert(triangles.end(), {corners[fan ? 0 : i], corners[i + 1 + odd], corners[i + 2 - odd]});
  }
  return triangles;
}

/// The unit normals that a surface's faces give its vertices, once `offsets` have moved them. It may be empty.
std::vector<vec3> normalsOfFaces(const Surface& surface, const Strided<vec3>& offsets) {
  std::vector<std::uint32_t> corners;
  surface.appendCorners(corners);
  std::vector<vec3> normals(surface.positions.count, vec3(0));
  const auto at = [&](std::size_t corner) {
    if (corners[corner] >= normals.size()) throw BadInput(tr("a face names a vertex that is not there"));
    return surface.positions[corners[corner]] + (offsets.empty() ? vec3(0) : offsets[corners[corner]]);
  };
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const vec3 across = glm::cross(at(first + 1) - at(first), at(first + 2) - at(first));
    for (std::size_t corner = first; corner < first + 3; ++corner) normals[corners[corner]] += across;
  }
  for (vec3& normal : normals) normal /= std::max(glm::length(normal), 1e-30F);
  return normals;
}

}  // namespace

std::size_t trianglesOf(const File& file, const tinygltf::Primitive& primitive) {
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) return 0;
  const std::size_t corners =
      file.countOf(primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION"));
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

template <class T>
Strided<T> Primitive::read(const Attributes& attributes, const std::string& name) const {
  if (!attributes.contains(name)) return {};
  Strided<T> stored = file_.read<T>(attributes.at(name));
  if (stored.count < storedVertices_) throw BadInput(trFormat("a mesh has fewer values of {} than vertices", name));
  stored.count = storedVertices_;
  if (used_.empty()) return stored;
  std::vector<T> values(used_.size());
  std::ranges::transform(used_, values.begin(), [&](std::uint32_t vertex) { return stored[vertex]; });
  return Strided<T>::owning(std::move(values));
}

template <class T>
Strided<T> Primitive::readAtRest(const std::string& name) const {
  Strided<T> values = read<T>(source_.attributes, name);
  for (std::size_t target = 0; target < source_.targets.size() && !values.empty(); ++target) {
    const float weight = restWeight(file_, file_->nodes[node_], target);
    const Strided<T> offsets = weight == 0 ? Strided<T>{} : read<T>(source_.targets[target], name);
    if (offsets.empty()) continue;
    file_.spend(values.count);
    std::vector<T> sums(values.count);
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = values[i] + offsets[i] * weight;
    values = Strided<T>::owning(std::move(sums));
  }
  return values;
}

Primitive::Primitive(const File& file, int node, const tinygltf::Primitive& source, int uvSet)
    : file_(file), node_(node), source_(source), storedVertices_(file.countOf(source.attributes.at("POSITION"))) {
  readCorners();
  surface_.positions = readAtRest<vec3>("POSITION");
  surface_.normals = readAtRest<vec3>("NORMAL");
  surface_.uvs = readAtRest<vec2>(fmt::format("TEXCOORD_{}", uvSet));
  surface_.colors = readAtRest<vec4>("COLOR_0");
}

void Primitive::readCorners() {
  // The indices of a dense mesh, which has about two triangles to a vertex, go straight from the file into the model.
  const std::size_t triangles = trianglesOf(file_, source_);
  const bool listed = source_.mode == TINYGLTF_MODE_TRIANGLES;
  if (listed && source_.indices >= 0 && triangles > std::max(kDenseTriangles, storedVertices_)) {
    surface_.appendCorners = [&file = file_, accessor = source_.indices](std::vector<std::uint32_t>& indices) {
      file.appendIndices(accessor, indices);
      indices.resize(indices.size() / 3 * 3);
    };
    return;
  }

  std::vector<std::uint32_t> corners(source_.indices < 0 ? storedVertices_ : 0);
  std::iota(corners.begin(), corners.end(), 0);
  if (source_.indices >= 0) file_.appendIndices(source_.indices, corners);
  if (!listed) corners = separateTriangles(corners, source_.mode == TINYGLTF_MODE_TRIANGLE_FAN);
  corners.resize(3 * triangles);

  // Primitives may share one list of vertices, of which each uses only some.
  const auto [lowest, highest] = std::ranges::minmax(corners);
  if (highest >= storedVertices_) throw BadInput(tr("a face names a vertex that is not there"));
  file_.spend((highest - lowest) / 8);
  std::vector<std::uint32_t> places(highest - lowest + 1);
  for (const std::uint32_t corner : corners) places[corner - lowest] = 1;
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    if (std::exchange(places[i], static_cast<std::uint32_t>(used_.size())) != 0) used_.push_back(lowest + i);
  }
  for (std::uint32_t& corner : corners) corner = places[corner - lowest];
  if (used_.size() == storedVertices_) used_.clear();
  surface_.appendCorners = [kept = std::move(corners)](std::vector<std::uint32_t>& indices) {
    indices.insert(indices.end(), kept.begin(), kept.end());
  };
}

std::vector<SkinWeights> Primitive::readSkin(std::size_t ownJoint, std::size_t bones, Warnings& warnings) const {
  constexpr float kNoticeableWeight = 0.1F;
  std::vector<SkinWeights> skin(surface_.positions.count, {ivec4(static_cast<int>(ownJoint)), vec4(0)});
  for (int set = 0; bones > 0 && source_.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
    const Strided<vec4> joints = read<vec4>(source_.attributes, fmt::format("JOINTS_{}", set));
    const Strided<vec4> weights = read<vec4>(source_.attributes, fmt::format("WEIGHTS_{}", set));
    float dropped = 0;
    for (std::size_t vertex = 0; vertex < weights.count; ++vertex) {
      for (int i = 0; i < 4; ++i) {
        const float joint = joints[vertex][i];
        const float weight = weights[vertex][i];
        if (!(weight > 0)) continue;
        if (!(joint >= 0 && joint < static_cast<float>(bones)))
          throw BadInput(tr("a vertex names a joint that is not there"));
        dropped = std::max(dropped, addInfluence(skin[vertex], ownJoint + 1 + static_cast<std::size_t>(joint), weight));
      }
    }
    if (dropped > kNoticeableWeight) warnings.leaveOut(tr("more than four joints for a vertex"));
  }
  normalizeWeights(skin);
  return skin;
}

void Primitive::bindMorphs(Nodes& nodes, const mat4& placement, Warnings& warnings) {
  // Each takes a joint matrix, which is worked out and sent to the GPU in every frame.
  constexpr std::size_t kMostMorphedVertices = 200'000;
  struct Target {
    std::size_t number;
    Strided<vec3> positions;
    Strided<vec3> normals;
  };
  std::vector<Target> targets;
  std::vector<vec3> faceNormals;
  for (std::size_t i = 0; i < source_.targets.size(); ++i) {
    const auto animated = nodes.animatedTargets.find({node_, i});
    if (animated == nodes.animatedTargets.end()) continue;
    const Attributes& attributes = source_.targets[i];
    if (attributes.contains("TEXCOORD_0") || attributes.contains("COLOR_0"))
      warnings.leaveOut(tr("the animated morphing of colours and texture coordinates"));
    file_.spend(8 * surface_.positions.count);
    Target& target = targets.emplace_back(
        Target{animated->second, read<vec3>(attributes, "POSITION"), read<vec3>(attributes, "NORMAL")});
    if (!surface_.normals.empty()) continue;
    // With no normals in the file, they follow the faces.
    if (faceNormals.empty()) faceNormals = normalsOfFaces(surface_, {});
    std::vector<vec3> changes = normalsOfFaces(surface_, target.positions);
    std::ranges::transform(changes, faceNormals, changes.begin(), std::minus());
    target.normals = Strided<vec3>::owning(std::move(changes));
  }

  Rig& rig = nodes.rig;
  const mat3 normalTurn = normalTransform(placement);
  for (std::size_t i = 0; !targets.empty() && i < surface_.positions.count; ++i) {
    if (rig.morphedVertices.size() == kMostMorphedVertices)
      return warnings.leaveOut(tr("the animated morphing of more than 200,000 vertices"));
    const vec3 normal = normalTurn * (surface_.normals.empty() ? faceNormals[i] : surface_.normals[i]);
    const float perLength = std::isnormal(glm::length(normal)) ? 1 / glm::length(normal) : 0;
    const std::size_t firstOffset = rig.morphOffsets.size();
    for (const Target& target : targets) {
      const vec3 shift = target.positions.empty() ? vec3(0) : mat3(placement) * target.positions[i];
      const vec3 tilt = target.normals.empty() ? vec3(0) : normalTurn * target.normals[i] * perLength;
      if (!(glm::length(shift) + glm::length(tilt) < 1e15F)) throw BadInput(tr("a morph target is not finite"));
      if (shift != vec3(0) || glm::length(tilt) > 1e-3F) rig.morphOffsets.push_back({target.number, shift, tilt});
    }
    if (rig.morphOffsets.size() == firstOffset) continue;
    SkinWeights& skin = surface_.skin[i];
    rig.morphedVertices.push_back({rig.joints.size(), skin, transformPoint(placement, surface_.positions[i]),
                                   perLength > 0 ? normal * perLength : vec3(0, 1, 0),
                                   rig.morphOffsets.size() - firstOffset});
    rig.joints.push_back(Rig::Joint(rig.joints[strongestJoint(skin)]));
    skin = {ivec4(static_cast<int>(rig.joints.size() - 1))};
  }
}

}  // namespace thaw::io::model::gltf
