#include "effects/toon/weights.hpp"

#include <algorithm>
#include <map>

namespace thaw::toon {
namespace {

constexpr int kWeightsPerRow = 1 << kWeightRowBits;
constexpr int kMostWeights = 32 << 20;
/// A posed part that has tipped over loses its cover this many times as fast as cover grows.
constexpr float kSheddingRate = 3;

/// The work on one object. effects/toon/settle.comp explains the members.
struct alignas(16) Job {
  mat4 worldFromMesh;
  mat4 shelterFromWorld;
  vec3 extent;
  float waterLevel;
  vec2 tileOrigin;
  float tileSide;
  float shedding;
  float lastAmount;
  float amount;
  float grown;
  float paintMelted;
  int action;
  int firstWeight;
  int firstSpot;
  int spotCount;
};

int roomFor(const GpuMesh& mesh) { return (mesh.vertexCount + kWeightBlock - 1) / kWeightBlock * kWeightBlock; }

Job updateJobFor(const CoveredObject& object) {
  const Cover& cover = *object.cover;
  const mat4 shelterFromWorld = object.shelter.fromWorld();
  return {.worldFromMesh = object.worldFromMesh,
          .shelterFromWorld = shelterFromWorld,
          .extent = object.bounds.transformed(shelterFromWorld).size(),
          .waterLevel = object.waterLevel,
          .tileOrigin = object.shelterTile.origin,
          .tileSide = static_cast<float>(std::max(object.shelterTile.size.x, 1)),
          .shedding = object.joints.empty() || cover.painted ? 0 : kSheddingRate * cover.grownSinceUpdate,
          .lastAmount = cover.amountAtUpdate,
          .amount = cover.amount,
          .grown = cover.grownSinceUpdate,
          .paintMelted = cover.paintMelts ? cover.grownSinceUpdate : 0,
          .action = cover.settled ? kActionGrow : kActionSettle,
          .firstWeight = cover.firstWeight};
}

}  // namespace

void Weights::allocate(std::span<const std::pair<Cover*, const GpuMesh*>> all) {
  std::vector<std::pair<int, int>> taken;
  std::map<const GpuMesh*, int> lenders;
  for (const auto& [cover, mesh] : all) {
    if (cover->borrowsWeights) cover->firstWeight = Cover::kNoWeights;
    if (cover->firstWeight == Cover::kNoWeights) continue;
    taken.emplace_back(cover->firstWeight, cover->firstWeight + roomFor(*mesh));
    lenders.emplace(mesh, cover->firstWeight);
  }
  // Each new cover takes the next gap that is large enough.
  std::ranges::sort(taken);
  auto next = taken.begin();
  int free = 0;
  for (const auto& [cover, mesh] : all) {
    if (cover->firstWeight != Cover::kNoWeights) continue;
    while (next != taken.end() && free + roomFor(*mesh) > next->first) free = (next++)->second;
    const auto [lender, isFirst] = lenders.emplace(mesh, free);
    cover->borrowsWeights = !isFirst && free + roomFor(*mesh) > kMostWeights;
    cover->firstWeight = cover->borrowsWeights ? lender->second : free;
    cover->settled = false;
    if (!cover->borrowsWeights) free += roomFor(*mesh);
  }
  const int rows = free / kWeightsPerRow + 1;
  if (rows <= texture_.size().y) return;
  gl::Texture larger("cover weights", {kWeightsPerRow, rows + rows / 8}, gl::Format::R32F, gl::Filter::Point);
  larger.fill(vec4(0));
  if (texture_) larger.copyFrom(texture_, {{0, 0}, texture_.size()}, {0, 0});
  texture_ = std::move(larger);
}

void Weights::update(std::span<const CoveredObject> objects, const gl::Texture& shelterMap) {
  std::vector<Job> jobs(objects.size());
  std::ranges::transform(objects, jobs.begin(), updateJobFor);
  jobs_.upload(jobs);
  if (spots_.bytes() == 0) spots_.upload(std::vector<PaintSpot>(1));
  {
    gl::Pass pass(device_, "cover settling");
    pass.read("uShelter", shelterMap);
    for (auto first = objects.begin(); first != objects.end();) {
      const auto end = std::find_if(first + 1, objects.end(), [&](const CoveredObject& other) {
        const bool posed = !first->joints.empty() || !other.joints.empty();
        return posed || other.mesh != first->mesh || other.material != first->material;
      });
      run(pass, *first, first - objects.begin(), end - first);
      first = end;
    }
  }
  for (const CoveredObject& object : objects) {
    Cover& cover = *object.cover;
    if (cover.amount == cover.amountAtUpdate) cover.regrowthLeft -= cover.grownSinceUpdate;
    cover.amountAtUpdate = cover.amount;
    cover.grownSinceUpdate = 0;
    if (std::exchange(cover.settled, true)) continue;
    cover.noteDirections(object.worldFromMesh, object.material->direction);
    if (!cover.paint.empty()) applyPaint(object, cover.paint);
  }
}

void Weights::paint(const CoveredObject& object, const PaintSpot& spot) {
  Cover& cover = *object.cover;
  if (cover.borrowsWeights) return;
  applyPaint(object, {&spot, 1});
  cover.paintMelts = false;
  // A wipe that takes off no paint is soon grown over, so it is worth keeping only where nothing grows.
  if (spot.strength > 0 || !cover.paint.empty() || cover.growth.speed == 0) cover.paint.push_back(spot);
}

void Weights::applyPaint(const CoveredObject& object, std::span<const PaintSpot> spots) {
  Cover& cover = *object.cover;
  cover.disturb();
  cover.painted = true;
  std::vector<Job> jobs;
  const auto count = static_cast<int>(spots.size());
  for (int first = 0; first < count; first += kMostSpotsAtOnce) {
    jobs.push_back({.worldFromMesh = object.worldFromMesh,
                    .amount = cover.amount,
                    .action = kActionPaint,
                    .firstWeight = cover.firstWeight,
                    .firstSpot = first,
                    .spotCount = std::min(count - first, kMostSpotsAtOnce)});
  }
  jobs_.upload(jobs);
  spots_.upload(spots.data(), spots.size_bytes());
  gl::Pass pass(device_, "cover painting");
  pass.read("uShelter", device_.white());
  // The jobs run one at a time, since each reads the weights that the last one wrote.
  for (std::ptrdiff_t job = 0; job < std::ssize(jobs); ++job) run(pass, object, job, 1);
}

void Weights::run(gl::Pass& pass, const CoveredObject& object, std::ptrdiff_t firstJob, std::ptrdiff_t jobs) {
  const GpuMesh& mesh = *object.mesh;
  const bool posed = !object.joints.empty();
  if (posed) joints_.upload(object.joints);
  pass.read("toonParams", object.material->block).read("Jobs", jobs_).read("Spots", spots_);
  pass.read("Vertices", mesh.vertices).read("Skin", mesh.skin).read("uJoints", joints_.texture());
  pass.write("uWeights", texture_).use({"effects/toon/settle.comp"}, {{"SKINNED", posed}});
  pass.set("uFirstJob", static_cast<int>(firstJob)).set("uVertexCount", mesh.vertexCount);
  pass.dispatch((mesh.vertexCount + kSettleGroupSize - 1) / kSettleGroupSize, static_cast<int>(jobs));
}

}  // namespace thaw::toon
