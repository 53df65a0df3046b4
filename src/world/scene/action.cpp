#include "world/scene/action.hpp"

#include <algorithm>

#include "world/scene/description.hpp"

namespace thaw::scene {
namespace {

template <class Id>
struct ObjectIn {
  Id* operator()(auto& action) const {
    if constexpr (requires { action.object.has_value(); }) {
      return action.object ? &*action.object : nullptr;
    } else if constexpr (requires { action.object; }) {
      return &action.object;
    } else {
      return nullptr;
    }
  }
};

}  // namespace

SharedSpec::SharedSpec() {
  static const auto kBlank = std::make_shared<const ObjectSpec>();
  spec_ = kBlank;
}

SharedSpec::SharedSpec(ObjectSpec spec) : spec_(std::make_shared<const ObjectSpec>(std::move(spec))) {}

bool SharedSpec::operator==(const SharedSpec& other) const { return *spec_ == *other.spec_; }

bool movesPack(const Action& action) {
  const auto* cover = std::get_if<Cover>(&action);
  return isOneOf<Heap, Shovel, Clear, SavedPack>(action) ||
         (cover != nullptr && cover->command == Cover::Command::Shed);
}

std::optional<Line> printsLostTo(const Action& action) {
  if (const auto* shovel = std::get_if<Shovel>(&action)) return Line{shovel->from, shovel->to, shovel->radius, -1};
  const auto* heap = std::get_if<Heap>(&action);
  if (heap == nullptr) return {};
  // A pile is about as wide as the side of a cube of its volume.
  constexpr float kWidest = 50;
  return Line{heap->at, heap->at, std::clamp(std::cbrt(heap->volume), heap->radius, kWidest), -1};
}

const ObjectSpec* specIn(const Action& action) {
  if (const auto* put = std::get_if<Put>(&action)) return &*put->spec;
  const auto* track = std::get_if<Track>(&action);
  return track != nullptr ? &*track->spec : nullptr;
}

std::uint32_t* objectIn(Action& action) { return std::visit(ObjectIn<std::uint32_t>(), action); }
const std::uint32_t* objectIn(const Action& action) { return std::visit(ObjectIn<const std::uint32_t>(), action); }

}  // namespace thaw::scene
