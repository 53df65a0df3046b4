#include <algorithm>
#include <future>
#include <map>

#include "base/error.hpp"
#include "io/isolate.hpp"
#include "io/model/stages.hpp"

namespace thaw::io {
namespace {

enum class Message : std::uint8_t { Progress, Refusal, NoMemory, Result };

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
    model::importFile(path, report, [&](Model& result) {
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

Model receiveModel(Channel& channel, const std::function<void(float)>& progress) {
  Message message{};
  for (channel.carry(message); message == Message::Progress; channel.carry(message)) {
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
  Model result;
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
