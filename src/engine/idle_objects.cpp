#include <algorithm>

#include "base/language.hpp"
#include "engine/engine.hpp"

namespace thaw::engine {

params::Idle idleParameters(const params::Values& values, std::span<const scene::Object> objects) {
  const params::Idle shared = idleParameters(values);
  // Each distinct set of overrides among the objects, with the parameters that are idle under it.
  std::vector<std::pair<const params::Overrides*, params::Idle>> kinds;
  constexpr std::size_t kMostKinds = 32;
  for (const scene::Object& object : objects) {
    const params::Overrides& own = object.spec.params;
    if (std::ranges::any_of(kinds, [&](const auto& kind) { return *kind.first == own; })) continue;
    // With this many distinct sets, every toon parameter is assumed to matter to at least one object.
    if (kinds.size() == kMostKinds) {
      kinds.emplace_back(nullptr, params::Idle());
      break;
    }
    params::Values theirs = values;
    theirs.apply(own);
    kinds.emplace_back(&own, idleParameters(theirs));
  }

  params::Idle idle;
  for (const params::Spec& spec : values.table().specs()) {
    const auto obeys = [&](const auto& kind) {
      return !kind.first || (!kind.first->contains(spec.key) && kind.second.reasonFor(spec.key).empty());
    };
    const std::string_view reason = shared.reasonFor(spec.key);
    if (spec.group() != "toon" || objects.empty()) {
      idle.when(!reason.empty(), reason, {spec.key});
    } else if (std::ranges::none_of(kinds, obeys)) {
      idle.when(true, reason.empty() ? trLater("Every object has values of its own that override it.") : reason,
                {spec.key});
    }
  }
  return idle;
}

}  // namespace thaw::engine
