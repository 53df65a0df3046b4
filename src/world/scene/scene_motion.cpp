// The part of Scene that sets objects down and steps them.
#include <algorithm>
#include <numeric>

#include "world/level/level_snow.hpp"
#include "world/motion/mover.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {

void Scene::place(std::vector<std::size_t> indices) {
  std::ranges::sort(indices, {}, [&](std::size_t index) { return std::pair(movers_[index]->role(), index); });
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  for (const std::size_t index : indices) {
    movers_[index]->place(*this, index);
    objects_[index].moves = movers_[index]->restless() || objects_[index].isTied();
    if (objects_[index].spec.ground) levelSnow_->invalidate();
  }
  rolesStale_ = true;
  ++revision_;
}

void Scene::placeAll() {
  std::vector<std::size_t> all(objects_.size());
  std::iota(all.begin(), all.end(), 0);
  place(std::move(all));
}

void Scene::placeChanged(std::vector<std::size_t> indices, std::vector<Box> vacated) {
  const auto isLevel = [&](std::size_t index) { return objects_[index].spec.ground; };
  const auto levels = std::partition(indices.begin(), indices.end(), std::not_fn(isLevel));
  const bool anyIsLevel = levels != indices.end();
  if (anyIsLevel) place({levels, indices.end()});
  if (!terrain_.exists() && (anyIsLevel || !vacated.empty())) {
    float bottom = 0;
    for (const Object& object : objects_) bottom = std::min(bottom, object.spec.ground ? object.bounds().min.y : 0);
    if (std::exchange(bedrock_, bottom) != bottom) return placeAll();
  }
  place({indices.begin(), levels});
  if (indices.size() == objects_.size()) return;

  std::vector<Box> columns = std::move(vacated);
  for (const std::size_t index : indices) {
    wakeRound(objects_[index].id);
    if (solids_->find(objects_[index].id)->isFirm()) columns.push_back(objects_[index].bounds());
  }
  std::vector<std::size_t> standing;
  for (Box column : columns) {
    constexpr float kAnyHeight = 1e9F;
    column.min.y = -kAnyHeight;
    column.max.y = kAnyHeight;
    for (const physics::Solid* solid : solids_->within(column)) {
      if (solid->role != physics::Role::Ground) standing.push_back(*indexOf(solid->id));
    }
  }
  place(std::move(standing));
}

void Scene::listRoles() {
  rolesStale_ = false;
  awake_.clear();
  unpressed_.clear();
  const bool hasSnow = terrain_.exists() || solids_->anyIsFirm();
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    const Object& object = objects_[index];
    if (object.isTied()) continue;
    if (object.moves) {
      awake_.push_back(index);
    } else if (hasSnow && !isRooted(object) && !object.spec.fixed && !object.spec.ground) {
      unpressed_.push_back(index);
    }
  }
}

void Scene::step(float seconds, Contacts& contacts) {
  if (waters_->ice().takeReplaced() && !waters_->ice().empty()) {
    std::vector<std::size_t> lifted;
    for (std::size_t index = 0; index < movers_.size(); ++index) {
      if (movers_[index]->leaveWaterForIce(*this)) lifted.push_back(index);
    }
    if (!lifted.empty()) place(std::move(lifted));
  }
  if (rolesStale_) listRoles();
  for (const std::size_t index : awake_) {
    if (!movers_[index]->isRigid()) movers_[index]->step(*this, index, seconds, contacts);
  }
  stepBodies(seconds, contacts);
  stretchTies();
  for (const Tie& tie : ties_) {
    const Object& tool = objects_[tie.rope];
    if (tool.shape->blade) movers_[tie.rope]->pushBlade(*this, tool.transform);
  }
  snowpack_->step(seconds, contacts);
  waters_->step(seconds, contacts);
  waters_->wetting().step(*this, objects_, awake_, seconds, contacts);
  // An object at rest presses the snow once. Only a few do so in each step, so that thousands cannot stall one step.
  constexpr std::size_t kPressesAtRest = 16;
  const std::size_t limit = contacts.presses.size() + kPressesAtRest;
  for (; !unpressed_.empty() && contacts.presses.size() < limit; unpressed_.pop_back()) {
    movers_[unpressed_.back()]->step(*this, unpressed_.back(), 0, contacts);
  }
}

void Scene::stepBodies(float seconds, Contacts& contacts) {
  // Any pass may loosen more objects, which the next one then includes.
  const auto forEachBody = [&](auto visit) {
    if (rolesStale_) listRoles();
    for (const std::size_t index : awake_) {
      if (movers_[index]->isRigid()) visit(*movers_[index], index);
    }
  };
  forEachBody([&](Mover& mover, std::size_t /*index*/) {
    mover.loosen(*this);
    mover.loosenAhead(*this, seconds);
  });
  bodies_->step(seconds, [&](float substep) {
    forEachBody([&](Mover& mover, std::size_t /*index*/) { mover.applyForces(*this, substep); });
  });
  forEachBody([&](Mover& mover, std::size_t index) { mover.step(*this, index, seconds, contacts); });
}

std::optional<std::size_t> Scene::setMoving(std::uint32_t id) {
  const auto index = indexOf(id);
  if (!index || objects_[*index].spec.ground) return {};
  if (!std::exchange(objects_[*index].moves, true)) {
    rolesStale_ = true;
    ++revision_;
  }
  return index;
}

Mover& Scene::loosen(std::uint32_t id) {
  Mover& mover = *movers_[setMoving(id).value_or(0)];
  mover.loosen(*this);
  return mover;
}

void Scene::loosenIn(const Region& region) {
  constexpr float kAnyHeight = 1e9F;
  constexpr float kGap = 0.01F;
  const Box column{atHeight(region.min, -kAnyHeight), atHeight(region.max, kAnyHeight)};
  for (const physics::Solid* solid : solids_->within(column)) {
    if (solid->role != physics::Role::Loose) continue;
    const Box bounds = solid->bounds();
    if (bounds.min.y > snowpack_->columnAt(xz(bounds.centre())).top + kGap || waters_->floods(bounds))
      loosen(solid->id);
  }
  bodies_->wake(column);
}

void Scene::wakeRound(std::uint32_t id) {
  if (const physics::Solid* solid = solids_->find(id); solid != nullptr && !solid->passable)
    bodies_->wake(solid->bounds());
}

void Scene::steer(std::uint32_t id, vec2 velocity) {
  if (const auto index = setMoving(id)) movers_[*index]->steer(*this, *index, velocity);
}

void Scene::drag(std::uint32_t id, vec2 point) {
  if (const auto index = setMoving(id)) movers_[*index]->drag(*this, *index, point);
}

bool Scene::hasOwnTerrain() const { return std::holds_alternative<Heightmap>(terrain_.spec()); }

}  // namespace thaw::scene
