#include "effects/toon/weights.hpp"

#include <algorithm>

namespace thaw::toon {
namespace {

constexpr int kWidth = 4096;  ///< As in effects/toon/cover.glsl.
constexpr int kMostWeights = 32 << 20;
constexpr std::size_t kVisitsAtOnce = 16;
constexpr std::size_t kMostDabs = 1000;

/// What effects/toon/settle.comp does for one prop.
struct alignas(16) Job {
  enum Action : std::uint8_t { Settle, Grow, Paint };
  mat4 worldFromMesh;
  mat4 skyFromWorld;
  vec3 extent;
  float waterLevel;
  vec3 tile;
  float shedding;
  vec4 growth;
  vec4 brush;
  int action;
  int firstWeight;
  float strength;
};

int blocksFor(const Prop& prop) {
  return (prop.form->vertexCount + Weights::kBlock - 1) / Weights::kBlock * Weights::kBlock;
}

/// The level of the water that reaches under a box, or far below it.
float waterLevelAt(const scene::Scene& scene, const Box& box) {
  for (const vec2 share : {vec2(0.5F), vec2(0, 0), vec2(0, 1), vec2(1, 0), vec2(1, 1)}) {
    if (const scene::WaterBody* water = scene.waterAt(glm::mix(xz(box.min), xz(box.max), share))) return water->level;
  }
  return -1e6F;
}

constexpr std::size_t kJobsAtOnce = 4096;

}  // namespace

void Weights::allocate(std::vector<Prop>& props) {
  std::vector<std::pair<int, int>> taken;
  std::map<const GpuForm*, int> lenders;
  for (Prop& prop : props) {
    if (prop.borrows) prop.firstWeight = -1;
    if (prop.firstWeight < 0) continue;
    taken.emplace_back(prop.firstWeight, prop.firstWeight + blocksFor(prop));
    lenders.emplace(prop.form.get(), prop.firstWeight);
  }
  std::ranges::sort(taken);
  auto next = taken.begin();
  int free = 0;
  for (Prop& prop : props) {
    if (prop.firstWeight >= 0) continue;
    while (next != taken.end() && free + blocksFor(prop) > next->first) free = (next++)->second;
    const auto [lender, isFirst] = lenders.emplace(prop.form.get(), free);
    prop.borrows = !isFirst && free + blocksFor(prop) > kMostWeights;
    prop.firstWeight = prop.borrows ? lender->second : free;
    prop.settled = false;
    if (!prop.borrows) free += blocksFor(prop);
  }
  const int rows = free / kWidth + 1;
  if (rows <= texture_.size().y) return;
  gl::Texture larger("cover weights", {kWidth, rows + rows / 8}, gl::Format::R32F, gl::Filter::Point);
  larger.fill(vec4(0));
  if (texture_) larger.copyFrom(texture_, {{0, 0}, texture_.size()}, {0, 0});
  texture_ = std::move(larger);
}

void Weights::settle(const render::SceneState& world, std::vector<Prop>& props) {
  allocate(props);
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < props.size(); ++i) {
    Prop& prop = props[i];
    if (prop.settled) continue;
    const mat3 meshFromWorld = glm::inverse(mat3(world.scene.objects()[i].transform));
    prop.settledFrom = meshFromWorld * prop.material->direction;
    prop.settledUp = meshFromWorld[1];
    if (!prop.borrows) chosen.push_back(i);
  }
  update(world, props, chosen);
  for (const std::size_t i : chosen) {
    if (props[i].dabs.empty()) continue;
    gl::Pass pass(device_, "cover painting");
    dab(pass, world.scene.objects()[i], props[i], props[i].dabs);
    props[i].disturb();
  }
}

void Weights::grow(const render::SceneState& world, std::vector<Prop>& props) {
  std::vector<std::size_t> chosen;
  for (std::size_t n = 0; n < props.size() && chosen.size() < kVisitsAtOnce; ++n) {
    turn_ = turn_ + 1 < props.size() ? turn_ + 1 : 0;
    const Prop& prop = props[turn_];
    if (prop.borrows || (prop.owed <= 0 && !prop.moves)) continue;
    if (prop.material->params.isBareAt(prop.amount) && prop.visitedAmount == 0 && !prop.painted) continue;
    const Box bounds = world.scene.objects()[turn_].bounds();
    const bool wet = prop.material->params.shelter && bounds.min.y < waterLevelAt(world.scene, bounds);
    if (prop.grownSince > 0 || prop.amount != prop.visitedAmount || wet) chosen.push_back(turn_);
  }
  update(world, props, chosen);
}

void Weights::run(gl::Pass& pass, const scene::Object& object, const Prop& prop, int firstJob, int jobs) {
  const bool posed = settlesPosed(object);
  if (posed) joints_.upload(object.joints);
  pass.use({"effects/toon/settle.comp"}, {{"SKINNED", posed}});
  pass.set("toonParams", prop.material->block).set("Vertices", prop.form->vertices).set("uWeights", texture_);
  pass.set("Skin", prop.form->skin).set("uJoints", joints_.texture()).set("uShelter", shelter_.texture());
  pass.set("Jobs", jobs_).set("uFirstJob", firstJob).set("uVertexCount", prop.form->vertexCount);
  pass.dispatch((prop.form->vertexCount + 127) / 128, jobs);
}

