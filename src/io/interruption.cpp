#include "io/interruption.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#include <stdexcept>

namespace thaw::io {
namespace {

constexpr std::array kHeldSignals{SIGINT, SIGTERM};

std::atomic<int> heldSignal = 0;
std::mutex guardsMutex;
int guards = 0;
std::array<void (*)(int), kHeldSignals.size()> usualHandlers{};

void hold(int signal) {
  heldSignal = signal;
  std::signal(signal, SIG_DFL);
}

}  // namespace

InterruptionGuard::InterruptionGuard() {
  const std::scoped_lock lock(guardsMutex);
  if (guards++ > 0) return;
  for (std::size_t i = 0; i < kHeldSignals.size(); ++i) {
    usualHandlers[i] = std::signal(kHeldSignals[i], hold);
    if (usualHandlers[i] == SIG_IGN) std::signal(kHeldSignals[i], SIG_IGN);
  }
}

InterruptionGuard::~InterruptionGuard() {
  const std::scoped_lock lock(guardsMutex);
  if (--guards > 0) return;
  for (std::size_t i = 0; i < kHeldSignals.size(); ++i) std::signal(kHeldSignals[i], usualHandlers[i]);
  if (const int signal = heldSignal.exchange(0)) std::raise(signal);
}

void InterruptionGuard::check() {
  if (heldSignal != 0) throw std::runtime_error("interrupted");
}

}  // namespace thaw::io
