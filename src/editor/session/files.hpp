#pragma once

#include "editor/document/document.hpp"
#include "editor/document/scene_saver.hpp"
#include "editor/session/jobs.hpp"
#include "editor/session/lessons.hpp"
#include "editor/session/notices.hpp"
#include "editor/session/settings.hpp"
#include "io/file_lock.hpp"

namespace thaw::editor {

struct WalkthroughStep;

/// A document and the files that it belongs to.
struct OpenScene {
  OpenScene(gl::Device& device, scene::Description description, render::Quality automatic,
            const params::Overrides& params)
      : document(device, std::move(description), automatic, params), unsavedParams(params) {}

  Document document;
  std::string name;
  io::Path file;  ///< Empty until it is saved, if it is built in.
  std::shared_ptr<SceneSaver> saver = std::make_shared<SceneSaver>();
  io::FileTime seenTime;            ///< When `file` had last changed, the last time that anybody looked.
  scene::Camera cameraInFile;       ///< A reload leaves the view alone unless the file's camera differs from this.
  params::Overrides unsavedParams;  ///< Those of the command line, which a reload applies again.
  /// The file that keeps its unsaved work. The lock stops another Thaw from offering or discarding that file.
  std::unique_ptr<io::FileLock> unsavedFile;
  std::optional<std::uint64_t> savedRevision = 0;
  std::optional<std::uint64_t> keptRevision = 0;
  std::optional<std::uint64_t> warnedRevision;  ///< The user knows that this one could not be kept.
  const Lesson* lesson = nullptr;
  std::shared_ptr<const WalkthroughStep> step;

  /// Whether it is the user's work, rather than a lesson or a step of a walk-through.
  [[nodiscard]] bool isWork() const { return lesson == nullptr && !step; }
  [[nodiscard]] bool changed() const { return savedRevision != document.revision(); }
  /// Whether reading the file again would lose nothing.
  [[nodiscard]] bool mayReload() const { return !changed() && !document.recording(); }
};

/// Opens and saves scenes off the UI thread. It never has to ask before closing one: unsaved work is kept in a file of
/// its own, every few seconds and on closing, until the user saves or discards it.
class Files {
 public:
  static constexpr double kKeepSeconds = 3;

  Files(gl::Device& device, Folders folders, Settings& settings, Notices& notices);

  /// Null until the first scene has opened.
  [[nodiscard]] const std::shared_ptr<OpenScene>& current() const { return lesson_ ? lesson_ : step_ ? step_ : work_; }

  /// A built-in scene, a scene file or a model, as for scene::loadScene(). On a fault the scene stays as it was. A
  /// missing asset is no fault: see Document::missing().
  void open(const std::string& source, const params::Overrides& params = {});
  /// Uses `found` for a missing asset, and any file beside it that has the name of another. The scene restarts, and
  /// `beforeRestart` is called first.
  void relink(const scene::Asset& missing, const io::Path& found, const std::function<void()>& beforeRestart);

  /// If `file` is the scene's own and has been changed elsewhere, it is not replaced. It is read again if the user has
  /// changed nothing here, and otherwise the scene is saved beside it under a new name.
  void save(const io::Path& file);
  /// Writes a scene that is not the current one, such as a recording.
  void saveCopy(Snapshot snapshot, const io::Path& file);

  /// Sets the user's scene, or the step of a walk-through, aside until closeLesson().
  void openLesson(const Lesson& lesson);
  void closeLesson() { lesson_.reset(); }
  /// Sets the user's scene aside until closeWalkthrough().
  void openStep(WalkthroughStep step);
  void closeWalkthrough() { step_ = lesson_ = nullptr; }
  /// It stays so while a lesson shows in place of the step.
  [[nodiscard]] bool inWalkthrough() const { return step_ != nullptr; }

  /// The unsaved work that the last run left, until the user has answered.
  std::optional<io::Path> offered;
  void restore(const io::Path& unsaved);
  void discard(const io::Path& unsaved);

  /// Takes in finished work, keeps unsaved changes, and follows changes to the open file. Throws only if the first
  /// scene fails to open.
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
  // files.cpp: opening and saving.
  /// Reads a scene and its models in the background, and then calls `finish` with it.
  void read(const std::string& source, const std::function<void(scene::Description)>& finish);
  [[nodiscard]] std::shared_ptr<OpenScene> start(scene::Description description, const params::Overrides& params) const;
  void show(const std::shared_ptr<OpenScene>& opened);
  void reload();
  void watchFile();

  // unsaved_work.cpp
  void keepUnsaved();
  /// Keeps the changed scene that is about to close. If that fails, it throws the first time.
  void setAside();
  /// Locks a file of unsaved work, or says that another Thaw has it and returns null.
  std::unique_ptr<io::FileLock> claim(const io::Path& unsaved);

  gl::Device& device_;
  Folders folders_;
  Settings& settings_;
  Notices& notices_;
  std::shared_ptr<OpenScene> work_;
  std::shared_ptr<OpenScene> step_;
  std::shared_ptr<OpenScene> lesson_;
  double sinceKept_ = 0;
  double sinceWatched_ = 0;
  Jobs reading_;
  Jobs writing_;
};

}  // namespace thaw::editor
