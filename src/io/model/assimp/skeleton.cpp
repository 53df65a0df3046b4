#include <assimp/version.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "io/model/assimp/scene.hpp"

namespace thaw::io::model {
namespace {

/// The turn that stands an FBX scene upright. Newer versions of Assimp have applied it to the root node already,
/// although their metadata still names the file's own up axis.
mat4 uprightTurn(const aiScene& scene) {
  const auto axis = [&](const std::string& name, int standard) {
    int index = standard;
    int sign = 1;
    if (scene.mMetaData != nullptr) {
      scene.mMetaData->Get(name, index);
      scene.mMetaData->Get(name + "Sign", sign);
    }
    vec3 direction(0);
    direction[std::clamp(index, 0, 2)] = sign < 0 ? -1 : 1;
    return direction;
  };
  const vec3 up = axis("UpAxis", 1);
  const vec3 front = axis("FrontAxis", 2);
  const vec3 turnedUp = mat3(toMat4(scene.mRootNode->mTransformation)) * up;
  if (turnedUp.y > 0.9F * glm::length(turnedUp) || up == vec3(0, 1, 0) || glm::dot(up, front) != 0) return mat4(1);
  return {glm::transpose(mat3(glm::cross(up, front), up, front))};
}

vec4 keyValue(const aiVector3D& v) { return {toVec3(v), 0}; }
vec4 keyValue(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }

template <class Key>
Curve readCurve(const Key* keys, unsigned count, double ticksPerSecond, vec4 rest) {
  Curve curve;
  for (unsigned i = 0; i < count; ++i) {
    const auto seconds = static_cast<float>(keys[i].mTime / ticksPerSecond);
    const vec4 value = keyValue(keys[i].mValue);
    if (!std::isfinite(seconds + glm::length(value)) || (!curve.seconds.empty() && seconds <= curve.seconds.back())) {
      continue;
    }
    curve.seconds.push_back(seconds);
    curve.values.push_back(value);
  }
  return curve.values.empty() ? Curve{{0}, {rest}} : curve;
}

/// Assimp splits the transform of an FBX node that has pivots or a pre-rotation, as Mixamo's bones do, among helper
/// nodes above it. Some versions animate the helpers. Others give the whole transform to the node itself, and then
/// the helpers must add nothing to it.
void holdHelpersStill(Clip& clip, std::size_t node, const Hierarchy& hierarchy) {
  const std::string start = std::string(hierarchy.sources[node]->mName.C_Str()) + "_$AssimpFbx$";
  for (int above = hierarchy.nodes[node].parent;
       above > 0 && std::string_view(hierarchy.sources[above]->mName.C_Str()).starts_with(start);
       above = hierarchy.nodes[above].parent) {
    if (std::string_view(hierarchy.sources[above]->mName.C_Str()).find("_Geometric") != std::string::npos) continue;
    addKey(clip.tracks.emplace_back(Track{static_cast<std::size_t>(above)}), 0, mat4(1));
  }
}

/// Assimp 5.4 gives the bones of an FBX mesh offsets in the wrong space (its issue 5642).
mat4 offsetCorrection(std::size_t node, const Hierarchy& hierarchy) {
  if (aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4) return mat4(1);
  int ancestor = hierarchy.nodes[node].parent;
  while (ancestor > 1 &&
         std::string_view(hierarchy.sources[ancestor]->mName.C_Str()).find("$AssimpFbx$") != std::string::npos) {
    ancestor = hierarchy.nodes[ancestor].parent;
  }
  return glm::inverse(hierarchy.nodes[std::max(ancestor, 0)].rest) * hierarchy.globals[node];
}

}  // namespace

Hierarchy::Hierarchy(const aiScene& scene) {
  // The upright turn gets a node of its own, because a clip may replace the root's transform.
  static const aiNode kNoSource;
  sources = {&kNoSource, scene.mRootNode};
  nodes = {{-1, uprightTurn(scene)}, {0, toMat4(scene.mRootNode->mTransformation)}};
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const aiNode& source = *sources[i];
    globals.push_back(i == 0 ? nodes[i].rest : globals[nodes[i].parent] * nodes[i].rest);
    // Where a bone and a mesh share a name, clips and skins mean the bone.
    const auto [named, isNew] = byName.emplace(source.mName.C_Str(), i);
    if (!isNew && (named->second == 0 || sources[named->second]->mNumMeshes > 0)) named->second = i;
    for (unsigned child = 0; child < source.mNumChildren; ++child) {
      sources.push_back(source.mChildren[child]);
      nodes.push_back({static_cast<int>(i), toMat4(sources.back()->mTransformation)});
    }
  }
}

std::vector<Clip> readClips(const aiScene& scene, const Hierarchy& hierarchy) {
  std::vector<Clip> clips;
  for (std::size_t index = 0; index < scene.mNumAnimations; ++index) {
    const aiAnimation& animation = *scene.mAnimations[index];
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
    Clip clip{animation.mName.length > 0 ? animation.mName.C_Str() : fmt::format("Clip {}", index + 1)};
    for (unsigned i = 0; i < animation.mNumChannels; ++i) {
      const aiNodeAnim& channel = *animation.mChannels[i];
      const auto node = hierarchy.byName.find(channel.mNodeName.C_Str());
      if (node == hierarchy.byName.end()) continue;
      aiVector3D scale;
      aiQuaternion rotation;
      aiVector3D position;
      hierarchy.sources[node->second]->mTransformation.Decompose(scale, rotation, position);
      clip.tracks.push_back({node->second,
                             readCurve(channel.mPositionKeys, channel.mNumPositionKeys, rate, keyValue(position)),
                             readCurve(channel.mRotationKeys, channel.mNumRotationKeys, rate, keyValue(rotation)),
                             readCurve(channel.mScalingKeys, channel.mNumScalingKeys, rate, keyValue(scale))});
      holdHelpersStill(clip, node->second, hierarchy);
    }
    trimClip(clip);
    if (!clip.tracks.empty()) clips.push_back(std::move(clip));
  }
  return clips;
}

mat4 readSkin(const aiMesh& source, std::size_t node, const Hierarchy& hierarchy, Rig& rig,
              std::vector<SkinWeights>& skin) {
  const std::size_t ownJoint = rig.joints.size();
  rig.joints.push_back({node, mat4(1)});
  skin.assign(source.mNumVertices, {ivec4(static_cast<int>(ownJoint)), vec4(0)});
  for (unsigned i = 0; i < source.mNumBones; ++i) {
    const aiBone& bone = *source.mBones[i];
    const auto found = hierarchy.byName.find(bone.mName.C_Str());
    if (found == hierarchy.byName.end()) continue;
    const std::size_t joint = rig.joints.size();
    rig.joints.push_back({found->second, toMat4(bone.mOffsetMatrix) * offsetCorrection(node, hierarchy)});
    for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
      if (weight.mVertexId < skin.size()) addInfluence(skin[weight.mVertexId], joint, weight.mWeight);
    }
  }
  normalizeWeights(skin);
  return bindJoints(rig, ownJoint, hierarchy.globals);
}

}  // namespace thaw::io::model
