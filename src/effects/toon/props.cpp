#include "effects/toon/props.hpp"

#include <algorithm>

#include "params/block.hpp"
#include "world/props/variation.hpp"
#include "world/scene/weather.hpp"

namespace thaw::toon {
namespace {

/// The triangles that refinement may add to one mesh, and to all of its uses together.
constexpr std::size_t kSpareEach = 16'000;
constexpr std::size_t kSpareAll = 120'000;

constexpr std::array<std::string_view, 4> kOwnKeys{"toon.base_color", "toon.snow_amount", "toon.target_snow_amount",
                                                   "toon.growth_speed"};

constexpr std::array kMapKeys{"toon.base_map", "toon.ramp", "toon.snow_ramp", "toon.guide_map"};

vec3 coverDirection(const Params& params, const scene::Weather& weather) {
  const vec3 calm = glm::length(params.snowDirection) > 1e-4F ? glm::normalize(params.snowDirection) : vec3(0, 1, 0);
  const float tilt = glm::radians(std::min(params.windTilt * weather.windSpeed, 60.0F));
  const vec3 upwind = -atHeight(headingVector(glm::radians(weather.windDirection)), 0);
  return glm::normalize(calm + upwind * std::tan(tilt) * std::max(calm.y, 0.0F));
}

/// Whether cover lands in the same places with both.
bool settlesAlike(const Material& a, const Material& b) {
  const auto key = [](const Material& m) {
    return std::tie(m.direction, m.params.threshold, m.params.shelter, m.params.snowByHeight, m.params.snowReach,
                    m.params.snowOrigin);
  };
  return key(a) == key(b);
}

template <class T>
std::optional<T> overridden(const scene::ObjectSpec& spec, std::string_view key) {
  const auto found = spec.params.find(key);
  return found == spec.params.end() ? std::nullopt : std::optional(std::get<T>(found->second));
}

Prop::Own ownValues(const scene::ObjectSpec& spec, const Params& shared, float snowfall) {
  const auto number = [&](std::string_view key) { return overridden<float>(spec, key); };
  const std::optional<vec3> color = overridden<vec3>(spec, kOwnKeys[0]);
  return {linearFromSrgb(spec.color.value_or(vec3(1))) * (color ? linearFromSrgb(*color) : shared.baseColor),
          number(kOwnKeys[1]).value_or(shared.snowAmount),
          number(kOwnKeys[2]).value_or(glm::mix(shared.targetSnowAmount, 1.0F, snowfall)),
          number(kOwnKeys[3]).value_or(shared.growthSpeed + snowfall * shared.snowfallGrowth)};
}

Lips lipsFor(const scene::Object& object, const Material& material) {
  const vec3 up = glm::normalize(vec3(object.transform[1]));
  if (object.shape->motion == scene::Shape::Motion::Rolls || glm::dot(up, material.direction) <= 0.49F || up.y <= 0.9F)
    return Lips::AllRound;
  // A brim suits deep cover that falls from above and would end near it anyway. It would bend the layers.
  const Params& params = material.params;
  const bool falls = params.shelter && params.snowReach == 0 && params.snowByHeight == 0 && !material.hasExtras();
  const bool endsNear = params.snowCoverage > 0.55F && params.snowCoverage < 0.8F;
  const bool keptBare = overridden<float>(object.spec, kOwnKeys[2]) == 0.0F;
  return falls && endsNear && !keptBare && params.snowThickness >= 0.05F ? Lips::Brimmed : Lips::OnTop;
}

using Uses = std::map<const io::Model*, std::size_t>;

Uses usesIn(std::span<const scene::Object> objects) {
  Uses uses;
  for (const scene::Object& object : objects) ++uses[object.model.get()];
  return uses;
}

void order(Forms::Orders& orders, const scene::Object& object, Lips lips, const Uses& uses) {
  const std::size_t spare = std::min(kSpareEach, kSpareAll / uses.at(object.model.get()));
  orders.try_emplace({object.model.get(), lips}, Forms::Order{object.model, lips, spare});
}

}  // namespace

GpuForm::GpuForm(std::shared_ptr<const io::Model> source, const Form& form)
    : model(std::move(source)),
      levels(form.levels),
      simpler(form.simpler),
      casters(form.casters),
      typicalEdge(form.typicalEdge),
      vertexCount(static_cast<int>(form.vertices.size())),
      skin(render::skinBuffer(form.skin)) {
  vertices.upload(form.vertices);
  indices.upload(form.indices);
  for (const Part& part : model->mesh.parts) {
    if (!part.texture || textures.contains(part.texture.get())) continue;
    textures.emplace(part.texture.get(), render::colorTexture("model texture", *part.texture));
  }
}

bool Material::hasMaps() const {
  return std::ranges::any_of(mapPaths(), [](const std::string* path) { return !path->empty(); });
}

void Material::bind(gl::Pass& pass) const {
  constexpr std::array kSamplers{"uBaseMap", "uRamp", "uSnowRamp", "uGuideMap"};
  pass.set("toonParams", block);
  if (!hasMaps()) return;
  for (std::size_t i = 0; i < maps.size(); ++i) pass.set(kSamplers[i], *maps[i]);
}

Box roomyBounds(const scene::Object& object) {
  Box box = object.mesh().bounds;
  const float room = object.mesh().skin.empty() ? 0 : 0.3F * glm::length(box.size());
  return Box{box.min - room, box.max + room}.transformed(object.transform);
}

bool touches(const scene::Dust& dust, const scene::Object& object) {
  if (dust.object) return dust.object == object.id;
  return overlap(roomyBounds(object), {dust.at - dust.radius, dust.at + dust.radius});
}

std::shared_ptr<const Material> Props::makeMaterial(const render::SceneState& world,
                                                    const params::Overrides& overrides) {
  params::Values values = world.values;
  values.apply(overrides);
  const Params params{values};
  auto material = std::make_shared<Material>(Material{params, coverDirection(params, scene::Weather{values})});
  material->block.upload(params::packBlock(values, "toon"));
  for (std::size_t i = 0; i < material->maps.size(); ++i) {
    const std::string& path = *material->mapPaths()[i];
    auto& map = material->maps[i] = images_[path].lock();
    if (map) continue;
    const auto gradient = values.table().spec(kMapKeys[i]).gradientOf(path);
    images_[path] = map = gradient ? std::make_shared<gl::Texture>(render::colorTexture("ramp", gradient->image()))
                                   : render::imageTexture(path);
  }
  return material;
}

std::vector<std::shared_ptr<const Material>> Props::makeMaterials(const render::SceneState& world) {
  std::vector<std::pair<params::Overrides, std::shared_ptr<const Material>>> made;
  std::vector<std::shared_ptr<const Material>> materials;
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

void Props::anticipate(const render::SceneState& world) {
  const std::span<const scene::Object> objects = world.scene.objects();
  const auto materials = makeMaterials(world);
  const Uses uses = usesIn(objects);
  Forms::Orders orders;
  for (std::size_t i = 0; i < objects.size(); ++i) order(orders, objects[i], lipsFor(objects[i], *materials[i]), uses);
  forms_.start(orders);
}

void Props::addForms(std::span<const scene::Object> objects, std::vector<Prop>& props) {
  const Uses uses = usesIn(objects);
  const auto keyOf = [&](std::size_t i) { return Forms::Key(objects[i].model.get(), props[i].lips); };
  Forms::Orders now;
  Forms::Orders later;
  for (std::size_t i = 0; i < props.size(); ++i) {
    if (props[i].formFits || forms_.find(keyOf(i))) continue;
    order(hurried && props[i].form ? later : now, objects[i], props[i].lips, uses);
  }
  forms_.make(now);
  forms_.start(later);
  for (std::size_t i = 0; i < props.size(); ++i) {
    Prop& prop = props[i];
    const std::shared_ptr<const GpuForm> form = prop.formFits ? nullptr : forms_.find(keyOf(i));
    if (!form) continue;
    prop.formFits = true;
    if (std::exchange(prop.form, form) != form) prop.firstWeight = -1;
  }
}

bool Props::sync(const render::SceneState& world) {
  const std::pair revisions(world.scene.revision(), world.valuesRevision);
  if (!forms_.collect(!hurried) && revisions_ == revisions) return false;
  const float snowfall = scene::Weather{world.values}.snowfall;
  const auto materials = makeMaterials(world);

  std::vector<Prop> next;
  next.reserve(world.scene.objects().size());
  disturbed.clear();
  for (const Prop& prop : list) {
    if (world.scene.find(prop.id) != nullptr) continue;
    disturbed.push_back(prop.bounds);
    if (hurried) forms_.spare(prop.form);
  }
  for (const scene::Object& object : world.scene.objects()) {
    const auto old = std::ranges::lower_bound(list, object.id, {}, &Prop::id);
    const bool known = old != list.end() && old->id == object.id && old->form->model == object.model;
    Prop& prop = next.emplace_back(known ? *old : Prop{object.id});
    prop.material = materials[next.size() - 1];
    prop.own = ownValues(object.spec, prop.material->params, snowfall);
    prop.own.tint *= scene::variationOf(object).tint;
    prop.transform = object.transform;
    prop.ground = object.shape->rooted && !object.spec.position && !object.moves ? object.transform[3].y : -1e4F;
    prop.bounds = roomyBounds(object);
    if (object.moves && !prop.moves) prop.wake();
    prop.moves = object.moves;
    if (!known || prop.own.amount != old->own.amount) prop.amount = prop.own.amount;
    if (known && (prop.own.amount != old->own.amount || prop.own.target != old->own.target)) prop.orderedAmount.reset();
    if (known && !settlesAlike(*prop.material, *old->material)) prop.settled = false;
    const Lips lips = lipsFor(object, *prop.material);
    if (!known || lips != lipsFor(object, *old->material)) {
      prop.lips = lips;
      prop.formFits = false;
    }
    const bool moved = known && prop.transform != old->transform;
    if (moved) disturbed.push_back(old->bounds);
    if (moved || (!known && !list.empty())) disturbed.push_back(prop.bounds);
  }
  addForms(world.scene.objects(), next);
  list = std::move(next);
  forms_.release();
  std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
  revisions_ = revisions;
  return true;
}

}  // namespace thaw::toon