void Weights::update(const render::SceneState& world, std::vector<Prop>& props,
                     const std::vector<std::size_t>& chosen) {
  const auto objects = world.scene.objects();
  std::vector<Sky> skies;
  skies.reserve(chosen.size());
  for (const std::size_t i : chosen) skies.push_back({i, props[i].material->direction, roomyBounds(objects[i])});
  // Those that look alike share a dispatch, and those with no shelter need no tile of the map.
  std::ranges::stable_sort(skies, {}, [&](const Sky& sky) {
    const Prop& prop = props[sky.object];
    return std::tuple(!prop.material->params.shelter, prop.form.get(), prop.material.get());
  });
  const auto isSheltered = [&](const Sky& sky) { return props[sky.object].material->params.shelter; };
  const auto sheltered = static_cast<std::size_t>(std::ranges::count_if(skies, isSheltered));
  findOccluders(std::span(skies).first(sheltered), objects);

  const int tileSide = objects.size() > 2000 ? 32 : 128;
  const auto across = static_cast<std::size_t>(shelter_.texture().size().x / tileSide);
  for (std::size_t first = 0; first < skies.size();) {
    const bool tiled = first < sheltered;
    const auto batch = std::span(skies).subspan(
        first, tiled ? std::min(across * across, sheltered - first) : std::min(kJobsAtOnce, skies.size() - first));
    if (tiled) shelter_.draw(batch, objects, tileSide);
    updateBatch(world, props, batch, tileSide);
    first += batch.size();
  }
}

void Weights::updateBatch(const render::SceneState& world, std::vector<Prop>& props, std::span<const Sky> skies,
                          int tileSide) {
  const auto objects = world.scene.objects();
  std::vector<Job> jobs;
  for (const Sky& sky : skies) {
    Prop& prop = props[sky.object];
    const scene::Object& object = objects[sky.object];
    const mat4 skyFromWorld = sky.fromWorld();
    jobs.push_back({.worldFromMesh = object.transform,
                    .skyFromWorld = skyFromWorld,
                    .extent = object.bounds().transformed(skyFromWorld).size(),
                    .waterLevel = waterLevelAt(world.scene, sky.bounds),
                    .tile = vec3(shelter_.tile(jobs.size(), tileSide).origin, tileSide),
                    .shedding = settlesPosed(object) && !prop.painted ? 3 * prop.grownSince : 0,
                    .growth = {prop.visitedAmount, prop.amount, prop.grownSince, prop.target()},
                    .action = prop.settled ? Job::Grow : Job::Settle,
                    .firstWeight = prop.firstWeight});

    // What a passing object shelters now will need its cover later.
    const bool visited = std::ranges::any_of(sky.occluders, [&](std::size_t other) { return objects[other].moves; });
    if (prop.amount == prop.visitedAmount) prop.owed -= prop.grownSince;
    if (visited) prop.wake();
    prop.visitedAmount = prop.amount;
    prop.grownSince = 0;
    prop.settled = true;
  }
  jobs_.upload(jobs);
  gl::Pass pass(device_, "cover settling");
  for (auto first = skies.begin(); first != skies.end();) {
    const Prop& prop = props[first->object];
    const auto end = std::find_if(first + 1, skies.end(), [&](const Sky& sky) {
      const Prop& other = props[sky.object];
      return other.form != prop.form || other.material != prop.material || !other.form->model->mesh.skin.empty();
    });
    run(pass, objects[first->object], prop, static_cast<int>(first - skies.begin()), static_cast<int>(end - first));
    first = end;
  }
}

void Weights::paint(const render::SceneState& world, std::vector<Prop>& props, const scene::Dust& dust) {
  gl::Pass pass(device_, "cover painting");
  for (std::size_t i = 0; i < props.size(); ++i) {
    const scene::Object& object = world.scene.objects()[i];
    Prop& prop = props[i];
    const Box bounds = roomyBounds(object);
    if (prop.borrows || !touches(dust, object)) continue;
    // A brush finer than the mesh could fall between its vertices.
    const float cell = prop.form->levels.back().edge / glm::length(object.mesh().bounds.size());
    const float radius = std::max(dust.radius, std::min(cell, 1.0F / 24) * glm::length(bounds.size()) / 2);
    prop.disturb();
    prop.painted = true;
    const vec3 inMesh = dust.object ? dust.at : transformPoint(glm::inverse(object.transform), dust.at);
    const Prop::Dab made{inMesh, radius, dust.strength};
    dab(pass, object, prop, {&made, 1});
    if (prop.dabs.size() == kMostDabs) prop.dabs.erase(prop.dabs.begin());
    if (dust.strength > 0 || !prop.dabs.empty()) prop.dabs.push_back(made);
  }
}

void Weights::dab(gl::Pass& pass, const scene::Object& object, const Prop& prop, std::span<const Prop::Dab> dabs) {
  std::vector<Job> jobs;
  jobs.reserve(dabs.size());
  for (const auto& [at, radius, strength] : dabs) {
    jobs.push_back({.worldFromMesh = object.transform,
                    .growth = vec4(prop.amount),
                    .brush = {transformPoint(object.transform, at), radius},
                    .action = Job::Paint,
                    .firstWeight = prop.firstWeight,
                    .strength = strength});
  }
  jobs_.upload(jobs);
  // One at a time, since each reads what the last wrote.
  for (int job = 0; job < std::ssize(jobs); ++job) run(pass, object, prop, job, 1);
}

}  // namespace thaw::toon
