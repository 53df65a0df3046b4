#include "engine/pacer.hpp"

#include <algorithm>

#include "gl/programs.hpp"
#include "gl/submit.hpp"
#include "render/params.hpp"

namespace thaw::engine {
namespace {

constexpr int kHighestDefaultRate = 60;
constexpr int kSoftwareRate = 20;
/// With fewer pixels than this, little can be made out, and hardly any more time is saved.
constexpr float kFewestPixels = 256 * 144;
/// A software renderer starts low, so that it compiles no shaders for a quality that it would leave at once.
constexpr render::Detail kFirstInSoftware{render::Quality::Low, 0.5F};

}  // namespace

Pacer::Pacer(gl::Device& device, int refreshRate)
    : device_(device), refreshRate_(refreshRate), choice_(device.isSoftware() ? kFirstInSoftware : render::Detail{}) {}

int Pacer::defaultRate() const {
  if (device_.isSoftware()) return kSoftwareRate;
  return refreshRate_ > 0 ? std::min(refreshRate_, kHighestDefaultRate) : kHighestDefaultRate;
}

double Pacer::secondsSoFar() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Pacer::startFrame() {
  if (std::exchange(measured_, false)) {
    if (!device_.isSoftware()) cost_.seconds = std::max(cost_.seconds, timer_.milliseconds() / 1000);
    choice_.noteFrame(cost_);
  }
  timing_ = active_;
  if (timing_ && !device_.isSoftware()) timer_.start();
  programsAtStart_ = device_.programs().count();
  start_ = std::chrono::steady_clock::now();
}

bool Pacer::chooseDetail(Engine& engine, ivec2 size, bool changed, double seconds) {
  cost_.fixedSeconds = secondsSoFar();
  active_ = render::QualityParams{engine.values()}.quality == render::Quality::Auto;
  if (!active_) return false;
  const int rate = render::FrameParams{engine.values()}.targetFps;
  choice_.setTarget(1.0 / (rate > 0 ? rate : defaultRate()));
  choice_.noteView(changed, seconds);
  render::Detail detail = choice_.detail();
  const float leastScale = std::sqrt(kFewestPixels / std::max(static_cast<float>(size.x * size.y), kFewestPixels));
  detail.scale = keepsResolution ? 1 : std::max(detail.scale, leastScale);
  engine.setDetail(detail);
  return std::exchange(chosen_, detail) != detail;
}

void Pacer::endPicture() {
  // A frame that waited for the compiler says nothing about the next.
  measured_ = timing_ && active_ && !keepsResolution && device_.programs().count() == programsAtStart_;
  if (!measured_ || device_.isSoftware()) return;
  // A GPU may hold back what is drawn into the window's buffer until the display is done with it, so that is left out.
  timer_.stop();
  gl::submit();
  cost_.seconds = secondsSoFar();
}

void Pacer::endFrame() {
  if (!measured_ || !device_.isSoftware()) return;
  // A software renderer defers its work, and drawing the window is a large part of it.
  device_.finish();
  cost_.seconds = secondsSoFar();
}

}  // namespace thaw::engine
