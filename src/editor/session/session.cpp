#include "editor/session/session.hpp"

#include <algorithm>
#include <array>

#include "base/language.hpp"
#include "editor/learn/walkthroughs.hpp"
#include "editor/session/image_jobs.hpp"
#include "editor/tools/camera_rig.hpp"
#include "engine/snow_contacts.hpp"
#include "render/sky/panorama.hpp"
#include "render/textures.hpp"

namespace thaw::editor {
namespace {

/// A longer frame moves the camera and ages messages as if it were this long.
constexpr double kLongestFrame = 0.5;

}  // namespace

Session::Session(gl::Device& gpu, const Folders& folders) : device(gpu), files(gpu, folders, settings, notices) {
  notices.attempt([&] { settings = readSettings(folders); });
  keptSettings_ = settings;
}

void Session::showCurrent() {
  if (shown_ == files.current()) return;
  if (shown_) forgetObjects();
  shown_ = files.current();
  tools.lastPress.reset();
  showTerrainNotices();
  viewer.invalidate();
  arrangeViewer();
}

void Session::update(double seconds, bool slept) {
  notices.age(std::min(seconds, kLongestFrame));
  files.update(seconds);
  showCurrent();
  if (!ready()) return;
  notices.attempt([&] { showGeography(); });
  if (!tools.water.remark.empty()) notices.say(std::exchange(tools.water.remark, {}));
  followReference();
  sinceSettingsKept_ += seconds;
  if (sinceSettingsKept_ >= Files::kKeepSeconds) keepSettings();
  if (shaderWatch.update(seconds)) {
    viewer.invalidate();
    shaderWatch.error().empty() ? notices.say(tr("Shaders reloaded")) : notices.warn(shaderWatch.error());
  }
  const double played = slept ? 0 : std::min(seconds, kLongestFrame);
  notices.attempt([&] {
    run(exports.filming() ? exports.shoot() : clock.stepsFor(played));
    for (engine::Engine* engine : {&document().engine(), document().twin()}) {
      if (engine != nullptr) engine->showBetweenSteps(exports.filming() ? 1 : clock.betweenSteps());
    }
    controls.update(document(), static_cast<float>(played));
  });
}

void Session::run(int steps) {
  for (int left = steps; left > 0; --left) {
    tools.beforeStep(document(), left);
    document().step();
    if (shown_->step) shown_->step->animate(document().engine());
  }
}

void Session::stepOnce() {
  clock.paused = true;
  notices.attempt([&] { run(1); });
}

double Session::idleSeconds() const {
  if (ready() && (!clock.paused || exports.filming() || controls.flying())) return 0;
  if (files.busy() || viewer.behind()) return 0.02;
  if (shaderWatch.active()) return ShaderWatch::kPollSeconds;
  const bool pending = !notices.shown().empty() || files.hasUnkeptWork() || settings != keptSettings_;
  return pending ? kLongestFrame : INFINITY;
}

void Session::keepSettings() {
  sinceSettingsKept_ = 0;
  if (settings == keptSettings_) return;
  keptSettings_ = settings;
  notices.attempt([&] { writeSettings(files.folders(), settings); });
}

void Session::close() {
  exports.stopFilm();
  files.flush();
  keepSettings();
}

const scene::Object* Session::selected() {
  return tools.selection ? document().scene().find(*tools.selection) : nullptr;
}

void Session::select(std::uint32_t id) {
  tools.selection = id;
  if (tools.tool != Tool::Path && tools.tool != Tool::Scatter) tools.tool = Tool::Select;
}

scene::Ray Session::viewRay() {
  const scene::Camera& camera = document().camera();
  for (const float down : {0.6F, 0.7F, 0.8F, 0.9F}) {
    const scene::Ray ray = camera.rayThrough({0.5F, down}, {1, 1});
    const std::optional<scene::Hit> hit = document().scene().pick(ray, true);
    if (hit && hit->kind == scene::Hit::Kind::Ground) return ray;
  }
  return {camera.position, -camera.axes()[2]};
}

void Session::take(const io::Path& file, const scene::Ray& ray) {
  if (mayBeHeightmap(file)) {
    takeImage(std::filesystem::absolute(file));
  } else if (io::isModelFile(file)) {
    takeAll({file}, ray);
  } else {
    files.open(io::textFromPath(file));
  }
}

void Session::useAsValue(const io::Path& image, const std::function<void(const params::Value&)>& set) {
  const auto make = [](ivec2 size) { return render::colorTexture("image parameter", size); };
  readTexture(files.reading(), image, make, [=, this, meant = std::weak_ptr(shown_)](gl::Texture texture) {
    if (meant.lock() != shown_) return;
    const auto held = render::shareImage(io::textFromPath(image), std::move(texture));
    set(io::textFromPath(image));
  });
}

void Session::useAsPanorama(const io::Path& image) {
  const std::string label = trFormat("Reading {}", io::textFromPath(image.filename()));
  files.reading().add(label, [=, this, meant = std::weak_ptr(shown_)](Jobs::Progress&) -> Jobs::Finish {
    return [=, this, read = std::make_shared<render::PanoramaImage>(render::readPanorama(image))] {
      if (meant.lock() != shown_) return;
      const auto held = render::sharePanorama(io::textFromPath(image), *read);
      document().setParams({{render::SkyParams::kPanoramaKey, io::textFromPath(image)}});
    };
  });
}

void Session::useAsBrush(const io::Path& image) {
  const std::string label = trFormat("Reading {}", io::textFromPath(image.filename()));
  files.reading().add(label, [=, this](Jobs::Progress&) -> Jobs::Finish {
    engine::brushImage(io::textFromPath(image));  // This refuses a broken image now, and caches a good one.
    return [=, this] {
      tools.stampBrush = io::textFromPath(image);
      tools.tool = Tool::Stamp;
    };
  });
}

void Session::frameSelection() {
  const scene::Object* object = selected() != nullptr ? selected() : document().scene().character();
  if (object == nullptr) return;
  scene::Camera camera = document().camera();
  frame(camera, object->bounds());
  confine(camera, document().scene().terrain());
  jumpTo(camera);
}

void Session::jumpTo(const scene::Camera& camera) {
  controls.stopFollowing();
  document().camera() = camera;
}

void Session::startTour() {
  controls.stopFollowing();
  clock.paused = false;
  document().apply(scene::Tour{});
}

bool Session::interruptTour() {
  if (!document().engine().touring()) return false;
  document().apply(scene::Look{document().camera()});
  return true;
}

void Session::forgetObjects() {
  controls.letGo(document());
  document().commit();
  tools.selection.reset();
  tools.water.selection.reset();
  tools.spring.selection.reset();
  viewer.invalidate();
}

}  // namespace thaw::editor
