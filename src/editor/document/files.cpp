#include "editor/document/files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::editor {
namespace {

constexpr std::size_t kMostUnsavedKept = 20;

std::string nameOf(const io::Path& file) { return io::textFromPath(file.filename()); }

/// Returns what to tell the user.
std::string writeScene(const scene::Description& description, const io::Path& file) {
  scene::refuseNewer(file);
  const std::string name = io::textFromPath(file);
  const std::string text = within(
      "cannot write " + name, [&] { return scene::sceneText(description, file.parent_path(), engine::parameters()); });
  std::string said = "Saved " + name;
  if (scene::hasComments(file)) {
    const io::Path kept = datedFile(file.parent_path(), nameOf(file), ".bak");
    io::writeFile(kept, io::readFile(file, scene::kFileLimitMib));
    said += "; the file with your comments is kept as " + nameOf(kept);
  }
  io::writeFile(file, text);
  return said;
}

std::shared_ptr<const io::Model> readModel(const std::string& path, Jobs::Progress& progress) {
  return std::make_shared<io::Model>(io::readModel(io::pathFromText(path), [&](float share) { progress = share; }));
}

void showWarnings(const io::Model& model, Notices& notices) {
  for (const std::string& warning : model.warnings) notices.warn(warning);
}

/// Unless a newer Thaw wrote it.
void removeFile(const io::Path& file) {
  try {
    scene::refuseNewer(file);
  } catch (const BadInput&) {
    return;
  }
  std::error_code ignored;
  std::filesystem::remove(file, ignored);
}

}  // namespace

Files::Files(gl::Device& device, Folders folders, Settings& settings, Notices& notices)
    : device_(device), folders_(std::move(folders)), settings_(settings), notices_(notices) {
  const std::vector<io::Path> unsaved = unsavedWork(folders_);
  if (!unsaved.empty()) offered = unsaved.front();
  for (std::size_t i = kMostUnsavedKept; i < unsaved.size(); ++i) removeFile(unsaved[i]);
}

std::shared_ptr<OpenScene> Files::start(scene::Description description) const {
  const render::Quality automatic = device_.isSoftware() ? render::Quality::Low : render::Quality::High;
  return std::make_shared<OpenScene>(device_, std::move(description), automatic);
}

void Files::load(const std::string& source, const params::Overrides& params,
                 const std::function<void(OpenScene&)>& label) {
  reading_.add("Opening " + nameOf(io::pathFromText(source)), [=, this](Jobs::Progress& progress) -> Jobs::Finish {
    scene::Description description = scene::openScene(source, engine::parameters());
    for (const auto& [key, value] : params) description.params[key] = value;
    const auto readModelOf = [&](const scene::ObjectSpec& spec) {
      if (spec.model.empty() || description.models.contains(spec.model)) return;
      description.models[spec.model] = readModel(spec.model, progress);
    };
    std::ranges::for_each(description.objects, readModelOf);
    for (const scene::Event& event : description.events) {
      if (const scene::ObjectSpec* spec = scene::specIn(event.action)) readModelOf(*spec);
    }
    return [=, this, description = std::move(description)] {
      const std::shared_ptr<OpenScene> opened = start(description);
      label(*opened);
      if (work_ && work_->changed()) setAside();
      work_ = opened;
      closeLesson();
      for (const auto& entry : description.models) showWarnings(*entry.second, notices_);
    };
  });
}

void Files::open(const std::string& source, const params::Overrides& params) {
  load(source, params, [this, source](OpenScene& opened) {
    const io::Path file = io::pathFromText(source);
    opened.name = io::textFromPath(file.stem());
    if (std::ranges::count(scene::builtInScenes(), source) > 0 || io::isModelFile(file)) return;
    opened.file = std::filesystem::absolute(file);
    settings_.addRecent(opened.file);
  });
}

void Files::restore(const io::Path& unsaved) {
  offered.reset();
  flush();
  load(io::textFromPath(unsaved), {}, [unsaved](OpenScene& opened) {
    // datedFile() put two words after the name.
    const std::string stem = io::textFromPath(unsaved.stem());
    opened.name = stem.substr(0, stem.rfind(' ', stem.rfind('-')));
    opened.unsavedFile = unsaved;
    opened.savedRevision.reset();
  });
}

