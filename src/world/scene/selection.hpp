#pragma once

#include <utility>

#include "world/scene/scene.hpp"

namespace thaw::scene {

/// A cached list of the objects that pass a test. The list is rebuilt only when the scene's revision changes.
class Selection {
 public:
  explicit Selection(bool (*test)(const Object&)) : test_(test) {}

  const std::vector<const Object*>& in(const Scene& scene) {
    if (std::exchange(revision_, scene.revision()) != scene.revision()) {
      chosen_.clear();
      for (const Object& object : scene.objects()) {
        if (test_(object)) chosen_.push_back(&object);
      }
    }
    return chosen_;
  }

 private:
  bool (*test_)(const Object&);
  std::optional<std::uint64_t> revision_;
  std::vector<const Object*> chosen_;
};

}  // namespace thaw::scene
