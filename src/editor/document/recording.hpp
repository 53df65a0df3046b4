#pragma once

#include <algorithm>

#include "editor/document/marks.hpp"

namespace thaw::editor {

/// A scene as it was when the recording began, and all that the user has done since.
class Recording {
 public:
  /// Fewer than a scene file can hold: an hour and a half with the camera always moving.
  static constexpr std::size_t kMostEvents = 324'000;

  explicit Recording(scene::Description start) : start_(std::move(start)), camera_(start_.camera) {}

  /// What belongs to a `stroke` is left out if that is undone in the end.
  void add(scene::Event event, std::shared_ptr<const Marks::Stroke> stroke = {}) {
    if (!full()) entries_.push_back({std::move(event), std::move(stroke)});
  }
  /// Adds a Look if the camera has moved.
  void watch(double time, const scene::Camera& camera) {
    if (std::exchange(camera_, camera) != camera) add({time, scene::Look{camera}});
  }
  [[nodiscard]] bool full() const { return entries_.size() >= kMostEvents; }

  [[nodiscard]] scene::Description describe() const {
    scene::Description description = start_;
    for (const Entry& entry : entries_) {
      if (!entry.stroke || !entry.stroke->undone) description.events.push_back(entry.event);
    }
    std::ranges::stable_sort(description.events, {}, &scene::Event::time);
    return description;
  }

 private:
  struct Entry {
    scene::Event event;
    std::shared_ptr<const Marks::Stroke> stroke;
  };

  scene::Description start_;
  scene::Camera camera_;
  std::vector<Entry> entries_;
};

}  // namespace thaw::editor
