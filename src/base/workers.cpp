#include "base/workers.hpp"

#include <algorithm>
#include <chrono>

namespace thaw {

Workers::Workers() {
  constexpr unsigned kMostThreads = 12;
  while (threads_.size() + 1 < std::min(std::thread::hardware_concurrency(), kMostThreads))
    threads_.emplace_back([this] { serve(); });
}

Workers::~Workers() {
  stopping_ = true;
  wakeAll();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(std::uint32_t count, const std::function<void(std::size_t)>& work) {
  work_ = &work;
  unfinished_ = count;
  unclaimed_ = count;
  wakeAll();
  drain();
  while (unfinished_ > 0) std::this_thread::yield();
}

void Workers::wakeAll() {
  const std::scoped_lock lock(mutex_);
  ++loops_;
  woken_.notify_all();
}

void Workers::drain() {
  for (std::uint32_t left = unclaimed_; left > 0; left = unclaimed_) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    (*work_)(left - 1);
    --unfinished_;
  }
}

void Workers::serve() {
  // Loops come in quick runs, and waking takes about as long as one of them. So a thread watches for a while first.
  constexpr std::chrono::microseconds kWatching(300);
  for (std::uint32_t seen = 0; !stopping_;) {
    const auto end = std::chrono::steady_clock::now() + kWatching;
    while (loops_ == seen && std::chrono::steady_clock::now() < end) continue;
    if (loops_ == seen) {
      std::unique_lock lock(mutex_);
      woken_.wait(lock, [&] { return loops_ != seen; });
    }
    seen = loops_;
    drain();
  }
}

}  // namespace thaw
