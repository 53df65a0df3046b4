#include "io/model/gltf/nodes.hpp"

#include "base/language.hpp"
#include "io/model/stages.hpp"

namespace thaw::io::model::gltf {
namespace {

constexpr vec4 kNoTurn(0, 0, 0, 1);

/// A track that holds a node still, as its translation, rotation and scale place it.
Track restTrack(const tinygltf::Node& node, std::size_t place) {
  return {place,
          {{0}, {vectorOf(node.translation, vec4(0))}},
          {{0}, {vectorOf(node.rotation, kNoTurn)}},
          {{0}, {vectorOf(node.scale, vec4(1))}}};
}

mat4 restTransform(const tinygltf::Node& node) {
  if (node.matrix.size() != 16) {
    return composeTransform(vectorOf(node.translation, vec4(0)), vectorOf(node.rotation, kNoTurn),
                            vectorOf(node.scale, vec4(1)));
  }
  mat4 matrix;
  for (int column = 0; column < 4; ++column) {
    const auto first = node.matrix.begin() + std::ptrdiff_t{4} * column;
    matrix[column] = vectorOf(std::vector(first, first + 4), vec4(0));
  }
  return matrix;
}

/// Lists the nodes so that each follows its parent, under one root that turns the model to face +Z.
void readHierarchy(const File& file, Nodes& nodes) {
  std::vector<int> parents(file->nodes.size(), -1);
  for (int node = 0; node < std::ssize(parents); ++node) {
    for (const int child : file->nodes[node].children) {
      if (std::exchange(itemOf(parents, child, "node"), node) >= 0) throw BadInput(tr("a node has two parents"));
    }
  }
  std::vector<int> order;
  for (int node = 0; node < std::ssize(parents); ++node) {
    if (parents[node] < 0) order.push_back(node);
  }
  std::vector<bool> inScene(parents.size(), file->scenes.empty());
  if (!file->scenes.empty()) {
    for (const int root : itemOf(file->scenes, std::max(file->defaultScene, 0), "scene").nodes)
      inScene[&itemOf(parents, root, "node") - parents.data()] = true;
  }

  // VRM 0 avatars face -Z. Those of VRM 1 face +Z, like every other glTF model.
  const bool facesBack = file->extensions.contains("VRM") && !file->extensions.contains("VRMC_vrm");
  nodes.rig.nodes = {{-1, composeTransform(vec3(0), facesBack ? vec4(0, 1, 0, 0) : kNoTurn, vec3(1))}};
  nodes.globals = {nodes.rig.nodes[0].rest};
  nodes.rig.names = {""};
  nodes.places.resize(parents.size());
  std::vector<bool> hidden(parents.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const int node = order[i];
    const int parent = parents[node];
    const tinygltf::Node& source = file->nodes[node];
    const std::size_t parentPlace = parent < 0 ? 0 : nodes.places[parent];
    nodes.places[node] = nodes.rig.nodes.size();
    nodes.rig.nodes.push_back({static_cast<int>(parentPlace), restTransform(source)});
    nodes.rig.names.push_back(source.name);
    nodes.globals.push_back(nodes.globals[parentPlace] * nodes.rig.nodes.back().rest);
    const tinygltf::Value& visible = memberOf(memberOf(source.extensions, "KHR_node_visibility"), "visible");
    hidden[node] = (visible.IsBool() && !visible.Get<bool>()) || (parent >= 0 && hidden[parent]);
    inScene[node] = inScene[node] || (parent >= 0 && inScene[parent]);
    if (inScene[node] && !hidden[node]) nodes.shown.push_back(node);
    order.insert(order.end(), source.children.begin(), source.children.end());
  }
  if (order.size() < parents.size()) throw BadInput(tr("a node is its own ancestor"));
}

/// One value of a sampler over time. A sampler of morph weights has `lanes` values for each key, and this reads the
/// one at `lane`.
template <class T>
Curve readCurve(const File& file, const tinygltf::AnimationSampler& sampler, const Strided<T>& output,
                std::size_t lane = 0, std::size_t lanes = 1) {
  Curve curve;
  if (sampler.interpolation == "STEP") curve.interpolation = Interpolation::Step;
  if (sampler.interpolation == "CUBICSPLINE") curve.interpolation = Interpolation::Cubic;
  // A cubic key is three values: the tangent on the way in, the value itself, and the tangent on the way out.
  const bool cubic = curve.interpolation == Interpolation::Cubic;
  const Strided<float> times = file.read<float>(sampler.input);
  if (times.empty() || output.count < times.count * lanes * (cubic ? 3 : 1))
    throw BadInput(tr("an animation has fewer values than keys"));
  file.spend(times.count * (cubic ? 13 : 5));
  const auto valueAt = [&](std::size_t i) {
    vec4 value(0);
    const T stored = output[i * lanes + lane];
    std::memcpy(&value.x, &stored, sizeof stored);
    if (!(glm::length(value) < 1e15F)) throw BadInput(tr("an animation has a value that is not finite"));
    return value;
  };
  for (std::size_t key = 0; key < times.count; ++key) {
    if (!(std::abs(times[key]) < 1e15F)) throw BadInput(tr("an animation has a time that is not finite"));
    if (key > 0 && times[key] <= curve.seconds.back()) continue;
    curve.seconds.push_back(times[key]);
    curve.values.push_back(valueAt(cubic ? 3 * key + 1 : key));
    if (cubic) curve.tangents.insert(curve.tangents.end(), {valueAt(3 * key), valueAt(3 * key + 2)});
  }
  return curve;
}

/// Adds a track for each of the node's morph targets that the sampler moves from its weight at rest.
void readWeights(const File& file, const tinygltf::AnimationSampler& sampler, int node, Nodes& nodes, Clip& clip) {
  const tinygltf::Node& source = file->nodes[node];
  if (source.mesh < 0) return;
  std::size_t targets = 0;
  for (const tinygltf::Primitive& primitive : itemOf(file->meshes, source.mesh, "mesh").primitives)
    targets = std::max(targets, primitive.targets.size());
  const Strided<float> output = file.read<float>(sampler.output);
  for (std::size_t target = 0; target < targets; ++target) {
    Curve weight = readCurve(file, sampler, output, target, targets);
    for (vec4& value : weight.values) value.x -= restWeight(file, source, target);
    const auto moves = [](vec4 value) { return value.x != 0; };
    if (std::ranges::none_of(weight.values, moves) && std::ranges::none_of(weight.tangents, moves)) continue;
    const auto entry = nodes.animatedTargets.try_emplace({node, target}, nodes.animatedTargets.size()).first;
    clip.morphTracks.push_back({entry->second, std::move(weight)});
  }
}

Clip readClip(const File& file, const tinygltf::Animation& animation, Nodes& nodes) {
  Clip clip{animation.name};
  std::map<int, Track> tracks;
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    const int node = channel.target_node;
    if (node < 0) continue;
    const std::size_t place = nodes.placeOf(node);
    const tinygltf::AnimationSampler& sampler = itemOf(animation.samplers, channel.sampler, "animation sampler");
    const auto track = [&]() -> Track& {
      return tracks.try_emplace(node, restTrack(file->nodes[node], place)).first->second;
    };
    const std::string& path = channel.target_path;
    if (path == "translation") track().position = readCurve(file, sampler, file.read<vec3>(sampler.output));
    if (path == "rotation") track().rotation = readCurve(file, sampler, file.read<vec4>(sampler.output));
    if (path == "scale") track().scale = readCurve(file, sampler, file.read<vec3>(sampler.output));
    if (path == "weights") readWeights(file, sampler, node, nodes, clip);
  }
  for (auto& [node, track] : tracks) clip.tracks.push_back(std::move(track));
  trimClip(clip);
  return clip;
}

}  // namespace

