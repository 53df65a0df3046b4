// The part of Engine that checks actions and carries them out.
#include "base/error.hpp"
#include "base/language.hpp"
#include "engine/parts.hpp"
#include "render/sky/daylight.hpp"
#include "render/sky/panorama.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::engine {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace

void Engine::Parts::readImages(const params::Overrides& overrides) {
  for (const auto& [key, value] : overrides) {
    if (!parameters().spec(key).namesFile(value)) continue;
    const auto* path = std::get_if<std::string>(&value);
    const bool isPanorama = key == render::SkyParams::kPanoramaKey;
    images.insert(within(key, [&]() -> std::shared_ptr<const void> {
      if (isPanorama) return render::panoramaOf(*path);
      return render::imageTexture(*path);
    }));
  }
}

void Engine::Parts::check(const scene::ObjectSpec& spec) {
  for (const auto& [key, value] : spec.params) {
    if (!key.starts_with("toon."))
      throw BadInput(trFormat("{}: an object can have only toon parameters of its own", key));
  }
  readImages(spec.params);
  scene.check(spec);
}

void Engine::Parts::check(const scene::Action& action) {
  if (const auto* stamp = std::get_if<scene::Stamp>(&action)) snowContacts.checkBrush(stamp->brush);
  if (const auto* track = std::get_if<scene::Track>(&action)) scene::Scene::check(*track);
  if (const scene::ObjectSpec* spec = scene::specIn(action)) check(*spec);
  if (const auto* set = std::get_if<scene::Set>(&action)) {
    params::Values(values).apply(set->params);
    readImages(set->params);
  }
}

void Engine::Parts::perform(const scene::Action& action) {
  std::visit(Overloaded{[&](const scene::Stamp& stamp) { snowContacts.add(stamp); },
                        [&](const scene::Line& line) { snowContacts.add(line); },
                        [&](const scene::Clear& /*clear*/) {
                          field.clear();
                          scene.snowpack().ruts().clear();
                          scene.snowpack().apply(scene::SavedPack{});
                          scene.waters().clear();
                        },
                        [&](const scene::Heap& heap) { scene.snowpack().apply(heap); },
                        [&](const scene::Shovel& shovel) { scene.snowpack().apply(shovel); },
                        [&](const scene::SavedPack& saved) { scene.snowpack().apply(saved); },
                        [&](const scene::Pour& pour) { scene.waters().apply(pour); },
                        [&](const scene::Springs& springs) { scene.waters().apply(springs); },
                        [&](const scene::SavedWater& saved) {
                          scene.waters().apply(saved);
                          meltwater.takeSavedWater();
                        },
                        [&](const scene::SavedIce& saved) { scene.waters().ice().apply(saved); },
                        [&](const scene::Splash& splash) { scene.splash(splash, pending); },
                        [&](const scene::Stir& stir) { pending.stirs.push_back(stir); },
                        [&](const scene::Dust& dust) { objects.apply(world(), dust); },
                        [&](const scene::Cover& cover) { changeCover(cover); },
                        [&](const scene::Set& set) { change(glides.start(set, values, seconds)); },
                        [&](const scene::Put& put) { scene.put(*put.spec, put.object); },
                        [&](const scene::Remove& remove) { scene.remove(remove.object); },
                        [&](const scene::Track& track) { snowContacts.add(track, scene); },
                        [&](const scene::Steer& steer) { scene.steer(steer.object, steer.velocity); },
                        [&](const scene::Drag& drag) { scene.drag(drag.object, drag.point); },
                        [&](const scene::Look& look) {
                          camera = look.camera;
                          flight.reset();
                        },
                        [&](const scene::Tour& /*tour*/) {
                          flight.emplace(tour, camera);
                          flightStart = seconds;
                        }},
             action);
  if (const std::optional<scene::Line> lost = scene::printsLostTo(action)) {
    snowContacts.add(*lost);
    scene.loosenIn({glm::min(lost->from, lost->to) - lost->radius, glm::max(lost->from, lost->to) + lost->radius});
  }
}

float Engine::Parts::coverDepth(std::size_t index) {
  return objects.coverDepth(world(), index) * (1 - scene.snowpack().melt().progress());
}

void Engine::Parts::changeCover(const scene::Cover& cover) {
  for (auto [i, end] = scene.rangeOf(cover.object); cover.command == scene::Cover::Command::Shed && i < end; ++i)
    scene.snowpack().shed(scene.objects()[i], coverDepth(i));
  objects.apply(world(), cover);
}

void Engine::Parts::performEventsUpTo(double time) {
  constexpr std::size_t kBatch = 4096;
  const std::size_t first = nextEvent;
  // Put and Remove actions are batched until an event needs their result, so that thousands cost one pass over the
  // scene.
  scene::Scene::Changes waiting;
  while (nextEvent < events.size() && events[nextEvent].time <= time) {
    const scene::Action& action = events[nextEvent++].action;
    if (scene::isOneOf<scene::Put, scene::Remove>(action)) {
      waiting[*scene::objectIn(action)] = scene::specIn(action);
    } else {
      if (!scene::isOneOf<scene::Stamp, scene::Line, scene::Look>(action)) scene.change(std::exchange(waiting, {}));
      perform(action);
    }
    if (nextEvent % kBatch == 0) snowContacts.flush();
  }
  scene.change(waiting);
  if (nextEvent != first) snowContacts.flush();
}

}  // namespace thaw::engine
