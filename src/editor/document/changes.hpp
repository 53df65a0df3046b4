#pragma once

#include "editor/document/geography.hpp"
#include "editor/document/script.hpp"
#include "editor/document/snapshot.hpp"
#include "world/files/assets.hpp"

namespace thaw::editor {

/// The file as it was opened, and all that the user has changed since. This is what a save writes: nothing is read
/// back from the running scene, which the file's own events also change.
class Changes {
 public:
  /// `opened` must have been read from a file or a text.
  explicit Changes(scene::Description opened);

  [[nodiscard]] const scene::Description& opened() const { return *opened_; }
  /// The assets of the opened scene that are not on disk. The saved file goes on naming them.
  [[nodiscard]] const std::set<scene::Asset>& missing() const { return missing_; }

  Script& script() { return script_; }
  Marks& marks() { return marks_; }
  [[nodiscard]] const Marks& marks() const { return marks_; }

  void setParam(const std::string& key, const params::Value& value);
  void setCamera(const scene::Camera& camera) { camera_ = camera; }
  [[nodiscard]] const Geography& geography() const { return geography_; }
  void setGeography(const Geography& geography) { geography_ = geography; }
  [[nodiscard]] const std::optional<scene::Reference>& reference() const { return reference_; }
  void setReference(const std::optional<scene::Reference>& reference) { reference_ = reference; }
  void setSprings(const std::vector<scene::Spring>& springs) { springs_[script_.lastChangeOfSprings()] = springs; }
  /// No spec removes the object.
  void setObject(std::uint32_t id, const std::optional<scene::ObjectSpec>& spec);
  /// An id that neither the file nor its events use.
  [[nodiscard]] std::uint32_t freeId() const { return nextId_; }

  /// `scene` says where the edited objects now are.
  [[nodiscard]] Snapshot snapshot(const scene::Scene& scene, Marks::Age age) const;
  /// The opened scene with nothing but these events added.
  [[nodiscard]] Snapshot withEvents(std::vector<scene::Event> events) const;

 private:
  void moveLooseDust(const scene::Scene& scene, scene::Edits& edits) const;

  std::shared_ptr<const scene::Description> opened_;
  std::set<scene::Asset> missing_;
  /// These are by time, as Script gives it: an edit that overrules an event of the file is saved as an event after it.
  std::map<double, params::Overrides> params_;
  std::map<double, std::map<std::uint32_t, std::optional<scene::ObjectSpec>>> objects_;
  std::map<double, std::vector<scene::Spring>> springs_;
  params::Overrides pressing_;  ///< See Snapshot::pressing.
  std::optional<scene::Camera> camera_;
  Geography geography_{opened_->terrain, opened_->water};
  std::optional<scene::Reference> reference_ = opened_->reference;
  std::uint32_t nextId_ = 0;
  Script script_{opened_};
  Marks marks_;
};

}  // namespace thaw::editor
