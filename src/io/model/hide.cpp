#include "io/model/hide.hpp"

#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::io {
namespace {

/// For each triangle, whether one of the names is its own.
std::vector<bool> trianglesNamed(const Model& model, const std::vector<std::string>& names,
                                 std::vector<std::string>& warnings) {
  std::vector<bool> chosen(model.partNames.size());
  for (const std::string& name : names) {
    const auto found = std::ranges::find(model.partNames, name);
    try {
      if (found == model.partNames.end()) throwUnknown("part", name, {model.partNames.begin(), model.partNames.end()});
      chosen[found - model.partNames.begin()] = true;
    } catch (const BadInput& error) {
      warnings.push_back(std::string("hide: ") + error.what());
    }
  }
  std::vector<bool> named(model.mesh.indices.size() / 3);
  for (const NamedRun& run : model.namedRuns) {
    if (chosen[run.name]) std::fill_n(named.begin() + run.firstIndex / 3, run.indexCount / 3, true);
  }
  return named;
}

Model leaveOut(const Model& whole, const std::vector<std::string>& names) {
  constexpr std::uint32_t kUnused = ~0U;
  Model result{.rig = whole.rig,
               .textureFiles = whole.textureFiles,
               .metresPerUnit = whole.metresPerUnit,
               .partNames = whole.partNames};
  const std::vector<bool> hidden = trianglesNamed(whole, names, result.warnings);
  const Mesh& from = whole.mesh;
  Mesh& mesh = result.mesh;
  const std::vector<mat4> rest = from.skin.empty() ? std::vector<mat4>() : whole.rig.pose({});
  std::vector<std::uint32_t> places(from.vertices.size(), kUnused);
  const auto placeOf = [&](std::uint32_t vertex) {
    if (places[vertex] != kUnused) return places[vertex];
    const vec3 position = mesh.vertices.emplace_back(from.vertices[vertex]).position;
    if (!from.skin.empty()) mesh.skin.push_back(from.skin[vertex]);
    mesh.bounds.add(rest.empty() ? position : transformPoint(blendJoints(rest, from.skin[vertex]), position));
    return places[vertex] = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
  };
  for (Part part : from.parts) {
    const auto first = static_cast<std::uint32_t>(mesh.indices.size());
    for (std::uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; ++i) {
      if (!hidden[i / 3]) mesh.indices.push_back(placeOf(from.indices[i]));
    }
    part.firstIndex = first;
    part.indexCount = static_cast<std::uint32_t>(mesh.indices.size()) - first;
    if (part.indexCount > 0) mesh.parts.push_back(part);
  }
  if (mesh.indices.empty()) throw BadInput(tr("hide: no part of the model would be left"));
  return result;
}

}  // namespace

std::shared_ptr<const Model> withoutParts(const std::shared_ptr<const Model>& model,
                                          const std::vector<std::string>& names) {
  if (names.empty()) return model;
  // A result keeps the whole model alive, so that no other model can take its address while the entry is in use.
  using Pair = std::pair<std::shared_ptr<const Model>, Model>;
  static std::mutex mutex;
  static std::map<std::pair<const Model*, std::vector<std::string>>, std::weak_ptr<const Pair>> made;
  const std::scoped_lock lock(mutex);
  std::erase_if(made, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Pair>& entry = made[{model.get(), names}];
  std::shared_ptr<const Pair> pair = entry.lock();
  if (!pair) entry = pair = std::make_shared<const Pair>(model, leaveOut(*model, names));
  return {pair, &pair->second};
}

void model::PartNames::add(const std::string& name, std::size_t firstIndex) {
  const auto count = static_cast<std::uint32_t>(model_.mesh.indices.size() - firstIndex);
  if (name.empty() || count == 0) return;
  const auto [entry, isNew] = places_.try_emplace(name, static_cast<std::uint32_t>(places_.size()));
  if (isNew) model_.partNames.push_back(name);
  model_.namedRuns.push_back({entry->second, static_cast<std::uint32_t>(firstIndex), count});
}

}  // namespace thaw::io
