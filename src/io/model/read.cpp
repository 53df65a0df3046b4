#include <algorithm>
#include <future>
#include <map>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/isolate.hpp"
#include "io/model/stages.hpp"

namespace thaw::io {
namespace {

/// Parts that share a texture still do afterwards.
void carryParts(Channel& channel, std::vector<Part>& parts) {
  std::map<std::uintptr_t, std::shared_ptr<const Image>> carried{{0, nullptr}};
  const auto carryTexture = [&](std::shared_ptr<const Image>& texture) {
    auto identity = reinterpret_cast<std::uintptr_t>(texture.get());
    channel.carry(identity);
    if (!carried.contains(identity)) {
      const auto image = texture ? std::const_pointer_cast<Image>(texture) : std::make_shared<Image>();
      channel.carryEach(image->size, image->values);
      carried[identity] = image;
    }
    texture = carried[identity];
  };
  channel.carry(parts, [&](Part& part) {
    channel.carryEach(part.firstIndex, part.indexCount, part.alphaCutoff, part.twoSided, part.sampler, part.alphaMode,
                      part.opacity, part.emissive, part.emissiveSampler);
    carryTexture(part.texture);
    carryTexture(part.emissiveTexture);
  });
}

void carryRig(Channel& channel, Rig& rig) {
  const auto carryCurve = [&](Curve& curve) {
    channel.carryEach(curve.seconds, curve.values, curve.interpolation, curve.tangents);
  };
  channel.carryEach(rig.nodes, rig.joints, rig.morphTargets, rig.morphedVertices, rig.morphOffsets);
  channel.carry(rig.names, [&](std::string& name) { channel.carry(name); });
  channel.carry(rig.clips, [&](Clip& clip) {
    channel.carryEach(clip.name, clip.seconds);
    channel.carry(clip.tracks, [&](Track& track) {
      channel.carry(track.node);
      for (Curve* curve : {&track.position, &track.rotation, &track.scale}) carryCurve(*curve);
    });
    channel.carry(clip.morphTracks, [&](MorphTrack& track) {
      channel.carry(track.target);
      carryCurve(track.weight);
    });
  });
}

void carryModel(Channel& channel, Model& result) {
  channel.carryEach(result.mesh.vertices, result.mesh.skin, result.mesh.indices, result.mesh.bounds);
  carryParts(channel, result.mesh.parts);
  carryRig(channel, result.rig);
  channel.carryEach(result.metresPerUnit, result.namedRuns);
  for (auto* texts : {&result.warnings, &result.textureFiles, &result.partNames})
    channel.carry(*texts, [&](std::string& text) { channel.carry(text); });
}

bool isGltfFile(const Path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".gltf" || extension == ".glb" || extension == ".vrm";
}

/// Sends an estimate of the triangles, then shares of progress, of which the last is 1, and then the model.
template <model::Wanted wanted>
void sendModel(Channel& channel, std::string_view file) {
  const Path path = pathFromText(file);
  const auto send = [&](auto value) {
    channel.checkpoint();
    channel.carry(value);
    channel.flush();
  };
  const auto deliver = [&](Model& result) {
    // This end has little to do while the other copies the model.
    auto finding = std::async(model::twinsToWeld, std::cref(result.mesh));
    send(1.0F);
    carryModel(channel, result);
    std::vector<std::uint32_t> twins = finding.get();
    channel.carry(twins);
    channel.hangUp();
  };
  const std::uintmax_t bytes = std::filesystem::file_size(path);
  const double triangles = isGltfFile(path) ? 0 : model::countTriangles(path);
  // A small file's claim to many triangles is no reason to allocate.
  send(std::min(static_cast<std::uintmax_t>(triangles), bytes / 12));
  if (!isGltfFile(path)) return model::readWithAssimp(path, wanted, triangles, send, deliver);

  // Other files and compression hide the size of a glTF model, so it is allowed what the largest one would need.
  const Allowance allowance(8e9, 60);
  Model result = model::readGltf(path, wanted);
  deliver(result);
}

template <class T>
void fillAhead(std::vector<T>& list, std::size_t count) {
  reserveOnLargePages(list, count);
  list.resize(count);
}

/// Touching fresh memory is half the cost of receiving a mesh, so the parent does that while it waits for Assimp.
void makeRoom(Mesh& mesh, std::uintmax_t triangles) {
  fillAhead(mesh.indices, 3 * triangles);
  fillAhead(mesh.vertices, triangles * 6 / 10);  // A smooth surface has a vertex to two triangles.
}

Model receiveModel(Channel& channel, const std::function<void(float)>& progress) {
  Model result;
  std::uintmax_t triangles = 0;
  channel.checkpoint();
  channel.carry(triangles);
  makeRoom(result.mesh, triangles);
  for (float share = 0; share < 1;) {
    channel.checkpoint();
    channel.carry(share);
    if (progress && share < 1) progress(share);
  }
  carryModel(channel, result);
  std::vector<std::uint32_t> twins;
  channel.carry(twins);
  model::finish(result, twins);
  return result;
}

Model readParts(const Path& path, model::Wanted wanted, const std::function<void(float)>& progress) {
  checkFile(path, kMaxModelMib);
  Model result;
  within(textFromPath(path), [&] {
    if (!isModelFile(path)) throw BadInput(tr("not a glTF, GLB, VRM, FBX, OBJ or PLY file"));
    if (std::filesystem::is_empty(path)) throw BadInput(tr("the file is empty"));
    if (isGltfFile(path) && model::isPlainGlb(path)) {
      result = model::readGltf(path, wanted);
      return model::finish(result, model::twinsToWeld(result.mesh));
    }
    using enum model::Wanted;
    isolate(wanted == Everything ? sendModel<Everything> : sendModel<OnlyClips>, textFromPath(path),
            [&](Channel& channel) { result = receiveModel(channel, progress); });
  });
  if (progress) progress(1);
  return result;
}

}  // namespace

bool isModelFile(const Path& path) {
  const std::string extension = extensionOf(path);
  return isGltfFile(path) || extension == ".fbx" || extension == ".obj" || extension == ".ply";
}

Model readModel(const Path& path, const std::function<void(float)>& progress) {
  Model result = readModelOrClips(path, progress);
  if (!result.mesh.indices.empty()) return result;
  throw BadInput(trFormat("{}: it has no triangles, only clips; add it to the clips of a model", textFromPath(path)));
}

Model readClips(const Path& path) {
  Model result = readParts(path, model::Wanted::OnlyClips, {});
  if (result.rig.clips.empty()) throw BadInput(trFormat("{}: it has no clips", textFromPath(path)));
  return result;
}

Model readModelOrClips(const Path& path, const std::function<void(float)>& progress) {
  Model result = readParts(path, model::Wanted::Everything, progress);
  if (result.mesh.indices.empty() && result.rig.clips.empty())
    throw BadInput(trFormat("{}: it has no triangles", textFromPath(path)));
  return result;
}

void parseModelOnly(const Path& path) {
  isGltfFile(path) ? model::parseWithTinygltf(path) : model::parseWithAssimp(path);
}

}  // namespace thaw::io
