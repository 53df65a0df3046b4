#include "world/scene/action.hpp"

#include "world/scene/description.hpp"

namespace thaw::scene {

SharedSpec::SharedSpec() {
  static const auto kBlank = std::make_shared<const ObjectSpec>();
  spec_ = kBlank;
}

SharedSpec::SharedSpec(ObjectSpec spec) : spec_(std::make_shared<const ObjectSpec>(std::move(spec))) {}

bool SharedSpec::operator==(const SharedSpec& other) const { return *spec_ == *other.spec_; }

const ObjectSpec* specIn(const Action& action) {
  if (const auto* put = std::get_if<Put>(&action)) return &*put->spec;
  const auto* track = std::get_if<Track>(&action);
  return track != nullptr ? &*track->spec : nullptr;
}

}  // namespace thaw::scene
