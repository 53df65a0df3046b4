// The part of Session that takes in models and clips.
#include <algorithm>

#include "base/error.hpp"
#include "base/language.hpp"
#include "editor/document/arrival.hpp"
#include "editor/document/objects.hpp"
#include "editor/session/session.hpp"
#include "editor/session/whole_path.hpp"
#include "io/share.hpp"

namespace thaw::editor {
namespace {

/// A file that has been read, by its whole path.
using ReadModel = std::pair<std::string, std::shared_ptr<const io::Model>>;

/// What the model files of one drop hold.
struct Delivery {
  std::vector<ReadModel> models;
  std::vector<Arrival> arrivals;  ///< One for each model.
  std::vector<ReadModel> clips;
  std::vector<std::string> faults;
};

/// A folder stands for the models in it, if it has any.
std::vector<io::Path> withFoldersOpened(const std::vector<io::Path>& dropped) {
  std::vector<io::Path> files;
  for (const io::Path& path : dropped) {
    std::set<io::Path> inside;
    std::error_code notAFolder;
    for (const auto& entry : std::filesystem::directory_iterator(path, notAFolder)) {
      if (io::isModelFile(entry.path())) inside.insert(entry.path());
    }
    if (inside.empty()) inside.insert(path);
    files.insert(files.end(), inside.begin(), inside.end());
  }
  return files;
}

/// A file that cannot be read costs only itself.
Delivery readDelivery(const std::vector<io::Path>& files, Jobs::Progress& progress) {
  Delivery delivery;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto report = [&](float share) {
      progress = (static_cast<float>(i) + share) / static_cast<float>(files.size());
    };
    try {
      const std::string path = wholePathOf(files[i]);
      const auto model = std::make_shared<const io::Model>(io::readModelOrClips(io::pathFromText(path), report));
      const bool hasMesh = !model->mesh.indices.empty();
      if (hasMesh) delivery.arrivals.push_back(arrivalOf(path, model));
      (hasMesh ? delivery.models : delivery.clips).emplace_back(path, model);
    } catch (const BadInput& fault) {
      delivery.faults.emplace_back(fault.what());
    }
  }
  return delivery;
}

/// Whether a file is only there because one of the models needs it.
bool comesWith(const Delivery& delivery, const io::Path& file) {
  const std::string extension = io::extensionOf(file);
  const auto isIt = [&](const std::string& texture) { return isSameFile(io::pathFromText(texture), file); };
  return extension == ".bin" || extension == ".mtl" || std::ranges::any_of(delivery.models, [&](const ReadModel& read) {
           return std::ranges::any_of(read.second->textureFiles, isIt);
         });
}

void giveClips(Session& session, const ReadModel& clips, const scene::Object* object) {
  const std::string file = io::textFromPath(io::pathFromText(clips.first).filename());
  if (object == nullptr || object->spec.model.empty())
    throw BadInput(
        trFormat("{} has clips and no mesh: select the character that they are for, and add it again", file));
  Document& document = session.document();
  scene::ObjectSpec spec = document.specOf(*object);
  if (std::ranges::count(spec.clips, clips.first) == 0) spec.clips.push_back(clips.first);
  document.adopt(clips.first, clips.second);
  session.select(document.put(spec, object->id));
  session.notices.say(trFormat("{} has the clips of {}", titleOf(spec), file));
}

void land(Session& session, const Delivery& delivery, const scene::Hit& hit) {
  Document& document = session.document();
  for (const auto& [path, model] : delivery.models) {
    document.adopt(path, model);
    for (const std::string& warning : model->warnings) session.notices.warn(warning);
  }
  for (const scene::ObjectSpec& spec : landed(delivery.arrivals, document.scene(), document.camera(), hit)) {
    session.select(document.put(spec));
    if (spec.character) makeCharacter(document, *session.tools.selection);
  }
  for (const Arrival& arrival : delivery.arrivals) {
    if (!arrival.remark.empty()) session.notices.say(arrival.remark);
  }
  for (const ReadModel& clips : delivery.clips) {
    const scene::Object* chosen = session.selected();
    if (chosen == nullptr || !hasSkeleton(*chosen)) chosen = document.scene().character();
    session.notices.attempt([&] { giveClips(session, clips, chosen); });
  }
  for (const std::string& fault : delivery.faults) session.notices.warn(fault);
}

}  // namespace

scene::Hit Session::landingAlong(const scene::Ray& ray) {
  const scene::Scene& scene = document().scene();
  std::optional<scene::Hit> hit = scene.pick(ray, true);
  // Nothing is put on top of a thing that may move away.
  if (hit && hit->kind == scene::Hit::Kind::Object && scene.find(hit->object)->moves) hit = scene.pick(ray, false);
  const scene::Camera& camera = document().camera();
  const float reach = kToolReach + glm::distance(camera.position, camera.target);
  if (hit && glm::distance(hit->point, ray.origin) < reach) return *hit;
  return surfaceNear(scene, camera.target);
}

void Session::takeAll(const std::vector<io::Path>& dropped, const scene::Ray& ray) {
  for (const io::Path& file : dropped) io::checkNotShare(file);
  std::vector<io::Path> models;
  std::vector<io::Path> others;
  for (const io::Path& file : withFoldersOpened(dropped)) (io::isModelFile(file) ? models : others).push_back(file);
  const auto takeOthers = [=, this](const Delivery& delivery) {
    for (const io::Path& file : others) {
      if (delivery.models.empty() || !comesWith(delivery, file)) take(file, ray);
    }
  };
  if (models.empty()) return takeOthers({});
  const std::string what =
      models.size() == 1 ? io::textFromPath(models.front().filename()) : trFormat("{} models", models.size());
  files.reading().add(trFormat("Reading {}", what), [=, this](Jobs::Progress& progress) -> Jobs::Finish {
    return [=, this, delivery = readDelivery(models, progress)] {
      showCurrent();
      land(*this, delivery, landingAlong(ray));
      takeOthers(delivery);
    };
  });
}

void Session::addClips(const io::Path& file, std::uint32_t id) {
  const std::string label = trFormat("Reading {}", io::textFromPath(file.filename()));
  files.reading().add(label, [=, this, meant = std::weak_ptr(shown_)](Jobs::Progress&) -> Jobs::Finish {
    const ReadModel clips{wholePathOf(file), std::make_shared<const io::Model>(io::readClips(file))};
    return [=, this] {
      if (meant.lock() == shown_) giveClips(*this, clips, document().scene().find(id));
    };
  });
}

}  // namespace thaw::editor
