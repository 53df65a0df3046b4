#pragma once

#include <chrono>
#include <functional>
#include <future>

namespace thaw {

/// Slow work calls this often, so that a window on the same thread can repaint and take input meanwhile. It throws if
/// the work is no longer wanted. On any other thread it does nothing.
void keepResponsive();

/// While it lives, keepResponsive() on this thread calls `respond`, though never from within itself.
class Responder {
 public:
  explicit Responder(std::function<void()> respond);
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;
  ~Responder();

 private:
  std::function<void()> respond_;
};

/// The result of work on another thread.
template <class Result>
Result awaitResponsively(std::future<Result>& future) {
  constexpr std::chrono::milliseconds kNap{20};
  while (future.wait_for(kNap) == std::future_status::timeout) keepResponsive();
  return future.get();
}

}  // namespace thaw
