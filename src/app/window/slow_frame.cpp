#include "app/window/slow_frame.hpp"

#include "gl/interruption.hpp"
#include "gl/programs.hpp"

namespace thaw::app {
namespace {

constexpr std::chrono::milliseconds kBetweenRepaints{100};
/// Once there is a picture to look at, a frame may take this long before it counts as slow.
constexpr std::chrono::milliseconds kLongestUsualFrame{400};

}  // namespace

SlowFrame::SlowFrame(Platform& platform, editor::Workbench& workbench, gl::Device& device)
    : platform_(platform),
      workbench_(workbench),
      device_(device),
      programsAtStart_(device.programs().count()),
      due_(Clock::now() + (workbench.ui().session.viewer.hasPicture() ? kLongestUsualFrame : kBetweenRepaints)) {}

void SlowFrame::respond() {
  if (Clock::now() < due_) return;
  platform_.poll();
  if (!workbench_.layingOut()) {
    if (mayAbandon_ && platform_.takeCloseRequest()) throw Closed();
    if (const ivec2 pixels = platform_.pixels(); pixels.x > 0 && pixels.y > 0) {
      const gl::Interruption interruption(device_);
      workbench_.repaint(pixels, device_.programs().count() - programsAtStart_);
      platform_.swap();
    }
  }
  due_ = Clock::now() + kBetweenRepaints;
}

}  // namespace thaw::app
