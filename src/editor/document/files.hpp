#pragma once

#include "editor/document/document.hpp"
#include "editor/session/jobs.hpp"
#include "editor/session/lessons.hpp"
#include "editor/session/notices.hpp"
#include "editor/session/settings.hpp"

namespace thaw::editor {

/// A document and the files that it belongs to.
struct OpenScene {
  OpenScene(gl::Device& device, scene::Description description, render::Quality automatic)
      : document(device, std::move(description), automatic) {}

  Document document;
  std::string name;
  io::Path file;         ///< Empty until it is saved, if it is built in.
  io::Path unsavedFile;  ///< Where its unsaved work is kept.
  std::optional<std::uint64_t> savedRevision = 0;
  std::optional<std::uint64_t> keptRevision = 0;
  std::optional<std::uint64_t> warnedRevision;  ///< The user knows that this one could not be kept.
  const Lesson* lesson = nullptr;

  [[nodiscard]] bool changed() const { return savedRevision != document.revision(); }
};

/// Opens and saves scenes off the UI thread. It never has to ask before closing one: unsaved work is kept in a file of
/// its own, every few seconds and on closing, until it is saved or discarded.
class Files {
 public:
  static constexpr double kKeepSeconds = 3;

  Files(gl::Device& device, Folders folders, Settings& settings, Notices& notices);

  /// Null until the first scene has opened.
  [[nodiscard]] const std::shared_ptr<OpenScene>& current() const { return lesson_ ? lesson_ : work_; }

  /// A built-in scene, a scene file or a model, as for scene::openScene(). On a fault the scene stays as it was.
  void open(const std::string& source, const params::Overrides& params = {});
  /// Adds a model to the current scene, and tells `placed` its id.
  void placeModel(const io::Path& file, vec2 at, const std::function<void(std::uint32_t)>& placed);
  void save(const io::Path& file);
  /// Writes a scene that is not the current one, such as a recording.
  void saveCopy(scene::Description description, const io::Path& file);

  /// Sets the user's scene aside until closeLesson().
  void openLesson(const Lesson& lesson);
  void closeLesson() { lesson_.reset(); }

  /// The unsaved work that the last run left, until the user has answered.
  std::optional<io::Path> offered;
  void restore(const io::Path& unsaved);
  void discard(const io::Path& unsaved);

  /// Takes in finished work, and keeps unsaved changes. Throws only if the first scene fails to open.
  void update(double seconds);
  /// Keeps unsaved changes now, and waits for all that is being written.
  void flush();
  /// Does the same, and refuses the first time if the changes could not be kept.
  bool mayClose();
  [[nodiscard]] bool hasUnkeptWork() const;

  [[nodiscard]] const Folders& folders() const { return folders_; }
  [[nodiscard]] bool busy() const { return reading_.busy() || writing_.busy(); }
  Jobs& reading() { return reading_; }
  Jobs& writing() { return writing_; }

 private:
  void load(const std::string& source, const params::Overrides& params, const std::function<void(OpenScene&)>& label);
  void keepUnsaved();
  /// Keeps the changed scene that is about to close. If that fails, it throws the first time.
  void setAside();
  [[nodiscard]] std::shared_ptr<OpenScene> start(scene::Description description) const;

  gl::Device& device_;
  Folders folders_;
  Settings& settings_;
  Notices& notices_;
  std::shared_ptr<OpenScene> work_;
  std::shared_ptr<OpenScene> lesson_;
  double sinceKept_ = 0;
  Jobs reading_;
  Jobs writing_;
};

}  // namespace thaw::editor
