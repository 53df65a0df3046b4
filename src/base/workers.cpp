#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace thaw {
namespace {

class Workers {
 public:
  Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// One thread at a time may call it.
  void run(std::uint32_t count, const std::function<void(std::size_t)>& work);

 private:
  void wakeAll();
  void serve();
  void drain();

  const std::function<void(std::size_t)>* work_ = nullptr;
  std::atomic<std::uint32_t> unclaimed_ = 0;
  std::atomic<std::uint32_t> unfinished_ = 0;
  std::atomic<std::uint32_t> loops_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;  ///< With MinGW, waiting on `loops_` itself can miss a change.
  std::condition_variable woken_;
  std::vector<std::thread> threads_;
};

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

}  // namespace

void onWorkers(std::size_t count, std::size_t fewestShared, const std::function<void(std::size_t)>& work) {
  static std::atomic<bool> busy = false;
  if (count < fewestShared || busy.exchange(true)) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  static Workers workers;
  workers.run(static_cast<std::uint32_t>(count), work);
  busy = false;
}

}  // namespace thaw
