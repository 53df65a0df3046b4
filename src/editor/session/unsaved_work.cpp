// The half of Files that keeps, restores and discards work that has not been saved.
#include "editor/session/files.hpp"

#include "base/language.hpp"

namespace thaw::editor {

std::unique_ptr<io::FileLock> Files::claim(const io::Path& unsaved) {
  offered.reset();
  std::unique_ptr<io::FileLock> lock = io::FileLock::tryFor(unsaved);
  if (!lock) notices_.warn(trFormat("{} is open in another Thaw", io::textFromPath(unsaved.stem())));
  return lock;
}

void Files::restore(const io::Path& unsaved) {
  flush();
  const auto lock = std::make_shared<std::unique_ptr<io::FileLock>>(claim(unsaved));
  if (!*lock) return;
  read(io::textFromPath(unsaved), [=, this](scene::Description description) {
    const std::shared_ptr<OpenScene> opened = start(std::move(description), {});
    // datedFile() put two words after the name.
    const std::string stem = io::textFromPath(unsaved.stem());
    opened->name = stem.substr(0, stem.rfind(' ', stem.rfind('-')));
    opened->file.clear();
    opened->unsavedFile = std::move(*lock);
    opened->savedRevision.reset();
    show(opened);
  });
}

void Files::discard(const io::Path& unsaved) {
  if (const std::unique_ptr<io::FileLock> lock = claim(unsaved)) removeSceneFile(unsaved);
}

bool Files::hasUnkeptWork() const {
  return work_ && work_->changed() && work_->keptRevision != work_->document.revision();
}

void Files::keepUnsaved() {
  sinceKept_ = 0;
  if (!hasUnkeptWork()) return;
  // Another Thaw may have chosen the same name in the same second.
  while (!work_->unsavedFile)
    work_->unsavedFile = io::FileLock::tryFor(datedFile(folders_.unsaved, work_->name, ".json"));
  work_->keptRevision = work_->document.revision();
  writing_.add("",
               [file = work_->unsavedFile->file(), snapshot = work_->document.snapshot(), saver = work_->saver,
                scene = std::weak_ptr(work_)](Jobs::Progress&) -> Jobs::Finish {
                 try {
                   saver->write(snapshot, file);
                   return {};
                 } catch (const std::exception& error) {
                   return [scene, cause = std::string(error.what())] {
                     if (const std::shared_ptr<OpenScene> unkept = scene.lock()) unkept->keptRevision.reset();
                     throw std::runtime_error(trFormat("Unsaved work is not being kept: {}", cause));
                   };
                 }
               });
}

void Files::flush() {
  const auto drain = [&] {
    while (writing_.busy()) notices_.attempt([&] { writing_.poll(true); });
  };
  drain();
  keepUnsaved();
  drain();
}

bool Files::mayClose() {
  flush();
  return !hasUnkeptWork() ||
         std::exchange(work_->warnedRevision, work_->document.revision()) == work_->document.revision();
}

void Files::setAside() {
  if (!mayClose())
    throw std::runtime_error(tr("Save your changes elsewhere first, or open the scene again to lose them"));
  if (!hasUnkeptWork()) notices_.say(tr("Your changes are kept under File > Unsaved work"));
}

}  // namespace thaw::editor
