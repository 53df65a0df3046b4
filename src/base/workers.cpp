#include "base/workers.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace thaw {
namespace {

constexpr unsigned kMostWorkers = 14;

/// Spins until `done`, or for a while. Returns whether it is done.
bool watchFor(std::chrono::microseconds patience, auto done) {
  constexpr int kLooksPerClock = 64;
  const auto end = std::chrono::steady_clock::now() + patience;
  do {
    for (int look = 0; look < kLooksPerClock; ++look) {
      if (done()) return true;
#if defined(__x86_64__)
      __builtin_ia32_pause();
#endif
    }
  } while (std::chrono::steady_clock::now() < end);
  return false;
}

/// Each thread is dealt one run of a loop's numbers, and the same run of the next loop like it, so that its data stays
/// in that core's cache. A thread that finishes takes from the ends of the others' runs.
class Workers {
 public:
  Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// One thread at a time may call it.
  void run(std::uint32_t count, const std::function<void(std::size_t)>& work);

 private:
  /// Each has a cache line to itself.
  template <class T>
  struct alignas(64) Shared : std::atomic<T> {
    using std::atomic<T>::operator=;
  };

  void wakeAll();
  void serve(unsigned self);
  void drain(unsigned self);

  unsigned size_ = std::clamp(std::thread::hardware_concurrency(), 1U, kMostWorkers);
  const std::function<void(std::size_t)>* work_ = nullptr;
  /// The first unclaimed number of each run is in the low half, and its end in the high half.
  std::array<Shared<std::uint64_t>, kMostWorkers> runs_{};
  Shared<std::uint32_t> unfinished_{};
  Shared<std::uint32_t> loops_{};
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;  ///< With MinGW, waiting on `loops_` itself can miss a change.
  std::condition_variable woken_;
  std::vector<std::thread> threads_;
};

Workers::Workers() {
  for (unsigned self = 1; self < size_; ++self) threads_.emplace_back([this, self] { serve(self); });
}

Workers::~Workers() {
  stopping_ = true;
  wakeAll();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(std::uint32_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::chrono::microseconds kWaiting(30);
  work_ = &work;
  unfinished_ = count;
  const auto startOf = [&](unsigned run) { return std::uint64_t{count} * run / size_; };
  for (unsigned run = 0; run < size_; ++run)
    runs_[run].store(startOf(run) | (startOf(run + 1) << 32U), std::memory_order_release);
  wakeAll();
  drain(0);
  while (!watchFor(kWaiting, [&] { return unfinished_ == 0; })) std::this_thread::yield();
}

void Workers::wakeAll() {
  const std::scoped_lock lock(mutex_);
  ++loops_;
  woken_.notify_all();
}

void Workers::drain(unsigned self) {
  for (unsigned turn = 0; turn < size_ && (turn == 0 || unfinished_ > 0); ++turn) {
    std::atomic<std::uint64_t>& run = runs_[(self + turn) % size_];
    std::uint32_t done = 0;
    for (std::uint64_t left = run; static_cast<std::uint32_t>(left) < left >> 32U; left = run) {
      if (!run.compare_exchange_weak(left, turn == 0 ? left + 1 : left - (std::uint64_t{1} << 32U))) continue;
      (*work_)(turn == 0 ? static_cast<std::uint32_t>(left) : (left >> 32U) - 1);
      ++done;
    }
    if (done > 0) unfinished_ -= done;
  }
}

void Workers::serve(unsigned self) {
  // Loops come in quick runs, and waking takes about as long as one of them. So a thread watches for a while first.
  constexpr std::chrono::microseconds kWatching(300);
  for (std::uint32_t seen = 0; !stopping_;) {
    const auto isCalled = [&] { return loops_ != seen; };
    if (!watchFor(kWatching, isCalled)) {
      std::unique_lock lock(mutex_);
      woken_.wait(lock, isCalled);
    }
    seen = loops_;
    drain(self);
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
