#include "io/clips.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "io/clips/retarget.hpp"

namespace thaw::io {
namespace {

/// Whether a clip has a name that a program gives by default.
bool isUnnamed(const Clip& clip) {
  constexpr std::array<std::string_view, 8> kDefaults{"take",   "clip",           "animation", "anim",
                                                      "action", "armatureaction", "scene",     "unrealtake"};
  std::string name = lowered(clip.name);
  if (name.find("mixamo.com") != std::string::npos) return true;
  name.erase(0, name.rfind('|') + 1);
  std::erase_if(name, [](char letter) { return letter >= ' ' && letter < 'a'; });
  return name.empty() || std::ranges::count(kDefaults, name) > 0;
}

bool moves(const Clip& clip) {
  const auto varies = [](const Curve& curve) {
    return std::ranges::adjacent_find(curve.values, std::not_equal_to()) != curve.values.end();
  };
  return std::ranges::any_of(clip.tracks,
                             [&](const Track& track) { return varies(track.position) || varies(track.rotation); });
}

/// Beside its clip, a file from Mixamo may hold a take in which nothing moves. That one is left out.
std::vector<Clip> namedClips(std::vector<Clip> clips, const std::string& fileName) {
  if (std::ranges::any_of(clips, moves))
    std::erase_if(clips, [](const Clip& clip) { return isUnnamed(clip) && !moves(clip); });
  int unnamed = 0;
  for (Clip& clip : clips) {
    if (isUnnamed(clip)) {
      clip.name = ++unnamed == 1 ? fileName : fmt::format("{} {}", fileName, unnamed);
    } else if (clips.size() == 1 && lowered(clip.name).find(lowered(fileName)) == std::string::npos) {
      clip.name = fileName + '|' + clip.name;  // Either name finds it.
    }
  }
  return clips;
}

}  // namespace

Model withClips(const Model& model, const Model& source, const Path& file) {
  Model result = model.rigged ? *model.rigged : model;
  within(textFromPath(file), [&] {
    if (source.rig.clips.empty()) throw BadInput(tr("it has no clips"));
    if (result.rig.joints.empty()) throw BadInput(tr("its clips need a skeleton, and the model has none"));
    const Retargeter retargeter(source.rig, result.rig);
    std::vector<Clip> clips = namedClips(source.rig.clips, textFromPath(file.stem()));
    for (Clip& clip : clips) clip = retargeter.carried(clip);
    result.rig.clips.insert(result.rig.clips.begin(), clips.begin(), clips.end());
  });
  return result;
}

}  // namespace thaw::io
