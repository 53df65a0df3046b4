#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace thaw {

/// Threads that wait for loops. inParallel() starts its own each time, which takes longer than a loop of a few
/// microseconds does.
class Workers {
 public:
  Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// Calls `work`, which must not throw, with each number below `count`. One thread at a time may call it.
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

}  // namespace thaw
