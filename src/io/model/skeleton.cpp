#include <assimp/version.h>
#include <fmt/format.h>

#include <algorithm>

#include "io/model/import.hpp"

namespace thaw::io::model {
namespace {

/// The turn that stands an FBX scene upright. Newer Assimps have put it in the root already, yet still name the old
/// axis.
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
Curve readCurve(const Key* keys, unsigned count, double ticksPerSecond, vec4 rest, bool stepped) {
  Curve curve{{}, {}, stepped};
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

/// Moves a clip's first key to time 0, and sets its length.
void trim(Clip& clip) {
  std::vector<Curve*> moving;
  for (Track& track : clip.tracks) {
    for (Curve* curve : {&track.position, &track.rotation, &track.scale}) {
      if (curve->seconds.size() > 1) moving.push_back(curve);
    }
  }
  float start = 1e30F;
  for (const Curve* curve : moving) start = std::min(start, curve->seconds.front());
  for (Curve* curve : moving) {
    for (float& seconds : curve->seconds) seconds -= start;
    clip.seconds = std::max(clip.seconds, curve->seconds.back());
  }
}

/// Assimp 5.4 gives the bones of an FBX mesh offsets in the wrong space (its issue 5642).
mat4 offsetMend(std::size_t node, const Hierarchy& hierarchy) {
  if (aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4) return mat4(1);
  int ancestor = hierarchy.nodes[node].parent;
  while (ancestor > 1 &&
         std::string_view(hierarchy.sources[ancestor]->mName.C_Str()).find("$AssimpFbx$") != std::string::npos) {
    ancestor = hierarchy.nodes[ancestor].parent;
  }
  return glm::inverse(hierarchy.nodes[std::max(ancestor, 0)].rest) * hierarchy.globals[node];
}

mat4 inverseOrZero(const mat4& m) { return std::isnormal(glm::determinant(m)) ? glm::inverse(m) : mat4(0); }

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

std::vector<Clip> readClips(const aiScene& scene, const Hierarchy& hierarchy, const Survey& survey) {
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
      const auto stepped = [&](const char* path) { return survey.steppedCurves.contains({index, node->first, path}); };
      clip.tracks.push_back(
          {node->second,
           readCurve(channel.mPositionKeys, channel.mNumPositionKeys, rate, keyValue(position), stepped("translation")),
           readCurve(channel.mRotationKeys, channel.mNumRotationKeys, rate, keyValue(rotation), stepped("rotation")),
           readCurve(channel.mScalingKeys, channel.mNumScalingKeys, rate, keyValue(scale), stepped("scale"))});
    }
    trim(clip);
    if (!clip.tracks.empty()) clips.push_back(std::move(clip));
  }
  return clips;
}

mat4 readSkin(const aiMesh& source, std::size_t node, const Hierarchy& hierarchy, bool isFbx, Rig& rig,
              std::vector<SkinWeights>& skin) {
  const std::size_t ownJoint = rig.joints.size();
  rig.joints.push_back({node, mat4(1)});
  skin.assign(source.mNumVertices, {ivec4(static_cast<int>(ownJoint)), vec4(0)});

  // The bind pose goes where the skin's topmost bone rests.
  std::size_t anchor = ownJoint;
  for (unsigned i = 0; i < source.mNumBones; ++i) {
    const aiBone& bone = *source.mBones[i];
    const auto found = hierarchy.byName.find(bone.mName.C_Str());
    if (found == hierarchy.byName.end()) continue;
    const std::size_t joint = rig.joints.size();
    rig.joints.push_back({found->second, toMat4(bone.mOffsetMatrix) * (isFbx ? offsetMend(node, hierarchy) : mat4(1))});
    if (anchor == ownJoint || found->second < rig.joints[anchor].node) anchor = joint;
    for (unsigned k = 0; k < bone.mNumWeights; ++k) {
      const aiVertexWeight& weight = bone.mWeights[k];
      if (weight.mVertexId >= skin.size()) continue;
      SkinWeights& vertex = skin[weight.mVertexId];
      const auto weakest =
          static_cast<int>(std::min_element(&vertex.weights.x, &vertex.weights.x + 4) - &vertex.weights.x);
      if (!(weight.mWeight > vertex.weights[weakest])) continue;
      vertex.joints[weakest] = static_cast<int>(joint);
      vertex.weights[weakest] = weight.mWeight;
    }
  }
  for (SkinWeights& vertex : skin) {
    const float sum = glm::dot(vertex.weights, vec4(1));
    vertex.weights = sum > 0 ? vertex.weights / sum : vec4(1, 0, 0, 0);
  }
  const mat4 placement = hierarchy.globals[rig.joints[anchor].node] * rig.joints[anchor].nodeFromMesh;
  for (std::size_t i = ownJoint; i < rig.joints.size(); ++i) rig.joints[i].nodeFromMesh *= inverseOrZero(placement);
  return placement;
}

}  // namespace thaw::io::model