Nodes::Nodes(const File& file) {
  readHierarchy(file, *this);
  for (std::size_t i = 0; i < file->animations.size(); ++i) {
    Clip clip = readClip(file, file->animations[i], *this);
    if (clip.name.empty()) clip.name = fmt::format("Clip {}", i + 1);
    if (!clip.tracks.empty() || !clip.morphTracks.empty()) rig.clips.push_back(std::move(clip));
  }
  rig.morphTargets = animatedTargets.size();
}

float restWeight(const File& file, const tinygltf::Node& node, std::size_t target) {
  const std::vector<double>& weights =
      node.weights.empty() ? itemOf(file->meshes, node.mesh, "mesh").weights : node.weights;
  return target < weights.size() ? toFloat(weights[target]) : 0;
}

std::vector<mat4> instancesOf(const File& file, const tinygltf::Node& node) {
  const tinygltf::Value& attributes = memberOf(memberOf(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
  const auto read = [&]<class T>(const char* name, T /*type*/) {
    return attributes.Has(name) ? file.read<T>(integerOf(attributes.Get(name), -1)) : Strided<T>{};
  };
  const Strided<vec3> translations = read("TRANSLATION", vec3());
  const Strided<vec4> rotations = read("ROTATION", vec4());
  const Strided<vec3> scales = read("SCALE", vec3());
  const std::size_t count = std::max({translations.count, rotations.count, scales.count, std::size_t{1}});
  file.spend(16 * count);
  std::vector<mat4> instances(count);
  for (std::size_t i = 0; i < count; ++i) {
    instances[i] =
        composeTransform(i < translations.count ? translations[i] : vec3(0),
                         i < rotations.count ? rotations[i] : kNoTurn, i < scales.count ? scales[i] : vec3(1));
  }
  return instances;
}

}  // namespace thaw::io::model::gltf
