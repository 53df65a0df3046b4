#pragma once

#include "editor/document/marks.hpp"

namespace thaw::editor {

/// All that the user has done since a recording began, as events.
class Recording {
 public:
  /// Fewer than a scene file can hold: an hour and a half with the camera always moving.
  static constexpr std::size_t kMostEvents = 324'000;

  explicit Recording(const scene::Camera& camera) : camera_(camera) {}

  /// An event that belongs to a `stroke` is left out if that stroke is undone in the end.
  void add(scene::Event event, Marks::Stroke stroke = Marks::kTracks) {
    if (!full()) entries_.push_back({std::move(event), stroke});
  }
  /// Adds a Look if the camera has moved.
  void watch(double time, const scene::Camera& camera) {
    if (std::exchange(camera_, camera) != camera) add({time, scene::Look{camera}});
  }
  [[nodiscard]] bool full() const { return entries_.size() >= kMostEvents; }

  [[nodiscard]] std::vector<scene::Event> events(const Marks& marks) const {
    std::vector<scene::Event> events;
    for (const Entry& entry : entries_) {
      if (!marks.isHidden(entry.stroke)) events.push_back(entry.event);
    }
    return events;
  }

 private:
  struct Entry {
    scene::Event event;
    Marks::Stroke stroke;
  };

  scene::Camera camera_;
  std::vector<Entry> entries_;
};

}  // namespace thaw::editor
