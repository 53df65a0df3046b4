// The half of Files that opens and saves. unsaved_work.cpp keeps what has not been saved.
#include "editor/session/files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/learn/walkthroughs.hpp"
#include "engine/pacer.hpp"
#include "world/files/scene_file.hpp"
#include "world/files/source.hpp"

namespace thaw::editor {
namespace {

constexpr double kWatchSeconds = 0.5;

using Models = std::map<std::string, std::shared_ptr<const io::Model>>;

std::string nameOf(const io::Path& file) { return io::textFromPath(file.filename()); }

void showWarnings(const io::Model& model, Notices& notices) {
  for (const std::string& warning : model.warnings) notices.warn(warning);
}

}  // namespace

Files::Files(gl::Device& device, Folders folders, Settings& settings, Notices& notices)
    : device_(device), folders_(std::move(folders)), settings_(settings), notices_(notices) {
  const std::vector<io::Path> unsaved = unsavedWork(folders_);
  if (!unsaved.empty()) offered = unsaved.front();
}

void Files::read(const std::string& source, const std::function<void(scene::Description)>& finish) {
  const std::string label = trFormat("Opening {}", nameOf(io::pathFromText(source)));
  reading_.add(label, [=, this](Jobs::Progress& progress) -> Jobs::Finish {
    auto description = std::make_shared<scene::Description>(scene::loadScene(source, engine::parameters()));
    const std::set<scene::Asset> missing = scene::missingAssetsOf(*description, engine::parameters());
    std::shared_ptr<const scene::Land> land;  // While this holds it, the scene need not read its heightmap.
    for (const scene::Asset& asset : scene::assetsOf(*description, engine::parameters())) {
      if (asset.kind == scene::Asset::Kind::Heightmap && !missing.contains(asset))
        land = scene::landOf(description->terrain);
      if (!missing.contains(asset)) scene::readInto(description->models, asset, [&](float share) { progress = share; });
    }
    return [=, this] {
      const Models models = description->models;
      finish(std::move(*description));
      for (const auto& entry : models) showWarnings(*entry.second, notices_);
      for (const std::string& warning : land ? land->warnings : std::vector<std::string>()) notices_.warn(warning);
      for (const scene::Asset& asset : missing)
        notices_.warn(trFormat("{} is missing; the scene is open without it", asset.path));
    };
  });
}

std::shared_ptr<OpenScene> Files::start(scene::Description description, const params::Overrides& params) const {
  const render::Quality automatic = engine::simulatedQuality(device_);
  const std::shared_ptr<const scene::Source> source = description.source;
  const scene::Camera camera = description.camera;
  const auto make = [&] { return std::make_shared<OpenScene>(device_, std::move(description), automatic, params); };
  if (source->file.empty()) return make();
  std::shared_ptr<OpenScene> opened = within(io::textFromPath(source->file), make);
  opened->file = source->file;
  opened->saver->remember(source->file, source->text);
  opened->cameraInFile = camera;
  return opened;
}

void Files::show(const std::shared_ptr<OpenScene>& opened) {
  if (work_ && work_->changed()) setAside();
  work_ = opened;
  closeWalkthrough();
}

void Files::open(const std::string& source, const params::Overrides& params) {
  read(source, [=, this](scene::Description description) {
    const std::shared_ptr<OpenScene> opened = start(std::move(description), params);
    opened->name = io::textFromPath(io::pathFromText(source).stem());
    show(opened);
    if (!opened->file.empty()) settings_.addRecent(opened->file);
  });
}

void Files::reload() {
  read(io::textFromPath(work_->file), [this, meant = std::weak_ptr(work_)](scene::Description description) {
    if (meant.lock() != work_ || !work_->mayReload()) return;
    const std::shared_ptr<OpenScene> opened = start(std::move(description), work_->unsavedParams);
    opened->name = work_->name;
    if (opened->cameraInFile == work_->cameraInFile && !opened->document.engine().touring())
      opened->document.camera() = work_->document.camera();
    work_ = opened;
    notices_.say(trFormat("{} was changed elsewhere, and has been read again", nameOf(opened->file)));
  });
}

void Files::watchFile() {
  sinceWatched_ = 0;
  if (work_->file.empty() || busy()) return;
  const io::FileTime time = io::changeTime(work_->file);
  if (std::exchange(work_->seenTime, time) == time) return;
  reading_.add("", [this, file = work_->file, saver = work_->saver](Jobs::Progress&) -> Jobs::Finish {
    if (!saver->changedElsewhere(file)) return {};
    return [=, this] {
      // A save that has started meanwhile may be what changed the file, and if not it will find out for itself.
      if (work_->saver != saver || work_->file != file || writing_.busy()) return;
      if (work_->mayReload()) return reload();
      notices_.say(trFormat("{} was changed elsewhere too. Saving will keep both versions", nameOf(file)));
    };
  });
}

void Files::relink(const scene::Asset& missing, const io::Path& found, const std::function<void()>& beforeRestart) {
  const io::Path whole = std::filesystem::absolute(found).lexically_normal();
  reading_.add(trFormat("Reading {}", nameOf(found)),
               [=, this, all = current()->document.missing(),
                meant = std::weak_ptr(current())](Jobs::Progress& progress) -> Jobs::Finish {
                 std::map<std::string, std::string> moved;
                 Models models;
                 for (const scene::Asset& asset : all) {
                   const io::Path place =
                       asset == missing ? whole : whole.parent_path() / io::pathFromText(asset.path).filename();
                   if (asset != missing && !std::filesystem::exists(place)) continue;
                   const std::string& path = moved[asset.path] = io::textFromPath(place);
                   scene::readInto(models, {path, asset.kind}, [&](float share) { progress = share; });
                 }
                 return [=, this] {
                   if (meant.lock() != current()) return;
                   Document& document = current()->document;
                   if (document.recording())
                     throw BadInput(tr("Stop the recording first: using a file that was missing restarts the scene"));
                   beforeRestart();
                   for (const auto& [path, model] : models) document.adopt(path, model);
                   document.relink(moved);
                   for (const auto& entry : models) showWarnings(*entry.second, notices_);
                 };
               });
}

void Files::save(const io::Path& file) {
  OpenScene& scene = *current();
  Snapshot snapshot = scene.document.snapshot();
  const auto finish = [this, meant = std::weak_ptr(current()), revision = scene.document.revision(),
                       camera = snapshot.edits.camera.value_or(snapshot.opened->camera)](const io::Path& written) {
    settings_.addRecent(written);
    const std::shared_ptr<OpenScene> saved = meant.lock();
    if (!saved) return;
    saved->file = written;
    saved->name = io::textFromPath(written.stem());
    saved->savedRevision = revision;
    saved->cameraInFile = camera;
    saved->unsavedParams.clear();
    if (saved->keptRevision > revision || !saved->unsavedFile) return;
    if (!isSameFile(saved->unsavedFile->file(), written)) removeSceneFile(saved->unsavedFile->file());
    saved->unsavedFile.reset();
  };
  writing_.add(tr("Saving"),
               [=, this, snapshot = std::move(snapshot), saver = scene.saver, isOwn = isSameFile(file, scene.file),
                mayReload = scene.mayReload() && scene.isWork()](Jobs::Progress&) -> Jobs::Finish {
                 if (!isOwn || !saver->changedElsewhere(file)) {
                   return [=, this, said = saver->write(snapshot, file)] {
                     notices_.say(said);
                     finish(file);
                   };
                 }
                 if (mayReload) {
                   return [=, this] {
                     if (work_->saver == saver) reload();
                   };
                 }
                 const io::Path beside = datedFile(file.parent_path(), io::textFromPath(file.stem()), ".json");
                 saver->write(snapshot, beside);
                 return [=, this] {
                   notices_.warn(
                       trFormat("{} was changed elsewhere, and is left as it is. Your version is saved beside it as {}",
                                nameOf(file), nameOf(beside)));
                   finish(beside);
                 };
               });
}

void Files::saveCopy(Snapshot snapshot, const io::Path& file) {
  writing_.add(tr("Saving"), [this, file, snapshot = std::move(snapshot)](Jobs::Progress&) -> Jobs::Finish {
    return [this, file, said = SceneSaver().write(snapshot, file)] {
      notices_.say(said);
      settings_.addRecent(file);
    };
  });
}

void Files::openLesson(const Lesson& lesson) {
  const std::shared_ptr<OpenScene> opened = start(scene::parseScene(lesson.sceneText, {}, engine::parameters()), {});
  opened->name = lesson.title;
  opened->lesson = &lesson;
  Document& document = opened->document;
  document.setTwin(lesson.wrong);
  for (engine::Engine* engine : {&document.engine(), document.twin()}) engine->advanceTo(lesson.startSeconds);
  lesson_ = opened;
}

void Files::openStep(WalkthroughStep step) {
  const std::shared_ptr<OpenScene> opened = start(step.scene, {});
  opened->name = step.title();
  opened->step = std::make_shared<const WalkthroughStep>(std::move(step));
  step_ = opened;
  closeLesson();
}

void Files::update(double seconds) {
  if (!work_) return reading_.poll();
  notices_.attempt([&] { reading_.poll(); });
  notices_.attempt([&] { writing_.poll(); });
  sinceKept_ += seconds;
  sinceWatched_ += seconds;
  if (sinceWatched_ >= kWatchSeconds) watchFile();
  if (sinceKept_ >= kKeepSeconds && !writing_.busy()) keepUnsaved();
}

}  // namespace thaw::editor
