#include <algorithm>
#include <future>
#include <map>

#include "base/error.hpp"
#include "io/isolate.hpp"
#include "io/model/stages.hpp"

namespace thaw::io {
namespace {

enum class Message : std::uint8_t { Estimate, Progress, Refusal, NoMemory, Result };

/// Parts that share a texture still do afterwards.
void carryParts(Channel& channel, std::vector<Part>& parts) {
  std::map<std::uintptr_t, std::shared_ptr<const Image>> carried{{0, nullptr}};
  channel.carry(parts, [&](Part& part) {
    channel.carry(part.firstIndex);
    channel.carry(part.indexCount);
    channel.carry(part.alphaCutoff);
    channel.carry(part.twoSided);
    auto identity = reinterpret_cast<std::uintptr_t>(part.texture.get());
    channel.carry(identity);
    if (!carried.contains(identity)) {
      const auto image = part.texture ? std::const_pointer_cast<Image>(part.texture) : std::make_shared<Image>();
      channel.carry(image->size);
      channel.carry(image->values);
      carried[identity] = image;
    }
    part.texture = carried[identity];
  });
}

void carryRig(Channel& channel, Rig& rig) {
  channel.carry(rig.nodes);
  channel.carry(rig.joints);
  channel.carry(rig.clips, [&](Clip& clip) {
    channel.carry(clip.name);
    channel.carry(clip.seconds);
    channel.carry(clip.tracks, [&](Track& track) {
      channel.carry(track.node);
      for (Curve* curve : {&track.position, &track.rotation, &track.scale}) {
        channel.carry(curve->seconds);
        channel.carry(curve->values);
        channel.carry(curve->stepped);
      }
    });
  });
}

void carryModel(Channel& channel, Model& result) {
  channel.carry(result.mesh.vertices);
  channel.carry(result.mesh.skin);
  channel.carry(result.mesh.indices);
  channel.carry(result.mesh.bounds);
  carryParts(channel, result.mesh.parts);
  carryRig(channel, result.rig);
  channel.carry(result.warnings, [&](std::string& warning) { channel.carry(warning); });
}

void sendModel(Channel& channel, const Path& path) {
  const auto announce = [&](Message message) { channel.carry(message); };
  const auto report = [&](float share) {
    announce(Message::Progress);
    channel.carry(share);
    channel.flush();
  };
  try {
    const model::Survey survey = model::surveyFile(path);
    // A small file's claim to many triangles is no reason to allocate.
    auto triangles = std::min(static_cast<std::uintmax_t>(survey.triangles), std::filesystem::file_size(path) / 12);
    announce(Message::Estimate);
    channel.carry(triangles);
    channel.flush();
    model::importFile(path, survey, report, [&](Model& result) {
      // This end has little to do while the other copies the model.
      auto finding = std::async(model::twinsToWeld, std::cref(result.mesh));
      announce(Message::Result);
      carryModel(channel, result);
      std::vector<std::uint32_t> twins = finding.get();
      channel.carry(twins);
      channel.hangUp();
    });
  } catch (const std::bad_alloc&) {
    announce(Message::NoMemory);
  } catch (const std::exception& error) {
    std::string cause = error.what();
    announce(Message::Refusal);
    channel.carry(cause);
  }
}

template <class T>
void fillAhead(std::vector<T>& list, std::size_t count) {
  list.reserve(count);
  preferLargePages(list.data(), count * sizeof(T));
  list.resize(count);
}

/// Filling fresh memory is half the cost of receiving a mesh, and this end is idle while Assimp reads.
void makeRoom(Mesh& mesh, std::uintmax_t triangles) {
  fillAhead(mesh.indices, 3 * triangles);
  fillAhead(mesh.vertices, triangles * 6 / 10);  // A smooth surface has a vertex to two triangles.
}

Model receiveModel(Channel& channel, const std::function<void(float)>& progress) {
  Model result;
  Message message{};
  channel.carry(message);
  if (message == Message::Estimate) {
    std::uintmax_t triangles = 0;
    channel.carry(triangles);
    makeRoom(result.mesh, triangles);
    channel.carry(message);
  }
  for (; message == Message::Progress; channel.carry(message)) {
    float share = 0;
    channel.carry(share);
    if (progress) progress(share);
  }
  if (message == Message::NoMemory) throw std::bad_alloc();
  if (message != Message::Result) {
    std::string cause;
    channel.carry(cause);
    throw BadInput(cause);
  }
  carryModel(channel, result);
  std::vector<std::uint32_t> twins;
  channel.carry(twins);
  model::finish(result, twins);
  return result;
}

}  // namespace

bool isModelFile(const Path& path) {
  constexpr std::array<std::string_view, 5> kExtensions{".gltf", ".glb", ".fbx", ".obj", ".ply"};
  return std::ranges::count(kExtensions, extensionOf(path)) > 0;
}

Model readModel(const Path& path, const std::function<void(float)>& progress) {
  checkFile(path, kMaxModelMib);
  Model result;
  within(textFromPath(path), [&] {
    if (!isModelFile(path)) throw BadInput("not a glTF, GLB, FBX, OBJ or PLY file");
    isolate([&](Channel& channel) { sendModel(channel, path); },
            [&](Channel& channel) { result = receiveModel(channel, progress); });
  });
  if (progress) progress(1);
  return result;
}

}  // namespace thaw::io
