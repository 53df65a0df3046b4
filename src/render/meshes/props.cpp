#include "render/meshes/props.hpp"

#include <algorithm>

#include "render/textures.hpp"
#include "world/level/level_snow.hpp"
#include "world/props/variation.hpp"
#include "world/scene/weather.hpp"

namespace thaw::render {
namespace {

/// The triangles that refinement may add to one mesh, and to all of its uses together.
constexpr std::size_t kSpareEach = 16'000;
constexpr std::size_t kSpareAll = 120'000;

/// Objects that differ only in these share a material, and so a draw.
constexpr std::array<std::string_view, 4> kOwnKeys{"toon.base_color", "toon.snow_amount", "toon.target_snow_amount",
                                                   "toon.growth_speed"};

constexpr std::array kMapKeys{"toon.base_map", "toon.ramp", "toon.snow_ramp", "toon.guide_map"};

template <class T>
std::optional<T> overridden(const scene::ObjectSpec& spec, std::string_view key) {
  const auto found = spec.params.find(key);
  return found == spec.params.end() ? std::nullopt : std::optional(std::get<T>(found->second));
}

toon::Growth growthOf(const scene::ObjectSpec& spec, const toon::Params& params, float snowfall) {
  const toon::Growth shared = toon::Growth::of(params, snowfall);
  return {overridden<float>(spec, "toon.snow_amount").value_or(shared.amount),
          overridden<float>(spec, "toon.target_snow_amount").value_or(shared.target),
          overridden<float>(spec, "toon.growth_speed").value_or(shared.speed)};
}

toon::Lips lipsUnder(const scene::Object& object, const PropMaterial& material) {
  return lipsFor(object, material.params, material.direction);
}

using Uses = std::map<const io::Model*, std::size_t>;

Uses usesIn(std::span<const scene::Object> objects) {
  Uses uses;
  for (const scene::Object& object : objects) ++uses[object.model.get()];
  return uses;
}

void order(MeshCache::Orders& orders, const scene::Object& object, toon::Lips lips, const Uses& uses) {
  const std::size_t spare = std::min(kSpareEach, kSpareAll / uses.at(object.model.get()));
  orders.try_emplace({object.model.get(), lips}, MeshCache::Order{object.model, lips, spare});
}

}  // namespace

vec3 tintOf(const scene::Object& object, const toon::Params& shared) {
  const std::optional<vec3> own = overridden<vec3>(object.spec, "toon.base_color");
  return linearFromSrgb(object.spec.color.value_or(vec3(1))) * (own ? linearFromSrgb(*own) : shared.baseColor) *
         scene::variationOf(object).tint;
}

toon::Lips lipsFor(const scene::Object& object, const toon::Params& params, vec3 coverFrom) {
  if (scene::isLevel(object)) return toon::Lips::Bare;
  const vec3 up = glm::normalize(vec3(object.transform[1]));
  if (object.shape->motion == scene::Shape::Motion::Rolls || glm::dot(up, coverFrom) <= 0.49F || up.y <= 0.9F)
    return toon::Lips::AllRound;
  // A cap suits deep cover that falls from above and would end near it anyway. It would bend the layers.
  const bool falls = params.shelter && params.snowReach == 0 && params.snowByHeight == 0 && !hasExtras(params);
  const bool endsNear = params.snowCoverage > 0.55F && params.snowCoverage < 0.8F;
  const bool keptBare = overridden<float>(object.spec, "toon.target_snow_amount") == 0.0F;
  return falls && endsNear && !keptBare && params.snowThickness >= 0.05F ? toon::Lips::Capped : toon::Lips::OnTop;
}

bool PropMaterial::hasMaps() const {
  return std::ranges::any_of(mapPaths(), [](const std::string* path) { return !path->empty(); });
}

gl::Inputs PropMaterial::inputs() const {
  return {{"toonParams", block},
          {"uBaseMap", *maps[0]},
          {"uRamp", *maps[1]},
          {"uSnowRamp", *maps[2]},
          {"uGuideMap", *maps[3]}};
}

bool touches(const scene::Dust& dust, const scene::Object& object) {
  if (dust.object) return dust.object == object.id;
  return overlap(object.boundsInAnyPose(), {dust.at - dust.radius, dust.at + dust.radius});
}

std::shared_ptr<const PropMaterial> Props::makeMaterial(const SceneState& world, const params::Overrides& overrides) {
  params::Values values = world.values;
  values.apply(overrides);
  const scene::Weather weather{values};
  const vec2 wind = headingVector(glm::radians(weather.windDirection)) * weather.windSpeed;
  auto material = std::make_shared<PropMaterial>(PropMaterial{{values, wind}});
  for (std::size_t i = 0; i < material->maps.size(); ++i) {
    const std::string& path = *material->mapPaths()[i];
    auto& map = material->maps[i] = images_[path].lock();
    if (map) continue;
    const auto gradient = values.table().spec(kMapKeys[i]).gradientOf(path);
    images_[path] = map =
        gradient ? std::make_shared<gl::Texture>(colorTexture("ramp", gradient->image())) : imageTexture(path);
  }
  return material;
}

std::vector<std::shared_ptr<const PropMaterial>> Props::makeMaterials(const SceneState& world) {
  std::vector<std::pair<params::Overrides, std::shared_ptr<const PropMaterial>>> made;
  std::vector<std::shared_ptr<const PropMaterial>> materials;
  for (const scene::Object& object : world.scene.objects()) {
    params::Overrides overrides;
    for (const auto& entry : object.spec.params) {
      if (std::ranges::count(kOwnKeys, entry.first) == 0) overrides.insert(entry);
    }
    const auto found = std::ranges::find_if(made, [&](const auto& entry) { return entry.first == overrides; });
    materials.push_back(found != made.end() ? found->second
                                            : made.emplace_back(overrides, makeMaterial(world, overrides)).second);
  }
  return materials;
}

void Props::anticipate(const SceneState& world) {
  const std::span<const scene::Object> objects = world.scene.objects();
  const auto materials = makeMaterials(world);
  const Uses uses = usesIn(objects);
  MeshCache::Orders orders;
  for (std::size_t i = 0; i < objects.size(); ++i)
    order(orders, objects[i], lipsUnder(objects[i], *materials[i]), uses);
  meshes_.start(orders);
}

void Props::addMeshes(std::span<const scene::Object> objects, std::vector<Prop>& props) {
  const Uses uses = usesIn(objects);
  const auto keyOf = [&](std::size_t i) { return MeshCache::Key(objects[i].model.get(), props[i].lips); };
  MeshCache::Orders now;
  MeshCache::Orders later;
  for (std::size_t i = 0; i < props.size(); ++i) {
    if (props[i].meshFits || meshes_.find(keyOf(i))) continue;
    order(inBackground && props[i].mesh ? later : now, objects[i], props[i].lips, uses);
  }
  meshes_.make(now);
  meshes_.start(later);
  for (std::size_t i = 0; i < props.size(); ++i) {
    Prop& prop = props[i];
    const std::shared_ptr<const PreparedMesh> mesh = prop.meshFits ? nullptr : meshes_.find(keyOf(i));
    if (!mesh) continue;
    prop.meshFits = true;
    if (std::exchange(prop.mesh, mesh) != mesh) prop.cover.firstWeight = toon::Cover::kNoWeights;
  }
}

bool Props::sync(const SceneState& world) {
  const std::pair revisions(world.scene.revision(), world.valuesRevision);
  if (!meshes_.collect(!inBackground) && revisions_ == revisions) return false;
  const float snowfall = scene::Weather{world.values}.snowfall;
  const auto materials = makeMaterials(world);

  std::vector<Prop> next;
  next.reserve(world.scene.objects().size());
  disturbed.clear();
  for (const Prop& prop : list) {
    if (world.scene.find(prop.id) != nullptr) continue;
    disturbed.push_back(prop.bounds);
    if (inBackground) meshes_.keepForUndo(prop.mesh);
  }
  for (const scene::Object& object : world.scene.objects()) {
    const auto old = std::ranges::lower_bound(list, object.id, {}, &Prop::id);
    const bool existed = old != list.end() && old->id == object.id;
    const bool known = existed && old->mesh->model == object.model && old->isLevel() == scene::isLevel(object);
    Prop& prop = next.emplace_back(known ? *old : Prop{object.id});
    if (existed && !known) prop.cover.paint = old->cover.paint;
    prop.material = materials[next.size() - 1];
    prop.tint = tintOf(object, prop.material->params);
    prop.cover.setGrowth(growthOf(object.spec, prop.material->params, snowfall));
    prop.transform = object.transform;
    prop.ground = object.shape->rooted && !object.spec.position && !object.spec.origin && !object.moves
                      ? object.transform[3].y
                      : -1e4F;
    prop.bounds = object.boundsInAnyPose();
    prop.cover.setMoving(object.moves);
    if (known && !prop.material->settlesLike(*old->material)) prop.cover.settled = false;
    const toon::Lips lips = lipsUnder(object, *prop.material);
    if (!known || lips != lipsUnder(object, *old->material)) {
      prop.lips = lips;
      prop.meshFits = false;
    }
    const bool moved = known && prop.transform != old->transform;
    if (moved) disturbed.push_back(old->bounds);
    if (moved || (!known && !list.empty())) disturbed.push_back(prop.bounds);
  }
  addMeshes(world.scene.objects(), next);
  list = std::move(next);
  meshes_.release();
  std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
  revisions_ = revisions;
  return true;
}

}  // namespace thaw::render