void Files::discard(const io::Path& unsaved) {
  removeFile(unsaved);
  offered.reset();
}

void Files::placeModel(const io::Path& file, vec2 at, const std::function<void(std::uint32_t)>& placed) {
  const std::string path = io::textFromPath(std::filesystem::absolute(file));
  reading_.add("Reading " + nameOf(file), [=, this](Jobs::Progress& progress) -> Jobs::Finish {
    return [=, this, model = readModel(path, progress)] {
      Document& document = current()->document;
      document.adopt(path, model);
      placed(document.put(scene::modelFacing(path, at, document.camera())));
      showWarnings(*model, notices_);
    };
  });
}

void Files::save(const io::Path& file) {
  Document& document = current()->document;
  const auto finish = [this, file, scene = std::weak_ptr(current()),
                       revision = document.revision()](const std::string& said) {
    notices_.say(said);
    settings_.addRecent(file);
    const std::shared_ptr<OpenScene> saved = scene.lock();
    if (!saved) return;
    saved->file = file;
    saved->name = io::textFromPath(file.stem());
    saved->savedRevision = revision;
    if (saved->keptRevision <= revision) removeFile(std::exchange(saved->unsavedFile, {}));
  };
  writing_.add("Saving", [=, description = document.describe()](Jobs::Progress&) -> Jobs::Finish {
    return [finish, said = writeScene(description, file)] { finish(said); };
  });
}

void Files::saveCopy(scene::Description description, const io::Path& file) {
  writing_.add("Saving", [this, file, description = std::move(description)](Jobs::Progress&) -> Jobs::Finish {
    return [this, file, said = writeScene(description, file)] {
      notices_.say(said);
      settings_.addRecent(file);
    };
  });
}

void Files::openLesson(const Lesson& lesson) {
  const std::shared_ptr<OpenScene> opened = start(scene::parseScene(lesson.sceneText, {}, engine::parameters()));
  opened->name = lesson.title;
  opened->lesson = &lesson;
  Document& document = opened->document;
  document.setTwin(lesson.wrong);
  for (engine::Engine* engine : {&document.engine(), document.twin()}) engine->advanceTo(lesson.startSeconds);
  lesson_ = opened;
}

bool Files::hasUnkeptWork() const {
  return work_ && work_->changed() && work_->keptRevision != work_->document.revision();
}

void Files::keepUnsaved() {
  sinceKept_ = 0;
  if (!hasUnkeptWork()) return;
  if (work_->unsavedFile.empty()) work_->unsavedFile = datedFile(folders_.unsaved, work_->name, ".json");
  work_->keptRevision = work_->document.revision();
  writing_.add("",
               [file = work_->unsavedFile, description = work_->document.describe(),
                scene = std::weak_ptr(work_)](Jobs::Progress&) -> Jobs::Finish {
                 try {
                   writeScene(description, file);
                   return {};
                 } catch (const std::exception& error) {
                   return [scene, cause = std::string(error.what())] {
                     if (const std::shared_ptr<OpenScene> unkept = scene.lock()) unkept->keptRevision.reset();
                     throw std::runtime_error("Unsaved work is not being kept: " + cause);
                   };
                 }
               });
}

bool Files::mayClose() {
  flush();
  return !hasUnkeptWork() ||
         std::exchange(work_->warnedRevision, work_->document.revision()) == work_->document.revision();
}

void Files::setAside() {
  if (!mayClose()) throw std::runtime_error("Save your changes elsewhere first, or open the scene again to lose them");
  if (!hasUnkeptWork()) notices_.say("Your changes are kept under File > Unsaved work");
}

void Files::update(double seconds) {
  if (!work_) return reading_.poll();
  notices_.attempt([&] { reading_.poll(); });
  notices_.attempt([&] { writing_.poll(); });
  sinceKept_ += seconds;
  if (sinceKept_ >= kKeepSeconds && !writing_.busy()) keepUnsaved();
}

void Files::flush() {
  const auto drain = [&] {
    while (writing_.busy()) notices_.attempt([&] { writing_.poll(true); });
  };
  drain();
  keepUnsaved();
  drain();
}

}  // namespace thaw::editor
